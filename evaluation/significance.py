"""Whether two systems differ by more than chance. Each test is two-sided, and takes a system's tally, then its rival's.

The bootstrap resamples sentences and seeds. The other three are those of Bais (2024). They take the mean over seeds
as one run, and a sentence's words as independent, so their p-values tend to be too small.

| `--test` | Observations |
|---|---|
| `bootstrap` | sentences, resampled alike for both systems, and each system's seeds; it gives a 95% interval |
| `z` | words, as two unpaired proportions |
| `t` | paired words; for F1, each sentence's part in the score |
| `permutation` | words swapped between the systems; for F1, sentences |

There are up to 10,000 resamples, from a fixed seed. No test is corrected for multiple comparisons.
"""

from collections.abc import Callable

import numpy as np
from scipy import stats

from .tallies import Tally

RESAMPLES = 10_000
_BATCH = 500

Outcome = dict[str, float]


def paired_bootstrap(first: Tally, second: Tally) -> Outcome:
    """The 95% interval of the first's lead, in points. Both get the same sentences, and each draws its own seeds."""
    generator = np.random.default_rng(0)
    first, second = first.by_sentence(), second.by_sentence()

    def draw(size: int) -> np.ndarray:
        """How often each of `size` things is drawn, for a batch of resamples."""
        cells = generator.integers(size, size=(_BATCH, size)) + size * np.arange(_BATCH)[:, None]
        return np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape).astype(float)

    def score(tally: Tally, sentences: np.ndarray) -> np.ndarray:
        by_seed = _ratio(sentences @ tally.hits.T, sentences @ tally.totals.T)
        return np.average(100 * by_seed, axis=1, weights=draw(len(tally.hits)))

    batches = (draw(len(first.sentences)) for _ in range(RESAMPLES // _BATCH))
    leads = np.concatenate([score(first, sentences) - score(second, sentences) for sentences in batches])
    low, high = np.percentile(leads, [2.5, 97.5])
    rarer_side = min((leads <= 0).sum(), (leads >= 0).sum())
    return {"low": float(low), "high": float(high), "p": min(1.0, 2 * float(rarer_side + 1) / (RESAMPLES + 1))}


def two_proportion_z(first: Tally, second: Tally) -> Outcome:
    """The only test that does not pair the items, and so needs no more than each run's totals."""
    hits = np.array([tally.hits.mean(0).sum() for tally in (first, second)])
    totals = np.array([tally.totals.mean(0).sum() for tally in (first, second)])
    pooled = hits.sum() / totals.sum()
    error = np.sqrt(pooled * (1 - pooled) * (1 / totals).sum())
    return {"p": float(2 * stats.norm.sf(np.ptp(hits / totals) / error)) if error else 1.0}


def paired_t(first: Tally, second: Tally) -> Outcome:
    """Over each item's part in the score, which for accuracy is whether the word is right."""

    def parts(tally: Tally) -> np.ndarray:
        hits, totals = tally.hits.mean(0), tally.totals.mean(0)
        return (hits - hits.sum() / totals.sum() * (totals - totals.mean())) / totals.mean()

    leads = parts(first) - parts(second)
    if len(leads) < 2 or not leads.any():
        return {"p": 1.0}
    return {"p": float(stats.ttest_1samp(leads, 0).pvalue) if np.ptp(leads) else 0.0}


def permutation(first: Tally, second: Tally) -> Outcome:
    """Swap items between the systems at random. Only those on which they differ need to move."""
    # [systems, items, hits and totals]
    items = np.stack([np.stack([tally.hits.mean(0), tally.totals.mean(0)], 1) for tally in (first, second)])
    differs = ~np.isclose(*items).all(1)
    if differs.sum() < 2:
        return {"p": 1.0}
    shared, movable = items[0, ~differs].sum(0), items[:, differs].reshape(-1, 2)

    def lead(mine: np.ndarray, theirs: np.ndarray, axis: int) -> np.ndarray:
        sums = [shared + movable[indices].sum(-2) for indices in (mine, theirs)]
        return np.subtract(*(_ratio(one[..., 0], one[..., 1]) for one in sums))

    indices = np.arange(len(movable)).reshape(2, -1)
    test = stats.permutation_test(
        indices, lead, permutation_type="samples", n_resamples=RESAMPLES, batch=_BATCH, random_state=0
    )
    return {"p": float(test.pvalue)}


TESTS: dict[str, Callable[[Tally, Tally], Outcome]] = {
    "bootstrap": paired_bootstrap,
    "z": two_proportion_z,
    "t": paired_t,
    "permutation": permutation,
}


def _ratio(hits: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """With nothing to find, nothing was missed."""
    return np.divide(hits, totals, out=np.ones_like(hits), where=totals > 0)
