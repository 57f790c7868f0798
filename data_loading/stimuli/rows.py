"""An experiment's words as sentences. Where a sentence ends never depends on the word after it."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ccgformer.data_loading.stimuli.tables import Row, Table
from ccgformer.data_loading.text.raw_text import ends_sentence
from ccgformer.modeling.errors import InputError, did_you_mean

logger = logging.getLogger(__name__)

ROW_KINDS = ("words", "regions", "sentences")


class Stimulus(NamedTuple):
    """A row with its words. A `fresh` one starts a sentence, whatever came before it."""

    row: Row
    words: list[str]
    fresh: bool


def read_stimuli(table: Table, column: str, group: str | None = None, kind: str | None = None) -> list[Stimulus]:
    """One for each row. Rows of words or regions run on within their group, which an empty cell continues."""
    if kind not in (None, *ROW_KINDS):
        raise InputError(f"rows cannot hold '{kind}'; {did_you_mean(str(kind), ROW_KINDS)}")
    text, label = table.column(column), None if group is None else table.column(group)
    stimuli, current, fresh = [], "", True
    for row in table.rows:
        name = current if label is None else row.cells[label].strip() or current
        words, fresh, current = row.cells[text].split(), fresh or name != current, name
        stimuli.append(Stimulus(row, words, fresh))
        fresh = fresh and not words
    if not any(stimulus.words for stimulus in stimuli):
        raise InputError(f"{table.path}:{table.header.line}: the column '{column}' is empty in every row")
    if (kind or _detect_kind(table, [stimulus for stimulus in stimuli if stimulus.words])) == "sentences":
        return [stimulus._replace(fresh=True) for stimulus in stimuli]
    return stimuli


def passages(stimuli: Iterable[Stimulus]) -> list[list[str]]:
    """The words from each fresh row up to the next."""
    found: list[list[str]] = []
    for stimulus in stimuli:
        if stimulus.fresh:
            found.append([])
        found[-1] += stimulus.words
    return found


def split_sentences(words: Sequence[str]) -> Iterator[Sequence[str]]:
    start = 0
    for end, word in enumerate(words, 1):
        if end == len(words) or ends_sentence(word):
            yield words[start:end]
            start = end


def _detect_kind(table: Table, stimuli: list[Stimulus]) -> str:
    """The kind matters only for rows that follow an unfinished sentence of their group, so those decide."""
    if 2 * sum(len(stimulus.words) > 1 for stimulus in stimuli) < len(stimuli):
        return "words"
    open_rows = [row for before, row in pairwise(stimuli) if not row.fresh and not ends_sentence(before.words[-1])]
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


def _has_capital(stimulus: Stimulus) -> bool:
    return next((character.isupper() for character in "".join(stimulus.words) if character.isalnum()), False)
