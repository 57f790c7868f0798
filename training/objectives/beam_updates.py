"""Where max-margin training updates: beam search beside the gold actions, recording the margin violations.

At each step, the gold prefix g takes its next action, and the beam takes its best continuations. Those other than g
are g's competitors. With s for a prefix's total score, a competitor h is a violation if

    s(h) + margin > s(g).

In mid-sentence, BSO updates when g falls out of the beam, or when every competitor is a violation. The CRF updates
only when g falls out. Then "early" update (Collins and Roark 2004) abandons the sentence, while "laso" (learning as
search optimisation; Daumé and Marcu 2005) empties the beam and goes on from g alone. After the last gold action, both
update once more, against the finished hypotheses too.

The CRF updates against all competitors. BSO updates against all violations (BSO-All; Stanojević and Steedman 2020,
section 4.2), or against one (BSO-Single; Wiseman and Rush 2016). `beam.py` turns the updates into a loss.

In word-synchronous search, a step in this sense is a whole word: g is set against the beam after each SHIFT, and has
also fallen out if it was merged into a better hypothesis.

`find_updates` keeps an object for each hypothesis, which totals of means need. `array_updates.py` finds the same
updates more quickly, and searches by word too. Nothing here has a gradient.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

from ...modeling.parser.search.beam import SHIFT_ID, Candidate, Job, Search, without_cycle_collection
from ...modeling.parser.system.transitions import actions_of


class Prefix(NamedTuple):
    """A hypothesis without its state."""

    score: float
    history: tuple
    penalty: float = 0.0  # What ending in fragments has taken from the score.

    def actions(self) -> list[int]:
        return actions_of(self.history)


class Update(NamedTuple):
    """A gold prefix, and the hypotheses that it must beat."""

    gold: Prefix
    competitors: list[Prefix]


@dataclass
class GoldJob(Job):
    """The search for one sentence whose gold actions are known. The gold prefix is always the first live one."""

    actions: Sequence[int] = ()
    taken: int = 0  # How many of them the gold prefix has.
    updates: list[Update] = field(default_factory=list)


def must_update(config: Any, fell_out: Any, competitors: Any, violations: Any) -> Any:
    """Whether to update in mid-sentence, given those two counts. The arguments may be arrays."""
    return fell_out | ((config.objective == "bso") & (violations > 0) & (violations == competitors))


def updates_against(gold: Prefix, competitors: list[Prefix], config: Any, *, at_end: bool) -> list[Update]:
    """One update, or none if no competitor calls for it."""
    against = sorted(competitors, key=lambda competitor: -competitor.score)
    if config.objective == "bso":
        against = [competitor for competitor in against if competitor.score + config.margin > gold.score]
        if config.violations != "all":
            against = against[-1:] if config.violations == "lowest" and not at_end else against[:1]
    return [Update(gold, against)] if against else []


@without_cycle_collection()
def find_updates(search: Search, jobs: Sequence[GoldJob], config: Any) -> list[list[Update]]:
    """Each sentence's updates, by the config's `objective`, `beam_update`, `violations` and `margin`."""
    for active in search.turns(jobs):
        changes, rows = search.changes(active), [0, *accumulate(len(job.live) for job in active[:-1])]
        gold_changes = changes[rows, [job.actions[job.taken] for job in active]].tolist()
        for job, candidates, change in zip(active, search.top(active, changes), gold_changes, strict=True):
            _step(search, job, candidates, change, config)
    return [job.updates for job in jobs]


def _step(search: Search, job: GoldJob, candidates: list[Candidate], gold_change: float, config: Any) -> None:
    parents, gold_move = job.live, (0, job.actions[job.taken])
    gold = search.child(parents[0], gold_move[1], parents[0].score + gold_change)
    competitors = [
        search.child(parents[rank], action, score) for score, rank, action in candidates if (rank, action) != gold_move
    ]
    job.taken += 1
    at_end, fell_out = job.taken == len(job.actions), len(competitors) == len(candidates)
    violations = sum(competitor.score + config.margin > gold.score for competitor in competitors)
    if at_end or must_update(config, fell_out, len(competitors), violations):
        first, *others = (Prefix(one.score, one.history) for one in (gold, *competitors, *job.waiting * at_end))
        job.updates += updates_against(first, others, config, at_end=at_end)
        job.live, job.waiting = [] if at_end or config.beam_update == "early" else [gold], []
        return
    job.live = [gold]
    for competitor in competitors:
        finished = competitor.history[0] == SHIFT_ID and competitor.state.words == job.length
        (job.waiting if finished else job.live).append(competitor)
