"""Writes the package's type stubs from the catalogue of the installed package."""

from __future__ import annotations

from pathlib import Path

from bachet._families import EXTRAS, catalogue, verb_of
from bachet._question import Argument, Question

HEAD = """# Written by python/tools/stubs.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="overload-overlap"
from typing import Literal, Unpack, overload

from ._answer import Answer as Answer
from ._asking import Answers as Answers
from ._types import CountOptions, Options, Value
"""
PACKAGE = """from . import cluster as cluster
from . import states as states
from ._answer import Verdict as Verdict
from ._answer import draw as draw

__version__: str
"""


def parameter(question: Question, argument: Argument, is_single: bool) -> str:
    """With `is_single`, it takes nothing that asks for several answers."""
    kind = "Value" if is_single else "Value | range"
    if argument.is_variadic:
        return f"*{argument.name}: {kind}"
    if argument.is_switch:
        kind = "Literal[False]" if is_single and argument.name == "list" else "bool"
        return f"{argument.name}: {kind} = False"
    parameters = question.signature.parameters
    holds_positions = argument.flag == "file" and bool({"position", "layout"} & set(parameters))
    if is_single and (holds_positions or argument.flag == "count" and not argument.choices):
        return f"{argument.name}: None = None"
    kind = "str" if argument.choices else kind
    kind += " | Moves" if argument.name == "rules" and "edges" in parameters else ""
    return f"{argument.name}: {kind}" + ("" if argument.is_required else " | None = None")


def function(question: Question, is_single: bool) -> str:
    own = [argument for argument in question.arguments if not argument.is_shared]
    bare, flags = [it for it in own if not it.flag], [it for it in own if it.flag]
    star = ["*"] if flags and not any(it.is_variadic for it in bare) else []
    options = "CountOptions" if "mod" in question.signature.parameters else "Options"
    parameters = [
        *(parameter(question, it, is_single) for it in bare),
        *star,
        *(parameter(question, it, is_single) for it in flags),
        f"**options: Unpack[{options}]",
    ]
    returns = "Answer" if is_single else "Answers"
    about = question.about.splitlines()[0].rstrip(".")
    return f'def {verb_of(question)}({", ".join(parameters)}) -> {returns}:\n    """{about}."""\n'


def overloads(question: Question) -> str:
    if verb_of(question) == "list":
        return "\n" + function(question, is_single=False)
    return "\n" + "".join(f"@overload\n{function(question, single)}" for single in (True, False))


def stubs() -> dict[str, str]:
    files, imports, lone = {}, "", ""
    for name, _, questions in catalogue():
        if questions[0].ask == name:
            lone += overloads(questions[0])
        else:
            extras = "".join(
                f"from ._own_rules import {it} as {it}\n" for it in EXTRAS.get(name, {})
            )
            extras += "from ._types import Moves\n" if extras else ""
            files[f"{name}.pyi"] = HEAD + extras + "".join(map(overloads, questions))
            imports += f"from . import {name} as {name}\n"
    return {**files, "__init__.pyi": HEAD + imports + PACKAGE + lone}


if __name__ == "__main__":
    for file, text in stubs().items():
        Path(__file__).parents[1].joinpath("bachet", file).write_text(text, encoding="utf-8")
