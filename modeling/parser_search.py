"""Beam search and sampling. All sentences of a batch advance together, so they share each matrix product.

The best actions are chosen from the score matrix, and only those build trees.
"""

import gc
import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter

import torch
from torch import Tensor

from .ccg_category import Category
from .parser_grammar import Grammar
from .parser_scorer import Scorer
from .parser_transitions import Hypothesis, State

SHIFT_ID = 0
BARRED_ROOT = 1e4  # A penalty that any allowed parse beats. It is finite, so that every sentence has some result.


@dataclass(frozen=True)
class SearchOptions:
    """`IncrementalCCGParserConfig` describes these. `roots` are the only categories that a whole parse may have."""

    search: str = "beam"
    beam: int = 16
    word_beam: int | None = None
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


_by_score = attrgetter("score")


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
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

    @_without_cycle_collection()
    def best(self, jobs: Sequence[Job]) -> list[list[Hypothesis]]:
        """Each sentence's finished hypotheses, best first."""
        width = len(self.grammar.actions)
        while active := [job for job in jobs if job.live]:
            scores = self._scores(active, penalise=True)
            # Relative to each sentence's best, totals keep their precision however long the sentence is.
            so_far = [hypothesis.score - job.live[0].score for job in active for hypothesis in job.live]
            totals = scores.add_(scores.new_tensor(so_far)[:, None])
            longest = max(len(job.live) for job in active)
            if len(totals) < len(active) * longest:
                places = [row * longest + rank for row, job in enumerate(active) for rank in range(len(job.live))]
                padded = totals.new_full((len(active) * longest, width), -torch.inf)
                totals = padded.index_copy_(0, torch.tensor(places, device=totals.device), totals)
            top = totals.view(len(active), -1).topk(min(self.options.beam, longest * width))
            for job, values, indices in zip(active, top.values.tolist(), top.indices.tolist(), strict=True):
                self._extend(
                    job, [(value, *divmod(index, width)) for value, index in zip(values, indices, strict=True)]
                )
        return [job.waiting for job in jobs]

    @_without_cycle_collection()
    def sample(self, jobs: Sequence[Job], count: int, generators: Sequence[random.Random]) -> list[list[Hypothesis]]:
        """`count` derivations a sentence, drawn action by action, each sentence from its own generator."""
        for job in jobs:
            job.live *= count
        while active := [(job, generator) for job, generator in zip(jobs, generators, strict=True) if job.live]:
            scores = self._scores([job for job, _ in active], penalise=False)
            cumulative = scores.cpu().double().softmax(1).cumsum(1)
            draws = cumulative.new_tensor([1 - generator.random() for job, generator in active for _ in job.live])
            actions = torch.searchsorted(cumulative, draws[:, None] * cumulative[:, -1:])
            steps = zip(actions[:, 0].tolist(), scores.cpu().gather(1, actions)[:, 0].tolist(), strict=True)
            for job, _ in active:
                parents, job.live = job.live, []
                for parent, (action, score) in zip(parents, steps, strict=False):
                    child = Hypothesis(
                        self.grammar.advance(parent.state, action), parent.score + score, (action, parent.history)
                    )
                    (job.waiting if action == SHIFT_ID and child.state.words == job.length else job.live).append(child)
        return [sorted(job.waiting, key=_by_score, reverse=True) for job in jobs]

    def penalty(self, state: State) -> float:
        """What it costs to end the sentence in this state."""
        depth, root = state.stack.depth, state.stack.tree[0].category
        if self.options.roots is not None:
            return 0.0 if depth == 1 and root in self.options.roots else BARRED_ROOT
        return self.options.fragment_penalty * (depth - 1 or root not in self.grammar.roots)

    def _scores(self, jobs: Sequence[Job], *, penalise: bool) -> Tensor:
        """The live hypotheses' action scores, with pinned tags enforced and, if asked, bad endings penalised."""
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
        ending = [
            row for row, (job, state) in enumerate(entries) if state.words == job.length and state.phase == "parse"
        ]
        if ending and penalise:
            scores[ending, SHIFT_ID] -= scores.new_tensor([self.penalty(entries[row][1]) for row in ending])
        return scores

    def _extend(self, job: Job, candidates: list[tuple[float, int, int]]) -> None:
        """Take the candidates, which are (relative score, parent's rank, action) with the best first."""
        options, waiting, parents = self.options, job.waiting, job.live
        base, job.live = parents[0].score, []
        # Scores only fall, so a hypothesis below the last place among the waiting ones can be dropped.
        floor = waiting[-1].score if len(waiting) >= options.beam else -math.inf
        floor = max(floor, max(base + candidates[0][0], waiting[0].score if waiting else -math.inf) - self.gap)
        for value, rank, action in candidates:
            if base + value < floor or value == -math.inf:
                break
            parent = parents[rank]
            child = Hypothesis(self.grammar.advance(parent.state, action), base + value, (action, parent.history))
            done = action == SHIFT_ID and (options.search == "word" or child.state.words == job.length)
            (waiting if done else job.live).append(child)
        waiting.sort(key=_by_score, reverse=True)
        del waiting[options.beam :]
        if not job.live and waiting and waiting[0].state.words < job.length:
            close = [hypothesis for hypothesis in waiting if hypothesis.score >= waiting[0].score - self.gap]
            job.live, job.waiting = close[: options.word_beam], []
