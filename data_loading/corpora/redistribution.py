"""The redistributed split (Prange et al. 2021; Bais 2024, section 6.1), which moves the long tail out of training.

Training keeps the sentences whose tags are all frequent. The others are held out, so their rare tags are unseen.

Frequent means ten times or more. With `--redistribute whole` the held-out sentences are the test split. `halved` deals
them in turn to validation and test, so that tuning never sees the test half.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal

from ...modeling.errors import InputError
from ..files.entries import Faults
from ..sentences import Sentence
from .splits import SPLITS, WHOLE, split_name

FREQUENT = 10

# "whole" tests on all held-out sentences. "halved" deals them in turn to validation and test.
Redistribution = Literal["whole", "halved"]


class Divided:
    """What a corpus on disk and a dataset share: splits, which may be redistributed, and skipped entries."""

    path: Path | str
    redistribute: Redistribution | None
    skip_bad: bool

    @property
    def splits(self) -> list[str]:
        """The names of the splits; just "all" if the corpus is not divided."""
        own, how = self._own_splits(), self.redistribute
        return [split for split in SPLITS if split != "validation" or how == "halved" or split in own] if how else own

    @property
    def skipped(self) -> list[str]:
        """The place and cause of each malformed entry that reading has passed over so far."""
        return list(self._faults.skipped)

    def default_split(self, preferred: str) -> str:
        """`preferred` if the corpus is divided, and otherwise all there is."""
        return preferred if len(self.splits) > 1 else self.splits[0]

    def _own_splits(self) -> list[str]:
        raise NotImplementedError

    def _no_such_split(self, split: str) -> InputError:
        return InputError(f"{self.path} has no split '{split}'; it has {', '.join(self.splits)}")

    @cached_property
    def _faults(self) -> Faults:
        return Faults(skip=self.skip_bad)


def read_split(
    read: Callable[[str], Iterator[Sentence]], own: Collection[str], split: str, how: Redistribution | None
) -> Iterator[Sentence]:
    """One of those splits, given how to `read` the corpus's own."""
    split = split_name(split)
    if how and (split in ("train", "test") or (split, how) == ("validation", "halved")):
        return _redistributed(lambda: read("train" if "train" in own else WHOLE), split, how)
    return read(split)


def _redistributed(training: Callable[[], Iterable[Sentence]], split: str, how: Redistribution) -> Iterator[Sentence]:
    """One new split, from two passes over the original training sentences."""
    counts = Counter(tag for sentence in training() for tag in sentence.tags)
    held_out = 0
    for sentence in training():
        if all(tag is None or counts[tag] >= FREQUENT for tag in sentence.tags):
            goes_to = "train"
        else:
            goes_to = "validation" if how == "halved" and held_out % 2 == 0 else "test"
            held_out += 1
        if goes_to == split:
            yield sentence
