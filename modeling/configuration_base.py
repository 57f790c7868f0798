"""Settings that every model shares: the word encoder, the tag inventory and the checkpoint format."""

import logging
import os
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Any, ClassVar, Literal

from huggingface_hub.dataclasses import strict
from transformers import AutoConfig, PreTrainedConfig

from .encoder.bilstm import backbone_config
from .errors import InputError
from .remote_code import reference, save_code

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1

_MADE_UP = {0: "LABEL_0", 1: "LABEL_1"}


def check_format_version(version: object) -> None:
    if version not in range(FORMAT_VERSION + 1):
        raise InputError(
            f"the checkpoint has format version {version}, but this ccgformer reads up to {FORMAT_VERSION}; "
            "upgrade ccgformer"
        )


@strict
class CcgformerConfig(PreTrainedConfig):
    """Base of the model configs.

    Args:
        backbone: Name or folder of the pretrained Hugging Face model that training starts from; or for no
            pretraining, `scratch` or `bilstm`.
        freeze_backbone: Leave the backbone as it is. Training then computes its vectors only once.
        backbone_layers: How many of the backbone's last layers are summed.
        pooling: Which of a word's subwords make its vector.
        dropout: Dropout outside the backbone.
        window: Most subwords that the backbone reads at once; longer sentences get overlapping windows.
        backbone_revision: The backbone's commit on the Hub, if it came from there.
        causal: Whether the backbone reads left to right only. It is measured, not chosen.
        tagset: The kind of tag that the model gives.
        tags: The training tags. A tag's id is its index. `id2label` is the same list, and setting either sets both.
        tag_counts: How often each was seen in training.
        calibration: The weights that give each analysis its confidence, fitted on validation data after training.
    """

    sub_configs: ClassVar = {"encoder_config": AutoConfig}
    # Fields that come from the backbone or the corpus, and so are no settings of a recipe.
    derived_fields: ClassVar[tuple[str, ...]] = (
        "format_version",
        "encoder_config",
        "backbone_revision",
        "causal",
        "tagset",
        "tags",
        "tag_counts",
        "calibration",
    )
    # What stored checkpoints and recipes may still name: settings, with the value now fixed, and values, with another.
    retired_settings: ClassVar[Mapping[str, object]] = {}
    retired_values: ClassVar[Mapping[tuple[str, str], str]] = {}

    backbone: str = "sentence-transformers/all-MiniLM-L6-v2"
    freeze_backbone: bool = False
    backbone_layers: int = 1
    pooling: Literal["first", "last", "mean"] = "first"
    dropout: float | int = 0.1
    window: int = 512

    format_version: int = FORMAT_VERSION
    encoder_config: dict | PreTrainedConfig | None = None
    backbone_revision: str | None = None
    causal: bool = False
    tagset: str = "tag"
    tags: list[str] = field(default_factory=list)
    tag_counts: list[int] = field(default_factory=list)
    calibration: dict | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        check_format_version(self.format_version)
        if isinstance(self.encoder_config, dict):
            # A backbone's `auto_map` names code of its own, which transformers would offer to run.
            settings = {name: value for name, value in self.encoder_config.items() if name != "auto_map"}
            self.encoder_config = backbone_config(settings)
        self.require_between(1, None, "backbone_layers")
        self.require_between(8, None, "window")
        self.require_between(0, 1, "dropout")
        count = kwargs.pop("num_labels", None)
        # With no tags, transformers makes up two labels, which a copy of the config must not take for tags.
        stated = [] if self.id2label == _MADE_UP else _in_order(self.id2label or {})
        super().__post_init__(**kwargs)
        self.tags = self.tags or stated
        if count not in (None, len(self.tags)):
            self.tags, self.tag_counts = [f"LABEL_{index}" for index in range(count)], []

    @classmethod
    def from_dict(cls, config_dict: dict[str, Any], **kwargs: Any) -> Any:
        """Where labels have names, their number must not first replace the stored ones with made-up names."""
        if kwargs.get("id2label") and kwargs.get("num_labels") == len(kwargs["id2label"]):
            del kwargs["num_labels"]
        return super().from_dict(cls.migrated(config_dict), **kwargs)

    @classmethod
    def migrated(cls, stored: Mapping[str, object]) -> dict[str, object]:
        """Stored settings without the retired ones. A warning names each that would have made a difference."""
        current = dict(stored)
        for name, value in stored.items():
            if name in cls.retired_settings:
                del current[name]
                used = cls.retired_settings[name]
            else:
                used = current[name] = cls.retired_values.get((name, value), value) if isinstance(value, str) else value
            if used is not value and used != value:
                logger.warning("`%s: %s` is no longer offered, and is read as `%s: %s`", name, value, name, used)
        return current

    def __setattr__(self, name: str, value: Any) -> None:
        """Keep `tags`, `id2label` and `label2id` in step. `from_pretrained` sets its keywords in this way too."""
        if name not in ("tags", "id2label") or self.name_or_path is None:  # It is None until all fields are set.
            return super().__setattr__(name, value)
        tags = value if name == "tags" else _in_order(value or {})
        if tags != self.tags:
            self.calibration = None
        if name == "id2label" and tags != self.tags:
            counts = dict(zip(self.tags, self.tag_counts, strict=False))
            self.tag_counts = [counts.get(tag, 0) for tag in tags] if counts.keys() & tags else []
        super().__setattr__("tags", tags)
        super().__setattr__("id2label", dict(enumerate(tags)) or dict(_MADE_UP))
        self.label2id = {tag: index for index, tag in enumerate(tags or _MADE_UP.values())}
        self.derive_from_tags()

    def derive_from_tags(self) -> None:
        """Bring up to date the fields that follow from `tags`."""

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


def _in_order(id2label: Mapping[int, str] | Mapping[str, str]) -> list[str]:
    names = {int(index): name for index, name in id2label.items()}
    if sorted(names) != [*range(len(names))] or len(set(names.values())) < len(names):
        raise InputError(f"id2label must give each number from 0 to {len(names) - 1} a label of its own")
    return [names[index] for index in range(len(names))]
