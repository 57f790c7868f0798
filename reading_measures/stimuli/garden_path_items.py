"""The garden-path items of the SAP Benchmark (Huang et al. 2024), as its items_ClassicGP.csv holds them."""

from pathlib import Path
from typing import NamedTuple

from ...modeling.errors import InputError
from .tables import Row, Table, read_table

_CONSTRUCTIONS = {"NPS": "NP/S", "NPZ": "NP/Z", "MVRR": "MV/RR"}


class Version(NamedTuple):
    words: list[str]
    position: int  # Of the disambiguating verb, from 0.


class Item(NamedTuple):
    line: int
    construction: str
    ambiguous: Version
    unambiguous: Version


def read_items(path: Path) -> list[Item]:
    table, items = read_table(path, "unambiguous"), []
    for row in table.rows:
        name = row.cells[table.column("condition")].strip().partition("_")[0]
        ambiguous = _version(table, row, "ambiguous", "disambPositionAmb")
        unambiguous = _version(table, row, "unambiguous", "disambPositionUnamb")
        items.append(Item(row.line, _CONSTRUCTIONS.get(name, name), ambiguous, unambiguous))
    return items


def _version(table: Table, row: Row, text: str, column: str) -> Version:
    words, position = row.cells[table.column(text)].split(), row.cells[table.column(column)].strip()
    if not position.isdecimal() or not 1 <= int(position) <= len(words):
        raise InputError(f"{table.path}:{row.line}: {column} must be from 1 to {len(words)}, not '{position}'")
    return Version(words, int(position) - 1)
