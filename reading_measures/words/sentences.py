"""All the measures of each sentence: those from the beam, and those from its finished parse."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TypedDict

from ...data_loading.files.jobs import Job
from ...data_loading.formats import auto
from ...data_loading.sentences import Analysis, Sentence
from ...data_loading.text.tokeniser import word_tokens
from ...inference.fingerprint import fingerprint
from ...inference.predictor import Predictor
from ...modeling.decoding_options import DecodingOptions
from ...modeling.errors import InputError
from ..columns import Measures
from ..covariates import word_rows
from ..options import BEAM, Item, MeasureOptions, Word
from ..stimuli.clitics import typed_words
from .derivation_counts import final_counts
from .word_measures import Measured, WordMeasurer

logger = logging.getLogger(__name__)

_PARSED_TOGETHER = 64  # Sentences. More would be little quicker, and would hold up the output.
_BEAMS_TOGETHER, _HYPOTHESES_TOGETHER = 24, 48_000  # Word by word, memory is the limit.
_UNNUMBERED = "ID=0"

Group = Sequence[tuple[Item, int]]  # Sentences, each as its text and its index there.


class _Result(TypedDict):
    """What a sentence took a model to find, as a job's journal can hold it."""

    rows: list[Measures]
    entry: str  # The parse behind any final counts, as AUTO.
    faults: list[str]


class SentenceMeasurer:
    """`names` lists the word-by-word measures, of which `final_only` gives none."""

    def __init__(self, parser: Predictor, options: MeasureOptions) -> None:
        if options.final_only and not parser.is_parser:
            raise InputError("this model is a tagger; final counts need a parser, such as en-parser")
        self.parser, self.options = parser, options
        self._words = None if options.final_only else WordMeasurer(parser.model, parser.tokenizer, options)
        self.names = self._words.names if self._words else []
        self._beam = options.beam if options.final_only else None
        parser.model.check_options(roots=options.roots, beam=self._beam)

    def __call__(self, items: Sequence[Item], job: Job | None = None) -> Iterator[tuple[list[Measures], str]]:
        """Each sentence's rows, and its parse as AUTO. What the `job` has finished already is not measured again."""
        sentences = [words for item in items for words in item]
        if self._words:
            for reading in {reading for words in sentences for word in words for reading in word.readings if reading}:
                self._words.supertags_of(reading.category)
        if "lm_surprisal" in self.names:
            _note_clitics(sentences)
        if job and job.is_kept:
            job.depends_on(**self._settings())
        texts = [tuple(item) for item in items if item] if self.options.context else [(words,) for words in sentences]
        return _numbered(sentences, self._each_once(texts, job), self.options.language)

    def _settings(self) -> dict[str, object]:
        model, lm = self.parser.model, self._words and self._words.lm
        return vars(self.options) | {
            "language": None,  # No step depends on it.
            "model": fingerprint(model, self.parser.tokenizer),
            "lm": lm and fingerprint(lm.model, lm.tokenizer),
            "device": model.device.type,
        }

    def _each_once(self, texts: Sequence[Item], job: Job | None) -> Iterator[_Result]:
        """A text that recurs, as for another reader, is measured once and kept until its last turn."""
        turns, kept = Counter(texts), dict[Item, list[_Result]]()
        works = self._works([(text, index) for text in turns for index in range(len(text))])
        for text in texts:
            turns[text] -= 1
            if text in kept:
                yield from kept[text] if turns[text] else kept.pop(text)
                continue
            for index, words in enumerate(text):
                work = next(works)
                # The steps before this one have the rest of its context as their inputs.
                result = job.step([index, words], work, f"{_start_of(words)!r}") if job else work()
                if turns[text]:
                    kept.setdefault(text, []).append(result)
                yield result

    def _works(self, sentences: Group) -> Iterator[Callable[[], _Result]]:
        """What gives each sentence's result. The first to be called in a group runs the models on all of it."""
        for group in self._groups(sentences):
            measured, parsed = cache(partial(self._measured, group)), cache(partial(self._parsed, group))
            for place, (text, index) in enumerate(group):
                yield partial(self._result, text, index, place, measured, parsed)

    def _groups(self, sentences: Group) -> Iterator[Group]:
        """Which group a sentence is in depends only on those before it."""
        start, words = 0, 0
        for end, (text, index) in enumerate(sentences, 1):
            words += len(text[index])
            if self._words:
                is_full = end - start == _BEAMS_TOGETHER or words * (self.options.beam or BEAM) >= _HYPOTHESES_TOGETHER
            else:
                is_full = end - start == _PARSED_TOGETHER
            if is_full or end == len(sentences):
                yield sentences[start:end]
                start, words = end, 0

    def _result(
        self,
        text: Item,
        index: int,
        place: int,
        measured: Callable[[], list[Measured]],
        parsed: Callable[[], list[Analysis]],
    ) -> _Result:
        """For the sentence that has this `index` in its text, and this `place` in its group."""
        options, words = self.options, text[index]
        rows, parse, fault = measured()[place]
        faults = [fault] if fault else []
        if not (options.final or options.final_only):
            return _Result(rows=rows, entry="", faults=faults)
        parse = parsed()[place] if options.final_only or options.roots else parse
        if parse and not parse.tree:
            faults.append(f"has no final counts: {parse.reason}")
        analyses = [parse or Analysis([], "supertag", status="failed")]
        sentence = Sentence(_start_of(words), _tokens(words), analyses)
        counts = final_counts(sentence, [len(word_tokens(word.text)) for word in words])
        entry = "".join(auto.write([Sentence("0", sentence.tokens, analyses)]))
        return _Result(rows=[row | more for row, more in zip(rows, counts, strict=True)], entry=entry, faults=faults)

    def _measured(self, group: Group) -> list[Measured]:
        if not self._words:
            return [Measured([{} for _ in text[index]], None, None) for text, index in group]
        return self._words(group, parse=self.options.final and not self.options.roots)

    def _parsed(self, group: Group) -> list[Analysis]:
        options = DecodingOptions()
        if self.options.roots is not None:
            options["roots"] = self.options.roots
        if self._beam is not None:
            options["beam"] = self._beam
        sentences = (_tokens(text[index]) for text, index in group)
        return [parsed.analyses[0] for parsed in self.parser.many(sentences, **options)]


def _numbered(sentences: Item, results: Iterator[_Result], language: str) -> Iterator[tuple[list[Measures], str]]:
    for number, (words, result) in enumerate(zip(sentences, results, strict=True), 1):
        for fault in result["faults"]:
            logger.warning("sentence %d %s", number, fault)
        rows = [own | row for own, row in zip(word_rows(words, number, language), result["rows"], strict=True)]
        yield rows, result["entry"].replace(_UNNUMBERED, f"ID={number}", 1)


def _start_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words[:6])[:60]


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
