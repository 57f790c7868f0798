"""Predictors of reading effort, each from one word and the words before it."""

import logging
import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, islice, repeat
from typing import Any, NamedTuple

from ...data_loading.sentences import Analysis
from ...data_loading.text.tokeniser import word_tokens
from ...modeling.ccg.category import Category
from ...modeling.errors import InputError, did_you_mean
from ...modeling.limits import MAX_WORDS, limit_exceeded
from ...modeling.parser.search.beam import without_cycle_collection
from ...modeling.parser.search.incremental_encoder import Encoded
from ...modeling.parser.search.stream import Step, WordStream, word_stream
from ..columns import COUNTS, IN_BITS, REPAIRS, SURPRISALS, Measures, combined
from ..options import BEAM, CONTEXT_WINDOW, Item, MeasureOptions, Reading, Word
from ..stimuli.clitics import with_double_quotes
from .beam_measures import BeamReader, instances
from .language_model import LanguageModel
from .lockstep import read_together
from .read_ahead import ReadAhead

logger = logging.getLogger(__name__)

_language_model = lru_cache(maxsize=1)(LanguageModel)  # Callers often measure one sentence at a time.


class Measured(NamedTuple):
    """A sentence's measures, one dict a word, and the parse that its beam ends in if that was asked for."""

    rows: list[Measures]
    parse: Analysis | None
    fault: str | None  # Why the later words have no measures.


class _Encoded(NamedTuple):
    """A sentence as far as it is within the limits."""

    words: Sequence[Word]  # All of them.
    stream: WordStream  # It expects the tokens, and has been fed none.
    lm_surprisals: Sequence[float | None]
    fault: str | None


class WordMeasurer:
    """Measures words with one parser. `names` lists the numeric measures that this parser gives."""

    def __init__(self, model: Any, tokenizer: Any, options: MeasureOptions) -> None:
        self.model, self.options, beam = model, options, BEAM if options.beam is None else options.beam
        # A model's own settings are tuned for speed, and would drop probability that these measures need.
        self._start = word_stream(model, tokenizer, beam=beam, word_beam=beam, prune=math.inf, merge=False)
        self._read_ahead = ReadAhead(self._start.encoder)
        self.lm = _language_model(options.lm, device=model.device) if options.lm else None
        self._reading: tuple[Item, int, Iterator[_Encoded]] = (), 0, iter(())  # A text, and where it has got to.
        self.supertags_of = cache(self._supertags_of)
        lacking = self._lacking()
        if lacking:
            logger.warning("no %s: %s", ", ".join(lacking), "; ".join(dict.fromkeys(lacking.values())))
        self.names = [name for name in (*IN_BITS, "reanalysis", *REPAIRS, *COUNTS) if name not in lacking]
        self.names += [f"reading_{number}" for number in range(1, options.readings + 1)]

        self._generates_in_context = options.context and "surprisal" in self.names and model.config.subwords
        if options.context and not self._generates_in_context:
            if not self.lm:
                raise InputError("--context changes none of this parser's measures; pass --lm, or use en-generative")
            if "surprisal" in self.names:
                logger.warning("this parser generates whole words, so only lm_surprisal has the context")
        window = (options.window or CONTEXT_WINDOW) if options.context else model.config.window
        self._window = min(window, _longest_input(model.config.encoder_config))
        self._lm_window = min(window, _longest_input(self.lm.model.config)) if self.lm else self._window
        if options.window and options.window > self._lm_window:
            raise InputError(f"--window is {window}, but the model reads at most {self._lm_window} subwords")

    @without_cycle_collection()
    def __call__(self, together: Sequence[tuple[Item, int]], *, parse: bool = False) -> list[Measured]:
        """Each is a text, and the index in it of a sentence to measure. Without `context`, a text is one sentence."""
        sentences = [self._next_encoded(text, index) for text, index in together]
        steps = iter(read_together([one.stream for one in sentences if one.stream.expected], with_ends=parse))
        return [self._sentence(one, next(steps) if one.stream.expected else iter(())) for one in sentences]

    def _next_encoded(self, text: Item, index: int) -> _Encoded:
        current, reached, rest = self._reading
        if current is not text or reached != index:
            rest = self._encoded(text, index)
        self._reading = text, index + 1, rest
        return next(rest)

    def _encoded(self, text: Item, first: int) -> Iterator[_Encoded]:
        """Each sentence from the `first` on, with the earlier ones as context."""
        readable, faults = zip(*map(self._readable, text), strict=True)
        tokens = [with_double_quotes(map(word_tokens, words)) for words in readable]
        surprisals = self.lm.surprisals(readable, self._lm_window, first) if self.lm else repeat(None)
        # A parser learns from lone sentences, so the context gives it only the words' probabilities.
        in_context = self._generates_in_context
        later = self._read_ahead(
            [token for one in tokens for token in one], self._window, sum(map(len, tokens[:first]))
        )
        for words, texts, own, fault in islice(zip(text, readable, tokens, faults, strict=True), first, None):
            encoded = list(self._read_ahead(own, self.model.config.window, generate=not in_context))
            if in_context:
                encoded = [Encoded(one.vectors, next(later).generation) for one in encoded]
            stream = self._start.fork()
            stream.expect(own, encoded)
            yield _Encoded(words, stream, list(islice(surprisals, len(texts))), fault)

    def _sentence(self, sentence: _Encoded, steps: Iterator[Step]) -> Measured:
        words, stream, surprisals, fault = sentence
        reader, rows, analysis = BeamReader(stream, self.options.reader_beam), list[Measures](), None
        starts = [0, *accumulate(len(word_tokens(word.text)) for word in words)]
        try:
            for word, surprisal in zip(words, surprisals, strict=False):
                tokens = word_tokens(word.text)
                row = combined([reader.read(step) for step in islice(steps, len(tokens))])
                row["supertags"] = " ".join(map(str, reversed(reader.step.hypotheses[0].state.last_tags(len(tokens)))))
                row |= {"tokens": " ".join(tokens), "lm_surprisal": surprisal}
                row |= self._shares(reader, word.readings, starts[: len(rows) + 2])
                rows.append(row | {"failed": int(word.last and row["stack_depth"] > 1)})
        except InputError as error:
            fault = str(error)
        if not fault and (end := next(steps, None)) and end.hypotheses:
            analysis = Analysis([], "supertag", end.hypotheses[0].state.derivation(), score=end.hypotheses[0].score)
        fault = fault and f"has no measures from word {len(rows) + 1} on: {fault}"
        return Measured(rows + [{"failed": 1} for _ in words[len(rows) :]], analysis, fault)

    def _shares(self, reader: BeamReader, readings: Sequence[Reading | None], starts: Sequence[int]) -> Measures:
        """`starts` has the first token of each word so far, and then the next one."""
        shares = {}
        for number, reading in enumerate(readings, 1):
            if reading and reading.word < len(starts):
                tokens = range(starts[reading.word - 1], starts[reading.word])
                shares[f"reading_{number}"] = reader.share(tokens, self.supertags_of(reading.category))
        return shares

    def _supertags_of(self, category: Category) -> frozenset[Category]:
        known = self.model.grammar.supertags
        if not self.model.config.gives_probabilities:
            raise InputError("--follow needs a parser whose scores are probabilities, such as en-generative")
        if not (found := instances(category, known)):
            raise InputError(f"the parser has no supertag '{category}'; {did_you_mean(str(category), map(str, known))}")
        return found

    def _readable(self, words: Sequence[Word]) -> tuple[list[str], str | None]:
        """The words before the first that is past a limit, and that limit."""
        texts, tokens = list[str](), list[str]()
        for word in (one.text for one in words):
            tokens += word_tokens(word)
            if reason := limit_exceeded([word] if len(tokens) <= MAX_WORDS else tokens):
                return texts, reason
            try:
                self._read_ahead.pieces.learn(word_tokens(word))
            except InputError as error:
                return texts, str(error)
            texts.append(word)
        return texts, None

    def _lacking(self) -> dict[str, str]:
        """The measures that this parser cannot give, with the reasons. Its backbone is the default language model."""
        config, lacking = self.model.config, {}
        if not config.gives_probabilities:
            lacking = dict.fromkeys(IN_BITS, "this model's scores are not probabilities")
            return {name: reason for name, reason in lacking.items() if name != "lm_surprisal" or not self.lm}
        if not config.generative:
            lacking |= dict.fromkeys(SURPRISALS, "this parser is not generative")
        if not config.word_fit:
            lacking["supertag_surprisal"] = "this parser does not predict the next supertag"
        try:
            self.lm = self.lm or _language_model(
                config.backbone, revision=config.backbone_revision, device=self.model.device
            )
        except InputError as error:
            lacking["lm_surprisal"] = str(error)
        return lacking


def _longest_input(config: Any) -> Any:
    return getattr(config.get_text_config(), "max_position_embeddings", None) or math.inf
