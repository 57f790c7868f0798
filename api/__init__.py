"""Hugging Face models for POS tagging, CCG supertagging and word-by-word CCG parsing.

The names here are the public API. Each is imported on first use, so light work never waits for torch.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from ccgformer._old_paths import OldPaths

# Editors and type checkers read these imports. At run time, `_HOMES` says the same.
if TYPE_CHECKING:
    from ccgformer.data_loading.corpora.builders import CorpusBuilder as CorpusBuilder
    from ccgformer.data_loading.corpora.corpus import Corpus as Corpus
    from ccgformer.data_loading.documents import Document as Document
    from ccgformer.data_loading.penn_to_ccg.bank import derive as derive
    from ccgformer.data_loading.sentences import Analysis as Analysis
    from ccgformer.data_loading.sentences import Sentence as Sentence
    from ccgformer.evaluation.metric_parses import ParseScores as ParseScores
    from ccgformer.evaluation.metric_tags import TagAccuracy as TagAccuracy
    from ccgformer.inference.measuring import measure_table as measure_table
    from ccgformer.inference.measuring import measures as measures
    from ccgformer.inference.predictor import load as load
    from ccgformer.modeling.ccg.category import Category as Category
    from ccgformer.modeling.errors import InputError as InputError
    from ccgformer.modeling.parser.configuration_parser import IncrementalCCGParserConfig as IncrementalCCGParserConfig
    from ccgformer.modeling.parser.modeling_parser import IncrementalCCGParserModel as IncrementalCCGParserModel
    from ccgformer.modeling.taggers.configuration_constructive import (
        ConstructiveSupertaggerConfig as ConstructiveSupertaggerConfig,
    )
    from ccgformer.modeling.taggers.configuration_taginsert import TagInsertConfig as TagInsertConfig
    from ccgformer.modeling.taggers.modeling_constructive import (
        ConstructiveSupertaggerModel as ConstructiveSupertaggerModel,
    )
    from ccgformer.modeling.taggers.modeling_taginsert import TagInsertModel as TagInsertModel
    from ccgformer.training.arguments import CcgformerArguments as CcgformerArguments
    from ccgformer.training.distillation import distill as distill
    from ccgformer.training.finetuning import finetune as finetune
    from ccgformer.training.run import train as train
    from ccgformer.training.trainer import CcgformerTrainer as CcgformerTrainer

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
    "Document": "data_loading.documents",
    "IncrementalCCGParserConfig": "modeling.parser.configuration_parser",
    "IncrementalCCGParserModel": "modeling.parser.modeling_parser",
    "InputError": "modeling.errors",
    "ParseScores": "evaluation.metric_parses",
    "Sentence": "data_loading.sentences",
    "TagAccuracy": "evaluation.metric_tags",
    "TagInsertConfig": "modeling.taggers.configuration_taginsert",
    "TagInsertModel": "modeling.taggers.modeling_taginsert",
    "derive": "data_loading.penn_to_ccg.bank",
    "distill": "training.distillation",
    "finetune": "training.finetuning",
    "load": "inference.predictor",
    "measure_table": "inference.measuring",
    "measures": "inference.measuring",
    "train": "training.run",
}

if not TYPE_CHECKING:  # A checker that saw these would accept any misspelt name.
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
