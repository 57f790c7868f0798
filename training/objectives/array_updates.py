"""The updates of `beam_updates.py`, found by the array search.

All gold prefixes are scored first, and kept as rows from which the search can start again. A hypothesis's `past`
numbers its history, and the gold prefixes have the first numbers, so gold is known wherever the search meets it.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from ...modeling.parser.search.array_search import Hypotheses, Run
from ...modeling.parser.search.beam import SHIFT_ID, Search, without_cycle_collection
from ...modeling.parser.system.transitions import State
from .beam_updates import GoldJob, Prefix, Update, must_update, updates_against


@without_cycle_collection()
def find_array_updates(search: Search, jobs: Sequence[GoldJob], config: Any) -> list[list[Update]]:
    _GoldRun(search, jobs, config).finish()
    return [job.updates for job in jobs]


class _GoldRun(Run):
    jobs: Sequence[GoldJob]

    def __init__(self, search: Search, jobs: Sequence[GoldJob], config: Any) -> None:
        super().__init__(search, jobs)
        self.config = config
        self.histories: list[tuple] = []
        self.gold = self._gold_prefixes()
        self.kept_stacks = self.gold.stack
        self.reached = self.gold.job.searchsorted(np.arange(len(jobs)))  # The row of each job's current gold prefix.
        self.last = np.r_[self.reached[1:], len(self.gold)] - 1
        self.live = self.gold[self.reached]
        self.shifts = np.flatnonzero(self.gold.action == SHIFT_ID)
        self.finished: list[list[Prefix]] = [[] for _ in jobs]  # Those that ended before gold did.

    def _gold_prefixes(self) -> Hypotheses:
        """Each sentence's, from the empty one to the whole."""
        grammar, jobs = self.grammar, self.jobs
        paths = [list(accumulate(job.actions, grammar.advance, initial=State())) for job in jobs]
        sentences = [job.sentence for job in jobs for _ in job.actions]
        scores = self.scorer(sentences, [state for path in paths for state in path[:-1]])
        actions = self.scorer.tensor([action for job in jobs for action in job.actions])
        changes = iter(scores.gather(1, actions[:, None]).flatten().tolist())
        stack_rows, reach, totals = self.table.take_over(), self.live.tags.shape[1], []
        rows: list[tuple[int, ...]] = []
        for number, (job, path) in enumerate(zip(jobs, paths, strict=True)):
            history: tuple = ()
            total = 0.0
            for before, action, state in zip([State(), *path], [SHIFT_ID, *job.actions], path, strict=False):
                if state is not path[0]:
                    history, total = (action, history), total + next(changes)
                tags = (grammar.supertag_ids.get(tag, -1) for tag in state.last_tags(reach))
                rows.append((number, state.words, stack_rows[before.stack], action, 0, len(rows), 0, *tags))
                totals.append(total - (self.search.penalty(state) if state is path[-1] else 0))
                self.histories.append(history)
        gold = Hypotheses(np.array(rows, dtype=np.int64))
        gold.score[:] = totals
        return gold

    def _step(self, live: Hypotheses) -> Hypotheses:
        children = self._children(live)
        self._note_histories(children)
        if self.options.search == "word":
            return self._set_aside(children)
        numbers = np.unique(live.job)
        self.reached[numbers] += 1
        children = self._corrected(children, numbers)
        ended = (children.action == SHIFT_ID) & (children.words == self.lengths[children.job])
        for number, prefix in zip(children.job[ended].tolist(), self._prefixes(children[ended]), strict=True):
            self.finished[number].append(prefix)
        return children[~ended]

    def _going_on(self, ready: Hypotheses) -> Hypotheses:
        numbers = np.unique(ready.job)
        self.reached[numbers] = self.shifts[self.shifts.searchsorted(self.reached[numbers], "right")]
        return self._corrected(ready[self._survives(ready)], numbers)

    def _note_histories(self, children: Hypotheses) -> None:
        gold, histories = self.gold, self.histories
        following = np.minimum(children.past + 1, len(gold) - 1)
        is_gold = (children.past < len(gold)) & (gold.action[following] == children.action)
        others = np.flatnonzero(~is_gold)
        parents = map(histories.__getitem__, children.past[others].tolist())
        new = list(zip(children.action[others].tolist(), parents, strict=True))
        children.past[:] = following
        children.past[others] = len(histories) + np.arange(len(others))
        histories += new

    def _take_free_word(self, survivors: Hypotheses) -> None:
        super()._take_free_word(survivors)
        self._note_histories(survivors)

    def _corrected(self, beams: Hypotheses, numbers: np.ndarray) -> Hypotheses:
        """Record the updates that these jobs' beams call for, and give the beams to go on with."""

        def count(counted: np.ndarray) -> np.ndarray:
            return np.bincount(beams.job[counted], minlength=len(self.jobs))[numbers]

        config, rows, competes = self.config, self.reached[numbers], beams.past >= len(self.gold)
        violates = competes & (beams.score + config.margin > self.gold.score[self.reached[beams.job]])
        at_end = rows == self.last[numbers]
        updating = at_end | must_update(config, count(~competes) == 0, count(competes), count(violates))
        if not updating.any():
            return beams
        golds = self._prefixes(self.gold[rows[updating]])
        for number, gold, ends in zip(numbers[updating].tolist(), golds, at_end[updating].tolist(), strict=True):
            competitors = self._prefixes(beams[competes & (beams.job == number)]) + self.finished[number] * ends
            self.jobs[number].updates += updates_against(gold, competitors, config, at_end=ends)
            self.finished[number] = []
        restarting = rows[updating & ~at_end & (config.beam_update == "laso")]
        beams = beams[~np.isin(beams.job, numbers[updating])] + self.gold[restarting]
        return beams[beams.job.argsort(kind="stable")]

    def _prefixes(self, hypotheses: Hypotheses) -> list[Prefix]:
        ended = (hypotheses.action == SHIFT_ID) & (hypotheses.words == self.lengths[hypotheses.job])
        columns = (hypotheses.score, hypotheses.past, self.table.stacks[hypotheses.stack], ended)
        return [
            Prefix(score, self.histories[past], self.search.penalty(State(stack=stack)) if ends else 0.0)
            for score, past, stack, ends in zip(*(column.tolist() for column in columns), strict=True)
        ]
