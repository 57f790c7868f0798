"""Where a speaker pauses, from the times of an events table."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from .layouts import Stimulus
from .tables import Row, Table

_STARTS = ("onset", "start", "begin", "xmin", "tmin")
_ENDS = ("offset", "end", "stop", "xmax", "tmax")
_DURATIONS = ("duration", "dur")
_NAME_PARTS = ("word", "time", "s", "sec", "secs", "seconds", "ms", "msec")
_SLOWEST_WORD = 20  # Seconds. Where words are usually further apart, the times are milliseconds.


def pauses(table: Table, stimuli: Sequence[Stimulus]) -> dict[int, float]:
    """By each stimulus's place, how many seconds longer than usual the silence before it is, where that is known.

    Without ends or durations, a word ends where the row after it starts, so only rows of silence show a pause.
    """
    start, end, duration = (_column(table, names) for names in (_STARTS, _ENDS, _DURATIONS))
    if start is None:
        return {}
    following = {row.line: after for row, after in pairwise(table.rows)}

    def end_of(row: Row, onset: float) -> float | None:
        if end is not None:
            return row.number(end)
        if duration is not None:
            return None if (length := row.number(duration)) is None else onset + length
        return following[row.line].number(start) if row.line in following else None

    steps, gaps = [], {}
    for place, (before, after) in enumerate(pairwise(stimuli), 1):
        earlier, onset = before.row.number(start), after.row.number(start)
        if earlier is not None and onset is not None and (offset := end_of(before.row, earlier)) is not None:
            steps.append(onset - earlier)
            gaps[place] = onset - offset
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
