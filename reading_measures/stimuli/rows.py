"""A table's rows as texts and sentences. Which sentence a word is in never depends on a word after it.

A word is whatever stands between spaces. One that ends in a full stop, `?` or `!`, with any closing marks, ends its
sentence, unless it is an abbreviation. A new item starts wherever a column of `--group` changes, and an empty cell
repeats the value above it. Rows of single words run on. Where rows of several words lack final punctuation, their
capitals tell sentences from regions, once for the whole table; `--rows` says which they are.

A sentence goes on after `?` or `!` if a small letter follows. With `--rows sentences`, a row is cut only at a full stop
before a capital. In a transcript with no stops, a sentence ends where a column such as `sentence` changes, or else at
a pause. If sentences would average over 30 words, it is refused.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ...data_loading.text.tokeniser import ends_sentence, last_token
from ...modeling.errors import InputError
from . import layouts, repeats
from .boundaries import Boundaries, Cuts
from .layouts import Layout, Stimulus, starts_with_capital
from .pauses import after_pauses, onset_column, pauses
from .punctuating import punctuated
from .tables import Row, Table

logger = logging.getLogger(__name__)

PAUSE = 0.5  # Seconds. Most pauses within a sentence are shorter.
_USUAL_SENTENCE, _LONG_SENTENCE, _ENDLESS_SENTENCE = 20, 30, 100  # Mean lengths, in words.


class Word(NamedTuple):
    text: str
    row: Row
    last: bool  # Whether its punctuation or the table shows that its sentence ends here.


@dataclass(frozen=True)
class Stimuli:
    """The text of a table. `distinct` is in reading order, and `sources` gives each row's place in it."""

    table: Table
    distinct: list[Stimulus]
    sources: list[int]
    texts: list[list[list[Word]]]  # The sentences that `--context` joins.


def read_stimuli(table: Table, layout: Layout, *, context: bool = False) -> Stimuli:
    every = layouts.stimuli_of(table, layout)
    if table.is_recording and not layout.as_typed and " ".join(word for one in every for word in one.words).isupper():
        every = [one.respelt(word.lower() for word in one.words) for one in every]
    by_time = layout.position is not None and table.column(layout.position) == onset_column(table)
    if layout.text and by_time:  # A script has the order of the rows, and not one speaker's words after another's.
        every = punctuated(every, layout.text)
    if layout.position is None:
        distinct, sources = repeats.without_adjacent_repeats(table, every)
    else:
        distinct, sources = repeats.by_position(table, every, layout.position, counts=not by_time)
    distinct = punctuated(distinct, layout.text) if layout.text and not by_time else distinct
    filled = [stimulus for stimulus in distinct if stimulus.words]
    kind = layout.rows or ("sentences" if layout.splits_rows else None if layout.region is None else "regions")
    run_on = (kind or _detect_kind(table, filled)) != "sentences"
    boundaries = Boundaries(table, filled, _labels(table, layout, distinct, sources), bool(layout.groups), run_on)
    starts = boundaries.items | (boundaries.turns | boundaries.sentences() if run_on else boundaries.stops)
    if run_on and (layout.pause or not boundaries.numbers_sentences):
        starts |= _in_transcript(table, filled, starts, layout, is_speech=by_time or bool(boundaries.turns))
    divided = context and not layout.one_text
    text_starts = boundaries.items | (boundaries.texts(starts | boundaries.stops) if divided else set())
    if context and not text_starts and not layout.groups and not layout.one_text and len(filled) > 1:
        logger.warning("the whole table is read as one text; if it holds several, name their column with --group")

    texts: list[list[list[Word]]] = []
    passages = _between(starts | text_starts, len(filled))
    for start, end in passages:
        if not start or start in text_starts:
            texts.append([])
        # A lone passage with no stop may be just the start of a sentence.
        is_closed = not run_on or (len(passages) > 1 and not (end == len(filled) and boundaries.stops))
        texts[-1] += _sentences(filled[start:end], is_sentence=layout.rows == "sentences", is_closed=is_closed)
    return Stimuli(table, distinct, sources, texts)


def sentence_slices(words: Sequence[str], *, is_sentence: bool = False) -> Iterator[slice]:
    """In text with capitals, a sentence goes on after `?` or `!` if the next word starts with a small letter.

    Words that are said to be one sentence are parted only by a full stop before a capital.
    """
    start = 0
    for end, (word, following) in enumerate(pairwise(words), 1):
        if not ends_sentence(word):
            continue
        is_full_stop = last_token(word) == "."
        if is_sentence:
            goes_on = not (is_full_stop and starts_with_capital(following))
        else:
            goes_on = not is_full_stop and following[0].islower() and starts_with_capital("".join(words[start:end]))
        if not goes_on:
            yield slice(start, end)
            start = end
    if words:
        yield slice(start, len(words))


def _sentences(passage: Sequence[Stimulus], *, is_sentence: bool, is_closed: bool) -> Iterator[list[Word]]:
    words = [Word(text, one.row, not is_sentence and ends_sentence(text)) for one in passage for text in one.words]
    for part in sentence_slices([word.text for word in words], is_sentence=is_sentence):
        *most, last = words[part]
        yield [*most, last._replace(last=last.last or is_closed or part.stop < len(words))]


def _between(cuts: Cuts, count: int) -> list[tuple[int, int]]:
    return list(pairwise(sorted({0, *cuts, count})))


def _labels(table: Table, layout: Layout, distinct: list[Stimulus], sources: list[int]) -> list[int]:
    """The columns that no flag names, and on which all the readers of a word agree."""
    named = {table.column(name) for name in (*layout.columns, *layout.groups, layout.region, layout.position) if name}
    pairs = [
        (row, first.row) for row, source in zip(table.rows, sources, strict=True) if (first := distinct[source]).words
    ]
    others = (place for place in range(len(table.header.cells)) if place not in named)
    return [place for place in others if all(row.cells[place] == first.cells[place] for row, first in pairs)]


def _in_transcript(table: Table, stimuli: list[Stimulus], starts: Cuts, layout: Layout, *, is_speech: bool) -> Cuts:
    """Where sentences start in text with no punctuation: after the speaker's pauses."""
    words, passages = [word for one in stimuli for word in one.words], _between(starts, len(stimuli))
    stops = sum(map(ends_sentence, words))
    if not layout.pause and (
        stops * _ENDLESS_SENTENCE >= len(words)
        or all(ends_sentence(stimuli[end - 1].words[-1]) for _, end in passages)
        or (not is_speech and len(passages) > 1 and len(words) <= _USUAL_SENTENCE * len(passages))
    ):
        return set()
    least, known = layout.pause or PAUSE, pauses(table, stimuli)
    if layout.pause and not known:
        raise InputError(f"{table.path}: --pause needs times, in columns such as onset and duration, or start and end")
    found = after_pauses(stimuli, known, least, starts)
    if not layout.pause and (mean := len(words) // (len(passages) + len(found) + stops)) > _LONG_SENTENCE:
        other = f"a --pause shorter than {least} seconds" if known else "each word's onset and duration in columns"
        raise InputError(
            f"{table.path}:{stimuli[0].row.line}: the text has hardly any stops, so a sentence would be {mean} words; "
            "end each with a full stop, or number them in a column called sentence, or pass the punctuated --text, "
            f"or give {other}; if each row is one sentence, pass --rows sentences"
        )
    if found and not layout.pause:
        logger.warning(
            "%s:%d: the text has no stops, so a sentence starts after a pause of about %s seconds, %d in all; "
            "--pause sets another length",
            *(table.path, stimuli[min(found)].row.line, least, len(found)),
        )
    return found


def _detect_kind(table: Table, stimuli: list[Stimulus]) -> str:
    """The kind matters only for rows that follow an unfinished sentence of their item, so those decide."""
    if 2 * sum(len(stimulus.words) > 1 for stimulus in stimuli) < len(stimuli):
        return "words"
    pairs = ((before, after) for before, after in pairwise(stimuli) if before.item == after.item)
    if not (open_rows := [after for before, after in pairs if not ends_sentence(before.words[-1])]):
        return "regions"
    capitals, place = sum(one.has_capital for one in open_rows), f"{table.path}:{open_rows[0].row.line}"
    marked = stimuli[0].has_capital or any(ends_sentence(stimulus.words[-1]) for stimulus in stimuli)
    if capitals == len(open_rows):
        logger.warning("%s: each row is read as a new sentence; if rows run on, pass --rows regions", place)
        return "sentences"
    if marked and 2 * capitals <= len(open_rows):
        logger.warning("%s: rows are read as regions that run on; if not, pass --rows sentences", place)
        return "regions"
    raise InputError(f"{place}: this row may start a sentence or continue one; pass --rows sentences or --rows regions")
