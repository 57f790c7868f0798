"""Word-by-word measures for reading studies."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ccgformer.inference.predictor import Predictor, load
from ccgformer.inference.reading.word_measures import BEAM, WordMeasurer
from ccgformer.modeling.errors import InputError


def measures(
    words: Iterable[str], model: str | Path | Predictor = "en-generative", *, beam: int = BEAM, final: bool = False
) -> list[dict[str, Any]]:
    """One dict a word, with the columns of `ccgformer measures`. The words are as typed, with their punctuation.

    Surprisals and entropy are in bits.

    Args:
        model: A word-by-word parser's name or folder, or what `load` returned.
        final: Add the `final_` counts, which do depend on later words.
    """
    if isinstance(words, str):
        raise InputError(f"give a list of words, not the string {words!r:.60}")
    words = list(words)
    for number, word in enumerate(words, 1):
        if not isinstance(word, str) or word.split() != [word]:
            raise InputError(f"word {number} must be one word with no spaces, not {word!r:.60}")
    parser = model if isinstance(model, Predictor) else load(model)
    return list(WordMeasurer(parser.model, parser.tokenizer, beam=beam)([words], final=final))
