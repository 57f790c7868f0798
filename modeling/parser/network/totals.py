"""A hypothesis's score under `total="mean"`: the mean score of each type of action (parse, tag and word), added up.

Stanojević and Steedman (2020) describe a plain sum. The parser that they released uses these means.
"""

from typing import NamedTuple

from ..system.transitions import Phase

PARSE, TAG, WORD = range(3)
ACTION_TYPES: dict[Phase, int] = {"parse": PARSE, "adjoin": PARSE, "tag": TAG, "word": WORD}


class TypeMeans(NamedTuple):
    means: tuple[float, ...] = (0.0, 0.0, 0.0)
    counts: tuple[int, ...] = (0, 0, 0)

    def line(self, phase: Phase) -> tuple[float, float]:
        """The next action changes the total by `slope * its score + intercept`."""
        kind = ACTION_TYPES[phase]
        slope = 1 / (self.counts[kind] + 1)
        return slope, -slope * self.means[kind]

    def after(self, phase: Phase, change: float) -> "TypeMeans":
        kind, means, counts = ACTION_TYPES[phase], list(self.means), list(self.counts)
        means[kind] += change
        counts[kind] += 1
        return TypeMeans(tuple(means), tuple(counts))
