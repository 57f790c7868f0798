"""Giving the exports that need them Penn tags and lemmas, from the starter `en-pos`."""

from collections.abc import Iterable
from functools import cache

from ..data_loading.formats.registry import NEED_LEMMAS
from ..data_loading.sentences import Sentence
from ..data_loading.text.annotation import Tagger, with_lemmas_and_pos


def ready_for(
    format: str, sentences: Iterable[Sentence], device: str | None = None, precision: str = "float32"
) -> Iterable[Sentence]:
    return with_lemmas_and_pos(sentences, lambda: _tagger(device, precision)) if format in NEED_LEMMAS else sentences


@cache
def _tagger(device: str | None, precision: str) -> Tagger:
    from ..inference.predictor import load

    return load("en-pos", device=device, precision=precision)
