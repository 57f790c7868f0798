"""Beam search and sampling. All sentences of a batch advance together, so they share each matrix product.

The best actions are chosen from the score matrix, and only those build trees.
"""

import gc
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter

import torch
from torch import Tensor

from .ccg_category import Category
from .parser_grammar import Grammar
from .parser_scorer import Scorer
from .parser_totals import TypeMeans
from .parser_transitions import Hypothesis, State

SHIFT_ID = 0
BARRED_ROOT = 1e4  # A penalty that any allowed parse beats. It is finite, so that every sentence has some result.


@dataclass(frozen=True)
class SearchOptions:
    """`IncrementalCCGParserConfig` describes these. `roots` are the only categories that a whole parse may have."""

    search: str = "beam"
    beam: int = 16
    word_beam: int | None = None
    merge: bool = False
    prune: float | None = None
    fragment_penalty: float = 0.0
    roots: frozenset[Category] | None = None


@dataclass
class Job:
    """The search for one sentence."""

    sentence: int
    length: int
    pins: Sequence[int | None] | None = None  # The TAG action that each word must take.
    live: list[Hypothesis] = field(default_factory=lambda: [Hypothesis(State())])
    waiting: list[Hypothesis] = field(default_factory=list)  # Those done with the word, or with the sentence.
    beams: list[list[Hypothesis]] | None = None  # If a list, word search adds its beam after each word but the last.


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


class Search:
    def __init__(self, scorer: Scorer, grammar: Grammar, options: SearchOptions) -> None:
        self.scorer, self.grammar, self.options = scorer, grammar, options
        self.gap = math.inf if options.prune is None else options.prune
        config = scorer.config
        self.by_means = config.total == "mean"
        # A word's fit can raise a score, but word search adds that before any hypothesis waits.
        self.scores_fall = scorer.local and not self.by_means and (options.search == "word" or not config.word_fit)

    def best(self, jobs: Sequence[Job]) -> list[list[Hypothesis]]:
        """Each sentence's finished hypotheses, best first."""
        with without_cycle_collection():
            while active := [job for job in jobs if job.live]:
                for job, candidates in zip(active, self.top(active, self.changes(active)), strict=True):
                    self.extend(job, candidates)
                    if not job.live and job.waiting and job.waiting[0].state.words < job.length:
                        if job.beams is not None:
                            job.beams.append(job.waiting)
                        job.live, job.waiting = self.survivors(job.waiting), []
        return [job.waiting for job in jobs]

    @without_cycle_collection()
    def sample(self, jobs: Sequence[Job], count: int, generators: Sequence[random.Random]) -> list[list[Hypothesis]]:
        """`count` derivations a sentence, each sentence from its own generator. Equal ones are one object."""
        copies = {job.live[0]: count for job in jobs}
        while active := [(job, generator) for job, generator in zip(jobs, generators, strict=True) if job.live]:
            scores = self._scores([job for job, _ in active]).cpu()
            rows = zip(scores.numpy(), scores.double().softmax(1).cumsum(1).numpy(), strict=True)
            for job, generator in active:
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

    def changes(self, jobs: Sequence[Job]) -> Tensor:
        """What each action would add to each live hypothesis's score, penalties included."""
        changes = self._scores(jobs)
        entries = [(job, hypothesis) for job in jobs for hypothesis in job.live]
        if self.by_means:
            lines = changes.new_tensor([(h.means or TypeMeans()).line(h.state.phase) for _, h in entries])
            changes = changes * lines[:, :1] + lines[:, 1:]
        ending = [i for i, (job, h) in enumerate(entries) if h.state.words == job.length and h.state.phase == "parse"]
        if ending:
            changes[ending, SHIFT_ID] -= changes.new_tensor([self.penalty(entries[row][1].state) for row in ending])
        return changes

    def top(self, jobs: Sequence[Job], changes: Tensor) -> Iterator[list[Candidate]]:
        """A beam's worth of each job's best legal continuations, best first. This overwrites `changes`."""
        # Relative to each sentence's best, totals keep their precision however long the sentence is.
        bases = [job.live[0].score for job in jobs]
        so_far = [hypothesis.score - base for job, base in zip(jobs, bases, strict=True) for hypothesis in job.live]
        totals = changes.add_(changes.new_tensor(so_far)[:, None])
        longest, width = max(len(job.live) for job in jobs), changes.shape[1]
        if len(totals) < len(jobs) * longest:
            places = [row * longest + rank for row, job in enumerate(jobs) for rank in range(len(job.live))]
            padded = totals.new_full((len(jobs) * longest, width), -torch.inf)
            totals = padded.index_copy_(0, torch.tensor(places, device=totals.device), totals)
        top = totals.view(len(jobs), -1).topk(min(self.options.beam, longest * width))
        for base, values, indices in zip(bases, top.values.tolist(), top.indices.tolist(), strict=True):
            yield [(base + v, *divmod(i, width)) for v, i in zip(values, indices, strict=True) if v > -math.inf]

    def child(self, parent: Hypothesis, action: int, score: float) -> Hypothesis:
        child = Hypothesis(self.grammar.advance(parent.state, action), score, (action, parent.history))
        if self.by_means:
            child.means = (parent.means or TypeMeans()).after(parent.state.phase, score - parent.score)
        return child

    def extend(self, job: Job, candidates: list[Candidate]) -> None:
        """Replace the live hypotheses by these candidates, and set aside those that are done."""
        options, waiting, parents = self.options, job.waiting, job.live
        job.live = []
        floor = candidates[0][0] - self.gap if candidates else -math.inf
        if waiting and self.scores_fall:  # What is below the waiting ones now can never pass them.
            last_place = waiting[-1].score if len(waiting) >= options.beam else -math.inf
            floor = max(floor, last_place, waiting[0].score - self.gap)
        for score, rank, action in candidates:
            if score < floor:
                break
            child = self.child(parents[rank], action, score)
            done = action == SHIFT_ID and (options.search == "word" or child.state.words == job.length)
            (waiting if done else job.live).append(child)
        waiting.sort(key=_by_score, reverse=True)
        if options.merge and waiting and waiting[0].state.words < job.length:
            waiting[:] = _merged(waiting)
        del waiting[options.beam :]
        if not self.scores_fall and len(waiting) == options.beam:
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

    def _scores(self, jobs: Sequence[Job]) -> Tensor:
        """The live hypotheses' action scores, with pinned tags enforced."""
        self.scorer.keep_only(hypothesis.state for job in jobs for hypothesis in (*job.live, *job.waiting))
        entries = [(job, hypothesis.state) for job in jobs for hypothesis in job.live]
        scores = self.scorer([job.sentence for job, _ in entries], [state for _, state in entries])
        scores.nan_to_num_(nan=-torch.inf, neginf=-torch.inf)
        pinned = [
            (row, pin)
            for row, (job, state) in enumerate(entries)
            if job.pins and state.phase == "tag" and (pin := job.pins[state.words - 1]) is not None
        ]
        if pinned:
            rows, actions = map(list, zip(*pinned, strict=True))
            kept = scores[rows, actions]
            scores[rows] = -torch.inf
            scores[rows, actions] = kept
        return scores


def _merged(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """The first of each group that agrees in stack categories, last two supertags, and what an adjunct could join."""
    best: dict[tuple, Hypothesis] = {}
    for hypothesis in hypotheses:
        state = hypothesis.state
        spine = frozenset(node.category for node in state.stack.tree)
        best.setdefault((*(tree[0].category for tree in state.trees()), *state.last_tags(2), spine), hypothesis)
    return list(best.values())
