# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value
from . import slide as slide
from . import blocks as blocks
from . import hanoi as hanoi
from . import rings as rings
from . import queens as queens
from . import place as place
from . import pieces as pieces
from . import tour as tour
from . import route as route
from . import shuffle as shuffle
from . import trick as trick
from . import mousetrap as mousetrap
from . import derange as derange
from . import bulgarian as bulgarian
from . import game as game
from . import mechanics as mechanics
from . import cluster as cluster
from . import states as states
from ._answer import Verdict as Verdict
from ._answer import draw as draw

__version__: str

@overload
def treize(*, ranks: Value | None = None, suits: Value | None = None, calls: Value | None = None, **options: Unpack[CountOptions]) -> Answer:
    """The chance that some card has the rank that is called as it is dealt."""
@overload
def treize(*, ranks: Value | range | None = None, suits: Value | range | None = None, calls: Value | range | None = None, **options: Unpack[CountOptions]) -> Answers:
    """The chance that some card has the rank that is called as it is dealt."""
