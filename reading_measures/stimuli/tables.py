"""CSV and TSV tables as people save them. Every cell is text, and stays as it was typed.

Commas, tabs, semicolons or bars may separate the cells. The output has the same separator, UTF-8 and decimal points.
Titles above the header, repeated headers, empty rows and comments such as `# Pilot, May` are left out. Quotation marks
enclose cells, as spreadsheets write them, and are text where they cannot be doing so. A cell that a spreadsheet would
run as a formula is written after an apostrophe, unless `--bare_cells` is given.
"""

import csv
import logging
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

from ...data_loading.files.cells import guarded, unguarded
from ...data_loading.files.text_files import NumberedLine, read_lines
from ...data_loading.text.raw_text import is_comment
from ...modeling.errors import InputError, did_you_mean

logger = logging.getLogger(__name__)

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\0"  # No line holds it, so a table of one column needs no quotes around its commas.
_HEADER_WITHIN = 30  # Lines that are not blank.
_SAMPLE = 2_000  # Characters, from the header on, that show the separator.
_LONGEST_CELL = 2**31 - 1  # The csv module's own limit is shorter than a story.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # The name tells nothing: EyeLink calls its text files .xls.
_QUOTED = re.compile(r'"([^"]|"")*"')
_NEEDLESSLY_QUOTED = re.compile(r'"[^",;]+"')


class Row(NamedTuple):
    line: int
    cells: list[str]

    def number(self, place: int) -> float | None:
        """A cell's value, with a decimal point or comma."""
        try:
            number = float(self.cells[place].replace(",", "."))
        except ValueError:
            return None
        return number if math.isfinite(number) else None


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: list[Row]
    separator: str
    quoted: bool  # Whether quotation marks enclose cells. Otherwise they are characters like any other.
    is_recording: bool = False  # Whether it is known to be the speech of one recording.

    @property
    def is_events(self) -> bool:
        """In the manner of BIDS."""
        return self.separator == "\t" and {"onset", "duration"} <= {*self.header.cells}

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

    def name_parts(self) -> list[list[str]]:
        """The words of each column's name, in small letters: `item` and `id` for `Item_ID` or `itemID`."""
        spaced = (re.sub("(?<=[a-z])(?=[A-Z])", " ", name) for name in self.header.cells)
        return [re.findall(r"[^\W_]+", name.casefold()) for name in spaced]


def read_table(path: Path, column: str) -> Table:
    """The table whose header names this column, or the first of `a,b,c`, without titles and comments."""
    _refuse_workbook(path)
    csv.field_size_limit(_LONGEST_CELL)
    lines = list(read_lines(path))
    (start, names), column = _find_header(path, lines, column)
    body = lines[start:]
    separator = _separator([names, *(text for _, text in body[:_HEADER_WITHIN])])
    header = Row(start, [*map(unguarded, _cells(names, separator))])
    width = len(header.cells)
    comments = _comments(body, separator, width)
    plain = [Row(number, text.split(separator)) for number, text in body if number not in comments]
    closing = [Row(number, [text]) for number, text in body if number in comments and text.count('"') % 2]
    quoted = names.split(separator) != _cells(names, separator) or _quotes_enclose(path, plain + closing, width)
    records = list(_quoted_records(path, body, comments, separator)) if quoted else plain
    if skipped := comments.difference(*(range(line, line + 1 + "".join(cells).count("\n")) for line, cells in records)):
        logger.warning("%s:%d: comment lines are left out, %d in all", path, min(skipped), len(skipped))
    if width == 1:
        separator, quoted = "\t" if {".tsv", ".tab"} & {*map(str.lower, path.suffixes)} else ",", True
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
        table.rows.append(Row(line, [*map(unguarded, (cells + [""] * width)[:width])]))
    if not table.rows:
        raise InputError(f"{path}:{header.line}: there is no row below the header")
    return table


def write_table(file: TextIO, rows: Iterable[Sequence[object]], like: Table, *, bare_cells: bool = False) -> None:
    """Write with a table's separator. Unless `bare_cells`, an apostrophe goes before anything like a formula."""
    writer = csv.writer(file, delimiter=like.separator, lineterminator="\n")
    missing = "n/a" if like.is_events else ""
    for row in rows:
        cells = [(cell if bare_cells else guarded(cell)) or missing for cell in map(_text, row)]
        # Readers of events take a quotation mark to open a cell.
        if like.separator == "\t" and not (like.quoted or like.is_events):
            file.write("\t".join(cells) + "\n")
        else:
            writer.writerow(cells)


def _text(value: object) -> str:
    return f"{value:z.6f}" if isinstance(value, float) else "" if value is None else str(value)


def _refuse_workbook(path: Path) -> None:
    if path.is_file() and path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        with path.open("rb") as file:
            if file.read(4) in _WORKBOOK_STARTS:
                raise InputError(f"{path}: this is a workbook; save the sheet as CSV or TSV")


def _places(name: str, names: Sequence[str]) -> list[int]:
    return [index for index, cell in enumerate(names) if cell.strip().casefold() == name.strip().casefold()]


def _cells(text: str, separator: str) -> list[str]:
    return next(csv.reader([text], delimiter=separator))


def _separator(lines: list[str]) -> str:
    """Only what the header holds can be the separator."""
    used = [one for one in _SEPARATORS if one in lines[0]]
    import clevercsv  # Only here, since `check-gpu` starts without it.

    dialect = used and clevercsv.Detector().detect("\n".join(lines)[:_SAMPLE], delimiters=used, method="consistency")
    return dialect.delimiter if dialect and dialect.delimiter else _NO_SEPARATOR


def _pieces(line: str) -> list[str]:
    """What stands between separators of any kind."""
    return [piece for part in re.split(f"[{_SEPARATORS}]", line) if (piece := part.strip(' "'))]


def _find_header(path: Path, lines: list[NumberedLine], column: str) -> tuple[NumberedLine, str]:
    """The first line that names the column, and the name."""
    filled = (line for line in lines if _pieces(line[1]) and not is_comment(line[1]))
    if not (top := list(islice(filled, _HEADER_WITHIN))):
        raise InputError(f"{path}: the file holds no table; it needs a header with the column '{column}'")
    widths = [len(_pieces(text)) for _, text in top]
    for name in (column, column.partition(",")[0]):
        naming = [any(_places(name, _cells(text, one)) for one in _SEPARATORS) for _, text in top]
        for place in (place for place, names in enumerate(naming) if names):
            if widths[place] == 1 and any(naming[place + 1 : place + 2]) and widths[place + 1] > 1:
                continue  # This is a title that has the column's name.
            if widths[place] > 1 and widths[:place].count(widths[place]) > 1:
                break  # The table began earlier, and this is one of its words.
            if any(_pieces(text) for _, text in lines[: top[place][0] - 1]):
                logger.warning("%s:%d: this is the header, and the lines above it are left out", path, top[place][0])
            return top[place], name
    line, text = next((line for line, width in zip(top, widths, strict=True) if width > 1), top[0])
    advice = did_you_mean(name, [piece[:40] for piece in _pieces(text)])
    raise InputError(f"{path}:{line}: there is no column '{name}'; {advice}")


def _comments(lines: list[NumberedLine], separator: str, width: int) -> set[int]:
    """The lines that are comments unless a quoted cell holds them. `#1,We` is a row, if it has a row's cells."""
    return {
        number
        for number, text in lines
        if text.startswith("#")
        and (len(_cells(text, separator)) != width or (is_comment(text) and text.split(separator)[0] != "#"))
    }


def _quotes_enclose(path: Path, plain: list[Row], width: int) -> bool:
    """They are text if every line is a whole row as it stands, and one of them is not where a writer would put it.

    A dialect detector takes two rows whose word is `"` for one quoted cell, and so loses the words between them.
    """
    marked = [(row.line, cell) for row in plain for cell in row.cells if '"' in cell]
    if not marked or any(len(row.cells) != width for row in plain if "".join(row.cells).strip()):
        return True
    if not all(_QUOTED.fullmatch(cell) for _, cell in marked):
        if opening := next((line for line, cell in marked if cell.startswith('"')), None):
            logger.warning("%s:%d: quotation marks are read as text, since they do not enclose cells", path, opening)
        return False
    if all(_NEEDLESSLY_QUOTED.fullmatch(cell) for _, cell in marked):
        logger.warning('%s:%d: quotation marks around a cell are taken off; write """a""" for "a"', path, marked[0][0])
    return True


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
