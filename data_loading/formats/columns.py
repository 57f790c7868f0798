r"""Columns: a token and its tags on each line, and a blank line after each sentence.

A tab separates them, or else spaces do. `_` marks an untagged token, and `# id = NAME` names the next sentence.
Of more columns than two, as the CoNLL tasks and the Parallel Meaning Bank have, one is the words and one the tags.

A header such as `word tag` is optional. The supertags are read if there are any, and otherwise the POS tags;
`--token_column` and `--tag_column` choose by number or heading. A column of words that plainly holds tags is refused.
`-DOCSTART-` lines are passed over, and `s:dcl\np` becomes `S[dcl]\NP`. There is no quoting, so cells that a spreadsheet
has quoted are refused. `=1+1` is written as `&#61;1+1`, which reading undoes, unless `--bare_cells` is given. A
spreadsheet may still turn `007` into 7.
"""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ...modeling.errors import InputError
from ..files.cells import guarded
from ..files.entries import REFUSE, Block, Faults, paragraphs
from ..files.text_files import first_lines, located, prefixed, read_lines
from ..sentences import Sentence, Tagset
from .escapes import escape, unescape
from .reader_parts.column_roles import SAMPLE_LINES, UNTAGGED, Kind, Layout, Roles, kind_of, stated_column

logger = logging.getLogger(__name__)

_DOCUMENT_START = "-DOCSTART-"
_ID = re.compile(r"# (?:sent_)?id = (.*)")
_DOCUMENT = re.compile(r"# newdoc id = (.+)")
_COMMENT = re.compile(r"#+ ")
_QUOTED = re.compile(r'".+"')  # As a spreadsheet may save a cell. Taken as typed, it would be a wrong tag.
_QUOTED_QUOTE = '""""'  # The same for the word `"`.
_WORD_HEADING = re.compile(r"(?:token|word|form)s?", re.IGNORECASE)
_TAG_HEADING = re.compile(r"(?:tag|[ux]?pos(?:_tag)?|label|supertag|cat|category)s?", re.IGNORECASE)
_TAGSETS: dict[Kind | None, Tagset] = {"supertag": "supertag", "boxer": "supertag", "pos": "pos", "upos": "upos"}


@dataclass(frozen=True)
class _Layout(Layout):
    tabbed: bool = True
    has_roles: bool = False  # Whether its columns were told apart, as they are where there are more than two.

    def cells(self, line: str) -> list[str]:
        return [cell.strip(" ") for cell in re.split(r"\t+" if self.tabbed else " +", line, maxsplit=999)]

    def is_comment(self, line: str) -> bool:
        """With the right number of columns, "#" is a word, unless what follows is a CoNLL comment."""
        is_odd = len(self.cells(line)) != self.width or (self.tabbed and self.width > 2)
        return line in ("# newdoc", "# newpar") or bool(_COMMENT.match(line) and is_odd)


def read(
    path: Path, faults: Faults = REFUSE, *, token_column: str | None = None, tag_column: str | None = None
) -> Iterator[Sentence]:
    layout = _layout(path, token_column, tag_column)
    count, document, in_document = 0, "", 0
    for block in paragraphs(read_lines(path), path):
        count, in_document = count + 1, in_document + 1
        if layout.has_roles and (start := next(filter(None, (_DOCUMENT.match(line) for _, line in block)), None)):
            document, in_document = start[1].strip(), 1
        with faults.entry():
            name, rows = _parse(block, path, layout, may_have_header=count == 1)
            if not rows and name is None:
                count, in_document = count - 1, in_document - 1
                continue
            id = name if name is not None else f"{document}.{in_document}" if document else str(count)
            with located(path, block[0][0]):
                yield layout.sentence(rows, id, f"{path}:{block[0][0]}")


def _layout(path: Path, token_column: str | None, tag_column: str | None) -> _Layout:
    lines = (line for block in paragraphs(read_lines(path, quiet=True), path) for _, line in block)
    plain = _Layout(tabbed=any("\t" in line.strip() for line in lines if not _COMMENT.match(line)))
    sample = (line.strip(" \t") for line in first_lines(path, SAMPLE_LINES))
    rows = [plain.cells(line) for line in sample if line and not line.startswith(("#", _DOCUMENT_START))]
    width = max(2, Counter(map(len, rows)).most_common(1)[0][0]) if rows else 2
    rows = [row for row in rows if len(row) == width]
    header = rows[0] if rows and _is_header(rows[0]) else []
    rows = rows[1:] if header and rows[1:] else rows
    if not rows:
        return plain
    with prefixed(f"{path}:1"):
        word = stated_column(token_column, header, width, "token_column") if token_column else _words_in(header, rows)
        words = {row[word] for row in rows}
        if not token_column and len(words) > 2 and kind_of(words, 0.4) not in (None, "span"):
            raise InputError(f"column {word + 1} holds tags where words belong; choose theirs with --token_column N")
        if width == 2 and not token_column and not tag_column:
            return plain
        roles = Roles.of(rows, word)
        tag = stated_column(tag_column, header, width, "tag_column") if tag_column else None
        if tag is None and (tag := 1 - word if width == 2 else roles.first("supertag", "boxer")) is None:
            tag = _heading(header, _TAG_HEADING) if roles.first("pos", "upos") is None else roles.first("pos", "upos")
            if tag is None:
                raise InputError(f"none of the {width} columns plainly holds tags; choose one with --tag_column N")
            logger.warning(
                "%s: reading the tags of column %d of %d; --tag_column N picks another", path, tag + 1, width
            )
    kind, pos, upos = roles.kinds[tag], roles.first("pos"), roles.first("upos")
    return _Layout(width, tag, _TAGSETS.get(kind, "tag"), kind, word, pos, upos, roles.lemma, plain.tabbed, True)


def _is_header(cells: list[str]) -> bool:
    return None not in (_heading(cells, _WORD_HEADING), _heading(cells, _TAG_HEADING))


def _heading(cells: list[str], pattern: re.Pattern[str]) -> int | None:
    return next((index for index, cell in enumerate(cells) if pattern.fullmatch(cell)), None)


def _words_in(header: list[str], rows: list[list[str]]) -> int:
    """The column so headed, or the one after a column that numbers each sentence's words, or else the first."""
    if header:
        return _heading(header, _WORD_HEADING) or 0
    for index, column in enumerate([*zip(*rows, strict=True)][:-2]):
        if all(cell.isdecimal() and len(cell) < 9 for cell in column):
            numbers = list(map(int, column))
            steps = [this == last + 1 for last, this in pairwise(numbers) if this != numbers[0]]
            if steps and sum(steps) > 0.9 * len(steps):
                return index + 1
    return 0


def _parse(block: Block, path: Path, layout: _Layout, *, may_have_header: bool) -> tuple[str | None, list[list[str]]]:
    name, rows = None, list[list[str]]()
    for number, line in block:
        line = line.strip(" \t")
        cells, at_start = layout.cells(line), name is None and not rows
        is_first = at_start and may_have_header and len(cells) <= layout.width
        if match := _ID.fullmatch(line):
            if rows and name is not None:
                raise InputError(f"{path}:{number}: a second id within one sentence; is a blank line missing?")
            name = unescape(match[1])
        elif layout.is_comment(line) or (at_start and line.startswith(_DOCUMENT_START)):
            continue
        elif is_first and _is_header(headings := cells if cells[1:] else line.split()):
            if not layout.has_roles and _heading(headings, _WORD_HEADING):
                raise InputError(f"{path}:{number}: expected the token and then its tag; swap the columns")
        elif len(cells) != layout.width:
            wanted = "a token and a tag" if layout.width == 2 else f"{layout.width} columns"
            separator = "a tab" if layout.tabbed else "a tab or spaces"
            raise InputError(
                f"{path}:{number}: expected {wanted}, separated by {separator}, "
                f"but found {len(cells)} column(s); write _ for a missing tag"
            )
        elif _QUOTED.fullmatch(cells[layout.tag]) or cells[layout.word] == _QUOTED_QUOTE:
            raise InputError(f"{path}:{number}: expected the token and then its tag, without quotation marks")
        else:
            rows.append(cells)
    return name, rows


def write(sentences: Iterable[Sentence], *, bare_cells: bool = False) -> Iterator[str]:
    for sentence in sentences:
        yield f"# id = {escape(sentence.id, chr(9))}\n"
        for word, tag in zip(sentence.tokens, sentence.tags, strict=True):
            token = _cell(word, bare_cells, "#" * word.startswith("# "), _QUOTED_QUOTE)
            label = UNTAGGED if tag is None else _cell(tag, bare_cells, '"' * bool(_QUOTED.fullmatch(tag)), UNTAGGED)
            yield f"{token}\t{label}\n"
        yield "\n"


def write_unseen(sentences: Iterable[Sentence], *, bare_cells: bool = False) -> Iterator[str]:
    """For each word whose category training lacked, a line of sentence id, number from 1, word and category."""
    for sentence in sentences:
        for index, is_unseen in enumerate(sentence.analyses[0].unseen or ()):
            if is_unseen:
                cells = sentence.id, index + 1, sentence.tokens[index], sentence.tags[index]
                yield "\t".join(_cell(str(cell), bare_cells) for cell in cells) + "\n"


def _cell(text: str, is_bare: bool, reserved: str = "", whole: str | None = None) -> str:
    """Unless a cell is to be bare, one that a spreadsheet would run as a formula opens with an escape."""
    text = escape(text, "\t" + reserved, whole=whole)
    return text if is_bare or guarded(text) == text else f"&#{ord(text[0])};{text[1:]}"
