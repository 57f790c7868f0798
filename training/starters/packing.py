"""Storing a trained model as a starter, in the form that `inference.starters` reads."""

import copy
import json
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from transformers import PreTrainedTokenizerBase

from ...inference.precision import to_int8
from ...inference.starters import (
    ADAPTER,
    HEAD,
    MANIFEST,
    SCALES,
    WHOLE,
    backbone_digest,
    tokenizer_digest,
    weights_digest,
)
from ...modeling.errors import InputError
from ...modeling.families import load_checkpoint
from ...modeling.modeling_base import CcgformerModel
from ..adapting.growth import with_tags
from ..own_backbones import OWN_BACKBONES

_GROWN = ("tags", "tag_counts", "id2label", "label2id", "grammar", "atoms", "slashes")
_MOST_RANK, _NEGLIGIBLE = 32, 1e-3


def pack_starter(trained: Path, target: Path) -> None:
    """Write the model's weights in few bytes, keeping the tags of any starter that it replaces."""
    model, tokenizer = load_checkpoint(trained)
    target.mkdir(parents=True, exist_ok=True)
    if (target / "config.json").is_file():
        model = with_tags(model, json.loads((target / "config.json").read_bytes())["tags"])
    results = json.loads((trained / "results.json").read_bytes())
    keeps_adapter = False
    if model.config.backbone in OWN_BACKBONES:
        manifest = _pack_whole(model, tokenizer, target)
    else:
        keeps_adapter = model.config.freeze_backbone
        owner = results["init"] if keeps_adapter else target.name
        if keeps_adapter and not (target.parent / owner / ADAPTER).is_file():
            # It goes on from a starter that shares an adapter, or else from an earlier stage of its own.
            sharer = target.parent / owner if (target.parent / owner / MANIFEST).is_file() else target
            owner = json.loads((sharer / MANIFEST).read_bytes())["adapter"]
        manifest = _pack_difference(model, tokenizer, target, owner)
    config = json.loads((trained / "config.json").read_bytes())
    if manifest.get("adapter") == target.name:  # A last stage on its head alone should not freeze it for others.
        config["freeze_backbone"] = False
    if keeps_adapter:  # `--init` has added the corpus's counts to those of the same corpus.
        first = json.loads((target.parent / owner / "config.json").read_bytes())
        counts = dict(zip(first["tags"], first["tag_counts"], strict=True))
        model.config.tag_counts = [counts.get(tag, 0) for tag in model.config.tags]
    config |= {name: value for name, value in model.config.to_dict().items() if name in _GROWN}
    (target / "config.json").write_text(json.dumps(config, separators=(",", ":")) + "\n", "utf-8")
    (target / "results.json").write_text(json.dumps(results) + "\n", "utf-8")
    manifest["weights_sha256"] = weights_digest(target, manifest.get("adapter"))
    (target / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")


def _save_rounded(weights: dict[str, Tensor], path: Path) -> None:
    for name in [name for name, tensor in weights.items() if tensor.dim() == 2 and tensor.is_floating_point()]:
        weights[name], weights[name + SCALES] = to_int8(weights[name])
    save_file(weights, path)


def _pack_whole(model: CcgformerModel, tokenizer: PreTrainedTokenizerBase, target: Path) -> dict[str, str]:
    _save_rounded(model.state_dict(), target / WHOLE)
    tokenizer.save_pretrained(target)
    return {}


def _pack_difference(
    model: CcgformerModel, tokenizer: PreTrainedTokenizerBase, target: Path, owner: str
) -> dict[str, str]:
    """The head, and the adapter, unless the backbone was frozen and so `owner` has it already."""
    pretrained = copy.deepcopy(model).restore_backbone(revision=model.config.backbone_revision or "main")
    original = pretrained.encoder.backbone.state_dict()
    if not model.config.freeze_backbone:
        factors: dict[str, Tensor] = {}
        for name, weights in model.encoder.backbone.state_dict().items():
            if not torch.equal(weights, original[name]):
                factors[f"{name}.left"], factors[f"{name}.right"] = _factorised(weights - original[name], name)
        _save_rounded(factors, target / ADAPTER)
    _save_rounded({k: v for k, v in model.state_dict().items() if not k.startswith("encoder.")}, target / HEAD)
    return {
        "adapter": owner,
        "backbone_sha256": backbone_digest(original),
        "backbone_revision": pretrained.config.backbone_revision or "main",
        "tokenizer_sha256": tokenizer_digest(tokenizer),
    }


def _factorised(change: Tensor, name: str) -> tuple[Tensor, Tensor]:
    """Two factors of the least rank that gives the change. Each stage of training adds its `lora_rank` to that."""
    if change.dim() == 2:
        left, values, right = torch.svd_lowrank(change, q=min(_MOST_RANK, min(change.shape) // 2))
        kept = values > _NEGLIGIBLE * values[0]
        left, right = left[:, kept] * values[kept].sqrt(), (right[:, kept] * values[kept].sqrt()).T
        if torch.dist(left @ right, change) < 0.01 * change.norm():
            return left.contiguous(), right.contiguous()
    raise InputError(f"the backbone's {name} changed by more than a low-rank adapter; train with --lora_rank")
