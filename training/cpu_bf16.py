"""Changes to the backbone that make bf16 training quicker on a CPU."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface, PreTrainedModel

from ..modeling.encoder.bilstm import is_bilstm

NAME = "full_precision_sdpa"


def _attend(module: nn.Module, query: Tensor, key: Tensor, value: Tensor, *args: object, **kwargs: object) -> tuple:
    with torch.autocast("cpu", enabled=False):
        return AttentionInterface()["sdpa"](module, query.float(), key.float(), value.float(), *args, **kwargs)


def use_full_precision_attention(backbone: PreTrainedModel) -> None:
    """Its half-precision gradient is the slower one."""
    AttentionInterface.register(NAME, _attend)
    AttentionMaskInterface.register(NAME, AttentionMaskInterface()["sdpa"])
    if backbone.config._attn_implementation == "sdpa" and not is_bilstm(backbone.config):
        backbone.set_attn_implementation(NAME)


def use_rounded_weights(backbone: nn.Module) -> None:
    """Under autocast, round each adapted layer's frozen weight only once, and add the adapter's part in place."""
    for layer in backbone.modules():
        if isinstance(getattr(layer, "lora_A", None), nn.ModuleDict):
            layer.forward = partial(_adapted, layer, layer.forward, [])


def _adapted(layer: Any, plain: Callable[[Tensor], Tensor], rounded: list[Tensor], inputs: Tensor) -> Tensor:
    if not torch.is_autocast_enabled("cpu"):
        return plain(inputs)
    if not rounded:
        weight = layer.base_layer.weight.detach()
        rounded.append((weight.T if layer.fan_in_fan_out else weight).bfloat16())
    rows, (name,) = inputs.flatten(0, -2).bfloat16(), layer.lora_A
    outputs = nn.functional.linear(rows, rounded[0], layer.base_layer.bias)
    outputs.addmm_(layer.lora_A[name](rows), layer.lora_B[name].weight.T.bfloat16(), alpha=layer.scaling[name])
    return outputs.unflatten(0, inputs.shape[:-1])
