"""Hugging Face models for POS tagging, CCG supertagging and word-by-word CCG parsing.

The names here are the public API. Each is imported on first use, so light work never waits for torch.
"""

import sys
from importlib import import_module
from typing import Any

from ccgformer._old_paths import OldPaths

sys.meta_path.append(OldPaths())

_HOMES = {
    "Analysis": "data_loading.sentences",
    "Category": "modeling.ccg.category",
    "CcgformerArguments": "training.arguments",
    "CcgformerTrainer": "training.trainer",
    "ConstructiveSupertaggerConfig": "modeling.taggers.configuration_constructive",
    "ConstructiveSupertaggerModel": "modeling.taggers.modeling_constructive",
    "Corpus": "data_loading.corpora.corpus",
    "CorpusBuilder": "data_loading.corpora.builders",
    "IncrementalCCGParserConfig": "modeling.parser.configuration_parser",
    "IncrementalCCGParserModel": "modeling.parser.modeling_parser",
    "InputError": "modeling.errors",
    "ParseScores": "evaluation.metric_parses",
    "Sentence": "data_loading.sentences",
    "TagAccuracy": "evaluation.metric_tags",
    "TagInsertConfig": "modeling.taggers.configuration_taginsert",
    "TagInsertModel": "modeling.taggers.modeling_taginsert",
    "load": "inference.predictor",
    "measures": "inference.measuring",
    "train": "training.run",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
