"""Drawing derivations with the probabilities that the model gives them. Equal draws are one row, with a count."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..network.scorer import Scorer
from .beam import without_cycle_collection
from .expander import Expander, Job
from .histories import Hypothesis
from .options import SearchOptions


@without_cycle_collection()
def sample(
    scorer: Scorer, jobs: Sequence[Job], count: int, generators: Sequence[random.Random]
) -> list[list[Hypothesis]]:
    """`count` derivations a job, best first, each job's from its own generator. Equal ones are one object."""
    expander = Expander(scorer, SearchOptions(), jobs)
    drawn: list[list[Hypothesis]] = [[] for _ in jobs]
    live = expander.initial()
    live.mark[:] = count
    while len(live):
        parents, resting = expander.take_turn(live)
        choices = {
            row: (first, own, np.exp(own - own.max(), dtype=np.float64).cumsum())
            for rows, first, changes in expander.scores(parents)
            for row, own in zip(rows.tolist(), changes, strict=True)
        }
        picks = []
        for row, (job, copies) in enumerate(zip(parents.job.tolist(), parents.mark.tolist(), strict=True)):
            first, own, cumulative = choices[row]
            draws = [(1 - generators[job].random()) * cumulative[-1] for _ in range(copies)]
            taken = Counter(cumulative.searchsorted(draws).tolist())
            picks += [(row, first + place, own[place], times) for place, times in taken.items()]
        rows, actions, changes, times = map(np.array, zip(*picks, strict=True))
        children = expander.children(parents[rows], actions, parents.score[rows] + changes)
        children.mark[:] = times
        ended = children[has_ended := expander.has_ended(children)]
        for job, hypothesis, copies in zip(ended.job, expander.as_objects(ended), ended.mark.tolist(), strict=True):
            drawn[job] += [hypothesis] * copies
        live = children[~has_ended] + resting
    return [sorted(hypotheses, key=lambda hypothesis: -hypothesis.score) for hypotheses in drawn]
