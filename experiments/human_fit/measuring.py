"""The parser's measures of the sentences and stories that people read."""

import logging
import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from ...data_loading.files.jobs import Job
from ...inference.predictor import Predictor
from ...modeling.errors import InputError
from ...reading_measures.options import BEAM, MeasureOptions, Word
from ...reading_measures.stimuli.garden_path_items import Item
from ...reading_measures.stimuli.rows import sentence_slices
from ...reading_measures.words.sentences import SentenceMeasurer
from ..checks.garden_paths import readings
from .human_data import REGION, TimedWord
from .regressions import GardenPaths, Stories
from .report import Readings

logger = logging.getLogger(__name__)


def measured(
    parser: Predictor,
    options: MeasureOptions,
    items: Sequence[Item],
    effects: Sequence[float],
    stories: Sequence[Sequence[TimedWord]],
    job: Job | None = None,
) -> tuple[GardenPaths | None, Stories | None]:
    """Each item's sentence is read alone, and each story as one text."""
    measurer = SentenceMeasurer(parser, options)
    if not {"surprisal", "lm_surprisal"} <= set(measurer.names):
        raise InputError("the fit compares a parser's surprisal with its backbone's; use one such as en-generative")
    versions = [one for item in items for one in (item.ambiguous, item.unambiguous)]
    texts = [[tuple(map(Word, one.words[: one.position + REGION]))] for one in versions]
    texts += [_sentences([word.text for word in story]) for story in stories]
    logger.warning("measuring %s words", f"{sum(len(words) for text in texts for words in text):,}")
    sentences = measurer(texts, job)
    found = [[row for rows, _ in islice(sentences, len(text)) for row in rows] for text in texts]
    pairs = list(zip(found[: len(versions) : 2], found[1 : len(versions) : 2], strict=True))
    for item, pair in zip(items, pairs, strict=True):
        if any(rows[-1].get("surprisal") is None for rows in pair):
            raise InputError(f"the parser cannot read {item.construction} item '{item.name}'; leave it out")
    names, constructions = np.array([item.name for item in items]), np.array([item.construction for item in items])
    return (
        GardenPaths(names, constructions, np.array(effects), pairs) if items else None,
        Stories(found[len(versions) :], stories) if stories else None,
    )


def final_readings(parser: Predictor, options: MeasureOptions, items: Sequence[Item]) -> Readings:
    """A reader that never repairs has only its small beam. One that does ends in the wide beam's best analysis."""
    wide, small = options.beam or BEAM, options.reader_beam
    return {
        label: readings(parser, items, search="word", beam=wide, word_beam=kept, prune=math.inf, merge=False)
        for label, kept in (("without repair", small), ("with repair", wide))
    }


def _sentences(words: Sequence[str]) -> list[tuple[Word, ...]]:
    parts = (words[part] for part in sentence_slices(words))
    return [(*map(Word, most), Word(last, last=True)) for *most, last in parts]
