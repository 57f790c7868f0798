"""What to measure. This needs no torch, so a mistake is reported before any model loads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..modeling.ccg.category import Category
from ..modeling.errors import InputError

BEAM = 100  # Wide enough that the reading which a garden path hides can survive.
READER_BEAM = 2  # On model-made pairs, this best told garden paths from their unambiguous twins.
CONTEXT_WINDOW = 1_024
_LEAST_WINDOW = 8


class Reading(NamedTuple):
    """That the word with this number in its sentence, from 1, has this category."""

    word: int
    category: Category


class Word(NamedTuple):
    """A word as typed, and the readings to report at it."""

    text: str
    last: bool = False  # Whether its sentence is known to end here.
    readings: tuple[Reading | None, ...] = ()


Item = Sequence[tuple[Word, ...]]  # The sentences that `context` joins.


@dataclass(frozen=True)
class MeasureOptions:
    """The flags of `ccgformer measures`. `readings` is how many times `--follow` was given."""

    beam: int | None = None
    context: bool = False
    window: int | None = None
    lm: str | None = None
    final: bool = False
    final_only: bool = False
    roots: Sequence[str] | None = None
    readings: int = 0
    language: str = "en"
    reader_beam: int = READER_BEAM

    def __post_init__(self) -> None:
        if self.reader_beam < 1:
            raise InputError(f"--reader_beam must be at least 1, not {self.reader_beam}")
        if self.window is not None and not self.context:
            raise InputError("--window is the length of the context, so it needs --context")
        if self.window is not None and self.window < _LEAST_WINDOW:
            raise InputError(f"--window must be at least {_LEAST_WINDOW} subwords, not {self.window}")
        if self.roots and not (self.final or self.final_only):
            raise InputError("--root applies to the finished parse, so it needs --final or --final_only")
        for flag, given in (("context", self.context), ("lm", self.lm), ("follow", self.readings)):
            if given and self.final_only:
                raise InputError(f"--final_only gives no word-by-word measures, so --{flag} does not apply")


def split_follow(text: str) -> tuple[str, str]:
    word, _, category = (part.strip() for part in text.rpartition("="))
    if not word or not category:
        raise InputError(f"--follow takes a word's number and a category, as in '3=S[pss]\\NP', not '{text}'")
    return word, category


def reading_from(word: str, category: str) -> Reading:
    number = word.removesuffix(".0").removesuffix(",0")  # pandas writes a column with gaps so.
    if not number.isdecimal() or not int(number):
        raise InputError(f"the word to follow must be a number from 1, not {word!r:.60}")
    return Reading(int(number), Category.parse(category))
