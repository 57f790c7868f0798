"""A table's rows as items, sentences and regions. Where a sentence ends never depends on the word after it."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from ...data_loading.text.raw_text import ends_sentence
from ...modeling.errors import InputError
from . import layouts, repeats
from .layouts import Layout, Stimulus
from .tables import Row, Table

logger = logging.getLogger(__name__)

_ITEM_NAMES = ("item", "sent", "trial", "story", "passage", "stim", "cond")


class Word(NamedTuple):
    text: str
    row: Row


@dataclass(frozen=True)
class Stimuli:
    """The text of a table. `distinct` is in reading order, and `sources` gives each row's place in it."""

    table: Table
    distinct: list[Stimulus]
    sources: list[int]
    run_on: bool  # Whether a sentence can go on in the next row.

    def items(self) -> list[list[list[Word]]]:
        """Each item's sentences."""
        items = []
        for _, group in groupby(self.distinct, attrgetter("item")):
            rows = [[Word(text, stimulus.row) for text in stimulus.words] for stimulus in group]
            passages = [[word for row in rows for word in row]] if self.run_on else rows
            items.append([words[part] for words in passages for part in sentence_slices([one.text for one in words])])
        return items


def read_stimuli(table: Table, layout: Layout) -> Stimuli:
    every = layouts.stimuli_of(table, layout)
    if layout.position is None:
        distinct, sources = repeats.without_adjacent_repeats(table, every)
    else:
        distinct, sources = repeats.by_position(table, every, layout.position)
    filled = [stimulus for stimulus in distinct if stimulus.words]
    kind = layout.rows or ("sentences" if layout.splits_rows else None if layout.region is None else "regions")
    run_on = (kind or _detect_kind(table, filled)) != "sentences"
    if run_on and not layout.groups:
        _note_crossed_items(table, filled)
    return Stimuli(table, distinct, sources, run_on)


def sentence_slices(words: Sequence[str]) -> Iterator[slice]:
    start = 0
    for end, word in enumerate(words, 1):
        if end == len(words) or ends_sentence(word):
            yield slice(start, end)
            start = end


def _runs_on(before: Stimulus, after: Stimulus) -> bool:
    return before.item == after.item and not ends_sentence(before.words[-1])


def _detect_kind(table: Table, stimuli: list[Stimulus]) -> str:
    """The kind matters only for rows that follow an unfinished sentence of their item, so those decide."""
    if 2 * sum(len(stimulus.words) > 1 for stimulus in stimuli) < len(stimuli):
        return "words"
    open_rows = [after for before, after in pairwise(stimuli) if _runs_on(before, after)]
    if not open_rows:
        return "regions"
    capitals, place = sum(map(_has_capital, open_rows)), f"{table.path}:{open_rows[0].row.line}"
    marked = _has_capital(stimuli[0]) or any(ends_sentence(stimulus.words[-1]) for stimulus in stimuli)
    if capitals == len(open_rows):
        logger.warning("%s: each row is read as a new sentence; if rows run on, pass --rows regions", place)
        return "sentences"
    if marked and 2 * capitals <= len(open_rows):
        logger.warning("%s: rows are read as regions that run on; if not, pass --rows sentences", place)
        return "regions"
    raise InputError(f"{place}: this row may start a sentence or continue one; pass --rows sentences or --rows regions")


def _note_crossed_items(table: Table, stimuli: list[Stimulus]) -> None:
    """A column seems to name items if it seldom changes, and either has such a name or changes only at capitals."""
    for place, name in enumerate(table.header.cells):
        changes = [
            (before, after)
            for before, after in pairwise(stimuli)
            if after.row.cells[place].strip() not in ("", before.row.cells[place].strip())
        ]
        crossed = [after for before, after in changes if _runs_on(before, after)]
        likely = any(part in name.casefold() for part in _ITEM_NAMES) or all(_has_capital(one) for _, one in changes)
        if crossed and likely and 2 * len(changes) < len(stimuli):
            logger.warning(
                "%s:%d: a sentence runs on here although the column '%s' changes; if items end there, pass --group %s",
                *(table.path, crossed[0].row.line, name, name.strip()),
            )
            return


def _has_capital(stimulus: Stimulus) -> bool:
    return next((character.isupper() for character in "".join(stimulus.words) if character.isalnum()), False)
