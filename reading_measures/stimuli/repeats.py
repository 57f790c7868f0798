"""Tables with a row for each reader and word, whose text must be read only once.

With `--position`, rows may come in any order. Two words at one position are an error, which usually means that
`--group` lacks the condition. A gap in the positions gets a note. Without `--position`, rows are read in order, and
where a third or more repeat the word above, they count as one word if a column of positions confirms it.
"""

import logging
import math
from itertools import pairwise
from statistics import fmean

from ...modeling.errors import InputError
from .layouts import Stimulus
from .tables import Row, Table

logger = logging.getLogger(__name__)

Distinct = tuple[list[Stimulus], list[int]]


def by_position(table: Table, stimuli: list[Stimulus], column: str, *, counts: bool = True) -> Distinct:
    """Rows with the same item and position hold the same text, in any order. A column that `counts` has no gaps."""
    place, items = table.column(column), dict[tuple[str, ...], int]()
    firsts: dict[tuple[int, float], Stimulus] = {}
    keys = []
    for stimulus in stimuli:
        row, position = stimulus.row, stimulus.row.number(place)
        if position is None and stimulus.words:
            raise InputError(f"{table.path}:{row.line}: '{column}' must hold a number, not {row.cells[place]!r:.60}")
        # A row with no text, such as a question's, takes no word's position.
        position = position if stimulus.words else None
        keys.append((items.setdefault(stimulus.item, len(items)), math.inf if position is None else position))
        first = firsts.setdefault(keys[-1], stimulus)
        if first.words != stimulus.words:
            raise InputError(
                f"{table.path}:{row.line}: this row has {' '.join(stimulus.words)!r:.60}, but line {first.row.line} "
                f"has {' '.join(first.words)!r:.60} at the same {column} of the same item; "
                "give --group every column that tells two texts apart, such as the item and the condition"
            )
    order = sorted(firsts)
    if counts:
        _note_gaps(table, column, [(*key, firsts[key].row) for key in order if key[1] < math.inf])
    places = {key: number for number, key in enumerate(order)}
    return [firsts[key] for key in order], [places[key] for key in keys]


def without_adjacent_repeats(table: Table, stimuli: list[Stimulus]) -> Distinct:
    """Where many rows repeat the one above, a column of positions must confirm that they are the same word."""
    pairs = [(one, other) for one, other in pairwise(stimuli) if one.item == other.item and one.words and other.words]
    repeated = [(one, other) for one, other in pairs if one.words == other.words]
    unchanged = stimuli, list(range(len(stimuli)))
    if len(repeated) < 2 or 3 * len(repeated) < len(pairs) or all(len(one.words) > 1 for one in stimuli):
        return unchanged
    line, place = repeated[0][1].row.line, _position_column(table, pairs)
    if place is None:
        logger.warning(
            "%s:%d: words repeat from row to row, and each is read as a further word; "
            "if the rows are different readers', number the words in a column and pass it as --position",
            *(table.path, line),
        )
        return unchanged
    distinct, sources = stimuli[:1], [0]
    for before, after in pairwise(stimuli):
        if (before.item, before.words, before.row.cells[place]) != (after.item, after.words, after.row.cells[place]):
            distinct.append(after)
        sources.append(len(distinct) - 1)
    logger.warning(
        "%s:%d: words repeat from row to row, so neighbours with the same word and '%s' are measured once; "
        "to be explicit, pass --group and --position",
        *(table.path, line, table.header.cells[place]),
    )
    return distinct, sources


def _position_column(table: Table, pairs: list[tuple[Stimulus, Stimulus]]) -> int | None:
    """A column of numbers that mostly goes up by one where the word changes, and stays where it does not."""

    def agreement(place: int) -> float:
        fits: tuple[list[bool], list[bool]] = [], []  # Where the word stays, and where it changes.
        for one, other in pairs:
            changes, old = one.words != other.words, one.row.number(place)
            fits[changes].append(old is not None and other.row.number(place) == old + changes)
        return min(fmean(kind or [0]) for kind in fits)

    place = max(range(len(table.header.cells)), key=agreement)
    return place if agreement(place) > 0.5 else None


def _note_gaps(table: Table, column: str, positions: list[tuple[int, float, Row]]) -> None:
    """An item seems to lack a word if its positions skip one, or start later than other items' and than 1."""
    start = max(1, min(position for _, position, _ in positions))
    restarts = sum(position <= start for _, position, _ in positions) > 1
    for before, (item, position, row) in pairwise([(-1, 0.0, table.header), *positions]):
        if position > before[1] + 1 if item == before[0] else restarts and position > start:
            logger.warning(
                "%s:%d: no row has the %s before this one; if rows were filtered out, their words are missing from "
                "the text, so measure the table as it was before",
                *(table.path, row.line, column),
            )
            return
