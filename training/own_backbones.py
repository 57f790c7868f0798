"""The backbones that use no pretraining, and are made from the training words: `scratch` and `bilstm`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn
from transformers import GPT2Tokenizer, PreTrainedTokenizerBase

from ..modeling.encoder.bilstm import BILSTM, BiLSTM, BiLSTMConfig
from ..modeling.encoder.word_features import spelling_features
from ..modeling.word_spelling import natural_spelling

SCRATCH = "scratch"
OWN_BACKBONES = (SCRATCH, BILSTM)

_PIECES, _WIDTH = 8_000, 128
_CARRIER_PIECES = 2_000
_LEAST_WORDS, _LEAST_AFFIXES = 2, 5  # What is rarer than this teaches the model what to do with the unknown.


def save_scratch_backbone(sentences: Iterable[Sequence[str]], folder: Path) -> None:
    """A byte-level vocabulary of the training words, under a model with no layers: only embeddings and their norm."""
    from transformers import LlamaConfig, LlamaModel

    tokenizer = new_tokenizer(sentences, _PIECES)
    tokenizer.save_pretrained(folder)
    config = LlamaConfig(vocab_size=len(tokenizer), hidden_size=_WIDTH, num_hidden_layers=0, num_attention_heads=1)
    LlamaModel(config).save_pretrained(folder)


def new_bilstm(
    sentences: Sequence[Sequence[str]], *, width: int, layers: int, words: int
) -> tuple[BiLSTMConfig, PreTrainedTokenizerBase]:
    """The config of a BiLSTM that knows the commonest of these words, and a tokenizer to go with it."""
    whole, affixes = _common_features(sentences)
    tokenizer = new_tokenizer(sentences, _CARRIER_PIECES, add_prefix_space=True, pad_token="<|endoftext|>")
    features = " ".join(whole[:words] + affixes)
    config = BiLSTMConfig(hidden_size=2 * width, num_hidden_layers=layers, features=features, vocab_size=len(tokenizer))
    return config, tokenizer


def add_words(bilstm: BiLSTM, sentences: Iterable[Sequence[str]], words: int) -> None:
    """Give a trained BiLSTM the commonest words that it lacks, up to that many in all. Each starts as unknown."""
    features = bilstm.config.features.split()
    known = {feature for feature in features if feature[0] == "w"}
    if (room := words - len(known)) <= 0:
        return
    new = [word for word in _common_features(sentences)[0] if word not in known][:room]
    bilstm.config.features = " ".join(features + new)
    table = bilstm.embedding
    table.weight = nn.Parameter(torch.cat([table.weight, table.weight[:1].expand(len(new), -1)]))
    table.num_embeddings += len(new)


def _common_features(sentences: Iterable[Sequence[str]]) -> tuple[list[str], list[str]]:
    """The whole words and the other features that deserve an embedding, commonest first."""
    counts: Counter[str] = Counter()
    for word, count in Counter(word for sentence in sentences for word in sentence).items():
        counts.update(dict.fromkeys(spelling_features(word), count))
    ranked = sorted(counts, key=lambda feature: (-counts[feature], feature))
    whole = [feature for feature in ranked if feature[0] == "w" and counts[feature] >= _LEAST_WORDS]
    return whole, [feature for feature in ranked if feature[0] != "w" and counts[feature] >= _LEAST_AFFIXES]


def new_tokenizer(sentences: Iterable[Sequence[str]], pieces: int, **settings: Any) -> PreTrainedTokenizerBase:
    texts = ([" " + natural_spelling(word) for word in words] for words in sentences)
    return GPT2Tokenizer(**settings).train_new_from_iterator(texts, pieces, min_frequency=2, show_progress=False)
