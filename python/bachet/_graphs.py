"""Writes a graph that is given as a list, a dict or a text in a form that the command reads."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping, Set
from numbers import Number
from typing import Any

from . import _spelling


def is_graph(rules: Any) -> bool:
    """No named game has a line end or an arrow in its name."""
    if isinstance(rules, str):
        return "\n" in rules or not rules.startswith("graph:") and bool(re.search("->|<-|→", rules))
    return isinstance(rules, Iterable)


def text(graph: Any) -> str:
    # A NetworkX graph lists only its nodes, and has the rest in `adj`.
    graph = getattr(graph, "adj", graph)
    if isinstance(graph, str):
        return graph
    if isinstance(graph, Mapping):
        rows = [[source] for source in graph]
        rows += [[source, target] for source in graph for target in _targets(graph[source])]
    else:
        items = graph.tolist() if hasattr(graph, "tolist") else list(graph)
        if all(isinstance(item, str) for item in items):
            return "\n".join(items)
        rows = [list(item) if _is_collection(item) else [item] for item in items]
    nodes: dict[str, Any] = {}
    named = [[name(node) for node in row] for row in rows]
    for row, names in zip(rows, named, strict=True):
        for node, written in zip(row, names, strict=True):
            if nodes.setdefault(written, node) != node:
                raise ValueError(f"the nodes {nodes[written]!r} and {node!r} are written alike")
    return json.dumps(named)


def name(node: Any) -> str:
    """A tuple is written as its items, with commas."""
    if not _is_collection(node):
        is_plain = isinstance(node, str | os.PathLike | Number | None)
        return _spelling.word(node) if is_plain else repr(node).replace('"', "'")
    parts = [f"({name(part)})" if _is_collection(part) else name(part) for part in node]
    return ",".join(sorted(parts) if isinstance(node, Set) else parts) or "()"


def position(value: Any) -> str:
    """A node, or a list of the nodes that hold tokens, if those are tuples."""
    if isinstance(value, list) and any(map(_is_collection, value)):
        return ",".join(f'"{name(token)}"' for token in value)
    return name(value)


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _targets(value: Any) -> Iterable[Any]:
    if value is None:
        return []
    return list(value) if _is_collection(value) else [value]
