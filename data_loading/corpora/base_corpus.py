"""What a corpus on disk and a dataset share: splits, which may be redistributed, and skipped entries."""

from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path

from ...modeling.errors import InputError
from ..files.entries import Faults
from ..sentences import Sentence
from .redistribution import Redistribution, redistributed
from .splits import SPLITS, WHOLE, split_name


class BaseCorpus:
    path: Path | str
    tagset: str | None
    redistribute: Redistribution | None
    skip_bad: bool

    def read(self, split: str = WHOLE, *, parg: bool = False) -> Iterator[Sentence]:
        split, how = split_name(split), self.redistribute
        if how and (split in ("train", "test") or (split, how) == ("validation", "halved")):
            training = "train" if "train" in self._own_splits() else WHOLE
            return redistributed(partial(self._read_own, training, parg), split, how)
        return self._read_own(split, parg)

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

    def _read_own(self, split: str, parg: bool) -> Iterator[Sentence]:
        raise NotImplementedError

    def _no_such_split(self, split: str) -> InputError:
        return InputError(f"{self.path} has no split '{split}'; it has {', '.join(self.splits)}")

    @cached_property
    def _faults(self) -> Faults:
        return Faults(skip=self.skip_bad)
