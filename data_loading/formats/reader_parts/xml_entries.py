"""Streaming an XML file, one sentence's element at a time.

No DTD or other file is ever opened, and entities other than XML's own five are refused.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path
from typing import NoReturn, TypeVar
from xml.parsers import expat

from ....modeling.errors import InputError
from ...files.entries import check_parts
from ...files.text_files import read_lines

T = TypeVar("T")

_PIECE = 2**20  # Characters for the parser at a time. It scans an unfinished tag anew with each piece.
_OTHER_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w[\w.-]*+);")


@dataclass(slots=True, eq=False, repr=False)
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def need(self, *names: str) -> str:
        """The first of these attributes that the element has."""
        for name in names:
            if name in self.attributes:
                return self.attributes[name]
        raise InputError(f"<{self.tag}> has no attribute '{names[0]}'")

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def fold(self, path: Path, combine: Callable[["Element", list[T]], T]) -> T:
        """Compute a value from the leaves up. A fault that `combine` finds gets the line of its element."""
        order, pending = [], [self]
        while pending:
            order.append(element := pending.pop())
            pending += element.children
        values: list[T] = []
        try:
            for element in reversed(order):
                first = len(values) - len(element.children)
                values[first:] = [combine(element, values[first:])]
        except InputError as error:
            raise InputError(f"{path}:{element.line}: {error}") from None
        return values[0]


def xml_entries(path: Path, entry: str, roots: Collection[str], description: str) -> Iterator[Element]:
    """Each outermost element named `entry`. `description` names the format, for a file with some other root."""
    lines = dropwhile(lambda line: line[1].lstrip()[:1] in ("", "#"), read_lines(path))
    number, first = next(lines, (1, ""))
    parser = _Parser(path, number - 1, entry, roots, description)
    waiting, size = [first.lstrip()], len(first)
    for _, line in lines:
        waiting.append(line)
        if (size := size + len(line) + 1) >= _PIECE:
            yield from parser.feed("\n".join(waiting))
            waiting, size = [""], 0
    yield from parser.feed("\n".join(waiting), last=True)


class _Parser:
    def __init__(self, path: Path, lines_before: int, entry: str, roots: Collection[str], description: str) -> None:
        self.path, self.lines_before = path, lines_before
        self.entry, self.roots, self.description = entry, roots, description
        self.has_root = self.has_dtd = False
        self.open: list[Element] = []
        self.finished: list[Element] = []
        self.parts = 0
        self.expat = parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True  # A DTD's default values are not filled in.
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.text
        parser.StartDoctypeDeclHandler = lambda *_: setattr(self, "has_dtd", True)
        parser.EntityDeclHandler = parser.SkippedEntityHandler = _refuse_entity

    @property
    def line(self) -> int:
        return self.lines_before + self.expat.CurrentLineNumber

    def feed(self, text: str, *, last: bool = False) -> Iterator[Element]:
        first_line = self.line
        for start in range(0, len(text) + 1, _PIECE):
            try:
                self.expat.Parse(text[start : start + _PIECE], last and start + _PIECE > len(text))
            except expat.ExpatError as error:
                raise InputError(
                    f"{self.path}:{self.line}: the XML is broken: {expat.ErrorString(error.code)}"
                ) from None
            except InputError as error:
                raise InputError(f"{self.path}:{self.line}: {error}") from None
            # Under a DTD that it has not read, expat drops an unknown entity from an attribute without a word.
            if self.has_dtd and (entity := _OTHER_ENTITY.search(text, max(0, start - 99), start + _PIECE)):
                line = first_line + text.count("\n", 0, entity.start())
                raise InputError(f"{self.path}:{line}: {_not_expanded(entity[1])}")
            finished, self.finished = self.finished, []
            yield from finished

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.has_root and tag not in self.roots:
            raise InputError(f"expected <{next(iter(self.roots))}> but found <{tag[:40]}>; is this {self.description}?")
        self.has_root = True
        check_parts(self.parts)
        self.parts += 1
        if self.open or tag == self.entry:
            element = Element(tag, attributes, self.line)
            if self.open:
                self.open[-1].children.append(element)
            self.open.append(element)

    def text(self, text: str) -> None:
        if self.open and not self.open[-1].children:
            self.open[-1].texts.append(text)

    def end(self, tag: str) -> None:
        if not self.open:
            self.parts -= 1
        elif (element := self.open.pop()) and not self.open:
            self.finished.append(element)
            self.parts = 0


def _refuse_entity(name: str, *_: object) -> NoReturn:
    raise InputError(_not_expanded(name))


def _not_expanded(name: str) -> str:
    return f"the entity '{name[:40]}' is not expanded; write out its text"
