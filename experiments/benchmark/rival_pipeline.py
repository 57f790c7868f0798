"""The stock token-classification pipeline of `transformers`, with the weights of one of our classifiers."""

import copy
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from transformers import AutoModelForTokenClassification, PreTrainedConfig, PreTrainedModel, pipeline

from ...data_loading.sentences import Analysis, Sentence
from ...modeling.errors import InputError
from ...modeling.modeling_base import CcgformerModel
from ...modeling.word_spelling import natural_spelling
from .own_models import load_classifier, scores_of
from .timing import WARM_UP, Bench, Figures, Task


def stock_pipeline(model: str, gold: Sequence[Sentence], bench: Bench, *, batch_size: int) -> Task:
    """Its labels are matched to words after the clock has stopped."""
    ours = load_classifier(bench, model)
    tagset, ours.tokenizer.model_max_length = ours.tagset, ours.model.config.window
    tagger = pipeline(  # type: ignore[call-overload]
        "token-classification",
        _stock_model(ours.model),
        tokenizer=ours.tokenizer,
        device=bench.device,
        ignore_labels=[],
    )
    tagger(" ".join(WARM_UP))
    spellings = [[" " + natural_spelling(word) for word in one.tokens] for one in gold]
    texts = ["".join(words) for words in spellings]

    def score(found: list[list[dict[str, Any]]]) -> Figures:
        tags = map(_first_labels, found, spellings)
        return scores_of(
            (Sentence(one.id, one.tokens, [Analysis(row, tagset)]) for one, row in zip(gold, tags, strict=True)), gold
        )

    return Task(len(gold), lambda: tagger(texts, batch_size=batch_size), score)


def _stock_model(ours: CcgformerModel) -> PreTrainedModel:
    config = ours.config
    if (config.pooling, config.backbone_layers) != ("first", 1):
        raise InputError("the stock pipeline needs a classifier over the last layer's first subwords")
    settings = copy.deepcopy(config.encoder_config)
    assert isinstance(settings, PreTrainedConfig)
    settings.id2label, settings.label2id = dict(enumerate(config.tags)), ours.tag_ids
    try:
        stock = AutoModelForTokenClassification.from_config(settings, dtype=ours.dtype)
    except ValueError:
        raise InputError(f"transformers has no token classifier for the backbone {config.backbone}") from None
    stock.base_model.load_state_dict(ours.encoder.backbone.state_dict(), assign=True)
    stock.classifier = ours.classifier
    return stock.eval()


def _first_labels(pieces: list[dict[str, Any]], words: list[str]) -> list[str | None]:
    ends = list(accumulate(map(len, words)))
    labels = {bisect_left(ends, piece["end"]): piece["entity"] for piece in reversed(pieces)}
    return [labels.get(index) for index in range(len(words))]
