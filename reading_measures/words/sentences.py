"""All the measures of each sentence: those from the beam, and those from its finished parse."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from ...data_loading.sentences import Analysis, Sentence
from ...data_loading.text.raw_text import word_tokens
from ...inference.predictor import Predictor
from ...modeling.errors import InputError
from ..columns import Measures
from ..options import Item, MeasureOptions, Word
from ..stimuli.clitics import typed_words
from .derivation_counts import final_counts
from .word_measures import Measured, WordMeasurer

logger = logging.getLogger(__name__)

_PARSED_TOGETHER = 64  # Sentences. More would be little quicker, and would hold up the output.


class SentenceMeasurer:
    """`names` lists the word-by-word measures, of which `final_only` gives none."""

    def __init__(self, parser: Predictor, options: MeasureOptions) -> None:
        if options.final_only and not parser.is_parser:
            raise InputError("this model is a tagger; final counts need a parser, such as en-parser")
        self.parser, self.options = parser, options
        self._words = None if options.final_only else WordMeasurer(parser.model, parser.tokenizer, options)
        self.names = self._words.names if self._words else []
        self._search: dict[str, Any] = {"roots": options.roots, "beam": options.beam if options.final_only else None}
        parser.model.check_options(**self._search)

    def __call__(self, items: Sequence[Item]) -> Iterator[tuple[list[Measures], Sentence]]:
        """Each sentence's rows, and its tokens with the parse behind any final counts."""
        sentences = [words for item in items for words in item]
        if self._words:
            for reading in {reading for words in sentences for word in words for reading in word.readings if reading}:
                self._words.supertags_of(reading.category)
        if "lm_surprisal" in self.names:
            _note_clitics(sentences)
        return self._sentences(items, sentences)

    def _sentences(self, items: Sequence[Item], sentences: Item) -> Iterator[tuple[list[Measures], Sentence]]:
        options = self.options
        searched = bool(options.final_only or options.roots)
        parses = self._parses(sentences) if searched else repeat(None)
        units = [tuple(item) for item in items if item] if options.context else [(words,) for words in sentences]
        measured = self._each_once(units, parse=options.final and not searched)
        for number, (words, (rows, own, fault), parse) in enumerate(zip(sentences, measured, parses, strict=False), 1):
            if fault:
                logger.warning("sentence %d %s", number, fault)
            analysis = parse or own or Analysis([], "supertag", status="failed")
            sentence = Sentence(str(number), _tokens(words), [analysis])
            rows = [
                row | {"word": word.text, "sentence_number": number, "word_number": place}
                for place, (word, row) in enumerate(zip(words, rows, strict=True), 1)
            ]
            if options.final or options.final_only:
                if parse and not parse.tree:
                    logger.warning("sentence %d has no final counts: %s", number, parse.reason)
                counts = final_counts(sentence, [len(word_tokens(word.text)) for word in words])
                rows = [row | more for row, more in zip(rows, counts, strict=True)]
            yield rows, sentence

    def _each_once(self, units: Sequence[Item], *, parse: bool) -> Iterator[Measured]:
        """A text that recurs, as for another reader, is measured once and kept until its last turn."""
        turns, kept = Counter(units), dict[Item, list[Measured]]()
        for unit in units:
            turns[unit] -= 1
            if not self._words:
                yield from (Measured([{} for _ in words], None, None) for words in unit)
            elif unit in kept:
                yield from kept[unit] if turns[unit] else kept.pop(unit)
            else:
                for measured in self._words(unit, parse=parse):
                    if turns[unit]:
                        kept.setdefault(unit, []).append(measured)
                    yield measured

    def _parses(self, sentences: Item) -> Iterator[Analysis]:
        stated = {name: value for name, value in self._search.items() if value is not None}
        for start in range(0, len(sentences), _PARSED_TOGETHER):
            for parsed in self.parser.many(map(_tokens, sentences[start : start + _PARSED_TOGETHER]), **stated):
                yield parsed.analyses[0]


def _tokens(words: Sequence[Word]) -> list[str]:
    return [token for word in words for token in word_tokens(word.text)]


def _note_clitics(sentences: Item) -> None:
    texts = ([word.text for word in words] for words in sentences)
    if split := next((parts for words in texts for parts in typed_words(words) if len(parts) > 1), None):
        logger.warning(
            "lm_surprisal reads %.60r as %.60r; a later part gets what it adds to the whole, which can be negative, "
            "so analyse the sum of such parts",
            *(" ".join(split), "".join(split)),
        )
