"""What the files of some lab tools say for themselves, so that no flag need say it.

In an EyeLink interest-area report, each trial of each session is an item, and `IA_ID` is the position. In a
conversation, a sentence ends where the column `speaker` changes. If speakers ever overlap, each one's words are read as
a text of their own instead, so that sentences stay whole and no word has a later one as its context.
"""

import logging
from dataclasses import replace

from .boundaries import SPEAKER, labels_items
from .layouts import Layout
from .pauses import onset_column, times
from .spelling import is_missing
from .tables import Table

logger = logging.getLogger(__name__)

_SESSION, _TRIAL, _AREA = "RECORDING_SESSION_LABEL", "TRIAL_INDEX", "IA_ID"
_SLACK = 1e-4  # Seconds by which rounding may make neighbours overlap.


def completed(layout: Layout, table: Table) -> Layout:
    """With the columns' own names, and with `groups` and `position` if the table shows them and the user gave none."""
    layout, header = (
        replace(layout, columns=table.names(layout.columns), groups=table.names(layout.groups)),
        table.header,
    )
    if layout.groups or layout.position:
        return layout
    if {_TRIAL, _AREA} <= {*header.cells}:
        return replace(layout, groups=[name for name in (_SESSION, _TRIAL) if name in header.cells], position=_AREA)
    if labels_items(table, layout):
        return layout
    layout = replace(layout, one_text=layout.one_text or table.is_recording)
    speaker = next((place for place, name in enumerate(table.name_parts()) if SPEAKER.fullmatch("".join(name))), None)
    if speaker is None or (onset := onset_column(table)) is None:
        return layout
    if (start := _first_overlap(table, layout, speaker)) is None:
        return layout
    logger.warning("%s: speakers overlap at %s, so each one's words are a text of their own", table.path, start)
    return replace(layout, groups=[header.cells[speaker]], position=header.cells[onset])


def _first_overlap(table: Table, layout: Layout, speaker: int) -> float | None:
    """None also where a speaker's times start again, since the table then joins several recordings."""
    texts = [*map(table.column, layout.columns)]
    found, name, previous_end, latest = None, "", None, dict[str, float]()
    for row, (start, end) in zip(table.rows, times(table), strict=True):
        if start is None or all(is_missing(row.cells[place]) for place in texts):
            continue
        previous, name = name, row.cells[speaker].strip() or name
        if start < latest.get(name, start):
            return None
        if found is None and name != previous and previous_end is not None and start < previous_end - _SLACK:
            found = start
        previous_end, latest[name] = end, start
    return found
