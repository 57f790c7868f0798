"""CSV and TSV tables as people save them. Every cell is text, and stays as it was typed."""

import csv
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

from ...data_loading.files.text_files import NumberedLine, file_suffix, read_lines
from ...data_loading.text.raw_text import is_comment
from ...modeling.errors import InputError, did_you_mean

logger = logging.getLogger(__name__)

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\0"  # No line holds it, so a table of one column needs no quotes around its commas.
_HEADER_WITHIN = 30  # Lines that are not blank.
_LONGEST_CELL = 2**31 - 1  # The csv module's own limit is shorter than a story.
_NEEDLESSLY_QUOTED = re.compile(r'"[^",;]+"')
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: list[Row]
    separator: str
    quoted: bool  # Whether quotation marks enclose cells. Otherwise they are characters like any other.

    def column(self, name: str) -> int:
        """The place of a column. Letter case and outer spaces count only where they tell two columns apart."""
        names, place = self.header.cells, f"{self.path}:{self.header.line}"
        found = [index for index, cell in enumerate(names) if cell == name] or _places(name, names)
        if not found:
            raise InputError(f"{place}: there is no column '{name}'; {did_you_mean(name, filter(None, names))}")
        if len(found) > 1:
            raise InputError(f"{place}: {len(found)} columns are named '{name}'; rename all but one")
        return found[0]

    def names(self, given: Iterable[str]) -> list[str]:
        """Columns' names, where `item,condition` stands for two unless a column is called so."""
        return [name for one in given for name in ([one] if _places(one, self.header.cells) else one.split(","))]


def read_table(path: Path, column: str) -> Table:
    """The table whose header names this column, or the first of `a,b,c`, without titles and comments."""
    if file_suffix(path) in (".xlsx", ".xls", ".ods"):
        raise InputError(f"{path}: this is a workbook; save the sheet as CSV or TSV")
    csv.field_size_limit(_LONGEST_CELL)
    lines = list(read_lines(path))
    if "," in column and not any(_places(column, _best_split(one, column)[0].cells) for one in lines[:_HEADER_WITHIN]):
        column = column.partition(",")[0]
    header, separator = _find_header(path, lines, column)
    if any(_has_text(text) for _, text in lines[: header.line - 1]):
        logger.warning("%s:%d: this is the header, and the lines above it are left out", path, header.line)
    width = len(header.cells)
    body = lines[header.line :]
    comments = _comments(body, separator, width)
    if lines[header.line - 1][1].split(separator) != header.cells:  # A header in quotes shows that the writer quotes.
        records, quoted = list(_quoted_records(path, body, comments, separator)), True
    else:
        records, quoted = _records(path, body, comments, separator, width)
    if skipped := comments.difference(*(range(line, line + 1 + "".join(cells).count("\n")) for line, cells in records)):
        logger.warning("%s:%d: comment lines are left out, %d in all", path, min(skipped), len(skipped))
    if width == 1:
        separator, quoted = "\t" if file_suffix(path) in (".tsv", ".tab") else ",", True
    table = Table(path, header, [], separator, quoted)
    needed = table.column(column) + 1
    for line, cells in records:
        # Files that were joined repeat their header.
        if not "".join(cells).strip() or (width > 1 and cells == header.cells):
            continue
        if len(cells) < needed or "".join(cells[width:]).strip():
            raise InputError(
                f"{path}:{line}: the header has {width} cells, but this row has {len(cells)}; give it one for "
                f"each column, and put quotes, with no space before them, around a cell with {separator!r}"
            )
        table.rows.append(Row(line, (cells + [""] * width)[:width]))
    if not table.rows:
        raise InputError(f"{path}:{header.line}: there is no row below the header")
    return table


def write_table(file: TextIO, rows: Iterable[Sequence[str]], like: Table, *, spreadsheet_safe: bool = False) -> None:
    """Write with a table's separator. With `spreadsheet_safe`, an apostrophe goes before anything like a formula."""
    writer = csv.writer(file, delimiter=like.separator, lineterminator="\n")
    for row in rows:
        cells = [_defused(cell) for cell in row] if spreadsheet_safe else row
        # A spreadsheet would take bare quotation marks off, and could find a formula inside them.
        if like.separator == "\t" and not like.quoted and not spreadsheet_safe:
            file.write("\t".join(cells) + "\n")
        else:
            writer.writerow(cells)


def _defused(cell: str) -> str:
    text = cell.strip()
    return f"'{cell}" if text.startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text) else cell


def _places(name: str, names: Sequence[str]) -> list[int]:
    return [index for index, cell in enumerate(names) if cell.strip().casefold() == name.strip().casefold()]


def _has_text(line: str) -> bool:
    return bool(line.strip(_SEPARATORS + " "))


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _cells(text: str, separator: str) -> list[str]:
    return next(csv.reader([text], delimiter=separator))


def _find_header(path: Path, lines: list[NumberedLine], column: str) -> tuple[Row, str]:
    """The first line that names the column, and the separator that splits it."""
    candidates = (line for line in lines if _has_text(line[1]) and not is_comment(line[1]))
    splits = [_best_split(line, column) for line in islice(candidates, _HEADER_WITHIN)]
    rows = [row for row, _ in splits]
    if not rows:
        raise InputError(f"{path}: the file holds no table; it needs a header with the column '{column}'")
    naming = [place for place, row in enumerate(rows) if _places(column, row.cells)]
    for place in naming:
        row, separator = splits[place]
        if _filled(row) == 1 and place + 1 in naming and _filled(rows[place + 1]) > 1:
            continue  # This is a title that has the column's name.
        if len(row.cells) > 1 and sum(_filled(above) == len(row.cells) for above in rows[:place]) > 1:
            break  # The table began earlier, and this is one of its words.
        return row, separator if len(row.cells) > 1 else _NO_SEPARATOR
    line, names = next((row for row in rows if _filled(row) > 1), rows[0])
    advice = did_you_mean(column, [name[:40] for name in names if name])
    raise InputError(f"{path}:{line}: there is no column '{column}'; {advice}")


def _best_split(line: NumberedLine, column: str) -> tuple[Row, str]:
    """By the separator that brings out the column's name or, failing that, the most cells."""
    number, text = line
    splits = {separator: _cells(text, separator) for separator in _SEPARATORS}
    separator = max(splits, key=lambda one: (bool(_places(column, splits[one])), len(splits[one])))
    return Row(number, splits[separator]), separator


def _comments(lines: list[NumberedLine], separator: str, width: int) -> set[int]:
    """The lines that are comments unless a quoted cell holds them. `#1,We` is a row, if it has a row's cells."""
    return {
        number
        for number, text in lines
        if text.startswith("#")
        and (len(_cells(text, separator)) != width or (is_comment(text) and text.split(separator)[0] != "#"))
    }


def _records(
    path: Path, lines: list[NumberedLine], comments: set[int], separator: str, width: int
) -> tuple[list[Row], bool]:
    """The rows, and whether they use quoting. They do not if it fails or joins lines that are whole rows already."""
    plain = [Row(number, text.split(separator)) for number, text in lines if number not in comments]
    whole = all(len(row.cells) == width for row in plain if _filled(row))
    marked = [(row.line, cell) for row in plain for cell in row.cells if '"' in cell]
    if whole and separator == "\t" and any(cell[0] != '"' for _, cell in marked):
        return plain, False  # A writer that quotes would have quoted that cell.
    try:
        quoted = list(_quoted_records(path, lines, comments, separator))
    except InputError:
        if not whole:
            raise
        quoted = []
    if whole and len(quoted) < len(plain):
        logger.warning("%s:%d: quotation marks are read as text, since they do not enclose cells", path, marked[0][0])
        return plain, False
    if whole and marked and all(_NEEDLESSLY_QUOTED.fullmatch(cell) for _, cell in marked):
        logger.warning('%s:%d: quotation marks around a cell are taken off; write """a""" for "a"', path, marked[0][0])
    return quoted, True


def _quoted_records(path: Path, lines: list[NumberedLine], comments: set[int], separator: str) -> Iterator[Row]:
    pending = iter(lines)
    for number, first in pending:
        if number in comments:
            continue
        record = chain([first], (text for _, text in pending))  # The reader takes only the lines that it needs.
        try:
            yield Row(number, next(csv.reader((text + "\n" for text in record), delimiter=separator, strict=True)))
        except csv.Error as error:
            raise InputError(
                f"{path}:{number}: a cell cannot be read ({error}); "
                'put quotes around a cell that holds a quotation mark, and double the mark, as in """"'
            ) from None
