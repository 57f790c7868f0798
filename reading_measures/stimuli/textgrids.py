"""A Praat TextGrid, as a forced aligner writes it, as a table of events in the manner of BIDS."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

from praatio import textgrid
from praatio.utilities.constants import Interval
from praatio.utilities.errors import PraatioException

from ...modeling.errors import InputError, did_you_mean
from .spelling import is_missing
from .tables import Row, Table


def read_textgrid(path: Path, name: str) -> Table:
    """A row for each word of one tier, numbered by its interval. Each coarser tier, such as sentences, is a column."""
    try:
        grid = textgrid.openTextgrid(str(path), includeEmptyIntervals=True, reportingMode="silence")
    except (OSError, PraatioException, ValueError, LookupError) as error:
        cause = getattr(error, "strerror", None) or f"it is no TextGrid in UTF-8 or UTF-16 ({error})"
        raise InputError(f"{path}: cannot be read: {cause}; save it from Praat as a text file") from None
    tiers = {tier.name: list(tier.entries) for tier in grid.tiers if isinstance(tier, textgrid.IntervalTier)}
    chosen = name if name in tiers else next((one for one in tiers if one.casefold() == name.casefold()), None)
    if chosen is None:
        raise InputError(f"{path}: there is no interval tier '{name}'; {did_you_mean(name, tiers)}")
    words = [(number, one) for number, one in enumerate(tiers.pop(chosen), 1) if not is_missing(one.label)]
    if not words:
        raise InputError(f"{path}: the tier '{chosen}' has no word")
    coarser = {tier: spans for tier, spans in tiers.items() if sum(bool(one.label) for one in spans) < len(words)}
    rows = [
        Row(number, [*_times(word), "word", word.label, *(_label_over(word, spans) for spans in coarser.values())])
        for number, word in words
    ]
    return Table(path, Row(1, ["onset", "duration", "trial_type", chosen, *coarser]), rows, "\t", quoted=True)


def _times(word: Interval) -> list[str]:
    return [str(round(seconds, 6)) for seconds in (word.start, word.end - word.start)]


def _label_over(word: Interval, spans: Sequence[Interval]) -> str:
    middle = (word.start + word.end) / 2
    place = bisect_right(spans, middle, key=lambda span: span.start)
    return spans[place - 1].label if place and middle <= spans[place - 1].end else ""
