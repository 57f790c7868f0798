"""From sentences to plain data, which is cheap to pass between processes and to keep in a journal.

Where a format writes each sentence by itself, that is the finished text, so the first process has little left to do.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypedDict

from ..data_loading.formats.escapes import nearest_field
from ..data_loading.formats.registry import write_text
from ..data_loading.model_results import analyses_from, as_result
from ..data_loading.sentences import Sentence, Tags, Tagset
from ..inference.penn_tagger import ready_for
from ..modeling.decoding_options import DecodingOptions
from ..modeling.errors import InputError
from ..modeling.plain_results import Result
from .rerank_flags import Reranker

if TYPE_CHECKING:
    from ..inference.predictor import Predictor

logger = logging.getLogger(__name__)

_WITHOUT_ESCAPES = ("auto", "parg")  # These refuse some words and ids.


class Outcome(TypedDict, total=False):
    """A sentence's status, with its `text`, or the format's `refusal`, or else all that a writer needs."""

    status: str | None
    reason: str | None
    text: str
    refusal: str
    result: Result
    pos: Tags | None
    lemmas: Tags | None


Analyse = Callable[[list[Sentence], list[Tags]], list[Outcome]]  # It takes sentences and their pins.


@dataclass(frozen=True)
class Analyser:
    """The work of one step, in whichever process."""

    predictor: "Predictor"
    reranker: Reranker | None
    options: DecodingOptions
    format: str
    gives_text: bool
    bare_cells: bool

    def __call__(self, sentences: list[Sentence], pins: list[Tags]) -> list[Outcome]:
        model = self.predictor.model
        results: Iterable[Sentence] = self.predictor.many(sentences, pins=pins, **self.options)
        results = map(self.reranker, results) if self.reranker else results
        return [*map(self.outcome, ready_for(self.format, results, str(model.device), model.encoder.kernels.asked))]

    def outcome(self, sentence: Sentence) -> Outcome:
        outcome = Outcome(status=sentence.status, reason=sentence.analyses[0].reason)
        if not self.gives_text:
            return outcome | Outcome(result=as_result(sentence.analyses), pos=sentence.pos, lemmas=sentence.lemmas)
        may_refuse = self.format in _WITHOUT_ESCAPES
        if may_refuse and sentence.offsets and any(" " in token for token in sentence.tokens):
            sentence = replace(sentence, tokens=[*map(nearest_field, sentence.tokens)])  # As in raw text's `[note 2]`.
        try:
            return outcome | Outcome(text="".join(write_text([sentence], self.format, bare_cells=self.bare_cells)))
        except InputError as error:
            is_tagged = sentence.tree is None and sentence.status != "failed"  # A tagger's would all be refused.
            if is_tagged or not may_refuse:
                raise
            return outcome | Outcome(refusal=str(error))


def texts(outcomes: Iterable[Outcome]) -> Iterator[str]:
    """Those that the format can hold. If it holds none, the request is at fault."""
    refusal, has_written = None, False
    for outcome in outcomes:
        if "refusal" in outcome:
            logger.warning("skipped %s", outcome["refusal"])
            refusal = refusal or outcome["refusal"]
        else:
            has_written = True
            yield outcome["text"]
    if refusal and not has_written:
        raise InputError(refusal)


def with_outcome(sentence: Sentence, outcome: Outcome, tagset: Tagset) -> Sentence:
    analyses = analyses_from(outcome["result"], tagset)
    return replace(sentence, brackets=None, analyses=analyses, pos=outcome["pos"], lemmas=outcome["lemmas"])
