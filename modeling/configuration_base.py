"""Settings that every model shares: the word encoder, the tag inventory and the checkpoint format."""

import os
from dataclasses import field
from pathlib import Path
from typing import Any, ClassVar, Literal

from huggingface_hub.dataclasses import strict
from transformers import AutoConfig, PreTrainedConfig

from .errors import InputError
from .remote_code import reference, save_code

FORMAT_VERSION = 1


def check_format_version(version: Any) -> None:
    if version not in range(FORMAT_VERSION + 1):
        raise InputError(
            f"the checkpoint has format version {version}, but this ccgformer reads up to {FORMAT_VERSION}; "
            "upgrade ccgformer"
        )


@strict
class CcgformerConfig(PreTrainedConfig):
    """Base of the model configs.

    Args:
        backbone: Name or folder of the pretrained Hugging Face model that training starts from.
        freeze_backbone: Leave the backbone as it is. Training then computes its vectors only once.
        backbone_layers: How many of the backbone's last layers are summed.
        pooling: Which of a word's subwords make its vector.
        dropout: Dropout outside the backbone.
        window: Most subwords that the backbone reads at once; longer sentences get overlapping windows.
        causal: Whether the backbone reads left to right only. It is measured, not chosen.
        tagset: The kind of tag that the model gives.
        tags: The training tags. A tag's id is its index.
        tag_counts: How often each was seen in training.
    """

    sub_configs: ClassVar = {"encoder_config": AutoConfig}
    # Fields that come from the backbone or the corpus, and so are no settings of a recipe.
    derived_fields: ClassVar[tuple[str, ...]] = (
        "format_version",
        "encoder_config",
        "causal",
        "tagset",
        "tags",
        "tag_counts",
    )

    backbone: str = "sentence-transformers/all-MiniLM-L6-v2"
    freeze_backbone: bool = False
    backbone_layers: int = 1
    pooling: Literal["first", "last", "mean"] = "first"
    dropout: float | int = 0.1
    window: int = 512

    format_version: int = FORMAT_VERSION
    encoder_config: dict | PreTrainedConfig | None = None
    causal: bool = False
    tagset: str = "tag"
    tags: list[str] = field(default_factory=list)
    tag_counts: list[int] = field(default_factory=list)

    def __post_init__(self, **kwargs: Any) -> None:
        check_format_version(self.format_version)
        if isinstance(self.encoder_config, dict):
            # A backbone's `auto_map` names code of its own, which transformers would offer to run.
            settings = {name: value for name, value in self.encoder_config.items() if name != "auto_map"}
            self.encoder_config = AutoConfig.for_model(**settings)
        self.require_between(1, None, "backbone_layers")
        self.require_between(8, None, "window")
        self.require_between(0, 1, "dropout")
        super().__post_init__(**kwargs)

    def save_pretrained(self, save_directory: str | os.PathLike, *args: Any, **kwargs: Any) -> None:
        """Saving a model calls this too. Beside config.json goes the code of every class that `auto_map` names."""
        self.auto_map = getattr(self, "auto_map", {}) | {"AutoConfig": reference(type(self))}
        save_code(self.auto_map.values(), Path(save_directory))
        super().save_pretrained(save_directory, *args, **kwargs)

    def require_between(self, low: float, high: float | None, *names: str) -> None:
        for name in names:
            value = getattr(self, name)
            if value is not None and not low <= value <= (value if high is None else high):
                wanted = f"at least {low}" if high is None else f"between {low} and {high}"
                raise InputError(f"{name} must be {wanted}, not {value}")
