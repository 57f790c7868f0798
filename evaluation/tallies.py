"""A run's score taken apart into the items that a significance test resamples."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .dependency_scores import DependencyScores
from .reports import Band, Scores, rates
from .scoring import Pair
from .tag_scores import BANDS, band_of


@dataclass(frozen=True)
class Tally:
    """A score is 100 times the sum of `hits` over the sum of `totals`.

    For accuracy an item is a word. For F1 it is a sentence, whose total is the mean of its gold and predicted
    dependency counts.
    """

    hits: np.ndarray  # [seeds, items]
    totals: np.ndarray  # [seeds, items]
    sentences: np.ndarray  # [items], the sentence that each item is in.
    counted: bool = True  # Without true counts, a score cannot be tested.

    @staticmethod
    def over_seeds(runs: Sequence["Tally"]) -> "Tally":
        return replace(runs[0], hits=np.vstack([r.hits for r in runs]), totals=np.vstack([r.totals for r in runs]))

    @property
    def scores(self) -> np.ndarray:
        return 100 * self.hits.sum(1) / self.totals.sum(1)

    def by_sentence(self) -> "Tally":
        sentences, starts = np.unique(self.sentences, return_index=True)
        return Tally(np.add.reduceat(self.hits, starts, 1), np.add.reduceat(self.totals, starts, 1), sentences)


def tallies(pairs: Iterable[Pair], training_counts: Mapping[str, int] | None, *, parses: bool) -> dict[str, Tally]:
    """One run's tallies by measure. A frequency band with no words is left out."""
    rows: dict[str, list[tuple[float, float, int]]] = {
        measure: [] for measure in ("labelled_f1", "unlabelled_f1", "accuracy", *BANDS)
    }
    for number, (predicted, gold) in enumerate(pairs):
        if parses:
            links = DependencyScores()
            links.add(predicted, gold)
            for kind in ("labelled", "unlabelled") if links.counts else ():
                size = (links.counts[f"{kind} predicted"] + links.counts[f"{kind} gold"]) / 2
                rows[f"{kind}_f1"].append((links.counts[kind], size, number))
        for guess, truth in zip(predicted.tags, gold.tags, strict=True):
            if truth is not None:
                bands = [band_of(training_counts.get(truth, 0))] if training_counts else []
                for measure in ("accuracy", *bands):
                    rows[measure].append((guess == truth, 1, number))
    columns = {measure: np.array(items, float).T for measure, items in rows.items() if items}
    return {
        measure: Tally(hits[None], totals[None], sentences)
        for measure, (hits, totals, sentences) in columns.items()
        if totals.any()
    }


def stored_tallies(scores: Scores) -> dict[str, Tally]:
    """Tallies of one item each, from what `score` reports. That lacks the counts behind F1."""

    def single(score: float, size: int | None) -> Tally:
        total = np.array([[size or 1]])
        return Tally(total * score / 100, total, np.zeros(1), counted=size is not None)

    groups: dict[str, Scores | Band] = {"accuracy": scores, **scores.get("by_frequency", {})}
    accuracies = {name: single(one["accuracy"] or 0, one["tokens"]) for name, one in groups.items() if one["tokens"]}
    return {name: single(f1, None) for name, f1 in rates(scores).items() if name.endswith("labelled_f1")} | accuracies
