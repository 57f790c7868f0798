"""A sentence that cannot be analysed costs itself alone. If none is sound, the request is at fault."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ..data_loading.model_results import analyses_from
from ..data_loading.sentences import Sentence, Tags
from ..modeling.errors import InputError

if TYPE_CHECKING:
    from ..inference.predictor import Predictor

_NO_TEXT = re.compile(r"[\0\ud800-\udfff]")  # A byte that could not be decoded is kept as half a surrogate pair.


def failures(predictor: "Predictor", chunk: list[Sentence], pins: list[Tags], *, is_first: bool) -> dict[int, Sentence]:
    """By position, a failed result for each sentence that has damaged text, or pins or spans that the model refuses."""
    model, reasons = predictor.model, {}
    for at, (sentence, own) in enumerate(zip(chunk, pins, strict=True)):
        if sentence.spans or any(own):
            try:
                model.checked_pins([sentence.tokens], [own], [sentence.name])
                model.checked_spans([sentence.tokens], [sentence.spans], [sentence.name])
            except InputError as error:
                reasons[at] = str(error).removeprefix(f"{sentence.name}: ")
    if is_first and reasons and len(reasons) == sum(bool(sentence.tokens) for sentence in chunk):
        raise InputError(f"{chunk[min(reasons)].name}: {reasons[min(reasons)]}")
    for at, sentence in enumerate(chunk):
        if _NO_TEXT.search("".join(sentence.tokens)):
            reasons[at] = "it has a byte that is no character; mend the line, and save the file as UTF-8"
    return {
        at: replace(
            chunk[at],
            tokens=[_NO_TEXT.sub("\ufffd", token) for token in chunk[at].tokens],
            analyses=analyses_from(model.failure(chunk[at].tokens, reason), predictor.tagset),
            brackets=None,
            spans=None,
        )
        for at, reason in reasons.items()
    }
