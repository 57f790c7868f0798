"""The search of `search.py`, with the hypotheses of all sentences in one array.

Choosing, pruning, merging and moving on to the next word are each a few array operations a step, however many
sentences there are. Python runs once for each new stack, to rotate its tree, and only for stacks that are still in the
beam when their turn comes. No history is kept, so the results have no `actions`.

Shapes: `live` and `waiting` hypotheses are sorted by job, and within a job best first. The hypotheses of one phase are
scored together, as [hypotheses, that phase's actions].
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter

import numpy as np
from torch import Tensor

from ..network.layers import full_precision_on_cpu
from ..system.transitions import Hypothesis, State
from .beam import MAX_LIVE, SHIFT_ID, Job, Search, merge_key, without_cycle_collection
from .stack_table import StackTable

_PARSE, _TAG, _ADJOIN, _WORD = range(4)
_PHASE_AFTER = {"WORD": _TAG, "REVEAL": _ADJOIN, "SHIFT": _WORD}
_COLUMNS = 7
_LOWEST = np.finfo(np.float32).min  # Every legal action's total reaches it.


class ArraySearch(Search):
    @without_cycle_collection()
    def best(self, jobs: Sequence[Job]) -> list[list[Hypothesis]]:
        if not jobs or self.by_means or any(job.spans or job.beams is not None for job in jobs):
            return super().best(jobs)
        Run(self, sorted(jobs, key=attrgetter("length"), reverse=True)).finish()
        return [job.waiting for job in jobs]


class Hypotheses:
    """The columns of one table of integers, so that taking rows is one operation.

    `action` is the last one taken. If it makes a stack, `stack` is still the old one until the hypothesis is scored.
    `key` is shared by those that merge, and `tags` are the latest supertags, nearest first, or -1. A child
    inherits `past`, which is for a run that keeps histories.
    """

    def __init__(self, table: np.ndarray) -> None:
        self.table, self.tags = table, table[:, _COLUMNS:]
        self.job, self.words, self.stack, self.action, self.key, self.past, bits = table.T[:_COLUMNS]
        self.score = bits.view(np.float64)

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: np.ndarray | slice) -> "Hypotheses":
        return Hypotheses(self.table[rows])

    def __add__(self, other: "Hypotheses") -> "Hypotheses":
        return Hypotheses(np.concatenate([self.table, other.table]))


def _ranks(jobs: np.ndarray) -> np.ndarray:
    """Each entry's place among those of its job."""
    return np.arange(len(jobs)) - jobs.searchsorted(jobs)


class Run:
    def __init__(self, owner: Search, jobs: Sequence[Job]) -> None:
        self.search, self.jobs = owner, jobs
        self.scorer, self.grammar, self.options = owner.scorer, owner.grammar, owner.options
        self.table = StackTable(self.scorer)
        self.phases = np.array([_PHASE_AFTER.get(kind, _PARSE) for kind, _ in self.grammar.actions])
        self.lengths = np.array([job.length for job in jobs])
        self.starts = np.array([job.sentence for job in jobs]) * self.scorer.tables.stride
        self.hopeless = np.full(len(jobs), -np.inf)  # As in `Search`, for each job.
        self.pins = np.full(len(self.scorer.tables.tag_logits), -1)  # The supertag for each row of the tables.
        for start, job in zip(self.starts, jobs, strict=True):
            for row, pin in enumerate(job.pins or (), start + 1):
                self.pins[row] = -1 if pin is None else pin - self.grammar.tag_actions.start
            job.live, job.waiting = [], []

        self.live = Hypotheses(np.zeros((len(jobs), _COLUMNS + max(2, self.scorer.config.hindsight)), dtype=np.int64))
        self.live.job[:], self.live.action[:], self.live.tags[:] = np.arange(len(jobs)), SHIFT_ID, -1
        self.waiting = self.live[:0]
        self.kept_stacks = self.waiting.stack  # Rows of the table to keep even when no hypothesis has them.

    @full_precision_on_cpu
    def finish(self) -> None:
        while len(self.live):
            last = self.live.job[min(MAX_LIVE, len(self.live)) - 1]
            count = self.live.job.searchsorted(last, "right")
            self.table.make_room(count, self.live.stack, self.waiting.stack, self.kept_stacks)
            going_on = self._step(self.live[:count])
            self.live = self._with_next_words(going_on + self.live[count:] if count < len(self.live) else going_on)

    def _step(self, live: Hypotheses) -> Hypotheses:
        return self._set_aside(self._children(live))

    def _scores(self, live: Hypotheses) -> Iterator[tuple[np.ndarray, int, np.ndarray]]:
        """For each phase: its hypotheses' rows, its first action, and what each action would add to each score."""
        scorer, grammar, table = self.scorer, self.grammar, self.table
        phases, starts = self.phases[live.action], self.starts[live.job]
        order = phases.argsort(kind="stable")
        bounds = phases[order].searchsorted(np.arange(5)).tolist()
        if len(new := order[: bounds[1]]):
            live.stack[new] = table.add(live.stack[new], live.action[new], starts[new], live.words[new])
        words = (starts + live.words)[order]
        all_words = scorer.tensor(words)
        all_vectors = scorer.network.states(scorer.tables, table.summaries(live.stack[order]), all_words)
        for phase in range(4):
            part = slice(bounds[phase], bounds[phase + 1])
            if not len(rows := order[part]):
                continue
            vectors = all_vectors[part]
            if phase == _PARSE:
                stacks = table.stacks[live.stack[rows]].tolist()
                scores = _numbers(scorer.parse_scores(vectors, map(grammar.choices, stacks)))
                for row in np.flatnonzero(live.words[rows] == self.lengths[live.job[rows]]).tolist():
                    scores[row, SHIFT_ID] -= self.search.penalty(State(stack=stacks[row]))
                yield rows, 0, scores
            elif phase == _TAG:
                scores, pins = _numbers(scorer.tag_scores(vectors, all_words[part])), self.pins[words[part]]
                if len(pinned := np.flatnonzero(pins >= 0)):
                    kept = scores[pinned, pins[pinned]]
                    scores[pinned] = -np.inf
                    scores[pinned, pins[pinned]] = kept
                yield rows, grammar.tag_actions.start, scores
            elif phase == _ADJOIN:
                found = scorer.adjoin_scores(vectors, table.stacks[live.stack[rows]].tolist(), starts[rows].tolist())
                yield rows, grammar.adjoin_actions.start, _numbers(found)
            elif scorer.scores_words:
                tags = scorer.tensor(live.tags[rows, : scorer.config.hindsight])
                yield rows, grammar.word_action, _numbers(scorer.word_scores(vectors, all_words[part] + 1, tags))
            else:
                yield rows, grammar.word_action, np.zeros((len(rows), 1), dtype=np.float32)

    def _children(self, live: Hypotheses) -> Hypotheses:
        """Each job's best continuations: a beam's worth at most, all within the gap, and none hopeless."""
        beam, firsts = self.options.beam, live.job.searchsorted(live.job)
        bases = live.score[firsts]
        with np.errstate(invalid="ignore"):  # Scores that are not finite get their own message later.
            behind = (live.score - bases).astype(np.float32)
        scored, best = list(self._scores(live)), np.full(len(live), _LOWEST)
        for rows, _, totals in scored:
            totals += behind[rows, None]
            np.maximum.at(best, firsts[rows], totals.max(1))
        floors = np.maximum(best[firsts] - self.search.gap, _LOWEST) if self.search.gap < np.inf else None

        found = []
        for rows, first, totals in scored:
            chosen = totals >= (_LOWEST if floors is None else floors[rows, None])
            if np.count_nonzero(chosen) > 2 * beam * len(rows):  # Then sorting them all would cost more than this.
                chosen &= totals >= np.partition(totals, -beam)[:, -beam, None]
            places, actions = np.divmod(np.flatnonzero(chosen), totals.shape[1])
            found.append((rows[places], first + actions, totals[places, actions]))
        parents, actions, totals = map(np.concatenate, zip(*found, strict=True))

        jobs, scores = live.job[parents], bases[parents] + totals
        order = np.lexsort((parents, -totals, jobs))
        order = order[(_ranks(jobs[order]) < beam) & (scores >= self.hopeless[jobs])[order]]
        children = live[parents[order]]
        children.action[:], children.score[:] = actions[order], scores[order]
        children.words += children.action == self.grammar.word_action
        tag_actions = self.grammar.tag_actions
        tagged = np.flatnonzero((children.action >= tag_actions.start) & (children.action < tag_actions.stop))
        children.tags[tagged, 1:] = children.tags[tagged, :-1]
        children.tags[tagged, 0] = children.action[tagged] - tag_actions.start
        return children

    def _set_aside(self, children: Hypotheses) -> Hypotheses:
        """Those that are done with the word, or the sentence, join the waiting ones. The others are returned."""
        options, done = self.options, children.action == SHIFT_ID
        if options.search == "beam":
            done &= children.words == self.lengths[children.job]
        if not done.any():
            return children
        arrived = children[done]
        if merges := options.merge and options.search == "word":
            entries = zip(arrived.job.tolist(), self.table.stacks[arrived.stack], arrived.tags.tolist(), strict=True)
            arrived.key[:] = [hash((job, merge_key(stack, tags[:2]))) for job, stack, tags in entries]
        waiting = self.waiting + arrived
        waiting = waiting[np.lexsort((-waiting.score, waiting.job))]
        kept = np.ones(len(waiting), dtype=bool)
        if merges:
            kept = waiting.words == self.lengths[waiting.job]
            kept[np.unique(waiting.key, return_index=True)[1]] = True
        rows = np.flatnonzero(kept)
        ranks = _ranks(waiting.job[rows])
        self.waiting = waiting[rows[ranks < options.beam]]

        leaders, last = rows[ranks == 0], rows[ranks == options.beam - 1]
        if self.search.scores_fall:
            self.hopeless[waiting.job[leaders]] = waiting.score[leaders] - self.search.gap
            np.maximum.at(self.hopeless, waiting.job[last], waiting.score[last])
        elif options.search == "word":
            self.hopeless[waiting.job[last]] = np.inf
        return children[~done & (children.score >= self.hopeless[children.job])]

    def _with_next_words(self, live: Hypotheses) -> Hypotheses:
        """A job with nothing live goes on to its next word from its waiting hypotheses, or else ends with them."""
        is_busy = np.zeros(len(self.jobs), dtype=bool)
        is_busy[live.job] = True
        staying = is_busy[self.waiting.job]
        if staying.all():
            return live
        ready, self.waiting = self.waiting[~staying], self.waiting[staying]
        self.hopeless[ready.job] = -np.inf
        survivors = self._going_on(ready)
        if not self.scorer.scores_words:
            self._take_free_word(survivors)
        live += survivors
        return live[live.job.argsort(kind="stable")]

    def _take_free_word(self, survivors: Hypotheses) -> None:
        """WORD is the only action, and scores nothing, so it needs no step of its own."""
        survivors.action[:] = self.grammar.word_action
        survivors.words += 1

    def _going_on(self, ready: Hypotheses) -> Hypotheses:
        ended = ready.words == self.lengths[ready.job]
        for row in np.flatnonzero(ended).tolist():
            job = self.jobs[ready.job[row]]
            state = State("word", job.length, self.table.stacks[ready.stack[row]])
            job.waiting.append(Hypothesis(state, float(ready.score[row])))
        return ready[~ended & self._survives(ready)]

    def _survives(self, ready: Hypotheses) -> np.ndarray:
        kept = ready.score >= ready.score[ready.job.searchsorted(ready.job)] - self.search.gap
        return kept & (_ranks(ready.job) < self.options.word_beam) if self.options.word_beam else kept


def _numbers(scores: Tensor) -> np.ndarray:
    return scores.nan_to_num_(nan=-np.inf, neginf=-np.inf).cpu().numpy()
