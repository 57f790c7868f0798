"""One sentence a line, in which a separator joins each word to its tags, as in `word|POS|category` or `word/POS`."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ....modeling.errors import InputError
from ...files.entries import Faults, split_fields
from ...files.text_files import first_lines, located, read_lines
from ...sentences import Analysis, Sentence, Tags, Tagset, tags_or_none
from ..escapes import unescape
from .column_roles import SAMPLE_LINES, Kind, Roles, are_atoms, supertag
from .parser_output import without_stand_ins

logger = logging.getLogger(__name__)

UNTAGGED = "_"
_MOST_FIELDS = 8
_ITEM = re.compile(r"[^ \t]+")


@dataclass(frozen=True)
class _Layout:
    """What the fields after the word hold. Indices count the word as 0."""

    width: int
    tags: int
    tagset: Tagset
    pos: int | None = None
    lemma: int | None = None
    kind: Kind | None = None


def read_tagged_lines(path: Path, faults: Faults, separator: str) -> Iterator[Sentence]:
    """A sentence's id is its line number. The start of the file settles how many fields there are, and their roles."""
    layout, marker = _layout(sample_items(path, separator), separator, path), _marker(first_lines(path, SAMPLE_LINES))
    for number, line in read_lines(path):
        with faults.entry(), located(path, number):
            if items := _items(split_fields(line), separator, marker):
                rows = [_fields(item, separator, layout.width) for item in items]
                yield _sentence(rows, layout, str(number), f"{path}:{number}")


def sample_items(path: Path, separators: str) -> list[list[str]]:
    lines = first_lines(path, SAMPLE_LINES)
    marker = _marker(lines)
    return [items for line in lines if (items := _items(_ITEM.findall(line), separators, marker))]


def _marker(lines: list[str]) -> str | None:
    """C&C's printers `deps` and `grs` put dependencies before each tagged line, and mark that line with `<c>`."""
    return "<c>" if any(line.startswith("<c> ") for line in lines) else None


def _items(items: list[str], separators: str, marker: str | None) -> list[str]:
    """A line's tagged words. "#" starts a comment. It is also a word, but as a word it is followed by its tags."""
    if marker:
        return items[1:] if items[:1] == [marker] else []
    is_comment = items and items[0].startswith("#") and not any(sign in items[0] for sign in separators)
    return [] if is_comment else items


def _layout(sample: list[list[str]], separator: str, path: Path) -> _Layout:
    counts = (min(item.count(separator) for item in items) for items in sample)
    widths = [min(count + 1, _MOST_FIELDS) for count in counts if count] or [2]
    width = max(dict.fromkeys(widths), key=widths.count) if separator == "|" else min(widths)
    rows = [row for items in sample for item in items if len(row := item.rsplit(separator, width - 1)) == width]
    roles = Roles.of(rows or [[""] * width])
    last, pos = width - 1, roles.first("pos", "upos")
    if pos is None and width > 2 and roles.kinds[after := (roles.lemma or 0) + 1] is None and after < last:
        pos = after
    if (categories := roles.first("supertag", "boxer")) is not None:
        return _Layout(width, categories, "supertag", pos, roles.lemma, roles.kinds[categories])
    could_be_atoms = are_atoms(row[last] for row in rows)
    if width == 2:
        is_open = roles.kinds[last] == "span" or (could_be_atoms and any(row[last].isalpha() for row in rows))
        return _Layout(width, last, "tag") if is_open else _Layout(width, last, "pos", last)
    has_no_categories = roles.kinds[last] or all(row[last] == "XX" for row in rows)
    if pos is not None and (has_no_categories or (width > 3 and not could_be_atoms)):
        return _Layout(width, pos, "pos", pos, roles.lemma)
    if not could_be_atoms:
        logger.warning("%s: the last field is read as supertags, though it seems to hold no CCG categories", path)
    return _Layout(width, last, "supertag", pos, roles.lemma)


def _fields(item: str, separator: str, width: int) -> list[str]:
    """A word may hold a slash or an underscore, but a bar only as the whole word, since categories can hold one too."""
    fields = item.rsplit(separator, width - 1)
    word = fields[0]
    if len(fields) != width or not word or not fields[-1] or (separator == "|" and "|" in word and word != "|"):
        shape = {2: "word|tag", 3: "word|POS|category"}.get(width, f"{width} fields").replace("|", separator)
        hint = "; write a | inside a field as &#124;" * (separator == "|")
        raise InputError(f"expected {shape} but found '{item[:60]}'{hint}")
    return fields


def _sentence(rows: list[list[str]], layout: _Layout, id: str, place: str) -> Sentence:
    def column(index: int | None) -> Tags:
        return [None if row[index] in (UNTAGGED, "") else row[index] for row in rows] if index else []

    def unescaped(fields: Tags | None) -> Tags | None:
        return tags_or_none([field and unescape(field) for field in fields or ()])

    written = Sentence(id, [row[0] for row in rows], pos=column(layout.pos), lemmas=column(layout.lemma))
    written = written if layout.width == 2 else without_stand_ins(written)
    tags = [tag and unescape(tag) for tag in column(layout.tags)]
    if layout.tagset == "supertag":
        tags = [tag and supertag(tag, layout.kind) for tag in tags]
    words, pos, lemmas = [unescape(word) for word in written.tokens], unescaped(written.pos), unescaped(written.lemmas)
    return Sentence(id, words, [Analysis(tags, layout.tagset)], pos=pos, lemmas=lemmas, place=place)
