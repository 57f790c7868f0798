"""Beam search beside the gold actions, to find the places where the model must be corrected."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

from ccgformer.modeling.parser.search import SHIFT_ID, Candidate, Job, Search, without_cycle_collection
from ccgformer.modeling.parser.transitions import Hypothesis


class Update(NamedTuple):
    """A gold prefix, and the hypotheses that it must beat."""

    gold: Hypothesis
    rivals: list[Hypothesis]


@dataclass
class GuidedJob(Job):
    """The gold prefix is always the first live one: whenever it would fall out, the beam restarts from it or ends."""

    actions: Sequence[int] = ()
    taken: int = 0
    updates: list[Update] = field(default_factory=list)


@without_cycle_collection()
def find_updates(search: Search, jobs: Sequence[GuidedJob], config: Any) -> list[list[Update]]:
    """Each sentence's updates, by the config's `objective`, `beam_update`, `violations` and `margin`."""
    for active in search.turns(jobs):
        changes, rows = search.changes(active), [0, *accumulate(len(job.live) for job in active[:-1])]
        gold_changes = changes[rows, [job.actions[job.taken] for job in active]].tolist()
        for job, candidates, change in zip(active, search.top(active, changes), gold_changes, strict=True):
            _step(search, job, candidates, change, config)
    return [job.updates for job in jobs]


def _step(search: Search, job: GuidedJob, candidates: list[Candidate], gold_change: float, config: Any) -> None:
    parents, gold_move = job.live, (0, job.actions[job.taken])
    gold = search.child(parents[0], gold_move[1], parents[0].score + gold_change)
    rivals = [
        search.child(parents[rank], action, score) for score, rank, action in candidates if (rank, action) != gold_move
    ]
    job.taken += 1
    at_end, fallen = job.taken == len(job.actions), len(rivals) == len(candidates)
    if at_end:
        rivals = sorted(rivals + job.waiting, key=lambda rival: -rival.score)
    if config.objective == "crf":
        against, fires = rivals, fallen
    else:
        against = [rival for rival in rivals if rival.score + config.margin > gold.score]
        fires = fallen or 0 < len(against) == len(rivals)
        if config.violations != "all":
            against = against[-1:] if config.violations == "lowest" and not at_end else against[:1]
    if at_end or fires:
        if against:
            job.updates.append(Update(gold, against))
        job.live, job.waiting = [] if at_end or config.beam_update == "early" else [gold], []
        return
    job.live = [gold]
    for rival in rivals:
        finished = rival.history[0] == SHIFT_ID and rival.state.words == job.length
        (job.waiting if finished else job.live).append(rival)
