"""Attention in full precision, for bf16 training on a CPU, where its half-precision gradient is the slower one."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface

NAME = "full_precision_sdpa"


def _attend(module: nn.Module, query: Tensor, key: Tensor, value: Tensor, *args: Any, **kwargs: Any) -> Any:
    with torch.autocast("cpu", enabled=False):
        return AttentionInterface()["sdpa"](module, query.float(), key.float(), value.float(), *args, **kwargs)


def use_full_precision_attention(backbone: Any) -> None:
    AttentionInterface.register(NAME, _attend)
    AttentionMaskInterface.register(NAME, AttentionMaskInterface()["sdpa"])
    if backbone.config._attn_implementation == "sdpa":
        backbone.set_attn_implementation(NAME)
