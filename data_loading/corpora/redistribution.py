"""The redistributed split (Prange et al. 2021; Bais 2024, section 6.1), which moves the long tail out of training.

Training keeps the sentences whose tags are all frequent. The others are held out, so their rare tags are unseen.

Frequent means ten times or more. With `--redistribute whole` the held-out sentences are the test split. `halved` deals
them in turn to validation and test, so that tuning never sees the test half.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from ..sentences import Sentence

FREQUENT = 10
Redistribution = Literal["whole", "halved"]


def redistributed(training: Callable[[], Iterable[Sentence]], split: str, how: Redistribution) -> Iterator[Sentence]:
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
