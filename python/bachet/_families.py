"""Makes a module for each family of the catalogue, and a function for each question."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from . import _native, _own_rules
from ._answer import Answer
from ._asking import Answers
from ._question import Argument, Question

Function = Callable[..., Answer | Answers]
# What a family has besides its questions.
EXTRAS: dict[str, dict[str, Any]] = {
    "game": {it.__name__: it for it in (_own_rules.analyse, _own_rules.Analysis, _own_rules.Label)}
}


def catalogue() -> Iterator[tuple[str, str, list[Question]]]:
    """Each family's name, what it is about, and its questions."""
    grammar = json.loads(_native.grammar())
    shared = {argument["flag"]: argument for argument in grammar["shared"]}
    for family in grammar["families"]:
        yield family["name"], family["about"], [Question(it, shared) for it in family["questions"]]


def verb_of(question: Question) -> str:
    return question.ask.split()[-1].replace("-", "_")


def build() -> dict[str, ModuleType | Function]:
    families: dict[str, ModuleType | Function] = {}
    for name, about, questions in catalogue():
        if questions[0].ask == name:
            families[name] = _function(questions[0], "bachet")
            continue
        module = ModuleType(f"bachet.{name}", f"{about}.")
        functions = {verb_of(it): _function(it, module.__name__) for it in questions}
        members = functions | EXTRAS.get(name, {})
        vars(module).update(members, __all__=list(members))
        families[name] = sys.modules[module.__name__] = module
    return families


def _function(question: Question, module: str) -> Function:
    def ask(*values: Any, **named: Any) -> Answer | Answers:
        try:
            given = question.signature.bind(*values, **named).arguments
        except TypeError as error:
            raise TypeError(f"{module}.{ask.__name__}(): {error}") from None
        return question.answer(given)

    ask.__name__ = ask.__qualname__ = verb_of(question)
    ask.__module__ = module
    ask.__doc__ = _docstring(question)
    vars(ask).update(__signature__=question.signature, _question=question)
    return ask


def _docstring(question: Question) -> str:
    arguments = "".join(f"\n    {it.name}: {_help(it)}" for it in question.arguments)
    examples = "".join(f"\n    bachet {question.ask} {it[0]}" for it in question.examples)
    return (
        f"{question.about.rstrip('.')}.\n\nArgs:{arguments}\n\n"
        "Returns:\n    An Answer, or an iterator of them for a listing, a range or a file.\n\n"
        f"On the command line:{examples}"
    )


def _help(argument: Argument) -> str:
    text = re.sub(r"--([a-z-]+)", lambda flag: f"`{flag[1].replace('-', '_')}`", argument.help)
    choices = f" [one of {', '.join(argument.choices)}]" if argument.choices else ""
    default = f" [default: {argument.default}]" if argument.default else ""
    return " ".join(text.split()) + choices + default
