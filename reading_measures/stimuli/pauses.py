"""Where a speaker's sentences start, from the times and the words of a transcript.

A silence of `--pause` seconds more than the usual gap ends a sentence. After an English word that seldom ends one, such
as `the` or `and`, it takes four times as long. Before a word that often starts one, such as `she` or `but`, half as
long will do, once the sentence has four words. An aligner's `<unk>` gets no measures, but is no silence.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise, zip_longest
from statistics import median

from .layouts import Stimulus
from .spelling import is_unrecognised
from .tables import Table

_STARTS = ("onset", "start", "begin", "xmin", "tmin")
_ENDS = ("offset", "end", "stop", "xmax", "tmax")
_DURATIONS = ("duration", "dur")
_NAME_PARTS = ("word", "time", "s", "sec", "secs", "seconds", "ms", "msec")
_SLOWEST_WORD = 20  # Seconds. Where words are usually further apart, the times are milliseconds.
_SHORTEST_SENTENCE = 4
_SUBJECTS = ("i", "he", "she", "we", "they")
_SELDOM_LAST = {
    *(*_SUBJECTS, "a", "an", "the", "my", "your", "our", "their", "its", "every", "whose", "very"),
    *("and", "or", "but", "because", "if", "although", "than", "whether", "of", "to", "from", "at", "into", "with"),
}
_OFTEN_FIRST = {*_SUBJECTS, "but", "so", "then", "now", "well", "however", "meanwhile", "anyway"}


def after_pauses(stimuli: Sequence[Stimulus], known: Mapping[int, float], least: float, starts: Set[int]) -> set[int]:
    """The places at which sentences start, beside those `starts`. `known` is what `pauses` gives."""
    found, length = set(), 0
    for place, (before, after) in enumerate(pairwise(stimuli), 1):
        length += len(before.words)
        last, first = before.words[-1].casefold(), after.words[0].casefold().partition("'")[0]
        is_likely = first in _OFTEN_FIRST and length >= _SHORTEST_SENTENCE
        if place in starts or known.get(place, 0) >= least * (4 if last in _SELDOM_LAST else 0.5 if is_likely else 1):
            found.add(place)
            length = 0
    return found - starts


def onset_column(table: Table) -> int | None:
    return _column(table, _STARTS)


def times(table: Table) -> Iterator[tuple[float | None, float | None]]:
    """When each row starts and ends. Without ends or durations, it ends where the next one starts."""
    start, end, duration = (_column(table, names) for names in (_STARTS, _ENDS, _DURATIONS))
    for row, following in zip_longest(table.rows, table.rows[1:]):
        if start is None or (onset := row.number(start)) is None:
            yield None, None
        elif end is not None:
            yield onset, row.number(end)
        elif duration is not None:
            yield onset, None if (length := row.number(duration)) is None else onset + length
        else:
            yield onset, following and following.number(start)


def pauses(table: Table, stimuli: Sequence[Stimulus]) -> dict[int, float]:
    """By each stimulus's place, how many seconds longer than usual the silence before it is, where that is known."""
    spans = dict(zip(map(id, table.rows), times(table), strict=True))
    unrecognised = sorted(
        (start, end)
        for row, (start, end) in zip(table.rows, spans.values(), strict=True)
        if start is not None and end is not None and any(map(is_unrecognised, row.cells))
    )
    steps, gaps = [], {}
    for place, (before, after) in enumerate(pairwise(stimuli), 1):
        (earlier, offset), (onset, _) = spans[id(before.row)], spans[id(after.row)]
        if earlier is not None and onset is not None and offset is not None:
            steps.append(onset - earlier)
            between = unrecognised[bisect_left(unrecognised, (offset,)) : bisect_left(unrecognised, (onset,))]
            gaps[place] = onset - offset - sum(end - start for start, end in between)
    if not gaps:
        return {}
    # Words that are shown one at a time have the same blank after each.
    usual, unit = median(gaps.values()), 1000 if median(steps) > _SLOWEST_WORD else 1
    return {place: round((gap - usual) / unit, 6) for place, gap in gaps.items()}


def _column(table: Table, names: Sequence[str]) -> int | None:
    for place, parts in enumerate(table.name_parts()):
        if "".join(part for part in parts if part not in _NAME_PARTS) in names:
            return place
    return None
