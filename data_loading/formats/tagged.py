"""One sentence a line, with each word joined to its tags.

The format `stagged` is C&C's, as in `word|POS|category` or `word|tag`. `tagged` has `word/TAG` or `word_TAG`.

The first thousand lines settle what the fields hold. `crack|VBP` has a POS tag, and `1/2/CD` is the word `1/2`. In
`cracks|crack|VBZ|O` the lemma is kept, and entity and chunk tags are passed over. A last field of no known kind is
taken for supertags, with a warning. `word/category` is refused, since a category has slashes of its own. `_` marks an
untagged word. There are no ids, and no empty sentences.
"""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...modeling.errors import InputError
from ..files.entries import REFUSE, Faults, split_fields
from ..files.text_files import first_lines, located, read_lines
from ..sentences import Sentence
from .escapes import escape
from .reader_parts.column_roles import SAMPLE_LINES, UNTAGGED, Layout, Roles, are_atoms, kind_of

logger = logging.getLogger(__name__)

_MOST_FIELDS = 8
_ITEM = re.compile(r"[^ \t]+")
_SLASHED_CATEGORY = re.compile(r"/\(*+(?:S|NP|N|PP)(?:\[\w++\])?[/\\]")


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    items = [item for line in _sample_items(path, "/_") for item in line]
    separator = max("/_", key=lambda sign: _fit(items, sign))
    if separator == "/" and (doubtful := next(filter(_SLASHED_CATEGORY.search, items), None)):
        raise InputError(
            f"{path}: in '{doubtful[:60]}', the slash after the word cannot be told from those of the category; "
            "write word|category"
        )
    return read_stagged(path, faults, separator)


def _fit(items: Sequence[str], separator: str) -> tuple[int, bool]:
    tags = [item.rpartition(separator)[2] for item in items if separator in item[1:-1]]
    return len(tags), kind_of(tags) is not None


def read_stagged(path: Path, faults: Faults = REFUSE, separator: str = "|") -> Iterator[Sentence]:
    """A sentence's id is its line number. The start of the file settles how many fields there are, and their roles."""
    layout, marker = _layout(_sample_items(path, separator), separator, path), _marker(first_lines(path, SAMPLE_LINES))
    for number, line in read_lines(path):
        with faults.entry(), located(path, number):
            if items := _items(split_fields(line), separator, marker):
                rows = [_fields(item, separator, layout.width) for item in items]
                yield layout.sentence(rows, str(number), f"{path}:{number}")


def _sample_items(path: Path, separators: str) -> list[list[str]]:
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


def _layout(sample: list[list[str]], separator: str, path: Path) -> Layout:
    counts = (min(item.count(separator) for item in items) for items in sample)
    widths = [min(count + 1, _MOST_FIELDS) for count in counts if count] or [2]
    width = max(dict.fromkeys(widths), key=widths.count) if separator == "|" else min(widths)
    rows = [row for items in sample for item in items if len(row := item.rsplit(separator, width - 1)) == width]
    roles = Roles.of(rows or [[""] * width])
    last, pos = width - 1, roles.first("pos", "upos")
    if pos is None and width > 2 and roles.kinds[after := (roles.lemma or 0) + 1] is None and after < last:
        pos = after
    if (categories := roles.first("supertag", "boxer")) is not None:
        return Layout(width, categories, "supertag", roles.kinds[categories], pos=pos, lemma=roles.lemma)
    could_be_atoms = are_atoms(row[last] for row in rows)
    if width == 2:
        is_open = roles.kinds[last] == "span" or (could_be_atoms and any(row[last].isalpha() for row in rows))
        return Layout() if is_open else Layout(tagset="pos", pos=last)
    has_no_categories = roles.kinds[last] or all(row[last] == "XX" for row in rows)
    if pos is not None and (has_no_categories or (width > 3 and not could_be_atoms)):
        return Layout(width, pos, "pos", pos=pos, lemma=roles.lemma)
    if not could_be_atoms:
        logger.warning("%s: the last field is read as supertags, though it seems to hold no CCG categories", path)
    return Layout(width, last, "supertag", pos=pos, lemma=roles.lemma)


def _fields(item: str, separator: str, width: int) -> list[str]:
    """A word may hold a slash or an underscore, but a bar only as the whole word, since categories can hold one too."""
    fields = item.rsplit(separator, width - 1)
    word = fields[0]
    if len(fields) != width or not word or not fields[-1] or (separator == "|" and "|" in word and word != "|"):
        shape = {2: "word|tag", 3: "word|POS|category"}.get(width, f"{width} fields").replace("|", separator)
        hint = "; write a | inside a field as &#124;" * (separator == "|")
        raise InputError(f"expected {shape} but found '{item[:60]}'{hint}")
    return fields


def write_stagged(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        columns = [sentence.tags]
        if sentence.tagset == "supertag":
            columns.insert(0, sentence.pos or sentence.upos or [None] * len(sentence.tokens))
        items = (
            [
                escape(word, "| \t"),
                *(UNTAGGED if tag is None else escape(tag, "| \t", whole=UNTAGGED) for tag in tags),
            ]
            for word, *tags in zip(sentence.tokens, *columns, strict=True)
        )
        yield " ".join("|".join(item) for item in items) + "\n"
