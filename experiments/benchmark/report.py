"""The benchmark's report: a headline ratio for some parts, and every part's details."""

import json
import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from ...data_loading.files.text_files import read_lines
from ...modeling.errors import InputError
from .timing import Figures

logger = logging.getLogger(__name__)

# A part's headline, which is the ratio of one of its rivals.
RATIOS = {
    "training": ("taginsert_training_vs_trajectory", "sampled"),
    "decoding": ("taginsert_decoding_vs_serial", "parallel"),
    "tagging": ("tagging_vs_transformers_pipeline", "classifier"),
    "parsing": ("parsing_vs_depccg", "ours"),
    "search": ("search_vs_depccg", "ours"),
    "small_tagging": ("small_tagging_vs_spacy", "ours"),
    "small_parsing": ("small_parsing_vs_en_parser", "small"),
    "spacy_parsing": ("small_parsing_vs_spacy", "ours"),
    "startup": ("startup_vs_imports", "parse"),
}
USUAL_PARTS = (*RATIOS, "backbone", "precision")
OTHER_PARTS = (
    "spacy",
    "streaming",
    "processes",
    "memory",
    "length",
    "word_by_word",
    "measures",
    "meanings",
    "entailment",
)


def measure_parts(names: Sequence[str], measure: Callable[[str], Figures]) -> Figures:
    """Among several, a part that cannot run is skipped, and its ratio is None."""
    details, skipped = {}, {}
    for name in names:
        logger.warning("measuring %s", name)
        try:
            details[name] = measure(name)
        except InputError as error:
            if len(names) == 1:
                raise
            logger.warning("skipping %s: %s", name, error)
            skipped[name] = str(error)
    if not details:
        raise InputError("no part could be measured, for the reasons above")
    ratios = {
        key: details[name][rival]["ratio"] if name in details else None
        for name, (key, rival) in RATIOS.items()
        if name in names
    }
    return ratios | {"details": details, "skipped": skipped}


def stored_details(path: Path) -> Figures:
    text = "\n".join(line for _, line in read_lines(path))
    try:
        return dict(json.loads(text)["details"])
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{path} is not a report of `ccgformer benchmark --json`") from None
