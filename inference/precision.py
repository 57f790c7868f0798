"""Quicker matrix products for a backbone that only predicts.

Calls to `linear` are diverted while the backbone runs, so no module or weight changes, and a model still trains,
copies and saves as it did.

This file calls private operators of torch. The public ways take over twice as long: `to_mkldnn` on GPT-2's transposed
weights, and torchao for int8. Any release may drop the private ones, so they stay out of `modeling`, whose code is
copied into checkpoints.
"""

import logging
import os
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, Literal, get_args

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from ..modeling.encoder.bilstm import BiLSTM
from ..modeling.encoder.word_encoder import LinearKernels, WordEncoder
from ..modeling.errors import InputError, did_you_mean

logger = logging.getLogger(__name__)

Precision = Literal["float32", "bfloat16", "int8"]

# oneDNN compiles a kernel for each shape, and rounding is a further pass over the inputs. Small products repay neither.
LEAST_ROWS, LEAST_WIDTH = 16, 256
_INSTRUCTIONS = {"bfloat16": "avx512_bf16", "int8": "avx512_vnni"}
_CACHED_KERNELS = 32


class FastKernels(LinearKernels):
    """Lower precision, or float32 by the quickest library."""

    def __init__(self, precision: str = "float32") -> None:
        if precision not in get_args(Precision):
            raise InputError(f"there is no precision '{precision}'; {did_you_mean(precision, get_args(Precision))}")
        self.precision = precision
        self._rounded: dict[Tensor, tuple[Tensor, ...]] = {}

    def fit(self, encoder: WordEncoder, device: torch.device) -> None:
        """Become the encoder's kernels. A lower precision that would be slower there gives way to float32."""
        if self.precision == "int8" and device.type != "cpu":
            raise InputError(f"int8 runs only on a CPU; on {device.type}, use bfloat16")
        is_small = isinstance(encoder.backbone, BiLSTM) or (device.type == "cpu" and encoder.width < LEAST_WIDTH)
        if self.precision != "float32" and (is_small or not is_quicker(self.precision, device)):
            place = "for so small a model" if is_small else f"on this {device.type}"
            logger.warning("%s is no quicker %s, so float32 is used", self.precision, place)
            self.precision = "float32"
        if device.type == "cpu" and _has_onednn():
            _limit_onednn_caches()
        encoder.kernels = self

    def during(self, input_ids: Tensor) -> AbstractContextManager:
        if not input_ids.is_cpu:
            is_half = self.precision == "bfloat16"
            return torch.autocast(input_ids.device.type, torch.bfloat16) if is_half else nullcontext()
        if torch.is_autocast_enabled("cpu"):
            return nullcontext()
        if self.precision != "float32":
            return _Diverted(self._int8_linear if self.precision == "int8" else self._bfloat16_linear)
        return _Diverted(_onednn_linear) if input_ids.numel() >= LEAST_ROWS and prefers_onednn() else nullcontext()

    def forget_weights(self) -> None:
        self._rounded.clear()

    def _bfloat16_linear(self, inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
        """Autocast would round the weights again in each call, which for a few words costs more than it saves."""
        if weight not in self._rounded:
            self._rounded[weight] = ((weight.T if transposed else weight).contiguous().bfloat16(),)
        rounded_bias = None if bias is None else bias.bfloat16()
        return functional.linear(inputs.bfloat16(), self._rounded[weight][0], rounded_bias).float()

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


def is_quicker(precision: str, device: torch.device) -> bool:
    """Whether the device has instructions for a lower precision. torch imitates missing ones, many times slower."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type != "cpu" or (_uses_avx512() and bool(cpu_features().get(_INSTRUCTIONS[precision])))


@cache
def cpu_features() -> Mapping[str, Any]:
    """Empty where torch is too old to say."""
    return getattr(torch.cpu, "get_capabilities", dict)()


def prefers_onednn() -> bool:
    """On AMD's processors with AVX-512, oneDNN is half as fast again as MKL, which torch would use."""
    return "AMD" in cpu_features().get("cpu_name", "") and _uses_avx512()


def _uses_avx512() -> bool:
    return _has_onednn() and torch.backends.cpu.get_cpu_capability() == "AVX512"


def _has_onednn() -> bool:
    return torch.backends.mkldnn.is_available() and bool(torch.backends.mkldnn.enabled)


@cache
def _limit_onednn_caches() -> None:
    """oneDNN would keep a kernel for each of the last 1,024 shapes, and they pin freed memory all over the heap.

    The limits have no setter. Each cache reads its limit from the environment when it is first used, so the
    variables are set only for one small call of each kind of kernel.
    """
    unset = [name for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY") if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, str(_CACHED_KERNELS)))
    try:
        with torch.no_grad(), torch.random.fork_rng([]):
            square = torch.zeros(32, 32, dtype=torch.float32, device="cpu")
            functional.gelu(functional.linear(square.to_mkldnn(), square).to_dense())
            functional.linear(square.bfloat16(), square.bfloat16())
            torch.nn.LSTM(32, 1).to(square)(square[None])
    finally:
        for name in unset:
            del os.environ[name]


class _Diverted(TorchFunctionMode):
    def __init__(self, linear: Callable[[Tensor, Tensor, Tensor | None, bool], Tensor]) -> None:
        super().__init__()
        self.linear = linear

    def __torch_function__(self, func: Callable, types: object, args: tuple = (), kwargs: dict | None = None) -> object:
        if func is torch.lstm_cell:  # It multiplies without calling `linear`.
            inputs, (hidden, content), weights, biases = *args[:2], args[2:4], args[4:]
            gates = self.linear(inputs, weights[0], biases[0], False) + self.linear(
                hidden, weights[1], biases[1], False
            )
            admit, keep, new, show = gates.chunk(4, 1)
            content = keep.sigmoid() * content + admit.sigmoid() * new.tanh()
            return show.sigmoid() * content.tanh(), content
        if (func is functional.linear or func is torch.addmm) and len(args) == 3 and not kwargs:
            # GPT-2's layers call addmm, with their weights transposed.
            inputs, weight, bias = args if func is functional.linear else (*args[1:], args[0])
            if isinstance(weight, torch.nn.Parameter) and weight.dtype == inputs.dtype == torch.float32:
                return self.linear(inputs, weight, bias, func is torch.addmm)
        return func(*args, **kwargs or {})


def _onednn_linear(inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
    weight = weight.T if transposed else weight
    if min(weight.shape) < LEAST_WIDTH:
        return functional.linear(inputs, weight, bias)
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


def to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers, and for each row the scale that restores them."""
    scales = rows.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
    return (rows / scales).round_().to(torch.int8), scales
