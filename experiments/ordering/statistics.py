"""When a model inserts which words, as plain numbers.

The k-th of a sentence's n insertions takes up the stretch from (k - 1)/n to k/n of its decoding. Its normalised order
is the middle of that stretch, and a histogram spreads it over the bins that the stretch overlaps. So a random order
has a mean of 0.5 and a flat histogram, whatever the sentences' lengths.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from ...data_loading.sentences import Sentence
from ...evaluation.scoring import Pair
from ...modeling.errors import InputError
from .choices import Row

BINS = 10
EDGES = np.linspace(0, 1, BINS + 1)


class Insertion(NamedTuple):
    position: int  # In the sentence, from 1.
    word: str
    gold: str | None
    predicted: str | None
    step: int  # From 1; 0 for a pinned tag.

    @property
    def is_wrong(self) -> bool:
        return self.gold not in (None, self.predicted)


class Estimate(NamedTuple):
    """A mean and its 95% interval. What the data cannot give is NaN."""

    mean: float
    low: float
    high: float


class Distribution(NamedTuple):
    """When some of the words go in. All but `tokens` lie between 0 and 1."""

    tokens: int
    order: Estimate
    first_half: Estimate
    error_rate: float
    histogram: list[float]


def trajectory(predicted: Sentence, gold: Sentence) -> list[Insertion]:
    """The words in sentence order, or nothing if the prediction has no insertion order."""
    if not predicted.analyses or not any(steps := predicted.analyses[0].steps or ()):
        return []
    if "tag" not in (predicted.tagset, gold.tagset) and predicted.tagset != gold.tagset:
        raise InputError(
            f"the model gives {predicted.tagset} tags, but the gold ones are {gold.tagset}; check --tagset"
        )
    inserted = [step for step in steps if step]
    if len(steps) != len(gold.tokens) or set(inserted) != set(range(1, len(inserted) + 1)):
        raise InputError(f"{gold.name}: the run's steps are no order of these words; write its record again")
    columns = zip(gold.tokens, gold.tags, predicted.tags, steps, strict=True)
    return [Insertion(position, *column) for position, column in enumerate(columns, 1)]


class Ordering:
    """One run's insertions. Words with no gold tag take up their steps, but are not counted."""

    def __init__(self, label: str, pairs: Iterable[Pair]) -> None:
        self.insertions: list[Insertion] = []
        self.sentences = self.failed = 0
        self.parallel = False  # Whether any pass filled several slots.
        rows = []
        for number, (predicted, gold) in enumerate(pairs):
            inserted = [one for one in trajectory(predicted, gold) if one.step]
            self.sentences += bool(inserted)
            self.failed += not inserted
            if inserted and (passes := predicted.analyses[0].passes):
                self.parallel |= passes < len(inserted)
            for place, one in enumerate(inserted, 1):
                if one.gold is not None:
                    self.insertions.append(one)
                    rows.append((number, one.step, place, len(inserted), one.is_wrong))
        if not rows:
            raise InputError(f"{label} has no insertion order; give a model such as taginsert")
        self._sentence, steps, places, lengths, self._wrong = np.array(rows).T
        self._order, self._place = (steps - 0.5) / lengths, (places - 0.5) / lengths
        # [words, BINS]: how much of each word's stretch lies in each bin.
        self._shares = np.diff(np.clip(np.outer(lengths, EDGES) - (steps - 1)[:, None], 0, 1))

    def distribution(self, row: Row) -> Distribution:
        chosen = np.array([row.holds(one.word, one.gold) for one in self.insertions])
        first_half = self._shares[:, : BINS // 2].sum(1)
        order, early, wrong = (self._estimate(values, chosen) for values in (self._order, first_half, self._wrong))
        histogram = self._shares[chosen].sum(0) / max(chosen.sum(), 1)
        return Distribution(int(chosen.sum()), order, early, wrong.mean, histogram.tolist())

    def error_rates(self) -> list[Estimate]:
        """In each bin."""
        return [self._estimate(self._wrong, shares) for shares in self._shares.T]

    def error_shares(self) -> list[float]:
        """How the errors divide among the bins."""
        errors = self._wrong.sum()
        return (self._wrong @ self._shares / errors).tolist() if errors else [np.nan] * BINS

    @property
    def accuracy(self) -> float:
        return float(1 - self._wrong.mean())

    @property
    def rightwardness(self) -> float:
        """The correlation of order with place in the sentence: 1 from left to right, and -1 from right to left."""
        varies = np.ptp(self._order) and np.ptp(self._place)
        return float(np.corrcoef(self._order, self._place)[0, 1]) if varies else np.nan

    def _estimate(self, values: np.ndarray, weights: np.ndarray) -> Estimate:
        sizes = np.bincount(self._sentence, weights)
        return ratio_estimate(np.bincount(self._sentence, weights * values)[sizes > 0], sizes[sizes > 0])


def ratio_estimate(sums: np.ndarray, sizes: np.ndarray) -> Estimate:
    """The mean of values between 0 and 1, from each sentence's sum and number of them.

    The interval is Student's, with sentences as the observations: their words compete for the same steps.
    """
    mean = float(sums.sum() / sizes.sum()) if len(sizes) else np.nan
    residuals = sums - mean * sizes
    if np.allclose(residuals, 0):  # One sentence, or several that agree, say nothing about the spread.
        return Estimate(mean, np.nan, np.nan)
    error = residuals.std(ddof=1) / np.sqrt(len(sizes)) / sizes.mean()
    margin = float(stats.t.ppf(0.975, len(sizes) - 1) * error)
    return Estimate(mean, max(mean - margin, 0.0), min(mean + margin, 1.0))


def shown_sentence(runs: Sequence[Sequence[Pair]], sentence_id: str | None) -> tuple[str, list[list[Insertion]]]:
    """A sentence's id and each run's trajectory. By default it is of a readable length and has an error to show."""
    found = [
        (pairs[0][1].id, trajectories)
        for pairs in zip(*runs, strict=True)
        if sentence_id in (None, pairs[0][1].id) and all(trajectories := [trajectory(*pair) for pair in pairs])
    ]
    if not found:
        name = f"sentence {sentence_id} is not" if sentence_id else "no sentence is"
        raise InputError(f"{name} tagged in every run; choose another --sentence, or other runs")

    def drawbacks(trajectories: list[list[Insertion]]) -> tuple[bool, bool, int]:
        distance = abs(len(trajectories[0]) - 14)
        return distance > 5, not any(one.is_wrong for run in trajectories for one in run), distance

    return min(found, key=lambda entry: drawbacks(entry[1]))
