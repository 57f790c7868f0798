"""A Praat TextGrid, as a forced aligner writes it, as a table of events in the manner of BIDS.

Each word of the tier that `--column` names is a row, and each coarser tier, such as one of utterances, is a column.
Tiers such as `Ann - words` and `Bo - words` are read together for `--column words`, with a column `speaker`. A
transcript that is all in capitals is read in small letters.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...data_loading.files.text_files import read_lines
from ...modeling.errors import InputError, did_you_mean
from .spelling import is_missing, is_unrecognised
from .tables import Row, Table

_OPENING = 'File type = "ooTextFile'
# The long format is the short one with captions, which Praat skips too. Read so, negative times keep their sign.
_CAPTION = re.compile(r"^\s*((item|intervals|points) ?\[\d*\]:?|tiers\?|(\w+: )?\w+ ?=)\s*")
_INTERVAL_COUNT = re.compile(r'^"IntervalTier"\n.*\n.*\n.*\n(\d+)$', re.MULTILINE)
_OWN_COLUMNS = ("onset", "duration", "trial_type")


class _Interval(NamedTuple):
    start: float
    end: float
    label: str


_Tiers = dict[str, list[_Interval]]


def is_textgrid(path: Path) -> bool:
    if path.suffix.lower() == ".textgrid":
        return True
    is_text = path.is_file() and path.suffix.lower() in ("", ".txt", ".gz")
    return is_text and next(read_lines(path, quiet=True), (0, ""))[1].startswith(_OPENING)


def read_textgrid(path: Path, name: str) -> Table:
    """Rows are in the order of time, and numbered by their intervals."""
    speakers = _by_speaker(path, _tiers(path), name)
    events: list[tuple[_Interval, int, dict[str, str]]] = []
    for speaker, (spoken, others) in speakers.items():
        words = [(one, number) for number, one in enumerate(spoken, 1) if _is_speech(one)]
        coarser = {tier: spans for tier, spans in others.items() if _count(spans) < len(words)}
        for word, number in words:
            labels = {tier: _label_over(word, spans) for tier, spans in coarser.items()}
            events.append((word, number, ({"speaker": speaker} if len(speakers) > 1 else {}) | labels))
    if not events:
        raise InputError(f"{path}: the tier '{name}' has no word")
    events.sort(key=lambda event: event[0].start)
    columns = dict.fromkeys(tier for _, _, labels in events for tier in labels)
    header = [*_OWN_COLUMNS, name, *(f"tier_{tier}" if tier in _OWN_COLUMNS else tier for tier in columns)]
    rows = [
        Row(number, [*_times(word), "word", word.label, *(labels.get(tier, "") for tier in columns)])
        for word, number, labels in events
    ]
    return Table(path, Row(1, header), rows, "\t", quoted=True, is_recording=True)


def _tiers(path: Path) -> _Tiers:
    from praatio.utilities.textgrid_io import parseTextgridStr

    lines = (_CAPTION.sub("", line, count=1).strip() for _, line in read_lines(path))
    _, _, body = "".join(f"{line}\n" for line in lines if line).partition('"TextGrid"\n')
    try:
        parsed = parseTextgridStr(f'{_OPENING} short"\n"TextGrid"\n\n{body}', includeEmptyIntervals=True)["tiers"]
        found = [
            (tier["name"], sorted(_Interval(float(a), float(b), " ".join(c.split())) for a, b, c in tier["entries"]))
            for tier in parsed
            if tier["class"] == "IntervalTier"
        ]
    except (ValueError, LookupError):
        raise InputError(f"{path}: it is no TextGrid, or a damaged one; save it from Praat as a text file") from None
    tiers = _Tiers()
    for number, ((name, spans), count) in enumerate(zip(found, _INTERVAL_COUNT.findall(body), strict=False), 1):
        if len(spans) != int(count):
            raise InputError(
                f"{path}: the tier '{name}' should have {count} intervals, but has {len(spans)}; "
                "the file is cut short or damaged, so copy or save it again"
            )
        tiers[f"{name}_{number}" if name in tiers else name] = spans
    return tiers


def _by_speaker(path: Path, tiers: _Tiers, name: str) -> dict[str, tuple[list[_Interval], _Tiers]]:
    """Each speaker's words, and the other tiers that are theirs or everyone's, without the speaker in their names."""
    if chosen := name if name in tiers else next((one for one in tiers if one.casefold() == name.casefold()), None):
        speaker, dash, _ = chosen.rpartition(" - ")
        others = {
            tier.removeprefix(speaker + dash): spans
            for tier, spans in tiers.items()
            if tier != chosen and (not dash or dash not in tier or tier.startswith(speaker + dash))
        }
        return {speaker: (tiers[chosen], others)}
    pattern = re.compile(rf"(?P<speaker>.+?)(?P<mark> ?[-_:] ?| ){re.escape(name)}", re.IGNORECASE)
    matches = [*filter(None, map(pattern.fullmatch, tiers))]
    if not matches:
        raise InputError(f"{path}: there is no interval tier '{name}'; {did_you_mean(name, tiers)}")
    prefixes = tuple(match["speaker"] + match["mark"] for match in matches)
    shared = {tier: spans for tier, spans in tiers.items() if not tier.startswith(prefixes)}
    speakers = {}
    for match, prefix in zip(matches, prefixes, strict=True):
        own = {tier.removeprefix(prefix): spans for tier, spans in tiers.items() if tier.startswith(prefix)}
        speakers[match["speaker"]] = own.pop(match.string.removeprefix(prefix)), shared | own
    return speakers


def _count(spans: Sequence[_Interval]) -> int:
    return sum(map(_is_speech, spans))


def _is_speech(span: _Interval) -> bool:
    return is_unrecognised(span.label) or not is_missing(span.label, is_aligned=True)


def _times(word: _Interval) -> list[str]:
    return [f"{seconds:z.6f}".rstrip("0").removesuffix(".") for seconds in (word.start, word.end - word.start)]


def _label_over(word: _Interval, spans: Sequence[_Interval]) -> str:
    middle = (word.start + word.end) / 2
    place = bisect_right(spans, middle, key=lambda span: span.start)
    return spans[place - 1].label if place and middle <= spans[place - 1].end else ""
