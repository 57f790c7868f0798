"""Word-synchronous search on words that arrive one at a time."""

import copy
from dataclasses import dataclass
from typing import Any, Unpack

import torch
from torch import Tensor

from ...decoding_options import StreamOptions
from ...errors import InputError
from ...limits import MAX_WORDS, limit_exceeded
from ..network.incremental_encoder import Encoded, IncrementalEncoder
from ..network.scorer import Scorer
from ..system.transitions import Hypothesis, State
from .beam import Job, Search
from .options import SearchOptions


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

    def __init__(self, model: Any, tokenizer: Any, options: SearchOptions) -> None:
        self.model, self.options = model, options
        self.words: tuple[str, ...] = ()
        self.ended = False
        self.encoder = IncrementalEncoder(model, model.word_pieces(tokenizer))
        self._scorer = Scorer(model.config, model.network, model.grammar, self.encoder.tables)
        self._live = [Hypothesis(State())]

    def fork(self) -> "WordStream":
        twin = copy.copy(self)
        twin.encoder, twin._scorer = self.encoder.fork(), self._scorer.fork()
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
        search = Search(self._scorer, self.model.grammar, self.options)
        job = Job(0, len(self.words) + (not last), live=self._live)
        beliefs = self._beliefs() if self.model.config.gives_probabilities else {}
        for active in search.turns([job]):
            search.extend(job, *search.top(active, search.changes(active)))
        if not job.waiting:
            raise InputError("the model's scores are not finite")
        if last and (roots := self.options.roots):
            job.waiting = [hypothesis for hypothesis in job.waiting if not search.penalty(hypothesis.state)]
            if not job.waiting:
                raise InputError(f"found no parse with the root {' or '.join(sorted(map(str, roots)))}")
        self._live = search.survivors(job.waiting)
        return Step(job.waiting, **beliefs)

    def _beliefs(self) -> dict[str, Any]:
        scorer, grammar, states = self._scorer, self.model.grammar, [hypothesis.state for hypothesis in self._live]
        zeros, tags = [0] * len(states), grammar.tag_actions
        before = torch.tensor([hypothesis.score for hypothesis in self._live], dtype=torch.float64)
        after = before + scorer(zeros, states)[:, grammar.word_action].cpu()
        tag_scores = scorer(zeros, [grammar.advance(state, grammar.word_action) for state in states])
        posterior = _joint(after, tag_scores[:, tags.start : tags.stop])
        beliefs: dict[str, Any] = {"tags_after": posterior.logsumexp(0)}
        if self.model.config.word_fit:
            prior = _joint(before, scorer.expected_tags(states))
            beliefs["tags_before"] = prior.logsumexp(0)
        if self.model.config.generative:
            beliefs |= {"log_probability": after.logsumexp(0).item(), "scores_before": before, "scores_after": after}
        return beliefs


def word_stream(model: Any, tokenizer: Any, **options: Unpack[StreamOptions]) -> WordStream:
    if not getattr(model.config, "incremental", False):
        raise InputError("this model is no word-by-word parser; use one such as en-incremental or en-generative")
    for name in options.keys() - StreamOptions.__annotations__.keys():
        if options.get(name) is not None:
            raise InputError(f"a stream has no option '{name}'; it takes beam, word_beam, prune, merge and roots")
    return WordStream(model.eval(), tokenizer, model.search_options(**options | {"search": "word"}))


def _joint(scores: Tensor, distributions: Tensor) -> Tensor:
    """Log-probabilities [hypotheses, supertags] that sum to 1 in all."""
    return scores.log_softmax(0)[:, None] + distributions.cpu()
