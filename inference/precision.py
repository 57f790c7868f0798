"""Quicker matrix products for a backbone that only predicts.

Calls to `linear` are diverted while the backbone runs, so no weight changes, and a model still trains, copies and
saves as it did.

Rounding turns a difference in the last bit into one in the third digit. So in a lower precision, a sentence's vectors
must be the same to the bit in any batch: products have one shape or are exact, and attention never sees padding.

This file calls private operators of torch. The public ways take over twice as long: `to_mkldnn` on GPT-2's transposed
weights, and torchao for int8. Any release may drop the private ones, so they stay out of `modeling`, whose code is
copied into checkpoints.
"""

import logging
import os
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from itertools import groupby
from typing import Any, Literal, get_args

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode
from transformers import PreTrainedTokenizerBase
from transformers.activations import NewGELUActivation

from ..modeling.encoder.bilstm import BiLSTM
from ..modeling.encoder.word_encoder import LinearKernels, WordEncoder
from ..modeling.errors import InputError, did_you_mean
from ..modeling.modeling_base import CcgformerModel

logger = logging.getLogger(__name__)

Precision = Literal["float32", "bfloat16", "int8"]
AUTO = "auto"

# oneDNN compiles a kernel for each shape, and rounding is a further pass over the inputs. Small products repay neither.
LEAST_ROWS, LEAST_WIDTH = 16, 256
_INSTRUCTIONS = {"bfloat16": "avx512_bf16", "int8": "avx512_vnni"}
_CACHED_KERNELS = 32
_MOST_KEPT = 200e6  # Bytes.
_BLOCK_ROWS, _BLOCK_THREADS = 64, 4  # A bfloat16 product has so many rows for every so many threads.
# Any sentence shows which channels hold large values, since those are the same for all text.
_SAMPLE = (
    'The old man , who had n\'t slept since 3 May , said : " Why do you want to leave London ? " '
    "Prices rose by 12.5 % last year ( see below ) , and it is hard for families to buy what they need ."
)

_Linear = Callable[[Tensor, Tensor, Tensor | None, bool], Tensor]


class _PreparedWeights(LinearKernels):
    """Keeps each weight in the form that its kernel takes, for as long as the weight stays as it is."""

    def __init__(self) -> None:
        self._kept: dict[Tensor, tuple[tuple[int, int], tuple[Tensor, ...]]] = {}

    def forget_weights(self) -> None:
        self._kept.clear()

    def __getstate__(self) -> dict[str, object]:
        """oneDNN's tensors cannot be copied or pickled."""
        return vars(self) | {"_kept": {}}

    def _prepared(
        self, weight: Tensor, transposed: bool, prepare: Callable[[Tensor], tuple[Tensor, ...]]
    ) -> tuple[Tensor, ...]:
        state = weight.data_ptr(), 0 if weight.is_inference() else weight._version
        if weight not in self._kept or self._kept[weight][0] != state:
            self._kept[weight] = state, prepare((weight.T if transposed else weight).detach().contiguous())
        return self._kept[weight][1]


class FastKernels(_PreparedWeights):
    """Lower precision, or float32 by the quickest library."""

    def __init__(self, precision: str = "float32") -> None:
        super().__init__()
        if precision not in (known := (AUTO, *get_args(Precision))):
            raise InputError(f"there is no precision '{precision}'; {did_you_mean(precision, known)}")
        self.asked, self.precision = precision, "float32" if precision == AUTO else precision
        self._channels: dict[Tensor, tuple[Tensor, Tensor]] = {}  # For int8: the centres and scales of each input.
        self._is_sampling = False

    def fit(self, model: CcgformerModel, tokenizer: PreTrainedTokenizerBase) -> None:
        """Become the model's kernels. A lower precision that would be slower on its device gives way to float32."""
        encoder, device = model.encoder, model.device
        fuse_gelu(encoder.backbone)
        if self.precision == "int8" and device.type != "cpu":
            raise InputError(f"int8 runs only on a CPU; on {device.type}, use bfloat16")
        is_small = isinstance(encoder.backbone, BiLSTM) or (device.type == "cpu" and encoder.width < LEAST_WIDTH)
        if self.asked == AUTO:
            self.precision = "float32" if is_small else default_precision(encoder, device)
        elif self.precision != "float32" and (is_small or not is_quicker(self.precision, device)):
            place = "for so small a model" if is_small else f"on this {device.type}"
            logger.warning("%s is no quicker %s, so float32 is used", self.precision, place)
            self.precision = "float32"
        if device.type == "cpu" and _has_onednn():
            _limit_onednn_caches()
        encoder.kernels = self
        if self.precision == "int8":
            with torch.no_grad():
                self._is_sampling = True
                encoder(**model.word_pieces(tokenizer)([_SAMPLE.split()]))
                self._is_sampling = False

    def during(self, input_ids: Tensor) -> AbstractContextManager:
        if not input_ids.is_cpu:
            is_half = self.precision == self.asked == "bfloat16"
            return torch.autocast(input_ids.device.type, torch.bfloat16) if is_half else nullcontext()
        if torch.is_autocast_enabled("cpu"):
            return nullcontext()
        if self.precision != "float32":
            return _Diverted(self._int8_linear if self.precision == "int8" else self._bfloat16_linear, unpadded=True)
        return _Diverted(_onednn_linear) if input_ids.numel() >= LEAST_ROWS and prefers_onednn() else nullcontext()

    def _bfloat16_linear(self, inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
        """In blocks of one size, because oneDNN may sum in another order for another shape."""
        size = _BLOCK_ROWS * max(1, torch.get_num_threads() // _BLOCK_THREADS)
        (packed,) = self._prepared(weight, transposed, lambda plain: (_packed(plain.bfloat16(), size),))
        rows = inputs.flatten(0, -2)
        rounded = functional.pad(rows.bfloat16(), (0, 0, 0, -len(rows) % size))
        outputs = rows.new_empty(len(rounded), len(packed))
        for block, output in zip(rounded.split(size), outputs.split(size), strict=True):
            output.copy_(_product(block, packed, bias))
        return outputs[: len(rows)].unflatten(0, inputs.shape[:-1])

    def _int8_linear(self, inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
        """Each subword has its own scale, so that no sentence is rounded by its neighbours' values.

        A few channels are far larger than the rest, and would leave those few steps. So each is centred, and half its
        excess spread, on a logarithmic scale, is moved into the weights (after SmoothQuant; Xiao et al. 2023).
        """
        rows = inputs.flatten(0, -2)
        if self._is_sampling and weight not in self._channels:
            spreads = rows.std(0).clamp(min=1e-6)
            self._channels[weight] = rows.mean(0), (spreads / spreads.median()).clamp(min=1).sqrt()

        def prepare(plain: Tensor) -> tuple[Tensor, ...]:
            centres, scales = self._channels.get(weight) or (plain.new_zeros(()), plain.new_ones(()))
            return *to_int8(plain * scales), -centres / scales, 1 / scales, (plain * centres).sum(1)

        weights, weight_scales, shifts, factors, offsets = self._prepared(weight, transposed, prepare)
        rounded, row_scales = to_int8(torch.addcmul(shifts, rows, factors))
        outputs = torch._int_mm(rounded, weights.T).float().mul_(row_scales)
        torch.addcmul(offsets if bias is None else offsets + bias, outputs, weight_scales.T, out=outputs)
        return outputs.unflatten(0, inputs.shape[:-1])


class BlockKernels(_PreparedWeights):
    """For float32 products that all have the same few rows. Rearranging the weights then takes a third of the time,
    so oneDNN does it once, and the rearranged copy is kept, of as many weights as `_MOST_KEPT` allows."""

    def during(self, input_ids: Tensor) -> AbstractContextManager:
        is_tried = input_ids.is_cpu and cpu_features().get("avx2", False) and not torch.is_autocast_enabled("cpu")
        return _Diverted(self._linear) if is_tried and _has_onednn() else nullcontext()

    def _linear(self, inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
        if weight not in self._kept and sum(one.nbytes for one in self._kept) > _MOST_KEPT:
            return _product(inputs, weight.T if transposed else weight, bias)
        (packed,) = self._prepared(weight, transposed, lambda plain: (_packed(plain, inputs.shape[:-1].numel()),))
        return _product(inputs, packed, bias)


def default_precision(encoder: WordEncoder, device: torch.device) -> Precision:
    """A lower one where that is quicker, and a sentence is sure to get the same vectors in any batch.

    bfloat16 comes first, because it keeps nearer to float32. A model that reads word by word stays in float32, so
    that its streams and reading measures agree with its parses.
    """
    if device.type != "cpu" or encoder.causal or encoder.backbone.config._attn_implementation != "sdpa":
        return "float32"
    return "bfloat16" if is_quicker("bfloat16", device) else "int8" if is_quicker("int8", device) else "float32"


def fuse_gelu(model: torch.nn.Module) -> None:
    """GPT-2 spells its activation out in eight operations. torch's one for the same formula takes a quarter as long."""
    for name, part in list(model.named_modules()):
        if isinstance(part, NewGELUActivation):
            model.set_submodule(name, torch.nn.GELU("tanh"))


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
    def __init__(self, linear: _Linear, *, unpadded: bool = False) -> None:
        super().__init__()
        self.linear, self.unpadded = linear, unpadded

    def __torch_function__(self, func: Callable, types: object, args: tuple = (), kwargs: dict | None = None) -> object:
        if (func is functional.linear or func is torch.addmm) and len(args) == 3 and not kwargs:
            # GPT-2's layers call addmm, with their weights transposed.
            inputs, weight, bias = args if func is functional.linear else (*args[1:], args[0])
            if isinstance(weight, torch.nn.Parameter) and weight.dtype == inputs.dtype == torch.float32:
                return self.linear(inputs, weight, bias, func is torch.addmm)
        if func is functional.scaled_dot_product_attention and self.unpadded and len(args) == 3:
            return _unpadded_attention(*args, **kwargs or {})
        return func(*args, **kwargs or {})


def _unpadded_attention(
    query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, **options: Any
) -> Tensor:
    """Attention over [sentences, heads, subwords, width], for each run of equally long sentences at its own length."""
    attend, (sentences, _, longest, _) = functional.scaled_dot_product_attention, query.shape
    if attn_mask is None or attn_mask.dtype != torch.bool or key.shape[2] != longest:
        return attend(query, key, value, attn_mask, **options)
    mask = attn_mask.expand(sentences, -1, longest, longest)
    lengths = (mask.any(2).any(1) * torch.arange(1, longest + 1)).amax(1).tolist()
    outputs, start = torch.zeros_like(query), 0
    for length, run in groupby(lengths):
        rows = slice(start, start := start + len([*run]))
        part = rows, slice(None), slice(length)
        outputs[part] = attend(query[part], key[part], value[part], mask[part][..., :length], **options)
    return outputs


def _onednn_linear(inputs: Tensor, weight: Tensor, bias: Tensor | None, transposed: bool) -> Tensor:
    weight = weight.T if transposed else weight
    if min(weight.shape) < LEAST_WIDTH:
        return functional.linear(inputs, weight, bias)
    return _product(inputs, weight, bias)


def _product(inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


def _packed(weight: Tensor, rows: int) -> Tensor:
    """The weight as oneDNN would rearrange it for a product with so many rows."""
    return torch.ops.mkldnn._reorder_linear_weight(weight, rows)


def to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers, and for each row the scale that restores them."""
    scales = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp(min=1e-12) / 127
    return (rows / scales).round_().to(torch.int8), scales
