"""Which line breaks lie within a passage: a stretch of text that no sentence crosses.

Left to itself, a line break ends a sentence unless the text is hard-wrapped. That shows in lines that are about equally
full, stop in mid-sentence and lead up to a stop. Headings, lists and unpunctuated sentences show no such thing.

A lone sentence of two lines that is broken before a name cannot be told from a heading, and needs `--paragraphs`.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import or_
from typing import NamedTuple

import regex

from ...modeling.word_spelling import without_typography
from .english import DANGLING, OPENERS, is_word
from .markup import BREAK, Cleaner
from .sentence_ends import BULLETS, LIST_NUMBER
from .tokeniser import FACE, ends_sentence

_NARROWEST, _USUAL, _WIDEST = 15, 30, 160  # Of wrapped lines. Below the usual width, a lone break needs a strong sign.
_FULL = 0.8  # How much of the width a line and the next word must take. Proportional type makes it vary.
_LOOK_AHEAD = 200  # In lines.

_LIST_ITEM = regex.compile(rf"\s*(?:{LIST_NUMBER.pattern}|[-*{''.join(sorted(BULLETS))}])\s")
_HEADING = regex.compile(r"#{1,6} ")
_HYPHENATED = regex.compile(r"\p{L}[-‐\xad]\s*$")
_TRAILS_OFF = regex.compile(rf"(?:\.\.|…|{FACE})$")
_FIRST_WORD = regex.compile(r"[\"'`(\[«*_]*(\w*)")


class Line(NamedTuple):
    number: int
    text: str
    start: int  # Where it is in the whole text.


def in_paragraphs(lines: Iterable[Line]) -> Iterator[tuple[int, Line]]:
    """Each line with its paragraph's first line number. Blank lines, headings and a list's items stand alone."""
    first, before, in_list = 0, "", False
    for line in lines:
        text = without_typography(line.text).strip()
        may_start_list = in_list or not before or before.endswith(":") or ends_sentence(before.split()[-1].rstrip("*_"))
        is_item = may_start_list and bool(_LIST_ITEM.match(text))
        if is_item or not (text and before) or _HEADING.match(text):
            first, in_list = line.number, is_item
        yield first, line
        before = "" if _HEADING.match(text) else text


class _Shape(NamedTuple):
    """How a line looks without its markup."""

    line: Line
    text: str
    first: str  # Its first word's letters.
    last: str  # Its last word.

    @classmethod
    def of(cls, line: Line) -> "_Shape":
        text = line.text if len(line.text) <= 4 * _WIDEST else f"{line.text[:_WIDEST]} {line.text[-_WIDEST:]}"
        text = without_typography(Cleaner(0).add(text)).strip(" \t\xa0\f")
        last = "".join(text.rsplit(maxsplit=1)[-1:]).rstrip("*_")
        return cls(line, text, _FIRST_WORD.findall(text[:80])[0], last)

    @property
    def is_hyphenated(self) -> bool:
        return bool(_HYPHENATED.search(self.line.text[-20:]))

    @property
    def has_stop(self) -> bool:
        return any(map(ends_sentence, self.text.split())) or self.text.endswith((":", ".", "…", BREAK))

    @property
    def may_run_on(self) -> bool:
        """As in `"Stop!" he said`, a quotation's stop need not be the sentence's."""
        if len(self.text) > _WIDEST or "\t" in self.text or self.text.endswith(BREAK) or _HEADING.match(self.line.text):
            return False
        is_closed = ends_sentence(self.last) and not self.last.endswith(('?"', '!"', "?'", "!'"))
        return self.is_hyphenated or (len(self.text) >= _NARROWEST and not is_closed)


class _Break(NamedTuple):
    before: _Shape
    after: _Shape

    @property
    def goes_on_in_lower_case(self) -> bool:
        """A message may end in dots or an emoji, and an address has no capital."""
        is_telling = self.after.first not in ("i", "http", "https", "www") and not _TRAILS_OFF.search(self.before.last)
        return self.after.first.islower() and is_telling

    @property
    def splits_a_word(self) -> bool:
        if not (self.before.is_hyphenated and self.after.text[:1].isalnum()) or self.starts_afresh:
            return False
        is_greeting = self.before.text == self.before.last and self.before.text.istitle()  # As in `Ann-`.
        return not (is_greeting and is_word(self.after.first)) or is_word(
            self.before.last.rstrip("-") + self.after.first
        )

    @property
    def splits_a_phrase(self) -> bool:
        last = self.before.last
        return (last.lower() if self.before.text.isupper() else last) in DANGLING and not self.starts_afresh

    @property
    def starts_afresh(self) -> bool:
        return self.after.first in OPENERS and self.after.first != "I"

    @property
    def room_needed(self) -> int:
        """For the next word to have fitted on the line."""
        return len(self.before.text) + 1 + len("".join(self.after.text.split(maxsplit=1)[:1]))

    @property
    def is_in_mid_sentence(self) -> bool:
        return self.goes_on_in_lower_case or self.splits_a_phrase or self.splits_a_word

    def is_possible(self, width: int, *, in_wrapped_text: bool) -> bool:
        text = self.after.text
        if not (self.before.may_run_on and text.strip()) or text[0] == BREAK or len(text) > _WIDEST:
            return False
        if _LIST_ITEM.match(text) or _HEADING.match(self.after.line.text):
            return False
        if self.is_in_mid_sentence:
            return True
        if self.starts_afresh or self.before.last.endswith(":"):
            return in_wrapped_text and self.room_needed > width
        return self.room_needed >= _FULL * width


def unwrapped(lines: Iterable[Line | None]) -> Iterator[list[Line]]:
    """The passages. None stands for a pause in the input, after which no line waits for the next any longer."""
    block: list[_Shape] = []
    width = 0  # Of the last text that was plainly wrapped.
    for line in lines:
        shape = line and _Shape.of(line)
        if shape:
            block.append(shape)
            is_due = len(block) == 1 or len(block) >= _LOOK_AHEAD or not shape.text
            if len(block) < 5 * _LOOK_AHEAD and (shape.may_run_on or not is_due):
                continue
        passages, width = _passages(block, width)
        yield from passages
        block = []
    yield from _passages(block, width)[0]


def _passages(block: Sequence[_Shape], width: int) -> tuple[list[list[Line]], int]:
    """Also the width to which they are wrapped, which stays as it was if none is."""
    if len(block) < 2:
        return [[shape.line] for shape in block], width
    runs, in_wrapped_text = [[block[0]]], False
    for at, shape in enumerate(block[1:], 1):
        nearby = max(len(one.text) for one in block[max(at - 3, 0) : at + 2])
        if (line_break := _Break(block[at - 1], shape)).is_possible(nearby, in_wrapped_text=in_wrapped_text):
            runs[-1].append(shape)
            in_wrapped_text = in_wrapped_text or line_break.is_in_mid_sentence or len(runs[-1]) > 2
        else:
            runs.append([shape])
            in_wrapped_text = False
    widest = max(len(shape.text) for shape in block)
    are_wrapped = [len(run) > 1 and _is_wrapped(run, widest) for run in runs]
    widths = [len(shape.text) for run, wrapped in zip(runs, are_wrapped, strict=True) if wrapped for shape in run]
    width = max(widths, default=width)
    passages: list[list[Line]] = []
    for run, is_wrapped in zip(runs, are_wrapped, strict=True):
        if is_wrapped or (widest <= width / _FULL and run[-1].has_stop and _fills(run, width)):
            passages.append([shape.line for shape in run])
            continue
        passages.append([run[0].line])
        for before, after in pairwise(run):
            if _Break(before, after).splits_a_word and after.first.islower():
                passages[-1].append(after.line)
            else:
                passages.append([after.line])
    return passages, width


def _is_wrapped(run: Sequence[_Shape], widest: int) -> bool:
    """Whether lines that may all run on show by themselves that they do. `widest` is the longest line around."""
    breaks = [_Break(*pair) for pair in pairwise(run)]
    width = max(len(shape.text) for shape in run)
    if _LIST_ITEM.match(run[0].text) and all(
        one.after.line.text[0] == " " and one.is_in_mid_sentence for one in breaks
    ):
        return True
    starts_sentence = not run[0].first.islower()
    are_full = [one.room_needed >= _FULL * width for one in breaks]
    are_meant = [starts_sentence and (one.before.last[-1:] in ",;" or one.splits_a_phrase) for one in breaks]
    if sum(map(or_, are_full, are_meant)) < 2 / 3 * len(breaks):
        return False
    has_strong_sign = any(one.splits_a_word or one.splits_a_phrase for one in breaks)
    if not any(shape.has_stop for shape in run):
        return starts_sentence and has_strong_sign and all(one.is_in_mid_sentence for one in breaks)
    if has_strong_sign:
        return True
    has_sign = starts_sentence and any(one.goes_on_in_lower_case for one in breaks)
    if len(breaks) == 1:
        return has_sign and len(run[0].text) >= _USUAL and width >= _FULL * widest
    return (has_sign and 2 * width > widest) or all(one.room_needed > widest for one in breaks)


def _fills(run: Sequence[_Shape], width: int) -> bool:
    return all(_Break(*pair).room_needed >= _FULL * width for pair in pairwise(run))
