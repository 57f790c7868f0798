"""Tagging accuracy: overall, by training frequency and by category depth.

The bands of frequency are 100 or more, 10 to 99, 1 to 9, and unseen. For supertags there are also the accuracy on
unseen categories whose atoms occur in training, and the precision of the categories that a model invents.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from ..data_loading.sentences import Tags
from ..modeling.ccg.category import Category
from .reports import Band, Scores

_Key = TypeVar("_Key")

BANDS = {"100+": 100, "10-99": 10, "1-9": 1, "unseen": 0}  # Each band's lowest training count.


def band_of(count: int) -> str:
    return next(band for band, lowest in BANDS.items() if count >= lowest)


def percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None


class TagScores:
    """Running counts. A word with no gold tag is not scored, and a word with no predicted tag is wrong."""

    def __init__(self) -> None:
        self.sentences = self.perfect_sentences = 0
        self.gold: Counter[str] = Counter()
        self.predicted: Counter[str] = Counter()
        self.correct: Counter[str] = Counter()

    def add(self, predicted: Tags, gold: Tags) -> None:
        pairs = [(guess, truth) for guess, truth in zip(predicted, gold, strict=True) if truth is not None]
        self.gold.update(truth for _, truth in pairs)
        self.predicted.update(guess for guess, _ in pairs if guess is not None)
        self.correct.update(truth for guess, truth in pairs if guess == truth)
        self.sentences += bool(pairs)
        self.perfect_sentences += bool(pairs) and all(guess == truth for guess, truth in pairs)

    def result(self, training_counts: Mapping[str, int] | None = None, *, supertags: bool = False) -> Scores:
        """Scores in percent; None where there is nothing to count."""
        scores: Scores = {
            "accuracy": percent(self.correct.total(), self.gold.total()),
            "sentence_accuracy": percent(self.perfect_sentences, self.sentences),
            "sentences": self.sentences,
            "tokens": self.gold.total(),
        }
        if training_counts:
            bands = self._grouped(lambda tag: band_of(training_counts.get(tag, 0)))
            scores["by_frequency"] = {band: self._summary(bands[band]) for band in BANDS}
        if supertags:
            depths = self._grouped(lambda tag: Category.parse(tag).depth)
            scores["by_depth"] = {str(depth): self._summary(depths[depth]) for depth in sorted(depths)}
        if supertags and training_counts:
            scores |= self._long_tail(training_counts)
        return scores

    def _long_tail(self, training_counts: Mapping[str, int]) -> Scores:
        atoms = {atom for tag in training_counts for atom in Category.parse(tag).atoms()}
        buildable = [tag for tag in self.gold if tag not in training_counts and atoms >= {*Category.parse(tag).atoms()}]
        invented = [tag for tag in self.predicted if tag not in training_counts]
        tokens, correct = sum(self.predicted[tag] for tag in invented), sum(self.correct[tag] for tag in invented)
        return {
            "unseen_with_known_atoms": self._summary(buildable),
            "invented": {"precision": percent(correct, tokens), "tokens": tokens, "types": len(invented)},
        }

    def _grouped(self, key: Callable[[str], _Key]) -> dict[_Key, list[str]]:
        groups = defaultdict(list)
        for tag in self.gold:
            groups[key(tag)].append(tag)
        return groups

    def _summary(self, tags: Iterable[str]) -> Band:
        counts = [(self.correct[tag], self.gold[tag]) for tag in tags]
        correct, tokens = sum(right for right, _ in counts), sum(total for _, total in counts)
        return {"accuracy": percent(correct, tokens), "tokens": tokens, "types": len(counts)}
