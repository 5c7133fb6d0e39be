"""Exact answers to the classic puzzles and to your own variants of them.

Every question of the `bachet` command is a function here, and every flag a keyword:

>>> import bachet
>>> bachet.queens.count(12).value
14200
>>> bachet.slide.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).verify()
'checked'
"""

from . import _families, _native, cluster, states
from ._answer import Answer, Verdict, draw
from ._asking import Answers

__version__: str = _native.VERSION
_FAMILIES = _families.build()
globals().update(_FAMILIES)
__all__ = ["Answer", "Answers", "Verdict", "cluster", "draw", "states", *_FAMILIES]
