"""Least-squares fits that are scored on what they did not see.

On the stories, each has its own intercept. The baseline has a word's length, frequency, punctuation, `sentence_end` and
`lm_surprisal`, each also for the two words before, and its place in the sentence and in the story. Added columns get
the same lags. The response is the logarithm of the geometric mean time. A gain is the rise in log-likelihood, in nats a
word, on the story that was left out of the fit. Its interval is a bootstrap over sentences.

On the garden paths, an effect is the ambiguous sentence less its twin. People's is summed over the disambiguating word
and the next two, and a measure's is taken both at that word and over all three. Where several measures are combined,
their weights are fitted without the item, in any of its constructions. Within constructions, each construction's mean
is taken away first. Intervals are a bootstrap over items.

Predicted milliseconds use no human garden-path data. The slopes are those of the stories' mean times on the measures
and their lags, beside the baseline without `lm_surprisal`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import stats

from ...reading_measures.columns import COVARIATES, Measures
from .human_data import REGION, TimedWord

LAGS = 2
_RESAMPLES = 2_000

Text = Sequence[Measures]  # A row for each word.
Names = Sequence[str]


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    def text(self, decimals: int) -> str:
        return "{:z.{n}f} ({:z.{n}f} to {:z.{n}f})".format(*self, n=decimals)


def lagged(text: Text, names: Names) -> np.ndarray:
    """[words, names * (1 + LAGS)], with NaN for a missing value and for what lies before the text."""
    values = np.array([[row.get(name) for name in names] for row in text], dtype=float)
    padded = np.pad(values, ((LAGS, 0), (0, 0)), constant_values=np.nan)
    return np.hstack([padded[LAGS - lag : len(padded) - lag] for lag in range(1 + LAGS)])


class Stories:
    def __init__(self, texts: Sequence[Text], times: Sequence[Sequence[TimedWord]]) -> None:
        self._texts = texts
        # A word has either all of the parser's measures or none.
        self._kept = np.concatenate([~np.isnan(lagged(text, ["surprisal"])).any(1) for text in texts])
        rows = [
            (story, row["sentence_number"], row["word_number"], zone, np.log(zone), word.mean, word.geometric_mean)
            for story, (text, words) in enumerate(zip(texts, times, strict=True))
            for zone, (row, word) in enumerate(zip(text, words, strict=True), 1)
        ]
        self.story, self._sentence, *self._places, self._mean, self._geometric_mean = np.array(rows)[self._kept].T

    def gain(self, names: Names, over: Names) -> tuple[Estimate, list[float]]:
        """What these columns add to the covariates and those of `over`: on the whole, and in each story."""
        gains = self._log_likelihoods([*over, *names]) - self._log_likelihoods(over)
        by_story = [float(gains[self.story == story].mean()) for story in np.unique(self.story)]
        return _bootstrap(lambda rows: gains[rows].mean(), self._sentence), by_story

    def slopes(self, names: Names) -> np.ndarray:
        """In milliseconds, for the columns of `lagged`."""
        return _weights(self._predictors(names), _centred(self._mean, self.story))[: len(names) * (1 + LAGS)]

    def _predictors(self, names: Names) -> np.ndarray:
        columns = np.vstack([np.hstack([lagged(text, names), lagged(text, COVARIATES)]) for text in self._texts])
        return _centred(np.column_stack([columns[self._kept], *self._places]), self.story)

    def _log_likelihoods(self, names: Names) -> np.ndarray:
        predictors, times = self._predictors(names), _centred(np.log(self._geometric_mean), self.story)
        found = np.zeros(len(times))
        for story in np.unique(self.story):
            out = self.story == story
            errors = times - predictors @ _weights(predictors[~out], times[~out])
            found[out] = stats.norm.logpdf(errors[out], scale=errors[~out].std())
        return found


@dataclass(frozen=True)
class GardenPaths:
    """Each field has an entry for each pair of sentences."""

    items: np.ndarray
    constructions: np.ndarray
    people: np.ndarray
    pairs: Sequence[tuple[Text, Text]]  # The ambiguous sentence and its twin, up to the region's end.
    words: int = REGION  # Over how many of the region's words a measure is summed.

    def effects(self, names: Names) -> np.ndarray:
        """[pairs, the columns of `lagged`]."""
        regions = np.array([[lagged(text, names)[-REGION:][: self.words] for text in pair] for pair in self.pairs])
        return np.nansum(regions[:, 0] - regions[:, 1], axis=1)

    def predictions(self, names: Names, *, within: bool = False) -> np.ndarray:
        """How far each pair's effect lies from the mean. One measure needs no weight, and so keeps its unit."""
        effects, groups = self.effects(names)[:, : len(names)], self._groups(within)
        centred = _centred(effects, groups)
        if len(names) == 1:
            return centred[:, 0]
        found = np.zeros(len(effects))
        for item in np.unique(self.items):
            seen = self.items != item
            weights = _weights(_centred(effects[seen], groups[seen]), _centred(self.people[seen], groups[seen]))
            found[~seen] = centred[~seen] @ weights
        return found

    def correlation(self, names: Names, *, within: bool, less: Names = ()) -> Estimate:
        """With people's effects. With `less`, by how much it is above that of those measures."""
        people = _centred(self.people, self._groups(within))
        own = self.predictions(names, within=within)
        rival = self.predictions(less, within=within) if less else np.zeros(len(own))
        return _bootstrap(
            lambda rows: _pearson(own[rows], people[rows]) - _pearson(rival[rows], people[rows]), self.items
        )

    def means(self, values: np.ndarray) -> dict[str, Estimate]:
        """For each construction."""
        return {name: _mean(values[self.constructions == name]) for name in dict.fromkeys(self.constructions.tolist())}

    def _groups(self, within: bool) -> np.ndarray:
        return self.constructions if within else np.zeros(len(self.items))


def _weights(predictors: np.ndarray, response: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(predictors, response, rcond=None)[0]


def _centred(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    centred = values.astype(float)
    for group in np.unique(groups):
        centred[groups == group] -= centred[groups == group].mean(0)
    return centred


def _pearson(one: np.ndarray, other: np.ndarray) -> float:
    """It is 0 if either is constant."""
    return float(np.corrcoef(one, other)[0, 1]) if np.ptp(one) and np.ptp(other) else 0.0


def _mean(values: np.ndarray) -> Estimate:
    return _bootstrap(lambda rows: values[rows].mean(), np.arange(len(values)))


def _bootstrap(statistic: Callable[[np.ndarray], float], clusters: np.ndarray) -> Estimate:
    """The statistic takes the numbers of some rows. Those of one cluster are drawn together."""
    members = [np.flatnonzero(clusters == cluster) for cluster in np.unique(clusters)]
    draws = np.random.default_rng(0).integers(len(members), size=(_RESAMPLES, len(members))).tolist()
    found = [statistic(np.concatenate([members[one] for one in draw])) for draw in draws]
    return Estimate(float(statistic(np.arange(len(clusters)))), *np.percentile(found, [2.5, 97.5]).tolist())
