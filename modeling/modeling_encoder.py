"""The word encoder: any Hugging Face backbone, pooled to one vector a word."""

from typing import Any, Self

import torch
from torch import Tensor, nn
from transformers import AutoModel

from .configuration_base import CcgformerConfig


class WordEncoder(nn.Module):
    def __init__(self, config: CcgformerConfig) -> None:
        super().__init__()
        backbone: Any = config.encoder_config
        self.backbone = AutoModel.from_config(backbone, dtype=torch.get_default_dtype())
        if backbone.is_encoder_decoder:
            self.backbone = self.backbone.get_encoder()
        if getattr(self.backbone, "pooler", None) is not None:
            self.backbone.pooler = None  # It summarises the sentence and would never get a gradient.
        self.width: int = backbone.hidden_size
        self.layers, self.frozen = config.backbone_layers, config.freeze_backbone
        self.options = {"use_cache": False} if config.causal else {}

    def train(self, mode: bool = True) -> Self:
        """A frozen backbone drops nothing out, so its vectors can be cached."""
        return super().train(mode and not self.frozen)

    def run(self, **inputs: Any) -> tuple[Tensor, Any]:
        """The subwords' vectors, and the backbone's whole output."""
        output = self.backbone(output_hidden_states=self.layers > 1, **self.options | inputs)
        return output.last_hidden_state if self.layers == 1 else sum(output.hidden_states[-self.layers :]), output  # type: ignore[return-value]

    def forward(self, input_ids: Tensor, attention_mask: Tensor, piece_words: Tensor, word_mask: Tensor) -> Tensor:
        """Word vectors [sentences, words, width], zero at padding. `WordPieces` describes the inputs."""
        return self.pool(self.run(input_ids=input_ids, attention_mask=attention_mask)[0], piece_words, word_mask)

    def pool(self, pieces: Tensor, piece_words: Tensor, word_mask: Tensor) -> Tensor:
        pooled = piece_words >= 0
        owners = piece_words[pooled]
        sizes = torch.bincount(owners)
        sums = pieces.new_zeros(len(sizes), self.width).index_add(0, owners, pieces[pooled])
        words = pieces.new_zeros(*word_mask.shape, self.width)
        words[word_mask] = sums / sizes[:, None]
        return words
