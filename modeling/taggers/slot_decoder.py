"""TagInsert's decoder (Bais 2024, section 3.1.3): a pre-norm Transformer over one slot a word.

A slot's input is its word's vector plus the embedding of its tag, or of a placeholder while it is open. Attention is
unmasked, so an open slot sees the tags on both sides. With a causal mask and the tags shifted by one, the same layers
are the left-to-right models.

Shapes: words [rows, words, word_width] and tags [rows, words, width] give [rows, words, output_width]. Inside, a start
and an end marker make words + 2 slots.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from .configuration_insertion import InsertionConfig
from .insertion_cache import SlotCache

MAX_DISTANCE = 12  # Slots farther apart share one attention bias.


class SmallInitLinear(nn.Linear):
    """A layer that starts with a small output, for corrections to a vector that is already useful."""

    gain = 0.1


def sinusoids(length: int, like: Tensor) -> Tensor:
    width = like.shape[-1]
    frequencies = torch.exp(torch.arange(0, width, 2, device=like.device) * (-math.log(10_000) / width))
    angles = torch.arange(length, device=like.device)[:, None] * frequencies
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1).to(like.dtype)


class DistanceBias(nn.Module):
    """A learned attention bias for each head and signed distance."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(heads, 2 * MAX_DISTANCE + 1))

    def initial_values(self) -> dict[str, Tensor]:
        """Heads start out looking left and right in turn, the first two at the next word and later ones farther."""
        heads = torch.arange(len(self.weight))[:, None]
        distances = torch.arange(-MAX_DISTANCE, MAX_DISTANCE + 1) * (1 - 2 * (heads % 2))
        slopes = 2.0 / 4.0 ** (heads // 2)
        return {"weight": (-slopes * (distances - 1).abs() - 2.0 * (distances <= 0)).clamp(min=-8)}

    def forward(self, queries: Tensor, length: int) -> Tensor:
        """[heads, queries, slots]. Each query's row is a stretch of one line of all distances."""
        distances = torch.arange(1 - length, length, device=queries.device).clamp(-MAX_DISTANCE, MAX_DISTANCE)
        return self.weight[:, distances + MAX_DISTANCE].unfold(1, length, 1)[:, length - 1 - queries]


class Attention(nn.Module):
    def __init__(self, config: InsertionConfig) -> None:
        super().__init__()
        width = config.decoder_width
        self.heads = config.decoder_heads
        self.norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width, bias=False)
        self.output = nn.Linear(width, width)

    def forward(self, states: Tensor, bias: Tensor, memory: Tensor | None, cache: SlotCache | None) -> Tensor:
        states = self.norm(states)
        if cache:
            keys_values = cache.keys_values(self.key_value, states, memory)
        else:
            keys_values = self.key_value(states if memory is None else memory)
        parts = self.query(states), *keys_values.chunk(2, dim=-1)
        # [rows, heads, slots, width / heads]
        query, key, value = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts)
        attended = functional.scaled_dot_product_attention(query, key, value, attn_mask=bias.to(query.dtype))
        return self.output(attended.transpose(1, 2).flatten(2))


class Stack(nn.Module):
    """Transformer layers, with or without attention to a second sequence."""

    def __init__(self, config: InsertionConfig, layers: int, *, cross_attention: bool, causal: bool) -> None:
        super().__init__()
        width, inner = config.decoder_width, config.decoder_feedforward
        self.causal = causal
        self.distance_bias = DistanceBias(config.decoder_heads) if config.positions == "relative" else None
        self.self_attention = nn.ModuleList(Attention(config) for _ in range(layers))
        self.cross_attention = nn.ModuleList(Attention(config) for _ in range(layers if cross_attention else 0))
        self.feedforward = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.Linear(width, inner), nn.ReLU(), nn.Linear(inner, width))
            for _ in range(layers)
        )
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(config.dropout)

    def forward(
        self, states: Tensor, mask: Tensor, memory: Tensor | None = None, cache: SlotCache | None = None
    ) -> Tensor:
        """`states` and `memory` are [rows, slots, width], and share `mask`. A cache narrows the result to its span."""
        length, span = states.shape[1], cache.span if cache else slice(None)
        positions = torch.arange(length, device=states.device)
        padding = torch.where(mask, 0.0, -torch.inf)[:, None, None]
        if self.distance_bias:
            bias = padding + self.distance_bias(positions[span], length)
        else:
            bias, states = padding, states + sinusoids(length, states)
        if self.causal:
            bias = bias + torch.where(positions > positions[span, None], -torch.inf, 0.0)
        states = states[:, span]
        for layer, feedforward in enumerate(self.feedforward):
            states = states + self.dropout(self.self_attention[layer](states, bias, None, cache))
            if self.cross_attention:
                states = states + self.dropout(self.cross_attention[layer](states, padding, memory, cache))
            states = states + self.dropout(feedforward(states))
        return self.norm(states)


class SlotDecoder(nn.Module):
    """Gives each slot a vector, of `output_width`, that reflects the tags inserted so far."""

    def __init__(self, config: InsertionConfig, word_width: int) -> None:
        super().__init__()
        self.config = config
        width = config.decoder_width
        self.output_width = word_width if config.word_residual else width
        self.word_input = nn.Identity() if word_width == width else nn.Linear(word_width, width)
        self.boundaries = nn.Embedding(2, width)
        self.word_stack = None
        if config.encoder_layers:
            self.word_stack = Stack(config, config.encoder_layers, cross_attention=False, causal=False)
        self.stack = Stack(
            config, config.decoder_layers, cross_attention=config.cross_attention, causal=config.left_to_right
        )
        self.correction = SmallInitLinear(width, word_width) if config.word_residual else None

    def read(self, words: Tensor, word_mask: Tensor) -> tuple[Tensor, Tensor]:
        """What no tag can change, computed once: each slot's word, and the memory that slots attend to."""
        own = self.word_input(words)
        memory, mask = self._framed(own, word_mask)
        if self.word_stack:
            memory = self.word_stack(memory, mask)
            if not self.config.cross_attention:
                own = memory[:, 1:-1]
        elif self.config.positions == "sinusoidal":
            memory = memory + sinusoids(memory.shape[1], memory)
        return own, memory

    def forward(
        self,
        tags: Tensor,
        words: Tensor,
        own: Tensor,
        memory: Tensor,
        word_mask: Tensor,
        cache: SlotCache | None = None,
    ) -> Tensor:
        """`tags` are the slots' embedded contents [rows, words, width]; `own` and `memory` come from `read`.

        With a cache, the result covers only `cache.words`.
        """
        if self.config.left_to_right:  # The slot that predicts tag i holds tag i - 1, but word i.
            tags = functional.pad(tags, (0, 0, 1, -1))
        if self.training and self.config.word_dropout:
            kept = torch.rand_like(words[..., :1]) >= self.config.word_dropout
            words, own = words * kept, own * kept
        slots, mask = self._framed(tags + own if self.config.slots_get_words else tags, word_mask)
        states = self.stack(slots, mask, memory, cache)
        words = words[:, cache.words] if cache else words
        states = states[:, -words.shape[1] :] if cache else states[:, 1:-1]
        return words + self.correction(states) if self.correction else states

    def _framed(self, vectors: Tensor, word_mask: Tensor) -> tuple[Tensor, Tensor]:
        """Put a start and an end marker around each row."""
        positions = torch.arange(vectors.shape[1] + 2, device=vectors.device)
        ends = word_mask.sum(1, keepdim=True) + 1
        start, end = self.boundaries.weight
        framed = functional.pad(vectors, (0, 0, 1, 1))
        framed = torch.where((positions == 0)[:, None], start, framed)
        return torch.where((positions == ends)[..., None], end, framed), positions <= ends
