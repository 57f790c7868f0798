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
    name: str  # Pairs of different constructions share it if they share their words.
    construction: str
    ambiguous: Version
    unambiguous: Version


def read_items(path: Path) -> list[Item]:
    table, items = read_table(path, "unambiguous"), []
    for row in table.rows:
        name, construction = (row.cells[table.column(column)].strip() for column in ("item", "condition"))
        ambiguous = _version(table, row, "ambiguous", "disambPositionAmb")
        unambiguous = _version(table, row, "unambiguous", "disambPositionUnamb")
        items.append(Item(name, construction_named(construction), ambiguous, unambiguous))
    return items


def construction_named(condition: str) -> str:
    name = condition.partition("_")[0]
    return _CONSTRUCTIONS.get(name, name)


def _version(table: Table, row: Row, text: str, column: str) -> Version:
    words, position = row.cells[table.column(text)].split(), row.cells[table.column(column)].strip()
    if not position.isdecimal() or not 1 <= int(position) <= len(words):
        raise InputError(f"{table.path}:{row.line}: {column} must be from 1 to {len(words)}, not '{position}'")
    return Version(words, int(position) - 1)
