"""Derivations as nested JSON objects. They nest as deep as a sentence is long, so `ijson` reads them, not `json`."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import cast

from ....modeling.errors import InputError
from ...files.entries import check_parts, in_pieces
from ...files.json_lines import JsonObject
from ...files.text_files import NumberedLine
from .boxer_trees import BoxerNode
from .parser_trees import fold

_DEPTHS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def json_entries(lines: Iterable[NumberedLine], path: Path, wrapper: str) -> Iterator[tuple[int, str, object]]:
    """Each value in the file, with its first line and any key.

    An outermost container of the kind `wrapper`, "array" or "map", is no value. Its items are, and they stream.
    """
    import ijson

    events, key, depth, is_wrapped = _events(lines, path), "", 0, False
    for number, event, value in events:
        if event == (f"end_{wrapper}" if is_wrapped else f"start_{wrapper}"):
            is_wrapped = not is_wrapped
        elif event == "map_key":
            key = str(value)
        else:
            builder, parts = ijson.ObjectBuilder(), 0
            builder.event(event, value)
            while depth := depth + _DEPTHS.get(event, 0):
                _, event, value = next(events)
                builder.event(event, value)
                check_parts(parts := parts + 1, path, number)
            yield number, key, builder.value


def _events(lines: Iterable[NumberedLine], path: Path) -> Iterator[tuple[int, str, object]]:
    import ijson

    events, number = ijson.sendable_list(), 1
    parser = ijson.basic_parse_coro(events, multiple_values=True, use_float=True)
    try:
        for number, piece in in_pieces(line for line in lines if not line[1].lstrip().startswith("#")):
            parser.send(piece.encode())
            yield from ((number, event, value) for event, value in events)
            events.clear()
        parser.close()
    except (ijson.JSONError, UnicodeError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{path}:{number}: the JSON is broken or cut short: {cause}") from None


def fold_tree(root: object, combine: Callable[[JsonObject, list[BoxerNode]], BoxerNode]) -> BoxerNode:
    """Make a node of each object and the nodes of its `children`."""
    return fold(cast(JsonObject, root), _children, combine)


def _children(fields: object) -> list[JsonObject]:
    if not isinstance(fields, dict) or not isinstance(children := fields.get("children") or [], list):
        raise InputError('each node must be an object, with any "children" in a list')
    return children


def text_of(fields: JsonObject, *keys: str, default: str | None = None) -> str:
    """The string under the first of these keys that the node has."""
    value = next((fields[key] for key in keys if fields.get(key) is not None), default)
    if not isinstance(value, str):
        raise InputError(f'a node needs a string under "{keys[0]}"')
    return value
