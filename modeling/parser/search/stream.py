"""Word-synchronous search on words that arrive one at a time."""

import copy
from dataclasses import dataclass, replace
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
from .expander import Job
from .histories import Hypothesis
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
        self.ended = False
        self.encoder = IncrementalEncoder(model, model.word_pieces(tokenizer))
        self._scorer = Scorer(model.config, model.network, model.grammar, self.encoder.tables)
        self._stacks, self._live = StackTable(self._scorer), Hypotheses.initial(1, model.config.hindsight)

    def fork(self) -> "WordStream":
        twin = copy.copy(self)
        twin.encoder, twin._scorer, twin._stacks = self.encoder.fork(), copy.copy(self._scorer), self._stacks.fork()
        return twin

    @torch.inference_mode()
    def feed(self, word: str, *, last: bool = False, encoded: Encoded | None = None) -> Step:
        if self.ended:
            raise InputError("the sentence has ended; start another stream, or fork before the last word")
        if not isinstance(word, str) or not word.strip():
            raise InputError(f"a stream takes one word at a time, not {word!r:.60}")
        if reason := limit_exceeded([word] if len(self.words) < MAX_WORDS else [*self.words, word]):
            raise InputError(f"the sentence cannot take this word: {reason}")
        self._scorer.tables = self.encoder.read(word, encoded)
        self.words, self.ended = (*self.words, word), last
        search = Search(self._scorer, self.options, [Job(0, len(self.words) + (not last))], self._stacks)
        has_beliefs = self.model.config.gives_probabilities and len(self._live)
        step = self._beliefs(search) if has_beliefs else Step([])
        beam = search.read_word(self._live)
        self._live, hypotheses = search.survivors(beam), search.as_objects(beam)
        if not hypotheses:
            raise InputError("the model's scores are not finite")
        if last and (roots := self.options.roots):
            hypotheses = [one for one in hypotheses if not self.options.penalty(one.state, search.grammar)]
            if not hypotheses:
                raise InputError(f"found no parse with the root {' or '.join(sorted(map(str, roots)))}")
        return replace(step, hypotheses=hypotheses)

    def _beliefs(self, search: Search) -> Step:
        """All of the step but its hypotheses."""
        live, rows = self._live, np.arange(len(self._live))
        (word,) = search.scores(live)
        read = search.children(live[rows], np.full(len(live), word.first_action), live.score + word.changes[:, 0])
        (tags,) = search.scores(read)
        before, after = torch.tensor(live.score), torch.tensor(read.score)
        step = Step([], tags_after=_marginal(after, torch.from_numpy(tags.changes)))
        if self.model.config.word_fit:
            expected = self._scorer.expected_tags(self._stacks.vectors, live.stack, live.words)
            step = replace(step, tags_before=_marginal(before, expected))
        if self.model.config.generative:
            step = replace(step, log_probability=after.logsumexp(0).item(), scores_before=before, scores_after=after)
        return step


def word_stream(
    model: CcgformerModel, tokenizer: PreTrainedTokenizerBase, **options: Unpack[StreamOptions]
) -> WordStream:
    if not (isinstance(model, IncrementalCCGParserModel) and model.config.incremental):
        raise InputError("this model is no word-by-word parser; use one such as en-incremental or en-generative")
    for name in options.keys() - StreamOptions.__annotations__.keys():
        if options.get(name) is not None:
            raise InputError(f"a stream has no option '{name}'; it takes beam, word_beam, prune, merge and roots")
    return WordStream(model.eval(), tokenizer, model.search_options(**options, search="word"))


def _marginal(scores: Tensor, distributions: Tensor) -> Tensor:
    """Each supertag's log-probability, from the hypotheses' scores and their `distributions` over supertags."""
    return (scores.log_softmax(0)[:, None] + distributions.cpu()).logsumexp(0)
