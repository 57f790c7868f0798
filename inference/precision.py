"""Quicker matrix products for a backbone that only predicts.

Calls to `linear` are diverted while the backbone runs, so no module or weight changes, and a model still trains,
copies and saves as it did. This file calls private functions of torch, which any release may drop, so it stays out of
`modeling`, whose code is copied into checkpoints.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, Literal, get_args

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from ..modeling.encoder.word_encoder import LinearKernels
from ..modeling.errors import InputError, did_you_mean

Precision = Literal["float32", "bfloat16", "int8"]

# oneDNN compiles a kernel for each shape and rearranges the weights, which small products do not repay.
ONEDNN_LEAST_ROWS, ONEDNN_LEAST_WIDTH = 16, 256


class FastKernels(LinearKernels):
    """Lower precision, or float32 by the quickest library."""

    def __init__(self, precision: str = "float32") -> None:
        if precision not in get_args(Precision):
            raise InputError(f"there is no precision '{precision}'; {did_you_mean(precision, get_args(Precision))}")
        self.precision = precision
        self._rounded: dict[Tensor, tuple[Tensor, Tensor]] = {}

    def during(self, input_ids: Tensor) -> AbstractContextManager:
        device = input_ids.device.type
        if self.precision == "bfloat16":
            return torch.autocast(device, torch.bfloat16)
        if device != "cpu" or torch.is_autocast_enabled(device):
            return nullcontext()
        if self.precision == "int8":
            return _Diverted(self._int8_linear)
        if input_ids.numel() >= ONEDNN_LEAST_ROWS and prefers_onednn():
            return _Diverted(_onednn_linear)
        return nullcontext()

    def lacking_instructions(self) -> str | None:
        """What this CPU would need for the precision to be a gain."""
        needed = {"bfloat16": "avx512_bf16", "int8": "avx512_vnni"}.get(self.precision)
        return needed if needed and not cpu_features().get(needed, True) else None

    def forget_weights(self) -> None:
        self._rounded.clear()

    def _int8_linear(self, inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
        """Each subword has its own scale, so that no sentence is rounded by its neighbours' values."""
        if weight not in self._rounded:
            self._rounded[weight] = to_int8((weight.T if transposed else weight).contiguous())
        weights, weight_scales = self._rounded[weight]
        rows, row_scales = to_int8(inputs.flatten(0, -2))
        outputs = torch._int_mm(rows, weights.T).float().mul_(row_scales)
        torch.addcmul(outputs.new_zeros(()) if bias is None else bias, outputs, weight_scales.T, out=outputs)
        return outputs.unflatten(0, inputs.shape[:-1])


class BlockKernels(LinearKernels):
    """For float32 products that all have the same few rows. Rearranging the weights then takes a third of the time,
    so oneDNN does it once, and the rearranged copy is kept."""

    def __init__(self) -> None:
        self._packed: dict[Tensor, tuple[int, Tensor]] = {}  # With the count of the weight's changes until then.

    def during(self, input_ids: Tensor) -> AbstractContextManager:
        is_tried = input_ids.is_cpu and cpu_features().get("avx2", False) and not torch.is_autocast_enabled("cpu")
        return _Diverted(self._linear) if is_tried and _has_onednn() else nullcontext()

    def _linear(self, inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
        version = 0 if weight.is_inference() else weight._version
        if weight not in self._packed or self._packed[weight][0] != version:
            plain = (weight.T if transposed else weight).detach().contiguous()
            self._packed[weight] = version, torch.ops.mkldnn._reorder_linear_weight(plain, inputs.shape[:-1].numel())
        return torch.ops.mkldnn._linear_pointwise(inputs, self._packed[weight][1], bias, "none", [], "")


@cache
def cpu_features() -> dict[str, Any]:
    """Empty where torch is too old to say."""
    return dict(getattr(torch.cpu, "get_capabilities", dict)())


def prefers_onednn() -> bool:
    """On AMD's processors with AVX-512, oneDNN is half as fast again as MKL, which torch would use."""
    on_amd = "AMD" in cpu_features().get("cpu_name", "") and cpu_features().get("avx512_f", False)
    return on_amd and _has_onednn()


def _has_onednn() -> bool:
    return torch.backends.mkldnn.is_available() and bool(torch.backends.mkldnn.enabled)


class _Diverted(TorchFunctionMode):
    def __init__(self, linear: Callable[[Tensor, Tensor, Tensor | None, bool], Tensor]) -> None:
        super().__init__()
        self.linear = linear

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if (func is functional.linear or func is torch.addmm) and len(args) == 3 and not kwargs:
            # GPT-2's layers call addmm, with their weights transposed.
            inputs, weight, bias = args if func is functional.linear else (*args[1:], args[0])
            if isinstance(weight, torch.nn.Parameter) and weight.dtype == inputs.dtype == torch.float32:
                return self.linear(inputs, weight, bias, func is torch.addmm)
        return func(*args, **kwargs or {})


def _onednn_linear(inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
    weight = weight.T if transposed else weight
    if min(weight.shape) < ONEDNN_LEAST_WIDTH:
        return functional.linear(inputs, weight, bias)
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


def to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers, and for each row the scale that restores them."""
    scales = rows.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
    return (rows / scales).round_().to(torch.int8), scales
