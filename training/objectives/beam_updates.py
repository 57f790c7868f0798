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

All gold prefixes are scored first, and kept as rows from which the search can start again. A hypothesis's `mark` is
the row of the gold prefix that it equals, or -1. Nothing here has a gradient.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...modeling.parser.network.scorer import Scorer
from ...modeling.parser.search.beam import Search, without_cycle_collection
from ...modeling.parser.search.expander import Job
from ...modeling.parser.search.histories import SHIFT_ID, History, actions_of
from ...modeling.parser.search.hypotheses import Hypotheses
from ...modeling.parser.search.options import SearchOptions


class Prefix(NamedTuple):
    """A hypothesis without its state."""

    score: float
    history: History
    penalty: float = 0.0  # What ending in fragments has taken from the score.

    def actions(self) -> list[int]:
        return actions_of(self.history)


class Update(NamedTuple):
    """A gold prefix, and the hypotheses that it must beat."""

    gold: Prefix
    competitors: list[Prefix]


@without_cycle_collection()
def find_updates(scorer: Scorer, options: SearchOptions, golds: Sequence[Sequence[int]]) -> list[list[Update]]:
    """For the gold actions of each of the scorer's sentences, by the settings of its config."""
    search = _SearchBesideGold(scorer, options, golds)
    search.run(search.gold[search.reached])
    return search.updates


class _SearchBesideGold(Search):
    def __init__(self, scorer: Scorer, options: SearchOptions, golds: Sequence[Sequence[int]]) -> None:
        jobs = [Job(number, actions.count(scorer.grammar.word_action)) for number, actions in enumerate(golds)]
        super().__init__(scorer, options, jobs)
        self.config, self.gold = scorer.config, self._gold_prefixes(golds)
        self.kept_stacks = self.gold.stack
        self.reached = self.gold.job.searchsorted(np.arange(len(jobs)))  # The row of each job's current gold prefix.
        self.gold.score[:] = self._gold_scores()
        self.shifts = np.flatnonzero(self.gold.action == SHIFT_ID)
        self.finished: list[list[Prefix]] = [[] for _ in jobs]  # Those that ended before gold did.
        self.updates: list[list[Update]] = [[] for _ in jobs]

    def children(self, parents: Hypotheses, actions: np.ndarray, scores: np.ndarray) -> Hypotheses:
        stays_gold = (parents.mark >= 0) & (self.gold.action[parents.mark + 1] == actions)
        parents.mark[:] = np.where(stays_gold, parents.mark + 1, -1)
        return super().children(parents, actions, scores)

    def _gold_prefixes(self, golds: Sequence[Sequence[int]]) -> Hypotheses:
        """Each sentence's, from the empty one to the whole, as yet without scores."""
        self.stacks.make_room(2 * sum(map(len, golds)))  # Scoring makes each stack once more.
        live, prefixes = self.initial(), [self.initial()]
        while len(live := live[~self.has_ended(live)]):
            if (waits := self.lacks_stack(live)).all():  # Only then, so that the sentences share each product.
                self.make_stacks(live, np.arange(len(live)))
                waits[:] = False
            parents = live[~waits]
            actions = np.array([golds[job][taken] for job, taken in zip(parents.job, parents.mark, strict=True)])
            parents.mark += 1
            prefixes.append(super().children(parents, actions, parents.score))
            live = live[waits] + prefixes[-1]
        gold = Hypotheses(np.concatenate([some.table for some in prefixes])).by_job()
        gold.mark[:] = np.arange(len(gold))

        return gold

    def _gold_scores(self) -> np.ndarray:
        gold = self.gold
        parents, changes = gold[~self.has_ended(gold)], np.zeros(len(gold))
        for rows, first, scores in self.scores(parents):
            following = parents.mark[rows] + 1
            changes[following] = scores[np.arange(len(rows)), gold.action[following] - first]
        return np.concatenate([own.cumsum() for own in np.split(changes, self.reached[1:])])

    def _set_aside(self, children: Hypotheses, parents: Hypotheses) -> Hypotheses:
        if self.options.search == "word":
            return super()._set_aside(children, parents)
        numbers = np.unique(parents.job)
        self.reached[numbers] += 1
        children = self._corrected(children, numbers)
        ended = self.has_ended(children)
        for number, prefix in zip(children.job[ended].tolist(), self._prefixes(children[ended]), strict=True):
            self.finished[number].append(prefix)
        return children[~ended]

    def _after_word(self, beams: Hypotheses) -> Hypotheses:
        numbers = np.unique(beams.job)
        self.reached[numbers] = self.shifts[self.shifts.searchsorted(self.reached[numbers], "right")]
        return self._corrected(self.survivors(beams), numbers)

    def _corrected(self, beams: Hypotheses, numbers: np.ndarray) -> Hypotheses:
        """Record the updates that these jobs' beams call for, and give the beams to go on with."""

        def count(counted: np.ndarray) -> np.ndarray:
            return np.bincount(beams.job[counted], minlength=len(self.jobs))[numbers]

        config, golds, competes = self.config, self.gold[self.reached[numbers]], beams.mark < 0
        violations = count(competes & (beams.score + config.margin > self.gold.score[self.reached[beams.job]]))
        at_end, fell_out = self.has_ended(golds), count(~competes) == 0
        all_violate = (violations > 0) & (violations == count(competes))
        updating = at_end | fell_out | (all_violate & (config.objective == "bso"))
        if not updating.any():
            return beams
        entries = zip(numbers[updating].tolist(), self._prefixes(golds[updating]), at_end[updating], strict=True)
        for number, gold, ends in entries:
            competitors = self._prefixes(beams[competes & (beams.job == number)])
            if against := self._to_beat(gold, competitors + self.finished[number] if ends else competitors):
                self.updates[number].append(Update(gold, against))
            self.finished[number] = []
        restarting = golds[updating & ~at_end & (config.beam_update == "laso")]
        return (beams[~np.isin(beams.job, numbers[updating])] + restarting).by_job()

    def _to_beat(self, gold: Prefix, competitors: list[Prefix]) -> list[Prefix]:
        against = sorted(competitors, key=lambda competitor: -competitor.score)
        if self.config.objective == "crf":
            return against
        against = [competitor for competitor in against if competitor.score + self.config.margin > gold.score]
        return against if self.config.violations == "all" else against[:1]

    def _prefixes(self, hypotheses: Hypotheses) -> list[Prefix]:
        histories = self.stacks.histories_after(hypotheses.stack, hypotheses.action)
        endings = zip(self.stacks.states[hypotheses.stack], self.has_ended(hypotheses), strict=True)
        penalties = (self.options.penalty(state, self.grammar) if ends else 0.0 for state, ends in endings)
        return [*map(Prefix, hypotheses.score.tolist(), histories, penalties)]
