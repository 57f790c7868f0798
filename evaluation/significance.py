"""Whether two taggers differ by more than the choice of test sentences explains."""

from collections.abc import Iterable

import numpy as np
from scipy import stats

from ccgformer.evaluation.scoring import Pair


def accuracy_difference(first: Iterable[Pair], second: Iterable[Pair]) -> tuple[float, float, float]:
    """The first's lead in points, and its 95% interval by a paired bootstrap over sentences."""

    def correct(pair: Pair) -> int:
        return sum(guess == gold for guess, gold in zip(pair[0].tags, pair[1].tags, strict=True) if gold is not None)

    def points(leads: np.ndarray, sizes: np.ndarray, axis: int = -1) -> np.ndarray:
        return 100 * leads.sum(axis) / sizes.sum(axis)

    rows = [(correct(a) - correct(b), correct((a[1], a[1]))) for a, b in zip(first, second, strict=True)]
    leads, sizes = np.array(rows).T
    interval = stats.bootstrap(
        (leads, sizes), points, paired=True, method="percentile", batch=1_000, random_state=0
    ).confidence_interval
    return float(points(leads, sizes)), float(interval.low), float(interval.high)
