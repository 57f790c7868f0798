"""Beam search over the parser's actions. It serves batches, streams, traces and training.

A hypothesis's score is the total of its actions' scores, less a penalty if it ends in fragments. Each step extends
every live hypothesis by every legal action, and keeps a sentence's `beam` best. There are two ways to compare them
(Stanojević and Steedman 2020, section 4):

- Action-synchronous, `search="beam"`: competitors have taken equally many actions, so some have read more words.
  Parses in fragments take the fewest actions and so end first. The search goes on while any other could still win.
- Word-synchronous, `search="word"` (Stern, Fried and Klein 2017): a hypothesis that takes SHIFT waits until the others
  have finished with that word too. The beam at a word then depends on no later word.

Shapes: many sentences, one `Job` each, advance together and share each matrix product. `live` and `waiting` hypotheses
are sorted by job, and within a job best first.
"""

import gc
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ..network.scorer import Scorer
from ..system.transitions import State
from .expander import Expander, Job, Scored
from .histories import SHIFT_ID, Hypothesis
from .hypotheses import Hypotheses
from .options import SearchOptions
from .stack_table import StackTable

_LOWEST = np.finfo(np.float32).min  # Every legal action's total reaches it.
_QUICK_SORT = 128  # Sorting this many of a job's candidates costs about as much as first finding its best.


@dataclass
class Found:
    """What the search found for one job. Beams are sorted best first, and only a trace has the last two."""

    finished: list[Hypothesis] = field(default_factory=list)
    beams: list[list[Hypothesis]] = field(default_factory=list)  # After each word.
    word_totals: list[float] = field(default_factory=list)  # The log-sum of the beam's scores once it has read each.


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


class Search(Expander):
    """One search of some jobs. Those that come first are served first, so it is quickest with the longest first."""

    def __init__(
        self, scorer: Scorer, options: SearchOptions, jobs: Sequence[Job], stacks: StackTable | None = None
    ) -> None:
        super().__init__(scorer, options, jobs, stacks)
        self.gap = math.inf if options.prune is None else options.prune
        # A word's fit can raise a score, but word search adds that before any hypothesis waits.
        self.scores_fall = scorer.local and (options.search == "word" or not scorer.config.word_fit)
        self.waiting = self.nobody  # Those that are done with the word, or with the sentence.
        self.hopeless = np.full(len(jobs), -np.inf)  # A live one below this can never join them, or go on with them.
        self.kept_stacks = self.waiting.stack  # Rows of the table to keep even when no hypothesis has them.
        self.found = [Found() for _ in jobs]

    @without_cycle_collection()
    def run(self, live: Hypotheses | None = None) -> list[Found]:
        """Search to the end of every sentence, by default from its start."""
        live = self.initial() if live is None else live
        while len(live):
            live = self._with_next_words(self._step(live))
        return self.found

    def read_word(self, live: Hypotheses) -> Hypotheses:
        """In word search, the beam after one more word. Its `survivors` go on."""
        while len(live):
            live = self._step(live)
        beam, self.waiting, self.hopeless[:] = self.waiting, self.nobody, -np.inf
        return beam

    def survivors(self, beam: Hypotheses) -> Hypotheses:
        kept = beam.score >= beam.score[beam.job.searchsorted(beam.job)] - self.gap
        return beam[kept & (_ranks(beam.job) < self.options.word_beam) if self.options.word_beam else kept]

    def _step(self, live: Hypotheses) -> Hypotheses:
        active, resting = self.take_turn(live, self.waiting.stack, self.kept_stacks)
        going_on = self._set_aside(self._best_children(active), active)
        return going_on + resting if len(resting) else going_on

    def _best_children(self, live: Hypotheses) -> Hypotheses:
        """For each job a beam's worth at most, all within the gap, and none hopeless."""
        scored, firsts = self.scores(live), live.job.searchsorted(live.job)
        if self.options.trace:
            self._note_word_totals(live, scored)
        # Relative to each sentence's best, totals keep their precision however long the sentence is.
        bases = live.score[firsts]
        with np.errstate(invalid="ignore"):  # Scores that are not finite get their own message later.
            behind = (live.score - bases).astype(np.float32)
        best = np.full(len(live), _LOWEST)
        for rows, _, totals in scored:
            totals += behind[rows, None]
            if self.options.prune is not None:
                np.maximum.at(best, firsts[rows], totals.max(1))
        floors = np.maximum(best[firsts] - self.gap, _LOWEST)

        candidates = []
        for rows, first, totals in scored:
            places, actions = np.divmod(self._contenders(totals, floors[rows], live.job[rows]), totals.shape[1])
            candidates.append((rows[places], first + actions, totals[places, actions]))
        parents, actions, totals = map(np.concatenate, zip(*candidates, strict=True))

        jobs, scores = live.job[parents], bases[parents] + totals
        order = np.lexsort((parents, -totals, jobs))
        order = order[(_ranks(jobs[order]) < self.options.beam) & (scores >= self.hopeless[jobs])[order]]
        return self.children(live[parents[order]], actions[order], scores[order])

    def _contenders(self, totals: np.ndarray, floors: np.ndarray, jobs: np.ndarray) -> np.ndarray:
        """The cells that reach their row's floor. If they are many, only each job's best are worth sorting."""
        beam, chosen = self.options.beam, totals >= floors[:, None]
        if np.count_nonzero(chosen) > (2 * beam + _QUICK_SORT) * (1 + jobs[-1] - jobs[0]):
            for start, end in pairwise([*np.flatnonzero(np.diff(jobs, prepend=-1)).tolist(), len(jobs)]):
                own = totals[start:end]
                sample = own[0] if own.shape[1] > 16 * beam else own.ravel()  # A wide row gives a good floor alone.
                if len(sample) > beam:
                    chosen[start:end] &= own >= np.partition(sample, -beam)[-beam]
        return chosen.ravel().nonzero()[0]

    def _set_aside(self, children: Hypotheses, parents: Hypotheses) -> Hypotheses:
        """Those that are done with the word, or the sentence, join the waiting ones. The others are returned."""
        options, by_word = self.options, self.options.search == "word"
        done = children.action == SHIFT_ID if by_word else self.has_ended(children)
        if not done.any():
            return children
        arrived = children[done]
        arrived.key[:] = 0
        waiting = self.waiting + arrived
        waiting = waiting[np.lexsort((-waiting.score, waiting.job))]
        rows = self._unmerged(waiting) if options.merge and by_word else np.arange(len(waiting))
        ranks = _ranks(waiting.job[rows])
        self.waiting = waiting[rows[ranks < options.beam]]

        leaders, last = rows[ranks == 0], rows[ranks == options.beam - 1]
        if self.scores_fall:
            self.hopeless[waiting.job[leaders]] = waiting.score[leaders] - self.gap
            np.maximum.at(self.hopeless, waiting.job[last], waiting.score[last])
        elif by_word:
            self.hopeless[waiting.job[last]] = np.inf
        return children[~done & (children.score >= self.hopeless[children.job])]

    def _unmerged(self, waiting: Hypotheses) -> np.ndarray:
        """The rows that no better one merges with. A key is 0 until its hypothesis has a rival in mid-sentence."""
        kept = (np.bincount(waiting.job)[waiting.job] == 1) | (waiting.words == self.lengths[waiting.job])
        if len(rivals := (~kept).nonzero()[0]):
            new = rivals[waiting.key[rivals] == 0]
            columns = waiting.job[new], self.stacks.states[waiting.stack[new]], waiting.tags[new, :2]
            waiting.key[new] = [*map(_merge_key, *(column.tolist() for column in columns))]
            kept[rivals[np.unique(waiting.key[rivals], return_index=True)[1]]] = True
        return kept.nonzero()[0]

    def _with_next_words(self, live: Hypotheses) -> Hypotheses:
        """A job with nothing live goes on to its next word from its waiting hypotheses, or else ends with them."""
        is_busy = np.zeros(len(self.jobs), dtype=bool)
        is_busy[live.job] = True
        staying = is_busy[self.waiting.job]
        if staying.all():
            return live
        ready, self.waiting = self.waiting[~staying], self.waiting[staying]
        self.hopeless[ready.job] = -np.inf
        going_on = self._after_word(ready)
        if not self.scorer.scores_words:  # WORD is the only action, and scores nothing, so it needs no step of its own.
            going_on = self.children(going_on, np.full(len(going_on), self.grammar.word_action), going_on.score)
        return (live + going_on).by_job()

    def _after_word(self, beams: Hypotheses) -> Hypotheses:
        """Note what the caller wants of these beams, and give the hypotheses that go on."""
        ended = self.has_ended(beams)
        if not (self.options.trace or ended.any()):
            return self.survivors(beams)
        for number in np.unique(beams.job if self.options.trace else beams.job[ended]).tolist():
            beam, found = self.as_objects(beams[beams.job == number]), self.found[number]
            if self.options.trace:
                found.beams.append(beam)
            if beam[0].state.words == self.jobs[number].length:
                found.finished = beam
        return self.survivors(beams[~ended])

    def _note_word_totals(self, live: Hypotheses, scored: list[Scored]) -> None:
        for rows, first, changes in scored:
            if first == self.grammar.word_action:
                totals, jobs = live.score[rows] + changes[:, 0], live.job[rows]
                for number in np.unique(jobs).tolist():
                    self.found[number].word_totals.append(float(np.logaddexp.reduce(totals[jobs == number])))


def _ranks(jobs: np.ndarray) -> np.ndarray:
    """Each entry's place among those of its job."""
    return np.arange(len(jobs)) - jobs.searchsorted(jobs)


def _merge_key(job: int, state: State, last_two_tags: list[int]) -> int:
    """Hypotheses merge if they agree in stack categories, last two supertags, and what an adjunct could join."""
    return hash(
        (job, state.stack.outline, *last_two_tags, frozenset([node.category.text for node in state.stack.tree]))
    )
