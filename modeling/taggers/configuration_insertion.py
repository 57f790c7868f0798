"""Settings of the decoder that inserts tags, which opaque and constructive taggers share."""

from typing import ClassVar, Literal

from huggingface_hub.dataclasses import strict

from ..configuration_base import CcgformerConfig
from ..errors import InputError

Order = Literal["easiest", "left_to_right", "right_to_left", "random"]


@strict
class InsertionConfig(CcgformerConfig):
    """Base of the tagger configs.

    Args:
        encoder_layers: Transformer layers between the backbone and the decoder.
        decoder_layers, decoder_width, decoder_heads, decoder_feedforward: The size of the decoder, and of those layers.
        cross_attention: Let slots attend to all words, besides receiving their own.
        positions: Learned attention biases by distance, or the original Transformer's sinusoids.
        word_residual: Let the decoder correct each word's own vector instead of replacing it.
        word_loss_weight: Weight of a second loss, on tagging from the word's vector alone. Needs `word_residual`.
        word_dropout: In training, the share of slots that must be tagged without their own word.
        trajectory: Train on a few sampled steps of each sentence's trajectory, or on all of them.
        sampled_steps: How many steps a sentence are sampled.
        loss_slots: Take each step's loss over all open slots, or only over the slot that is filled next.
        train_order: Reveal gold tags in random order, in the order that the model would choose, or from the left.
        order: The default decoding order.
        threshold: A decoding pass fills the next slot, then further slots in order while their confidence
            exceeds this, and at least one more for every 128 words. At 1 it fills one slot a pass.
    """

    retired_settings: ClassVar = {"word_noise": 0, "predicted_share": 0, "reopen_below": 0}

    encoder_layers: int = 0
    decoder_layers: int = 2
    decoder_width: int = 192
    decoder_heads: int = 4
    decoder_feedforward: int = 384
    cross_attention: bool = False
    positions: Literal["relative", "sinusoidal"] = "relative"
    word_residual: bool = True
    word_loss_weight: float | int = 1.0
    word_dropout: float | int = 0.0

    trajectory: Literal["sampled", "full"] = "sampled"
    sampled_steps: int = 2
    loss_slots: Literal["open", "next"] = "open"
    train_order: Literal["random", "easiest", "left_to_right"] = "random"

    order: Order = "easiest"
    threshold: float | int = 0.95

    def __post_init__(self, **kwargs: object) -> None:
        self.require_between(1, None, "decoder_layers", "decoder_width", "decoder_heads", "decoder_feedforward")
        self.require_between(1, None, "sampled_steps")
        self.require_between(0, None, "encoder_layers", "word_loss_weight")
        self.require_between(0, 1, "threshold", "word_dropout")
        if self.decoder_width % (2 * self.decoder_heads):
            raise InputError(f"decoder_width must be a multiple of twice decoder_heads, not {self.decoder_width}")
        super().__post_init__(**kwargs)

    @property
    def has_decoder(self) -> bool:
        raise NotImplementedError

    @property
    def left_to_right(self) -> bool:
        """Whether a slot sees only the tags before it."""
        return False

    @property
    def slots_get_words(self) -> bool:
        return True
