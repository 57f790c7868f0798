"""Hugging Face models for POS tagging, CCG supertagging and word-by-word CCG parsing.

The names here are the public API. Each is imported on first use, so light work never waits for torch.
This folder is installed above its neighbours, so a relative import from it would lead an editor nowhere.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Editors and type checkers read these imports. At run time, `_HOMES` says the same.
if TYPE_CHECKING:
    from ccgformer.data_loading.builders import CorpusBuilder as CorpusBuilder
    from ccgformer.data_loading.builders import load_dataset as load_dataset
    from ccgformer.data_loading.penn_to_ccg.bank import derive as derive
    from ccgformer.data_loading.sentences import Analysis as Analysis
    from ccgformer.evaluation.metrics import metric_path as metric_path
    from ccgformer.evaluation.metrics.parse_scores.parse_scores import ParseScores as ParseScores
    from ccgformer.evaluation.metrics.tag_accuracy.tag_accuracy import TagAccuracy as TagAccuracy
    from ccgformer.inference.entailing import entails as entails
    from ccgformer.inference.lexicons import Lexicon as Lexicon
    from ccgformer.inference.predictor import load as load
    from ccgformer.inference.results import Corpus as Corpus
    from ccgformer.inference.results import Document as Document
    from ccgformer.inference.results import Sentence as Sentence
    from ccgformer.inference.starters import starter_path as starter_path
    from ccgformer.meanings.meaning import Meaning as Meaning
    from ccgformer.meanings.proofs.entailment import Verdict as Verdict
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
    from ccgformer.reading_measures.measuring import measure_table as measure_table
    from ccgformer.reading_measures.measuring import measures as measures
    from ccgformer.training.adapting.distillation import distill as distill
    from ccgformer.training.adapting.finetuning import finetune as finetune
    from ccgformer.training.arguments import CcgformerArguments as CcgformerArguments
    from ccgformer.training.run import train as train
    from ccgformer.training.trainer import CcgformerTrainer as CcgformerTrainer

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
    "Lexicon": "inference.lexicons",
    "Meaning": "meanings.meaning",
    "ParseScores": "evaluation.metrics.parse_scores.parse_scores",
    "Sentence": "inference.results",
    "TagAccuracy": "evaluation.metrics.tag_accuracy.tag_accuracy",
    "TagInsertConfig": "modeling.taggers.configuration_taginsert",
    "TagInsertModel": "modeling.taggers.modeling_taginsert",
    "Verdict": "meanings.proofs.entailment",
    "derive": "data_loading.penn_to_ccg.bank",
    "distill": "training.adapting.distillation",
    "entails": "inference.entailing",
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
