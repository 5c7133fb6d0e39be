"""A question of the catalogue, as a function's parameters and as the fields of its JSON."""

from __future__ import annotations

import json
import keyword
import os
from dataclasses import dataclass, replace
from inspect import Parameter, Signature
from itertools import takewhile
from typing import Any

from . import _graphs, _native, _own_rules, _spelling
from ._answer import Answer
from ._asking import Answers, only

_SHARED = ("seed", "threads", "timeout", "memory")
_FOR_COUNTS = ("mod", "shard", "checkpoint")
_PROGRESS = "Whether to show progress. By default a terminal or a notebook does"
_EDGES = "With the rules `graph`: a list of pairs, a dict of lists or a text, in place of a file"


@dataclass(frozen=True)
class Argument:
    name: str
    field: str
    help: str
    flag: str | None = None
    form: str | None = None
    choices: tuple[str, ...] = ()
    default: str | None = None
    is_switch: bool = False
    is_required: bool = False
    is_file: bool = False
    repeats: bool = False
    is_shared: bool = False

    @classmethod
    def read(cls, given: dict[str, Any], **changes: Any) -> Argument:
        name = changes.pop("name", given["flag"] or given["id"]).replace("-", "_")
        fields = {**given, "field": given["id"], "choices": tuple(given["choices"]), **changes}
        del fields["id"]
        return cls(name + "_" * keyword.iskeyword(name), **fields)

    @property
    def is_variadic(self) -> bool:
        return self.flag is None and self.repeats

    def parameter(self) -> Parameter:
        if self.is_variadic:
            return Parameter(self.name, Parameter.VAR_POSITIONAL)
        kind = Parameter.POSITIONAL_OR_KEYWORD if self.flag is None else Parameter.KEYWORD_ONLY
        default = Parameter.empty if self.is_required else False if self.is_switch else None
        return Parameter(self.name, kind, default=default)

    def json(self, value: Any, contents: dict[str, str]) -> bool | str | list[str] | None:
        """Its field's value. What is given in place of a file goes into `contents`."""
        value = _spelling.plain(value)
        if self.is_switch and value and value != 1:
            raise ValueError(f"`{self.name}` is True or False")
        if value is None or self.is_switch or (self.flag and isinstance(value, bool)):
            return bool(value) or None
        if self.is_file and not self.is_shared:
            text = _spelling.contents(self.name, value)
            if text is not None:
                value = f"<{self.name}>"
                contents[value] = text
        if self.is_variadic:
            return self._bare_words(value)
        if self.repeats:
            return _spelling.repeated(self.name, self.form, value)
        return _spelling.text(self.name, self.form, value)

    def _bare_words(self, values: list[Any]) -> list[str]:
        # One list may stand for all the words, unless it is one word: a list of numbers.
        if len(values) == 1 and isinstance(values[0], list):
            [inner] = values
            if any(isinstance(item, str | list) for item in inner):
                values = inner
        if self.form == "PIECE" and all(isinstance(item, list) for item in values):
            values = [half for pair in values for half in pair]
        return [_spelling.text(self.name, "CELLS", value) for value in values]


class Question:
    def __init__(self, given: dict[str, Any], shared: dict[str, dict[str, Any]]) -> None:
        self.ask: str = given["ask"]
        self.about: str = given["about"]
        self.examples: list[tuple[str, str]] = given["examples"]
        own = [found for argument in given["arguments"] for found in _arguments(argument, given)]
        bare = [argument for argument in own if argument.flag is None]
        # Where only the second bare word is required, a lone one is that, as in `hanoi at`.
        may_skip_first = [argument.is_required for argument in bare] == [False, True]
        self._skippable = [argument.field for argument in bare if may_skip_first]
        # In Python nothing that is required may follow what is not. The command still asks for it.
        needed = len(list(takewhile(lambda argument: argument.is_required, bare)))
        bare[needed:] = [replace(argument, is_required=False) for argument in bare[needed:]]
        flags = [argument for argument in own if argument.flag]
        taken = {argument.name for argument in bare}
        flags = [_renamed(flag, given) if flag.name in taken else flag for flag in flags]
        if "edges" in given["fields"] and "graph" not in given["fields"]:
            flags.append(Argument("edges", "edges", _EDGES, flag="edges"))
        names = _SHARED + (_FOR_COUNTS if given["counts"] else ())
        flags += [Argument.read(shared[name], field=name, is_shared=True) for name in names]
        progress = Argument("progress", "", _PROGRESS, flag="", is_shared=True)
        self.arguments = [*bare, *flags, progress]
        self.signature = Signature([argument.parameter() for argument in self.arguments])

    def asking(self, given: dict[str, Any], **settings: str) -> _native.Asking:
        contents: dict[str, str] = {}
        given = self._with_files(given, contents)
        arguments = [it for it in self.arguments if it.field and it.name in given]
        fields = {it.field: it.json(given[it.name], contents) for it in arguments}
        if self._skippable and fields.get(self._skippable[1]) is None:
            fields[self._skippable[1]] = fields.pop(self._skippable[0], None)
        if both := [name for name in settings if fields.get(name) is not None]:
            raise ValueError(f"give the whole question, without `{both[0]}`")
        return _native.Asking(json.dumps(fields | settings), ask=self.ask, contents=contents)

    def _with_files(self, given: dict[str, Any], contents: dict[str, str]) -> dict[str, Any]:
        """A graph, or a list of positions, is something that the command takes only in a file."""
        given = dict(given)
        parameters = self.signature.parameters
        if "edges" in parameters:
            _put_graph_in_file(given, contents)
        if "graph" in parameters:
            _spell_board_graph(given)
        if "position" in parameters and "file" in parameters and given.get("file") is None:
            positions = _spelling.plain(given.get("position"))
            if _spelling.are_positions(positions, _spelling.plain(given.get("goal"))):
                given.update(position=None, file=positions)
        return given

    def answer(self, given: dict[str, Any]) -> Answer | Answers:
        asking = self.asking(given)
        # So that `count=1` gives what `count=2` does.
        is_counted = not isinstance(given.get("count"), bool | None) and self.has_number("count")
        if asking.is_range or asking.is_listing or is_counted:
            return Answers(asking, given.get("progress"))
        return only(asking, given.get("progress"))

    def has_number(self, name: str) -> bool:
        return any(it.name == name and not (it.is_switch or it.choices) for it in self.arguments)


def _put_graph_in_file(given: dict[str, Any], contents: dict[str, str]) -> None:
    rules = given.get("rules")
    edges = given.pop("edges", None)
    if edges is not None and not (isinstance(rules, str) and rules == "graph"):
        raise ValueError("`edges` goes with the rules `graph`")
    start = "limit" if "limit" in given else "position"
    if _own_rules.are_rules(rules):
        rules = _explored(given, start)
    graph = rules if edges is None else edges
    if isinstance(graph, os.PathLike):
        given["rules"] = f"graph:{os.fspath(graph)}"
    elif edges is not None or _graphs.is_graph(rules):
        contents["<edges>"] = _graphs.text(graph)
        given["rules"] = "graph:<edges>"
    else:
        if isinstance(rules, str) and "+" in rules and isinstance(given.get(start), list | tuple):
            given[start] = _sum_of(given[start], rules)
        return
    if not isinstance(given.get(start), range | None):
        given[start] = _graphs.position(given[start])


def _sum_of(parts: list[Any] | tuple[Any, ...], rules: str) -> Any:
    """A list has a position for each game of a sum, if it is as long."""
    return "+".join(map(_graphs.name, parts)) if len(parts) == rules.count("+") + 1 else parts


def _explored(given: dict[str, Any], start: str) -> list[list[object]]:
    """The graph of all that a function's moves can reach."""
    if given.get(start) is None:
        raise ValueError("rules that are a function need a position to start from")
    starts = given[start] if isinstance(given[start], range) else [given[start]]
    timeout, memory = given.get("timeout"), given.get("memory")
    return _own_rules.analyse(given["rules"], *starts, timeout=timeout, memory=memory).edges()


def _spell_board_graph(given: dict[str, Any]) -> None:
    """A graph in place of a board becomes the contents of a file, and its nodes become names."""
    graph = given.get("graph")
    if _graphs.is_graph(graph):
        given["graph"] = _graphs.text(graph) + "\n"
    for end in ("from_", "to"):
        if graph is not None and isinstance(given.get(end), tuple):
            given[end] = _graphs.name(given[end])


def _arguments(argument: dict[str, Any], question: dict[str, Any]) -> list[Argument]:
    """Bare words take the names, and the shapes, of the JSON fields that they fill."""
    if argument["flag"] or not argument["repeats"]:
        return [Argument.read(argument)]
    fields = question["fields"]
    return [
        Argument.read(
            argument,
            name=name,
            # The library makes records, such as a piece with its cells, of the words themselves.
            field=argument["id"] if "properties" in fields[name].get("items", {}) else name,
            help=fields[name].get("description", argument["help"]),
            repeats=fields[name].get("type") == "array",
        )
        for name in question["worded"] or [argument["id"]]
    ]


def _renamed(flag: Argument, question: dict[str, Any]) -> Argument:
    """A flag whose name a bare word has goes by the name of its JSON field."""
    [given] = [it for it in question["arguments"] if it["flag"] == flag.flag]
    return Argument.read(given, name=given["id"])
