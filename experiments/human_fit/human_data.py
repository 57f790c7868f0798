"""People's reading times: the SAP Benchmark's effects (Huang et al. 2024) and Natural Stories (Futrell et al. 2021)."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...modeling.errors import InputError
from ...reading_measures.stimuli.garden_path_items import Item, construction_named
from ...reading_measures.stimuli.tables import Row, Table, read_table

logger = logging.getLogger(__name__)

REGION = 3  # The disambiguating word and the next two.


class TimedWord(NamedTuple):
    """The times are over readers, in milliseconds."""

    text: str
    mean: float
    geometric_mean: float


def read_effects(path: Path, items: Sequence[Item]) -> list[float]:
    """Each item's slowdown in milliseconds, summed over the region."""
    for one in items:
        if any(len(own.words) < own.position + REGION for own in (one.ambiguous, one.unambiguous)):
            raise InputError(f"{one.construction} item '{one.name}' needs two words after the disambiguating one")
    table, found = read_table(path, "ROI"), dict[tuple[str, str, float], float]()
    item, coefficient = table.column("item"), table.column("coef")
    for row in table.rows:
        construction = construction_named(row.cells[coefficient].strip().removeprefix("GPE_"))
        key = row.cells[item].strip().removesuffix(".0"), construction, _number(table, row, "ROI")
        if key in found:
            raise InputError(f"{path}:{row.line}: an earlier row has this item, coef and ROI; keep only one")
        found[key] = _number(table, row, "mean")
    try:
        return [
            sum(found[one.name.removesuffix(".0"), one.construction, word] for word in range(REGION)) for one in items
        ]
    except KeyError as error:
        name, construction, word = error.args[0]
        raise InputError(f"{path}: {construction} item '{name}' has no row with ROI {word}; add one") from None


def read_stories(path: Path) -> list[list[TimedWord]]:
    """Rows may come in any order, and once for each reader, as in processed_wordinfo.tsv and processed_RTs.tsv."""
    table, stories = read_table(path, "zone"), defaultdict[str, dict[float, TimedWord]](dict)
    item, word = table.column("item"), table.column("word")
    for row in table.rows:
        words, zone, text = stories[row.cells[item].strip()], _number(table, row, "zone"), row.cells[word].strip()
        if zone in words and words[zone].text == text:
            continue
        if zone in words or len(text.split()) != 1:
            raise InputError(f"{path}:{row.line}: each zone of a story must hold one word, and always the same one")
        words[zone] = TimedWord(text, *(_number(table, row, name) for name in ("meanItemRT", "gmeanItemRT")))
        if words[zone].geometric_mean <= 0:
            raise InputError(f"{path}:{row.line}: gmeanItemRT must be a time in milliseconds, above 0")
    if len(stories) < 2:
        raise InputError(f"{path}: one story at a time is left out of the fit, so give at least two")
    for name, words in stories.items():
        if missing := set(range(1, len(words) + 1)).difference(words):
            logger.warning("%s: story %s has no zone %d, so it is read without that word", path, name, min(missing))
    return [[words[zone] for zone in sorted(words)] for _, words in sorted(stories.items())]


def _number(table: Table, row: Row, column: str) -> float:
    place = table.column(column)
    if (number := row.number(place)) is None:
        raise InputError(f"{table.path}:{row.line}: {column} must be a number, not {row.cells[place]!r:.60}")
    return number
