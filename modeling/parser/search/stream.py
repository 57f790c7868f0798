"""Word-synchronous search on words that arrive one at a time."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, starmap
from typing import Unpack

import numpy as np
import torch
from torch import Tensor
from transformers import PreTrainedTokenizerBase

from ...decoding_options import StreamOptions
from ...errors import InputError
from ...limits import MAX_WORDS, limit_exceeded
from ...modeling_base import CcgformerModel
from ..modeling_parser import IncrementalCCGParserModel
from ..network.scorer import Scorer
from .beam import Search
from .expander import Job, Scored
from .histories import SHIFT_ID, Hypothesis
from .hypotheses import Hypotheses
from .incremental_encoder import Encoded, IncrementalEncoder
from .options import SearchOptions
from .stack_table import StackTable


@dataclass(frozen=True)
class Step:
    """What reading one word gave. Log-probabilities are natural, and None if the model does not give them."""

    hypotheses: list[Hypothesis]  # Best first.
    log_probability: float | None = None  # Of all words so far, summed over the beam before it is pruned.
    tags_before: Tensor | None = None  # The log-probability of each supertag, expected from the earlier words.
    tags_after: Tensor | None = None  # The same once the word is read.
    scores_before: Tensor | None = None  # Of each hypothesis that went on from the word before.
    scores_after: Tensor | None = None  # The same once each has generated this word, and before it tags it.


class WordStream:
    """Each word is encoded once, and each stack once."""

    def __init__(
        self, model: IncrementalCCGParserModel, tokenizer: PreTrainedTokenizerBase, options: SearchOptions
    ) -> None:
        self.model, self.options = model, options
        self.words: tuple[str, ...] = ()
        self.expected: tuple[str, ...] = ()
        self.ended = False
        self.encoder = IncrementalEncoder(model, model.word_pieces(tokenizer))
        self.scorer = Scorer(model.config, model.network, model.grammar, self.encoder.tables)
        self._stacks, self._live = StackTable(self.scorer, shares=True), Hypotheses.initial(1, model.config.hindsight)

    def fork(self) -> "WordStream":
        twin = copy.copy(self)
        twin.encoder, twin.scorer, twin._stacks = self.encoder.fork(), copy.copy(self.scorer), self._stacks.fork()
        return twin

    @torch.inference_mode()
    def expect(self, words: Sequence[str], encoded: Sequence[Encoded]) -> None:
        """Encode at once all the words that will be fed, which is quicker. It changes nothing but the rounding."""
        self.encoder.take(words, encoded)
        self.scorer.tables, self.expected = self.encoder.tables, tuple(words)

    @torch.inference_mode()
    def feed(self, word: str, *, last: bool = False) -> Step:
        if self.ended:
            raise InputError("the sentence has ended; start another stream, or fork before the last word")
        if not isinstance(word, str) or not word.strip():
            raise InputError(f"a stream takes one word at a time, not {word!r:.60}")
        if reason := limit_exceeded([word] if len(self.words) < MAX_WORDS else [*self.words, word]):
            raise InputError(f"the sentence cannot take this word: {reason}")
        if not self.expected:
            self.encoder.read(word)
            self.scorer.tables = self.encoder.tables
        self.words, self.ended = (*self.words, word), last
        search = WordSearch(self.scorer, self.options, [Job(0, len(self.words) + (not last))], self._stacks)
        self._live, (step,) = search.read(self._live)
        hypotheses = step.hypotheses
        if not hypotheses:
            raise InputError("the model's scores are not finite")
        if last and (roots := self.options.roots):
            hypotheses = [one for one in hypotheses if not self.options.penalty(one.state, search.grammar)]
            if not hypotheses:
                raise InputError(f"found no parse with the root {' or '.join(sorted(map(str, roots)))}")
        return replace(step, hypotheses=hypotheses)


class WordSearch(Search):
    """The search of one word of each job. On the way it notes what the scores of WORD and TAG say about that word."""

    def read(self, live: Hypotheses) -> tuple[Hypotheses, list[Step]]:
        """The hypotheses that go on, and each job's step."""
        self._steps = [Step([]) for _ in self.jobs]
        beam = self.read_word(live)
        hypotheses = self.as_objects(beam)
        for job, rows in _by_job(beam):
            self._steps[job] = replace(self._steps[job], hypotheses=hypotheses[rows])
        return self.survivors(beam), self._steps

    def take_turn(self, live: Hypotheses, *in_use: np.ndarray) -> tuple[Hypotheses, Hypotheses]:
        """No job waits, so all take WORD in the first step and TAG in the second."""
        self.stacks.make_room(len(live), live.stack, *in_use)
        return live, self.nobody

    def scores(self, live: Hypotheses) -> list[Scored]:
        if live.action[0] == SHIFT_ID:
            (word,) = super().scores(live)
            if self.scorer.config.gives_probabilities:
                self._note_word(live, live.score + word.changes[:, 0])
            return [word]
        if live.action[0] != self.grammar.word_action:
            return super().scores(live)
        distinct, places = self.stacks.distinct(live.stack, live.job)
        (tags,) = super().scores(live[distinct])
        if self.scorer.config.gives_probabilities:
            for job, marginal in _marginals(live, places, torch.from_numpy(tags.changes)):
                self._steps[job] = replace(self._steps[job], tags_after=marginal)
        return [Scored(np.arange(len(live)), tags.first_action, tags.changes[places])]

    def _note_word(self, live: Hypotheses, totals: np.ndarray) -> None:
        scorer = self.scorer
        for job, rows in _by_job(live) if scorer.config.generative else ():
            before, after = torch.tensor(live.score[rows]), torch.tensor(totals[rows])
            self._steps[job] = Step([], after.logsumexp(0).item(), scores_before=before, scores_after=after)
        if scorer.config.word_fit:
            distinct, places = self.stacks.distinct(live.stack, live.job)
            stacks, words = (scorer.tensor(one[distinct]) for one in (live.stack, self.starts[live.job] + live.words))
            expected = scorer.expected_tags(scorer.network.states(scorer.tables, self.stacks.vectors, stacks, words))
            for job, marginal in _marginals(live, places, expected.cpu()):
                self._steps[job] = replace(self._steps[job], tags_before=marginal)


def word_stream(
    model: CcgformerModel, tokenizer: PreTrainedTokenizerBase, **options: Unpack[StreamOptions]
) -> WordStream:
    if not (isinstance(model, IncrementalCCGParserModel) and model.config.incremental):
        raise InputError("this model is no word-by-word parser; use one such as en-incremental or en-generative")
    for name in options.keys() - StreamOptions.__annotations__.keys():
        if options.get(name) is not None:
            raise InputError(f"a stream has no option '{name}'; it takes beam, word_beam, prune, merge and roots")
    return WordStream(model.eval(), tokenizer, model.search_options(**options, search="word"))


def _by_job(hypotheses: Hypotheses) -> Iterator[tuple[int, slice]]:
    jobs, starts = np.unique(hypotheses.job, return_index=True)
    return zip(jobs.tolist(), starmap(slice, pairwise([*starts.tolist(), len(hypotheses)])), strict=True)


def _marginals(live: Hypotheses, places: np.ndarray, distributions: Tensor) -> Iterator[tuple[int, Tensor]]:
    """Each job's log-probability of each supertag, from its hypotheses' scores and `places` in the `distributions`."""
    for job, rows in _by_job(live):
        first, scores = places[rows.start], live.score[rows]
        weights = np.bincount(places[rows] - first, np.exp(scores - scores.max()))
        own = distributions[first : first + len(weights)].exp()
        yield job, (torch.from_numpy(weights / weights.sum()).float() @ own).double().log()
