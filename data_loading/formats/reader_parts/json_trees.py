"""Derivations as nested JSON objects. They nest as deep as a sentence is long, which the module `json` cannot read."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....modeling.errors import InputError
from ...files.entries import check_parts
from ...files.text_files import read_lines
from .boxer_trees import BoxerNode

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\w.+-]++|\S')
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(slots=True)
class _Container:
    items: list[Any] | dict[str, Any]
    closer: str
    key: str = ""


def json_entries(path: Path, wrapper: str) -> Iterator[tuple[int, str, Any]]:
    """Each value in the file, with its first line and any key.

    An outermost container that opens with `wrapper`, a bracket or a brace, is no value. Its items are, and they stream.
    """
    open_containers: list[_Container] = []
    expected, outer, first_line, parts, number = "a value", 0, 0, 0, 1
    for number, token in _tokens(path):
        top = open_containers[-1] if open_containers else None
        if len(open_containers) <= outer:
            first_line, parts = number, 0
        try:
            check_parts(parts := parts + 1)
            if top and token == top.closer and (expected == "','" or expected.endswith("end")):
                value = open_containers.pop().items
            elif expected in ("','", "':'") and token == expected[1]:
                expected = "a key" if top and top.closer == "}" and token == "," else "a value"
                continue
            elif top and expected.startswith("a key") and token.startswith('"'):
                top.key, expected = _scalar(token), "':'"
                continue
            elif not expected.startswith("a value"):
                raise InputError(f"expected {expected} but found '{token[:40]}'; is this JSON?")
            elif token in ("[", "{"):
                outer = outer if top else int(token == wrapper)
                open_containers.append(_Container([], "]") if token == "[" else _Container({}, "}"))
                expected = "a value or the end" if token == "[" else "a key or the end"
                continue
            else:
                value = _scalar(token)
        except InputError as error:
            raise InputError(f"{path}:{number}: {error}") from None
        parent = open_containers[-1] if open_containers else None
        expected = "','" if parent else "a value"
        if len(open_containers) < outer:
            outer = 0
        elif not parent or len(open_containers) == outer:
            yield first_line, parent.key if parent else "", value
        elif isinstance(parent.items, list):
            parent.items.append(value)
        else:
            parent.items[parent.key] = value
    if open_containers:
        raise InputError(f"{path}:{number}: the JSON stops before its closing bracket; is the file cut short?")


def _tokens(path: Path) -> Iterator[tuple[int, str]]:
    lines = ((number, line) for number, line in read_lines(path) if not line.lstrip().startswith("#"))
    return ((number, token[0]) for number, line in lines for token in _TOKEN.finditer(line))


def _scalar(token: str) -> Any:
    try:
        value = json.loads(token)
    except ValueError:
        raise InputError(f"expected a value but found '{token[:40]}'; is this JSON?") from None
    if isinstance(value, str) and _SURROGATE.search(value):
        raise InputError("a string has half of a surrogate pair, which is no character; remove it")
    return value


def fold_tree(root: Any, combine: Callable[[dict[str, Any], list[BoxerNode]], BoxerNode]) -> BoxerNode:
    """Make a node of each object and the nodes of its `children`, from the leaves up."""
    order, pending = [], [root]
    while pending:
        fields = pending.pop()
        if not isinstance(fields, dict) or not isinstance(children := fields.get("children") or [], list):
            raise InputError('each node must be an object, with any "children" in a list')
        order.append((fields, len(children)))
        pending += children
    nodes: list[BoxerNode] = []
    for fields, arity in reversed(order):
        first = len(nodes) - arity
        nodes[first:] = [combine(fields, nodes[first:])]
    return nodes[0]


def text_of(fields: dict[str, Any], *keys: str, default: str | None = None) -> str:
    """The string under the first of these keys that the node has."""
    value = next((fields[key] for key in keys if fields.get(key) is not None), default)
    if not isinstance(value, str):
        raise InputError(f'a node needs a string under "{keys[0]}"')
    return value
