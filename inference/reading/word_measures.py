"""Predictors of reading effort, each from one word and the words before it in its sentence."""

import logging
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import torch

from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.data_loading.stimuli.rows import split_sentences
from ccgformer.data_loading.text.raw_text import ends_sentence, word_tokens
from ccgformer.inference.reading.derivation_counts import COUNTS, Measures, final_counts, for_word, prefix_counts
from ccgformer.inference.reading.language_model import LanguageModel
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.limits import limit_exceeded
from ccgformer.modeling.parser.stream import Step, WordStream, word_stream
from ccgformer.modeling.parser.transitions import Action, Hypothesis, State

logger = logging.getLogger(__name__)

BEAM = 100  # Wide enough that the reading which a garden path hides can survive.
IN_BITS = ("surprisal", "lm_surprisal", "supertag_surprisal", "beam_entropy")

_NATS_A_BIT = math.log(2)
_language_model = lru_cache(maxsize=1)(LanguageModel)  # Callers often measure one sentence at a time.


class WordMeasurer:
    """Measures words with one parser. `names` lists the numeric measures that this parser gives."""

    def __init__(self, model: Any, tokenizer: Any, *, beam: int | None = None) -> None:
        beam = BEAM if beam is None else beam
        # A model's own settings are tuned for speed, and would drop probability that these measures need.
        self._start = word_stream(model, tokenizer, beam=beam, word_beam=beam, prune=math.inf, merge=False)
        self._language_model: LanguageModel | None = None
        config, lacking = model.config, {}
        if not config.gives_probabilities:
            lacking = dict.fromkeys(IN_BITS, "this model's scores are not probabilities")
        else:
            if not config.generative:
                lacking["surprisal"] = "this parser is not generative"
            if not config.word_fit:
                lacking["supertag_surprisal"] = "this parser does not predict the next supertag"
            try:
                self._language_model = _language_model(
                    config.backbone, revision=config.backbone_revision, window=config.window, device=model.device
                )
            except InputError as error:
                lacking["lm_surprisal"] = str(error)
        if lacking:
            logger.warning("no %s: %s", ", ".join(lacking), "; ".join(dict.fromkeys(lacking.values())))
        self.names = [name for name in (*IN_BITS, "reanalysis", *COUNTS) if name not in lacking]
        self.columns = ["word", "sentence_number", "word_number", "tokens", "supertags", *self.names, "failed"]

    def __call__(self, passages: Iterable[Sequence[str]], *, final: bool = False) -> Iterator[Measures]:
        """The `columns` of every word. A sentence ends with its passage, or at a word that ends one."""
        sentences = (sentence for passage in passages for sentence in split_sentences(passage))
        for number, words in enumerate(sentences, 1):
            rows, parse = self._sentence(words, str(number), final)
            for place, (word, row) in enumerate(zip(words, rows, strict=True), 1):
                row |= {"word": word, "sentence_number": number, "word_number": place}
                yield {name: row.get(name) for name in self.columns} | (parse[place - 1] if final else {})

    def _sentence(self, words: Sequence[str], id: str, final: bool) -> tuple[list[Measures], list[Measures]]:
        """Each word's incremental measures and, if asked for, its final counts."""
        reader, rows, sizes, tree = _TokenReader(self._start.fork()), [], [], None
        surprisals = self._language_model.surprisals(words) if self._language_model else None
        try:
            for place, word in enumerate(words, 1):
                if reason := limit_exceeded([word]):
                    raise InputError(reason)
                tokens = word_tokens(word)
                by_token = [reader.read(token) for token in tokens[:-1]]
                if final and place == len(words):
                    tree = reader.stream.fork().feed(tokens[-1], last=True).hypotheses[0].state.derivation()
                row = for_word([*by_token, reader.read(tokens[-1])])
                tags = reader.step.hypotheses[0].state.last_tags(len(tokens))
                row |= {"tokens": " ".join(tokens), "supertags": " ".join(map(str, reversed(tags)))}
                row["lm_surprisal"] = next(surprisals) if surprisals else None
                rows.append(row | {"failed": int(ends_sentence(word) and row["stack_depth"] > 1)})
                sizes.append(len(tokens))
        except InputError as error:
            logger.warning("sentence %s has no measures from word %d on: %s", id, len(rows) + 1, error)
            rows += [{"failed": 1} for _ in words[len(rows) :]]
            sizes, tree = [1] * len(words), None
        parse = Sentence(id, reader.stream.words, [Analysis([], "supertag", tree)])
        return rows, final_counts(parse, sizes) if final else []


class _TokenReader:
    """Compares the beam after each token with the beam before it."""

    def __init__(self, stream: WordStream) -> None:
        self.stream, self.step = stream, Step([Hypothesis(State())], log_probability=0.0)

    def read(self, token: str) -> Measures:
        before, after = self.step, self.stream.feed(token)
        self.step, best = after, after.hypotheses[0]
        parent, actions = self._origin(best, before.hypotheses)
        earlier = best.state.words - 1
        old, new = before.hypotheses[0].state.last_tags(earlier), parent.state.last_tags(earlier)
        measures = prefix_counts(parent.state, actions, self.stream.words)
        measures["reanalysis"] = sum(one is not other for one, other in zip(old, new, strict=True))
        if after.log_probability is not None and before.log_probability is not None:
            measures["surprisal"] = (before.log_probability - after.log_probability) / _NATS_A_BIT
        if after.tags_before is not None and after.tags_after is not None:  # Arehalli et al. (2022).
            measures["supertag_surprisal"] = -(after.tags_before + after.tags_after).logsumexp(0).item() / _NATS_A_BIT
        if self.stream.model.config.gives_probabilities:
            shares = torch.tensor([hypothesis.score for hypothesis in after.hypotheses], dtype=torch.float64).softmax(0)
            measures["beam_entropy"] = torch.special.entr(shares).sum().item() / _NATS_A_BIT
        return measures

    def _origin(self, hypothesis: Hypothesis, parents: Sequence[Hypothesis]) -> tuple[Hypothesis, list[Action]]:
        """The hypothesis of the earlier beam that this one grew from, and its actions since."""
        known, history = self.stream.model.grammar.actions, hypothesis.history
        actions: list[Action] = []
        while not actions or actions[-1].kind != "WORD":
            number, history = history
            actions.append(known[number])
        return next(parent for parent in parents if parent.history is history), actions[::-1]
