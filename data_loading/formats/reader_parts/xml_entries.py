"""Streaming an XML file, one sentence's element at a time. No DTD or other file is ever opened."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, dropwhile
from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from ....modeling.errors import InputError
from ...files.entries import check_parts, in_pieces
from ...files.text_files import read_lines
from .parser_trees import fold

T = TypeVar("T")

LINE = "#line"  # An attribute that every element is given.

# Under a DTD that it has not read, the parser would drop an unknown entity from an attribute without a word.
_OTHER_ENTITY = re.compile(r"<!--.*?(?:-->|$)|&(?!(?:amp|lt|gt|quot|apos);)(\w[\w.-]*+);")


def xml_entries(path: Path, entry: str, roots: Sequence[str], description: str) -> Iterator[Element]:
    """Each outermost element named `entry`. `description` names the format, for a file with some other root."""
    parts, above = 0, list[Element]()
    for number, event, element in _events(path):
        if event == "start":
            element.set(LINE, str(number))
            above.append(element)
            if above[0].tag not in roots:
                found = f"expected <{roots[0]}> but found <{element.tag[:40]}>"
                raise InputError(f"{path}:{number}: {found}; is this {description}?")
            check_parts(parts := parts + 1, path, number)
        elif above.pop().tag == entry and all(parent.tag != entry for parent in above):
            yield element
            parts = 0
            for parent in above:  # Or the whole file would stay in memory.
                del parent[:]


def _events(path: Path) -> Iterator[tuple[int, str, Element]]:
    lines = dropwhile(lambda line: line[1].lstrip()[:1] in ("", "#"), read_lines(path))
    number, first = start = next(lines, (1, ""))
    parser: Any = XMLPullParser(("start", "end"))
    try:
        for number, piece in in_pieces(chain([(start[0], first.lstrip())], lines)):
            if "&" in piece and (entity := next(filter(None, _OTHER_ENTITY.findall(piece)), None)):
                raise InputError(f"{path}:{number}: the entity '{entity[:40]}' is not expanded; write out its text")
            parser.feed(piece)
            for event, element in parser.read_events():
                yield number, event, element
        parser.close()
        yield from ((number, event, element) for event, element in parser.read_events())
    except ParseError as error:
        raise InputError(f"{path}:{number}: the XML is broken: {str(error).rpartition(':')[0]}") from None


def need(element: Element, *names: str) -> str:
    """The first of these attributes that the element has."""
    for name in names:
        if name in element.attrib:
            return element.attrib[name]
    raise InputError(f"<{element.tag}> has no attribute '{names[0]}'")


def fold_element(root: Element, path: Path, combine: Callable[[Element, list[T]], T]) -> T:
    """A fault that `combine` finds gets the line of its element."""

    def placed(element: Element, parts: list[T]) -> T:
        try:
            return combine(element, parts)
        except InputError as error:
            raise InputError(f"{path}:{element.get(LINE)}: {error}") from None

    return fold(root, list, placed)
