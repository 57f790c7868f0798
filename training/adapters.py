"""Low-rank adapters (LoRA). They exist only during training; a finished model has them merged into its backbone."""

import warnings
from typing import TYPE_CHECKING

from ..modeling.encoder.bilstm import is_bilstm
from ..modeling.errors import InputError
from ..modeling.modeling_base import CcgformerModel

if TYPE_CHECKING:
    from peft import LoraModel


def add_adapters(model: CcgformerModel, rank: int) -> "LoraModel":
    """Freeze the backbone and adapt each of its linear layers. `merge_and_unload` of the result ends that."""
    from peft import LoraConfig, LoraModel

    if rank < 1 or model.config.freeze_backbone:
        raise InputError("lora_rank must be at least 1, and cannot go with freeze_backbone")
    if is_bilstm(model.config.encoder_config):
        raise InputError("lora_rank adapts a Transformer's linear layers, and a bilstm has none; leave it out")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "fan_in_fan_out")  # peft notices GPT-2's transposed weights by itself.
        settings = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
        return LoraModel(model.encoder.backbone, settings, "default")
