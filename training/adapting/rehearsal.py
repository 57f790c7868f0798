"""Rehearsal: sentences that a model labels itself, and trains on beside a new corpus so that it does not forget."""

import logging
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from ...data_loading.files.text_files import read_lines
from ...data_loading.text.raw_text import read_text
from ...inference.predictor import Predictor
from ..rows import Row
from .teacher_labels import whole_analyses

logger = logging.getLogger(__name__)

_ENGLISH = Path(str(files("ccgformer.training.adapting") / "rehearsal.txt"))  # Model-written.


def read_rehearsal(path: str | Path | None) -> list[list[str]]:
    """A file with one tokenised sentence a line. By default, our own."""
    return [[*sentence.tokens] for sentence in read_text(read_lines(Path(path or _ENGLISH)), tokenized=True)]


def rehearsal_rows(model: Predictor, sentences: Sequence[list[str]], corpus: Sequence[Row]) -> list[Row]:
    """The model's whole analyses of `sentences`, but for any that could contradict the corpus."""
    corrected = _corrected_words(model, corpus)
    kept = [words for words in sentences if corrected.isdisjoint(map(str.lower, words))]
    if 2 * len(kept) < len(sentences):
        logger.warning(
            "only %d of the %d rehearsal sentences have no word that the corpus corrects, so more may be forgotten",
            len(kept),
            len(sentences),
        )
    return [row | {"id": f"rehearsal.{row['id']}"} for row in whole_analyses(model, kept)]


def _corrected_words(model: Predictor, corpus: Sequence[Row]) -> set[str]:
    """The words that the model tags otherwise than the corpus does, more often than not."""
    balance: Counter[str] = Counter()
    for row, sentence in zip(corpus, model.many(row["tokens"] for row in corpus), strict=True):
        for word, gold, tag in zip(row["tokens"], row["tags"], sentence.tags, strict=True):
            if gold is not None:
                balance[word.lower()] += 1 if gold != tag else -1
    return set(+balance)
