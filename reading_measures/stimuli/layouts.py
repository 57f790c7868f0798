"""Where a table keeps its words, items and regions."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...modeling.errors import InputError, did_you_mean
from .spelling import is_missing, words_in
from .tables import Row, Table

logger = logging.getLogger(__name__)

ROW_KINDS = ("words", "regions", "sentences")


@dataclass(frozen=True)
class Layout:
    """The flags of `ccgformer measures` that describe a table. Several `columns` are one region each."""

    columns: Sequence[str]
    groups: Sequence[str] = ()
    rows: str | None = None
    position: str | None = None
    region: str | None = None
    marker: str | None = None
    pause: float | None = None
    one_text: bool = False
    as_typed: bool = False
    text: Path | None = None

    def __post_init__(self) -> None:
        if self.rows not in (None, *ROW_KINDS):
            raise InputError(f"rows cannot hold '{self.rows}'; {did_you_mean(str(self.rows), ROW_KINDS)}")
        if self.marker is not None and not self.marker.strip():
            raise InputError("--marker needs a visible character, such as '|'")
        if self.pause is not None and not self.pause > 0:
            raise InputError(f"--pause takes a number of seconds above 0, not {self.pause}")
        if (len(self.columns) > 1) + (self.region is not None) + (self.marker is not None) > 1:
            raise InputError("regions come from --region, from --marker or from several --column; give one of these")

    @property
    def splits_rows(self) -> bool:
        """Whether one row holds several regions."""
        return len(self.columns) > 1 or self.marker is not None


class Region(NamedTuple):
    label: str
    words: list[str]


class Stimulus(NamedTuple):
    """A row with its text. `item` holds its values in the grouping columns."""

    row: Row
    item: tuple[str, ...]
    regions: list[Region]

    @property
    def words(self) -> list[str]:
        return [word for region in self.regions for word in region.words]

    def respelt(self, words: Iterable[str]) -> "Stimulus":
        """With the next of these words in place of each of its own."""
        rest = iter(words)
        return self._replace(regions=[Region(label, list(islice(rest, len(own)))) for label, own in self.regions])

    @property
    def has_capital(self) -> bool:
        return starts_with_capital("".join(self.words))


def starts_with_capital(text: str) -> bool:
    return next((character.isupper() for character in text if character.isalnum()), False)


def stimuli_of(table: Table, layout: Layout) -> list[Stimulus]:
    """One for each row. An empty cell of a grouping column repeats the one above, as a spreadsheet's merged cells."""
    texts, groups = [*map(table.column, layout.columns)], [*map(table.column, layout.groups)]
    label = None if layout.region is None else table.column(layout.region)
    stimuli, item, notes = [], ("",) * len(groups), dict[str | None, tuple[int, str]]()
    for row in table.rows:
        if len(texts) > 1:
            parts = [(table.header.cells[place].strip(), row.cells[place]) for place in texts]
        elif layout.marker is not None:
            parts = _marked(row.cells[texts[0]], layout.marker)
        else:
            parts = [("" if label is None else row.cells[label].strip(), row.cells[texts[0]])]
        regions = []
        for name, text in parts:
            words, note = (text.split(), None) if layout.as_typed else words_in(text, is_aligned=table.is_recording)
            notes.setdefault(note, (row.line, text))
            regions.append(Region(name, words))
        cells = [row.cells[place].strip() for place in groups]
        if not any(region.words for region in regions):  # A silence need not say which item it is in.
            cells = ["" if is_missing(cell) else cell for cell in cells]
        item = tuple(cell or above for cell, above in zip(cells, item, strict=True))
        stimuli.append(Stimulus(row, item, regions))
    for note, (line, text) in notes.items():
        if note:
            logger.warning("%s:%d: %s, as with %.40r; --as_typed turns this off", table.path, line, note, text)
    _check_words(table, layout, stimuli)
    return stimuli


def _marked(text: str, marker: str) -> list[tuple[str, str]]:
    """Regions numbered from 1. Two markers in a row enclose an empty region, but one at either end opens none."""
    parts = text.strip().removeprefix(marker).removesuffix(marker).split(marker)
    return [(str(number), part) for number, part in enumerate(parts, 1)]


def _check_words(table: Table, layout: Layout, stimuli: list[Stimulus]) -> None:
    place, name = f"{table.path}:{table.header.line}", layout.columns[0]
    if not any(stimulus.words for stimulus in stimuli):
        raise InputError(f"{place}: the column '{name}' is empty in every row")
    if layout.marker is None:
        if barred := next((one for one in stimuli if any("|" in word for word in one.words)), None):
            logger.warning("%s:%d: | is read as text; for regions, pass --marker '|'", table.path, barred.row.line)
    elif all(len(stimulus.regions) == 1 for stimulus in stimuli):
        raise InputError(f"{place}: no cell of the column '{name}' is divided by the marker '{layout.marker}'")
