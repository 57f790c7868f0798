"""Hugging Face models for POS tagging, CCG supertagging and word-by-word CCG parsing.

The names here are the public API. Each is imported on first use, so light work never waits for torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Editors and type checkers read these imports. At run time, `_HOMES` says the same.
if TYPE_CHECKING:
    from .data_loading.builders import CorpusBuilder as CorpusBuilder
    from .data_loading.builders import load_dataset as load_dataset
    from .data_loading.penn_to_ccg.bank import derive as derive
    from .data_loading.sentences import Analysis as Analysis
    from .evaluation.metrics import metric_path as metric_path
    from .evaluation.metrics.parse_scores.parse_scores import ParseScores as ParseScores
    from .evaluation.metrics.tag_accuracy.tag_accuracy import TagAccuracy as TagAccuracy
    from .inference.predictor import load as load
    from .inference.results import Corpus as Corpus
    from .inference.results import Document as Document
    from .inference.results import Sentence as Sentence
    from .inference.starters import starter_path as starter_path
    from .modeling.ccg.category import Category as Category
    from .modeling.errors import InputError as InputError
    from .modeling.parser.configuration_parser import IncrementalCCGParserConfig as IncrementalCCGParserConfig
    from .modeling.parser.modeling_parser import IncrementalCCGParserModel as IncrementalCCGParserModel
    from .modeling.taggers.configuration_constructive import (
        ConstructiveSupertaggerConfig as ConstructiveSupertaggerConfig,
    )
    from .modeling.taggers.configuration_taginsert import TagInsertConfig as TagInsertConfig
    from .modeling.taggers.modeling_constructive import (
        ConstructiveSupertaggerModel as ConstructiveSupertaggerModel,
    )
    from .modeling.taggers.modeling_taginsert import TagInsertModel as TagInsertModel
    from .reading_measures.measuring import measure_table as measure_table
    from .reading_measures.measuring import measures as measures
    from .training.adapting.distillation import distill as distill
    from .training.adapting.finetuning import finetune as finetune
    from .training.arguments import CcgformerArguments as CcgformerArguments
    from .training.run import train as train
    from .training.trainer import CcgformerTrainer as CcgformerTrainer

_HOMES = {
    "Analysis": "data_loading.sentences",
    "Category": "modeling.ccg.category",
    "CcgformerArguments": "training.arguments",
    "CcgformerTrainer": "training.trainer",
    "ConstructiveSupertaggerConfig": "modeling.taggers.configuration_constructive",
    "ConstructiveSupertaggerModel": "modeling.taggers.modeling_constructive",
    "Corpus": "inference.results",
    "CorpusBuilder": "data_loading.builders",
    "Document": "inference.results",
    "IncrementalCCGParserConfig": "modeling.parser.configuration_parser",
    "IncrementalCCGParserModel": "modeling.parser.modeling_parser",
    "InputError": "modeling.errors",
    "ParseScores": "evaluation.metrics.parse_scores.parse_scores",
    "Sentence": "inference.results",
    "TagAccuracy": "evaluation.metrics.tag_accuracy.tag_accuracy",
    "TagInsertConfig": "modeling.taggers.configuration_taginsert",
    "TagInsertModel": "modeling.taggers.modeling_taginsert",
    "derive": "data_loading.penn_to_ccg.bank",
    "distill": "training.adapting.distillation",
    "finetune": "training.adapting.finetuning",
    "load": "inference.predictor",
    "load_dataset": "data_loading.builders",
    "measure_table": "reading_measures.measuring",
    "measures": "reading_measures.measuring",
    "metric_path": "evaluation.metrics",
    "starter_path": "inference.starters",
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
