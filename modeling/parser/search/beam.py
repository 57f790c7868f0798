"""Beam search and sampling over the parser's actions.

A hypothesis's score is the total of its actions' scores, less a penalty if it ends in fragments. Each step extends
every live hypothesis by every legal action, and keeps a sentence's `beam` best. There are two ways to compare them
(Stanojević and Steedman 2020, section 4):

- Action-synchronous, `search="beam"`: competitors have taken equally many actions, so some have read more words.
  Parses in fragments take the fewest actions and so end first. The search goes on while any other could still win.
- Word-synchronous, `search="word"` (Stern, Fried and Klein 2017): a hypothesis that takes SHIFT waits until the others
  have finished with that word too. The beam at a word then depends on no later word.

This search keeps an object for each hypothesis, with its history, which training, streams, traces and span constraints
need. `array_search.py` finds the same parses more quickly.

Shapes: many sentences, one `Job` each, advance together and share each matrix product. A step's scores are
[live hypotheses of all jobs, actions]. The best are chosen from that matrix, and only those build trees.
"""

import gc
import math
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from ..network.scorer import Scorer
from ..network.totals import TypeMeans
from ..system.grammar import Grammar
from ..system.span_check import SpanCheck
from ..system.transitions import Hypothesis, Stack, State
from .options import SearchOptions

SHIFT_ID = 0
BARRED_ROOT = 1e4  # A penalty that any allowed parse beats. It is finite, so that every sentence has some result.
MAX_LIVE = 1_024  # Once a step has this many hypotheses, other sentences wait. It bounds memory at any beam.


@dataclass
class Job:
    """The search for one sentence."""

    sentence: int
    length: int
    pins: Sequence[int | None] | None = None  # The TAG action that each word must take.
    live: list[Hypothesis] = field(default_factory=lambda: [Hypothesis(State())])
    waiting: list[Hypothesis] = field(default_factory=list)  # Those done with the word, or with the sentence.
    beams: list[list[Hypothesis]] | None = None  # If a list, word search adds its beam after each word but the last.
    spans: SpanCheck | None = None


Candidate = tuple[float, int, int]  # A score, the parent's rank and an action.

_by_score = attrgetter("score")


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Search makes millions of small objects and no cycles, so looking for cycles only wastes a sixth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


AnyJob = TypeVar("AnyJob", bound=Job)


class Search:
    def __init__(self, scorer: Scorer, grammar: Grammar, options: SearchOptions) -> None:
        self.scorer, self.grammar, self.options = scorer, grammar, options
        self.gap = math.inf if options.prune is None else options.prune
        config = scorer.config
        self.by_means = config.total == "mean"
        # A word's fit can raise a score, but word search adds that before any hypothesis waits.
        self.scores_fall = scorer.local and not self.by_means and (options.search == "word" or not config.word_fit)

    @without_cycle_collection()
    def best(self, jobs: Sequence[Job]) -> list[list[Hypothesis]]:
        """Each sentence's finished hypotheses, best first."""
        # The longest start first, so that few steps are nearly empty.
        for active in self.turns(sorted(jobs, key=attrgetter("length"), reverse=True)):
            for job, candidates in zip(active, self.top(active, self.changes(active)), strict=True):
                self.extend(job, candidates)
                if not job.live and job.waiting and job.waiting[0].state.words < job.length:
                    self._start_word(job)
        return [job.waiting for job in jobs]

    @without_cycle_collection()
    def sample(self, jobs: Sequence[Job], count: int, generators: Sequence[random.Random]) -> list[list[Hypothesis]]:
        """`count` derivations a sentence, each sentence from its own generator. Equal ones are one object."""
        copies = {job.live[0]: count for job in jobs}
        generator_of = {job.sentence: generator for job, generator in zip(jobs, generators, strict=True)}
        for active in self.turns(jobs):
            scores = self._scores(active).cpu()
            rows = zip(scores.numpy(), scores.double().softmax(1).cumsum(1).numpy(), strict=True)
            for job in active:
                generator = generator_of[job.sentence]
                parents, job.live = job.live, []
                for parent, (row, cumulative) in zip(parents, rows, strict=False):
                    draws = [(1 - generator.random()) * cumulative[-1] for _ in range(copies.pop(parent))]
                    for action, drawn in Counter(cumulative.searchsorted(draws).tolist()).items():
                        child = self.child(parent, action, parent.score + float(row[action]))
                        if action == SHIFT_ID and child.state.words == job.length:
                            job.waiting += [child] * drawn
                        else:
                            job.live.append(child)
                            copies[child] = drawn
        return [sorted(job.waiting, key=_by_score, reverse=True) for job in jobs]

    def turns(self, jobs: Sequence[AnyJob]) -> Iterator[Sequence[AnyJob]]:
        """The jobs that take part in each step, until none is live."""
        while jobs := [job for job in jobs if job.live]:
            self.scorer.keep_only(hypothesis.state for job in jobs for hypothesis in (*job.live, *job.waiting))
            yield jobs[: 1 + bisect_left(list(accumulate(len(job.live) for job in jobs)), MAX_LIVE)]

    def changes(self, jobs: Sequence[Job]) -> Tensor:
        """What each action would add to each live hypothesis's score, penalties included."""
        changes = self._scores(jobs)
        if self.by_means:
            lines = changes.new_tensor([(h.means or TypeMeans()).line(h.state.phase) for job in jobs for h in job.live])
            changes = changes * lines[:, :1] + lines[:, 1:]
        entries = enumerate((hypothesis.state, job.length) for job in jobs for hypothesis in job.live)
        ending = {row: state for row, (state, length) in entries if state.words == length and state.phase == "parse"}
        if ending:
            changes[list(ending), SHIFT_ID] -= changes.new_tensor([self.penalty(state) for state in ending.values()])
        return changes

    def top(self, jobs: Sequence[Job], changes: Tensor) -> list[list[Candidate]]:
        """Each job's best legal continuations, best first: a beam's worth at most, and all within the gap."""
        sizes = [len(job.live) for job in jobs]
        first_rows, owners = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(jobs)), sizes)
        # Relative to each sentence's best, totals keep their precision however long the sentence is.
        scores = np.array([hypothesis.score for job in jobs for hypothesis in job.live])
        bases = scores[first_rows][owners]
        with np.errstate(invalid="ignore"):  # Scores that are not finite get their own message later.
            totals = changes.cpu().numpy() + (scores - bases).astype(np.float32)[:, None]

        floors = np.maximum.reduceat(self._floors(totals), first_rows)
        rows, actions = np.divmod(np.flatnonzero(totals >= floors[owners, None]), totals.shape[1])
        order = np.lexsort((-totals[rows, actions], owners[rows]))  # By job, and then best first.
        rows, actions = rows[order], actions[order]

        new_scores, ranks = bases[rows] + totals[rows, actions], rows - first_rows[owners[rows]]
        candidates = list(zip(new_scores.tolist(), ranks.tolist(), actions.tolist(), strict=True))
        bounds = owners[rows].searchsorted(np.arange(len(jobs) + 1)).tolist()
        return [candidates[start:end][: self.options.beam] for start, end in pairwise(bounds)]

    def child(self, parent: Hypothesis, action: int, score: float) -> Hypothesis:
        child = Hypothesis(self.grammar.advance(parent.state, action), score, (action, parent.history))
        if self.by_means:
            child.means = (parent.means or TypeMeans()).after(parent.state.phase, score - parent.score)
        return child

    def extend(self, job: Job, candidates: list[Candidate]) -> None:
        """Replace the live hypotheses by these candidates, and set aside those that are done."""
        options, waiting, parents = self.options, job.waiting, job.live
        job.live = []
        floor, already_waiting = self._hopeless(waiting), len(waiting)
        for score, rank, action in candidates:
            if score < floor:
                break
            child = self.child(parents[rank], action, score)
            done = action == SHIFT_ID and (options.search == "word" or child.state.words == job.length)
            (waiting if done else job.live).append(child)
        if len(waiting) > already_waiting:
            waiting.sort(key=_by_score, reverse=True)
            if options.merge and len(waiting) > 1 and waiting[0].state.words < job.length:
                waiting[:] = _merged(waiting)
            del waiting[options.beam :]
            floor = self._hopeless(waiting)
            job.live = [hypothesis for hypothesis in job.live if hypothesis.score >= floor]
        if not self.scores_fall and options.search == "word" and len(waiting) == options.beam:
            job.live = []

    def survivors(self, waiting: list[Hypothesis]) -> list[Hypothesis]:
        """Those that go on to the next word."""
        return [h for h in waiting if h.score >= waiting[0].score - self.gap][: self.options.word_beam]

    def penalty(self, state: State) -> float:
        """What it costs to end the sentence in this state."""
        depth, root = state.stack.depth, state.stack.tree[0].category
        if self.options.roots is not None:
            return 0.0 if depth == 1 and root in self.options.roots else BARRED_ROOT
        return self.options.fragment_penalty * (depth - 1 or root not in self.grammar.roots)

    def _start_word(self, job: Job) -> None:
        if job.beams is not None:
            job.beams.append(job.waiting)
        job.live, job.waiting = self.survivors(job.waiting), []
        if not self.scorer.scores_words:  # WORD is the only action, and free, so it needs no step of its own.
            job.live = [self.child(parent, self.grammar.word_action, parent.score) for parent in job.live]

    def _hopeless(self, waiting: list[Hypothesis]) -> float:
        """The score below which a live hypothesis can never join the waiting ones, or go on with them."""
        if not (waiting and self.scores_fall):
            return -math.inf
        last_place = waiting[-1].score if len(waiting) >= self.options.beam else -math.inf
        return max(last_place, waiting[0].score - self.gap)

    def _floors(self, totals: np.ndarray) -> np.ndarray:
        """For each row, a total that its job's chosen continuations all reach, and illegal ones do not."""
        floors = np.full(len(totals), np.finfo(totals.dtype).min)
        if self.gap < math.inf:
            floors = np.maximum(floors, totals.max(1) - self.gap)
        if (beam := self.options.beam) <= totals.shape[1]:
            floors = np.maximum(floors, np.partition(totals, -beam)[:, -beam])
        return floors

    def _scores(self, jobs: Sequence[Job]) -> Tensor:
        """The live hypotheses' action scores, with pinned tags and span constraints enforced."""
        owners = [job for job in jobs for _ in job.live]
        states = [hypothesis.state for job in jobs for hypothesis in job.live]
        scores = self.scorer([job.sentence for job in owners], states)
        scores.nan_to_num_(nan=-torch.inf, neginf=-torch.inf)
        pinned = [
            (row, pin)
            for row, (job, state) in enumerate(zip(owners, states, strict=True))
            if job.pins and state.phase == "tag" and (pin := job.pins[state.words - 1]) is not None
        ]
        if pinned:
            rows, actions = map(list, zip(*pinned, strict=True))
            kept = scores[rows, actions]
            scores[rows] = -torch.inf
            scores[rows, actions] = kept
        stopped = [
            row
            for row, (job, state) in enumerate(zip(owners, states, strict=True))
            if job.spans and state.phase == "parse" and not job.spans.allows_shift(state)
        ]
        if stopped:
            scores[stopped, SHIFT_ID] = -torch.inf
        return scores


def merge_key(stack: Stack, last_two_tags: Iterable[object]) -> tuple:
    """Hypotheses merge if they agree in stack categories, last two supertags, and what an adjunct could join."""
    return stack.outline, *last_two_tags, frozenset([node.category.text for node in stack.tree])


def _merged(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """The first of each group."""
    best: dict[tuple, Hypothesis] = {}
    for hypothesis in hypotheses:
        best.setdefault(merge_key(hypothesis.state.stack, hypothesis.state.last_tags(2)), hypothesis)
    return list(best.values())
