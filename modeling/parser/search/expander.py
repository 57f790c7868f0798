"""What every way of walking through derivations needs: the scores of hypotheses' actions, and the children they give.

Beam search, sampling and training differ only in which children they keep. Python runs once for each new stack, to
rotate its tree, and only when a hypothesis with that stack is scored. All else is a few array operations a step,
however many sentences there are, and on an accelerator one wait for the scores.

Shapes: the hypotheses of one phase are scored together, as [hypotheses, that phase's actions].
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch

from ..network.layers import full_precision_on_cpu
from ..network.node_features import site_features
from ..network.scorer import ADJOIN, PARSE, TAG, WORD, Scorer, States
from ..system.grammar import Grammar
from ..system.span_check import SpanCheck
from ..system.transitions import State
from .histories import SHIFT_ID, Hypothesis
from .hypotheses import Hypotheses
from .options import SearchOptions
from .stack_table import StackTable

# Once a step has this many hypotheses, other sentences wait. It bounds memory at any beam. An accelerator is waited for
# once a step, so there a whole batch should fit.
MAX_LIVE, MAX_LIVE_ON_ACCELERATOR = 1_024, 32_768

_PHASE_AFTER = {"WORD": TAG, "REVEAL": ADJOIN, "SHIFT": WORD}
_NEW_TREES = {"TAG": 1, "BINARY": -1, "REVEAL": -1}


class Job(NamedTuple):
    """One of the scorer's sentences, and what its derivations must keep to."""

    sentence: int
    length: int
    pins: Sequence[int | None] | None = None  # The number of the supertag that each word must have.
    spans: SpanCheck | None = None


class Scored(NamedTuple):
    """What each action of one phase would add to the scores of some hypotheses. It is minus infinity if illegal."""

    rows: np.ndarray
    first_action: int
    changes: np.ndarray


class Expander:
    def __init__(
        self, scorer: Scorer, options: SearchOptions, jobs: Sequence[Job], stacks: StackTable | None = None
    ) -> None:
        self.scorer, self.grammar, self.options, self.jobs = scorer, scorer.grammar, options, jobs
        self.stacks = stacks or StackTable(scorer)
        self.lengths = np.array([job.length for job in jobs], dtype=np.int64)
        self.starts = scorer.tables.starts[[job.sentence for job in jobs]]
        self._phases, new_trees = _by_action(self.grammar)
        self._tree_costs = options.tree_cost * new_trees
        self._first_checked = np.array([0 if job.spans else job.length for job in jobs])  # Earlier SHIFTs are free.
        self.nobody = self.initial()[:0]
        self._pins = np.full(len(scorer.tables.tag_logits), -1)  # The supertag for each row of the tables.
        for start, job in zip(self.starts, jobs, strict=True):
            for row, pin in enumerate(job.pins or (), start + 1):
                self._pins[row] = -1 if pin is None else pin

    def initial(self) -> Hypotheses:
        return Hypotheses.initial(len(self.jobs), self.scorer.config.hindsight)

    def take_turn(self, live: Hypotheses, *in_use: np.ndarray) -> tuple[Hypotheses, Hypotheses]:
        """Those of the first few jobs, which there is now room to score, and the rest. `in_use` are other stacks."""
        most = MAX_LIVE if self.scorer.on_cpu else MAX_LIVE_ON_ACCELERATOR
        count = live.job.searchsorted(live.job[most - 1], "right") if len(live) > most else len(live)
        self.stacks.make_room(int(count), live.stack, *in_use)
        return (live, self.nobody) if count == len(live) else (live[:count], live[count:])

    def scores(self, live: Hypotheses) -> list[Scored]:
        """With pins and spans enforced, and the penalty for ending badly. It makes the stacks that were put off."""
        if torch.is_autocast_enabled("cpu"):
            with full_precision_on_cpu:
                return self.scores(live)
        stacks, phases, starts = self.stacks, self._phases[live.action], self.starts[live.job]
        choices, parsing = [], []
        if len(new := (phases == PARSE).nonzero()[0]):
            self.make_stacks(live, new)
            parsing = stacks.states[live.stack[new]].tolist()
            choices = [self.grammar.choices(state.stack) for state in parsing]
        sites = self._sites(live, (phases == ADJOIN).nonzero()[0], starts)
        states = States(phases, live.stack, starts + live.words, live.tags, choices, sites)
        found, by_phase = [], list(self.scorer(stacks.vectors, states))
        fetched = self.scorer.fetched([scores.nan_to_num_(nan=-np.inf, neginf=-np.inf) for _, _, scores in by_phase])
        for (rows, first, _), changes in zip(by_phase, fetched, strict=True):
            if first == SHIFT_ID:
                self._restrain_shifts(changes[:, SHIFT_ID], live.job[rows], live.words[rows], parsing)
            elif first == self.grammar.tag_actions.start:
                _keep_pinned(changes, self._pins[states.words[rows]])
            if self.options.tree_cost:
                changes -= self._tree_costs[first : first + changes.shape[1]]
            found.append(Scored(rows, first, changes))
        return found

    def lacks_stack(self, live: Hypotheses) -> np.ndarray:
        return self._phases[live.action] == PARSE

    def make_stacks(self, live: Hypotheses, rows: np.ndarray) -> None:
        starts = self.starts[live.job[rows]]
        live.stack[rows] = self.stacks.add(self.scorer, live.stack[rows], live.action[rows], starts, live.words[rows])

    def children(self, parents: Hypotheses, actions: np.ndarray, scores: np.ndarray) -> Hypotheses:
        """Each parent's row, which must be a copy, becomes that of its child."""
        children, tag_actions = parents, self.grammar.tag_actions
        children.action[:], children.score[:] = actions, scores
        children.words += actions == self.grammar.word_action
        if len(tagged := ((actions >= tag_actions.start) & (actions < tag_actions.stop)).nonzero()[0]):
            children.tags[tagged, 1:] = children.tags[tagged, :-1]
            children.tags[tagged, 0] = actions[tagged] - tag_actions.start
        return children

    def has_ended(self, hypotheses: Hypotheses) -> np.ndarray:
        return (hypotheses.action == SHIFT_ID) & (hypotheses.words == self.lengths[hypotheses.job])

    def as_objects(self, shifted: Hypotheses) -> list[Hypothesis]:
        """For hypotheses that are done with a word."""
        columns = (self.stacks.states[shifted.stack], shifted.score, self.stacks.histories[shifted.stack])
        return [
            Hypothesis(State("word", state.words, state.stack, state.tags), score, history)
            for state, score, history in zip(*(column.tolist() for column in columns), strict=True)
        ]

    def _sites(self, live: Hypotheses, rows: np.ndarray, starts: np.ndarray) -> np.ndarray:
        entries = zip(rows.tolist(), self.stacks.states[live.stack[rows]].tolist(), starts[rows].tolist(), strict=True)
        return np.array([site for row, one, at in entries for site in site_features(self.grammar, row, one.stack, at)])

    def _restrain_shifts(self, shifts: np.ndarray, jobs: np.ndarray, words: np.ndarray, states: list[State]) -> None:
        for row in (words >= self._first_checked[jobs]).nonzero()[0].tolist():
            job, state = self.jobs[jobs[row]], states[row]
            if job.spans and not job.spans.allows_shift(state):
                shifts[row] = -np.inf
            elif state.words == job.length:
                shifts[row] += self.options.tree_cost * state.stack.depth - self.options.penalty(state, self.grammar)


@lru_cache(maxsize=4)
def _by_action(grammar: Grammar) -> np.ndarray:
    """The phase after each action, and the trees that it adds. A stream asks at every word."""
    return np.array([(_PHASE_AFTER.get(kind, PARSE), _NEW_TREES.get(kind, 0)) for kind, _ in grammar.actions]).T.copy()


def _keep_pinned(changes: np.ndarray, pins: np.ndarray) -> None:
    if len(pinned := (pins >= 0).nonzero()[0]):
        kept = changes[pinned, pins[pinned]]
        changes[pinned] = -np.inf
        changes[pinned, pins[pinned]] = kept
