"""Configuration of the taggers that treat each tag as an opaque label."""

from typing import Literal

from huggingface_hub.dataclasses import strict

from ..errors import InputError
from .configuration_insertion import InsertionConfig


@strict
class TagInsertConfig(InsertionConfig):
    """The four models of Bais (2024), section 3.1.

    Args:
        architecture: "classifier" tags each word alone. "vanilla" is an encoder-decoder that must find each tag's
            word by attention. "taginsert" fills slots in any order, each given its word, and "taginsert-l2r" is the
            same network held to left-to-right order.
    """

    model_type = "taginsert"

    architecture: Literal["classifier", "vanilla", "taginsert", "taginsert-l2r"] = "taginsert"

    def __post_init__(self, **kwargs: object) -> None:
        if self.left_to_right:
            self.order, self.threshold = "left_to_right", 1.0
        if not self.slots_get_words and (self.word_residual or not self.cross_attention):
            raise InputError("the vanilla architecture needs cross_attention on and word_residual off")
        super().__post_init__(**kwargs)

    @property
    def has_decoder(self) -> bool:
        return self.architecture != "classifier"

    @property
    def left_to_right(self) -> bool:
        return self.architecture in ("vanilla", "taginsert-l2r")

    @property
    def slots_get_words(self) -> bool:
        return self.architecture != "vanilla"
