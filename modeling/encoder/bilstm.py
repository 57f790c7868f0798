"""`backbone: bilstm`: a small encoder of our own, which has no pretrained weights to fetch.

A word's vector is the sum of the embeddings of its spelling's features (`word_features.py`). Layers of LSTMs then read
the sentence in both directions. A word costs about a hundredth of what it does in RoBERTa-base.

Shapes: feature ids [sentences, words, features] give vectors [sentences, words, hidden_size].
"""

from typing import Any

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from transformers import AutoConfig, PreTrainedConfig
from transformers.modeling_layers import GradientCheckpointingLayer
from transformers.modeling_outputs import BaseModelOutput

from .lstm import FullPrecisionLSTM
from .word_features import FEATURE_KINDS

BILSTM = "bilstm"


@strict
class BiLSTMConfig(PreTrainedConfig):
    """
    Args:
        hidden_size: The width of a layer's output, half of it from each direction.
        word_dropout: How often training hides which word it is, and leaves only its affixes and shape.
        features: Those that have an embedding, with spaces between them.
        vocab_size: That of the tokenizer, which only carries text from stock tools to the model.
    """

    model_type = "ccgformer-bilstm"

    embedding_size: int = 96
    hidden_size: int = 320
    num_hidden_layers: int = 2
    dropout: float = 0.2
    word_dropout: float = 0.1
    features: str = ""
    vocab_size: int = 0


def backbone_config(settings: dict[str, Any]) -> PreTrainedConfig:
    """Ours is not registered with transformers, since each checkpoint's copy of this code would claim the name."""
    if settings.get("model_type") == BiLSTMConfig.model_type:
        return BiLSTMConfig(**{name: value for name, value in settings.items() if name != "model_type"})
    return AutoConfig.for_model(**settings)


def is_bilstm(config: object) -> bool:
    return getattr(config, "model_type", None) == BiLSTMConfig.model_type


class _FeatureEmbedding(nn.EmbeddingBag):
    def initial_values(self) -> dict[str, Tensor]:
        """Small, because a rare word keeps much of its first vector."""
        return {"weight": 0.05 * torch.randn(self.weight.shape)}


class _Layer(GradientCheckpointingLayer):
    """Two LSTMs, because torch's own bidirectional one would read the padding first, or be slow on packed input."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.rightwards, self.leftwards = (FullPrecisionLSTM(inputs, outputs // 2) for _ in range(2))

    def forward(self, words: Tensor, mirror: Tensor) -> Tensor:
        """`words` is [words, sentences, width], and `mirror` the order of its rows that turns each sentence round."""

        def mirrored(vectors: Tensor) -> Tensor:
            return vectors.flatten(0, 1).index_select(0, mirror).view_as(vectors)

        return torch.cat([self.rightwards(words)[0], mirrored(self.leftwards(mirrored(words))[0])], dim=2)


class BiLSTM(nn.Module):
    def __init__(self, config: BiLSTMConfig) -> None:
        super().__init__()
        self.config = config
        self.embedding = _FeatureEmbedding(
            len(FEATURE_KINDS) + len(config.features.split()), config.embedding_size, mode="sum"
        )
        self.norm = nn.LayerNorm(config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)
        widths = [config.embedding_size] + [config.hidden_size] * (config.num_hidden_layers - 1)
        self.layers = nn.ModuleList(_Layer(width, config.hidden_size) for width in widths)

    @property
    def dtype(self) -> torch.dtype:
        return self.embedding.weight.dtype

    def get_input_embeddings(self) -> nn.Module:
        return self.embedding

    def forward(self, input_ids: Tensor, attention_mask: Tensor, **_: object) -> BaseModelOutput:
        """Padding comes after a sentence's words, and changes none of their vectors."""
        sentences, longest = attention_mask.shape
        ids = input_ids.transpose(0, 1).flatten(0, 1)
        if self.training:  # The first feature is the word itself, and 0 stands for an unknown one.
            kept = torch.rand(len(ids), 1, device=ids.device) >= self.config.word_dropout
            ids = torch.cat([ids[:, :1] * kept, ids[:, 1:]], dim=1)
        words = self.norm(self.embedding(ids)).view(longest, sentences, -1)

        positions, lengths = torch.arange(longest, device=ids.device)[:, None], attention_mask.sum(1)
        opposite = torch.where(positions < lengths, lengths - 1 - positions, positions)
        mirror = (opposite * sentences + torch.arange(sentences, device=ids.device)).flatten()
        outputs: Any = ()
        for layer in self.layers:
            words = layer(self.dropout(words), mirror)
            outputs += (words.transpose(0, 1),)
        return BaseModelOutput(last_hidden_state=outputs[-1], hidden_states=outputs)
