"""Users' sentences, pins and spans, as a model takes them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeVar

from ..data_loading.sentences import Sentence
from ..data_loading.text.marks import SHOWN_AS, mark_categories, shown_words
from ..modeling.ccg.category import Category
from ..modeling.ccg.spans import Spans
from ..modeling.errors import InputError
from ..modeling.modeling_base import CcgformerModel

S = TypeVar("S", bound=Sentence)
Pins = Sequence[str | Category | None] | Mapping[int, str | Category]


def model_inputs(
    model: CcgformerModel, sentences: Sequence[Sentence], pins: Sequence[Pins | None]
) -> tuple[list[list[str]], list[Sequence[str | None] | None]]:
    """Each sentence's words without their typography, and its checked pins. A mark is pinned unless the user did."""
    if len(pins) != len(sentences):
        raise InputError(f"there are {len(sentences)} sentences but pins for {len(pins)}")
    listed = [_as_list(own, sentence) for own, sentence in zip(pins, sentences, strict=True)]
    checked = model.checked_pins([one.tokens for one in sentences], listed, [one.name for one in sentences])
    all_words = [shown_words(sentence) for sentence in sentences]
    for number, (sentence, words) in enumerate(zip(sentences, all_words, strict=True)):
        for position, category in mark_categories(sentence).items():
            own = list(checked[number] or [None] * len(words))
            if own[position] is None and category in model.tag_ids and model.config.tagset == "supertag":
                words[position], own[position] = SHOWN_AS[category], category
                checked[number] = own
    return all_words, checked


def with_spans(sentences: Sequence[S], spans: Sequence[Spans | None]) -> list[S]:
    """The sentences under these constraints. None leaves a sentence the ones that it has."""
    if len(spans) != len(sentences):
        raise InputError(f"there are {len(sentences)} sentences but spans for {len(spans)}")
    return [one if own is None else replace(one, spans=own) for one, own in zip(sentences, spans, strict=True)]


def _as_list(pins: Pins | None, sentence: Sentence) -> Any:
    if isinstance(pins, Mapping):
        count = len(sentence.tokens)
        for position in pins:
            if not isinstance(position, Integral) or not 0 <= position < count:
                raise InputError(f"{sentence.name}: cannot pin {position!r}; its words' positions are 0 to {count - 1}")
        pins = [pins.get(position) for position in range(count)]
    if not isinstance(pins, list | tuple):
        return pins  # The model says what is wrong with it.
    return [tag.text if isinstance(tag, Category) else tag for tag in pins]
