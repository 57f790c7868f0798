"""The word encoder: any Hugging Face backbone or our BiLSTM, pooled to one vector a word."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Self

import torch
from torch import Tensor, nn
from transformers import PreTrainedConfig

from ..configuration_base import CcgformerConfig
from .bilstm import BiLSTM, is_bilstm
from .size_batches import batches_by_size

CPU_PIECES, BILSTM_PIECES, ACCELERATOR_PIECES = 1_024, 2_048, 16_384  # The most subwords in one call of the backbone.
CPU_PADDING, BILSTM_PADDING = 48, 200  # On a CPU, a further call costs about as much as so many subwords.


class LinearKernels:
    """How the backbone multiplies matrices in prediction: as torch does. `ccgformer.load` puts in a quicker way."""

    asked = precision = "float32"  # What the user asked for, which may be "auto", and what is used.

    def during(self, input_ids: Tensor) -> AbstractContextManager:
        """The context in which to run the backbone on these subwords."""
        return nullcontext()

    def forget_weights(self) -> None:
        """The weights are about to change."""


def _transformer(config: PreTrainedConfig) -> nn.Module:
    from transformers import AutoModel

    backbone = AutoModel.from_config(config, dtype=torch.get_default_dtype())
    if config.is_encoder_decoder:
        backbone = backbone.get_encoder()
    if getattr(backbone, "pooler", None) is not None:
        backbone.pooler = None  # It summarises the sentence and would never get a gradient.
    return backbone


class WordEncoder(nn.Module):
    def __init__(self, config: CcgformerConfig) -> None:
        super().__init__()
        backbone: Any = config.encoder_config
        self.backbone: Any = BiLSTM(backbone) if is_bilstm(backbone) else _transformer(backbone)
        self.width: int = backbone.hidden_size
        self.layers, self.frozen, self.causal = config.backbone_layers, config.freeze_backbone, config.causal
        self.options = {"use_cache": False} if config.causal else {}
        self.kernels = LinearKernels()

    def train(self, mode: bool = True) -> Self:
        """A frozen backbone drops nothing out, so its vectors can be cached."""
        if mode:
            self.kernels.forget_weights()
        return super().train(mode and not self.frozen)

    @property
    def predicting(self) -> bool:
        return not self.training and not torch.is_grad_enabled()

    def run(self, input_ids: Tensor, kernels: LinearKernels | None = None, **inputs: Any) -> tuple[Tensor, Any]:
        """The subwords' vectors, and the backbone's whole output."""
        with (kernels or self.kernels).during(input_ids) if self.predicting else nullcontext():
            output = self.backbone(input_ids=input_ids, output_hidden_states=self.layers > 1, **self.options | inputs)
        return output.last_hidden_state if self.layers == 1 else sum(output.hidden_states[-self.layers :]), output  # type: ignore[return-value]

    def forward(self, input_ids: Tensor, attention_mask: Tensor, piece_words: Tensor, word_mask: Tensor) -> Tensor:
        """Word vectors [sentences, words, width], zero at padding. `WordPieces` describes the inputs."""
        return padded(self._means(self._vectors(input_ids, attention_mask, piece_words), word_mask.numel()), word_mask)

    def rows(self, input_ids: Tensor, attention_mask: Tensor, piece_words: Tensor, word_mask: Tensor) -> Tensor:
        """The same as [words, width], one sentence after another. No memory goes to padding."""
        return self._means(self._vectors(input_ids, attention_mask, piece_words), int(word_mask.sum()))

    def _vectors(self, input_ids: Tensor, attention_mask: Tensor, words: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
        for part in self.parts(attention_mask):
            yield self.run(input_ids[part], attention_mask=attention_mask[part])[0], words[part]

    def parts(self, attention_mask: Tensor) -> Iterator[slice | tuple[list[int], slice]]:
        """Indices that cut the windows into the backbone's calls. In prediction this bounds its memory."""
        if not self.predicting:
            yield slice(None)
            return
        lengths = attention_mask.sum(1).tolist()
        limits = self.limits(attention_mask.device)
        for rows in batches_by_size(dict(enumerate(lengths)), *limits):  # Parts of like length need little padding.
            yield rows, slice(lengths[rows[-1]])

    def limits(self, device: torch.device) -> tuple[int, int]:
        """The most subwords in one call of the backbone, and the most padding among them."""
        if device.type != "cpu":
            return ACCELERATOR_PIECES, ACCELERATOR_PIECES
        return (BILSTM_PIECES, BILSTM_PADDING) if isinstance(self.backbone, BiLSTM) else (CPU_PIECES, CPU_PADDING)

    def pool(self, pieces: Tensor, piece_words: Tensor, word_mask: Tensor) -> Tensor:
        return padded(self._means([(pieces, piece_words)], word_mask.numel()), word_mask)

    def _means(self, parts: Iterable[tuple[Tensor, Tensor]], words: int) -> Tensor:
        """Each word's, for at most so many. Row 0 takes the unpooled pieces, so that no shape depends on a value."""
        sums = torch.zeros(1 + words, self.width, device=next(self.parameters()).device, dtype=self.backbone.dtype)
        sizes = torch.zeros_like(sums[:, 0])
        for pieces, piece_words in parts:
            owners = 1 + piece_words.flatten()
            sums.index_add_(0, owners, pieces.flatten(0, 1).to(sums.dtype))
            sizes.index_add_(0, owners, sizes.new_ones(len(owners)))
        return sums.div_(sizes[:, None].clamp(min=1))[1:]


def padded(rows: Tensor, word_mask: Tensor) -> Tensor:
    """[words, width] as [sentences, words, width], zero at padding."""
    return rows[word_mask.flatten().cumsum(0).view_as(word_mask) - 1].masked_fill(~word_mask[..., None], 0)
