"""The models that ship with the package. First use makes an ordinary checkpoint of each.

A starter's folder in `model_cards` holds `config.json` and `starter.json`. A large one is stored as its difference from
a public backbone: it has `head.safetensors`, and `starter.json` pins the backbone and its tokenizer, and names the
starter whose `adapter.safetensors` applies to it. A small one has its tokenizer and all of its weights. A matrix may
be stored as whole numbers, with a scale for each row.
"""

from __future__ import annotations

import hashlib
import json
import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Unpack

from ..data_loading.files.caches import filling
from ..data_loading.files.output_files import DiskFullError
from ..modeling.errors import InputError, did_you_mean
from ..modeling.remote_code import source_files

if TYPE_CHECKING:  # Naming the starters must not wait for torch.
    from torch import Tensor
    from transformers import PreTrainedTokenizerBase

    from ..modeling.hub_access import HubAccess
    from ..modeling.modeling_base import CcgformerModel

    Loaded = tuple[CcgformerModel, PreTrainedTokenizerBase]

logger = logging.getLogger(__name__)

FOLDER = Path(str(files("ccgformer.model_cards")))
MANIFEST, HEAD, ADAPTER = "starter.json", "head.safetensors", "adapter.safetensors"
WHOLE, SCALES = "whole.safetensors", ".scales"
DOCUMENTS = ("README.md", "recipe.yaml", "results.json")
_KEPT_DAYS = 7


def starter_names() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{MANIFEST}"))


def model_location(name: str | Path, **access: Unpack[HubAccess]) -> str:
    """A starter's name gives its checkpoint, unless a local model has that name. Others stay as they are."""
    is_starter = str(name) in starter_names() and not Path(name, "config.json").is_file()
    return starter_path(str(name), **access) if is_starter else str(name)


def starter_path(name: str, **access: Unpack[HubAccess]) -> str:
    """The folder of a starter's checkpoint, for `from_pretrained` and `pipeline`. First use makes it.

    Args:
        access: `token` and `cache_dir`, as for `from_pretrained`. With `cache_dir`, the folder lies in that too.
    """
    from huggingface_hub.constants import HF_HOME

    if name not in starter_names():
        raise InputError(f"there is no starter '{name}'; {did_you_mean(name, starter_names())}")
    source = FOLDER / name
    manifest = json.loads((source / MANIFEST).read_bytes())
    # A checkpoint carries the modeling code, so a new release makes a new one.
    described = (source / file for file in (MANIFEST, "config.json", *DOCUMENTS))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in (*described, *source_files())))
    cache, variable = Path(os.environ.get("CCGFORMER_CACHE") or Path(HF_HOME, "ccgformer")), "CCGFORMER_CACHE"
    if given := access.get("cache_dir"):
        cache, variable = Path(given, "ccgformer").expanduser(), "cache_dir"
    target = cache / f"{name}-{digest.hexdigest()[:12]}"
    if not target.is_dir():
        with filling(cache, variable), _without_load_reports():
            _merge_once(source, manifest, target, access)
        logger.warning("%s is ready in %s", name, target)
    with suppress(OSError):  # The cache may be read-only, or another process may be clearing it.
        os.utime(target)
        _remove_superseded(name, cache)
    return str(target)


def open_model(name: str | Path, revision: str | None = None, **access: Unpack[HubAccess]) -> Loaded:
    """The model and tokenizer that a folder, a Hub id or a starter's name stands for."""
    from ..modeling.families import load_checkpoint
    from ..modeling.hub_access import is_hub_id

    if revision is not None:
        if not is_hub_id(str(name)) or "@" in str(name):
            raise InputError(f"a revision goes with a Hub id (owner/name) that states none, not with {name}")
        name = f"{name}@{revision}"
    location = model_location(name, **access)
    with _hub_cache(access):
        return load_checkpoint(location, **access)


def _hub_cache(access: HubAccess) -> AbstractContextManager[None]:
    from huggingface_hub.constants import HF_HUB_CACHE

    return filling(given, "cache_dir") if (given := access.get("cache_dir")) else filling(HF_HUB_CACHE, "HF_HUB_CACHE")


def _merge_once(source: Path, manifest: dict[str, str], target: Path, access: HubAccess) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}") as draft:
        _merge(source, manifest, Path(draft, "model"), access)
        try:
            Path(draft, "model").rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another process was first.
                raise


def _remove_superseded(name: str, cache: Path) -> None:
    """Remove other releases' checkpoints and killed merges, but not at once: another install may be using them."""
    version = f"{name}-{'[0-9a-f]' * 12}"
    for folder in [*cache.glob(version), *cache.glob(f".{version}*")]:
        if time.time() - folder.stat().st_mtime > _KEPT_DAYS * 24 * 3600:
            shutil.rmtree(folder.rename(cache / f".{folder.name.lstrip('.')}"))  # Half of it must not pass for whole.


@contextmanager
def _without_load_reports() -> Iterator[None]:
    """transformers reports a backbone's unused language-model head at length. Downloads keep their progress bars."""
    from transformers.utils import logging as reports

    verbosity = reports.get_verbosity()
    hook = reports.set_tqdm_hook(lambda bar, args, options: bar(*args, **options | {"disable": True}))
    reports.set_verbosity_error()
    try:
        yield
    finally:
        reports.set_verbosity(verbosity)
        reports.set_tqdm_hook(hook)


def weights_digest(source: Path, adapter: str | None) -> str:
    paths = [source / HEAD, source.parent / adapter / ADAPTER] if adapter else [source / WHOLE]
    return hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()


def backbone_digest(weights: dict[str, Tensor]) -> str:
    """It depends on the values alone, because libraries rename and reorder weights."""
    parts = sorted(hashlib.sha256(tensor.contiguous().numpy().data).digest() for tensor in weights.values())
    return hashlib.sha256(b"".join(parts)).hexdigest()


def tokenizer_digest(tokenizer: PreTrainedTokenizerBase) -> str:
    """It depends on the vocabulary and on how its entries are split, because libraries change the files' formats."""
    tokens = sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1])
    texts = [" " + tokenizer.convert_tokens_to_string([token]) for token, _ in tokens]
    ids = tokenizer(texts, split_special_tokens=True)["input_ids"]
    return hashlib.sha256(json.dumps([tokens, ids]).encode()).hexdigest()


def _on_backbone(source: Path, manifest: dict[str, str], access: HubAccess) -> Loaded:
    """An untrained model on the right weights, and its tokenizer. The backbone's config is the starter's own copy.

    A mirror or a cache may lack the pinned commit, so the newest serves too, if it has the same weights and tokenizer.
    """
    import torch
    from safetensors import SafetensorError

    from ..modeling.encoder.tokenizer_files import is_whole, open_backbone_tokenizer
    from ..modeling.families import stored_config
    from ..modeling.hub_access import locate

    backbone = json.loads((source / "config.json").read_bytes())["backbone"]
    logger.warning("first use of %s: fetching its backbone, %s", source.name, backbone)
    problem = (
        f"{source.name} needs {backbone} from Hugging Face, which is not cached and cannot be fetched; run "
        f"this once with a network, or copy the result of `hf download {backbone}` into HF_HOME"
    )
    if (small := f"{source.name}-small") in starter_names():
        problem += f"; or use {small}, which needs no download"
    for revision in (manifest["backbone_revision"], "main"):
        _, hub_options = locate(backbone, revision, **access)
        try:
            with _hub_cache(access), torch.random.fork_rng([]):
                stored_config(backbone, **hub_options)
                tokenizer = open_backbone_tokenizer(backbone, **hub_options)
                model = _untrained(source).restore_backbone(**hub_options)
            if not is_whole(tokenizer, model.config.encoder_config):
                continue
            found = backbone_digest(model.encoder.backbone.state_dict()), tokenizer_digest(tokenizer)
            if found == (manifest["backbone_sha256"], manifest["tokenizer_sha256"]):
                return model, tokenizer
        except (InputError, DiskFullError):
            raise
        except (OSError, ValueError):
            continue
        except (SafetensorError, RuntimeError):  # The file is damaged, or its weights have other shapes.
            pass
        problem = (
            f"this copy of {backbone} is not the one that {source.name} was trained on; "
            f"fetch it again with `hf download {backbone} --force-download`"
        )
    raise InputError(problem)


def _merge(source: Path, manifest: dict[str, str], target: Path, access: HubAccess) -> None:
    if weights_digest(source, manifest.get("adapter")) != manifest["weights_sha256"]:
        raise InputError(f"the weights in {source} or its adapter are damaged; install ccgformer again")
    for part in _adapted(source, manifest, access) if "adapter" in manifest else _whole(source):
        part.save_pretrained(target)
    for name in DOCUMENTS:
        (target / name).write_bytes((source / name).read_bytes())


def _adapted(source: Path, manifest: dict[str, str], access: HubAccess) -> Loaded:
    model, tokenizer = _on_backbone(source, manifest, access)
    weights = model.encoder.backbone.state_dict()
    factors = _stored_weights(FOLDER / manifest["adapter"] / ADAPTER)
    for name in {key.rpartition(".")[0] for key in factors}:
        weights[name] += factors[f"{name}.left"].float() @ factors[f"{name}.right"].float()
    model.load_state_dict(model.state_dict() | _stored_weights(source / HEAD))
    return model, tokenizer


def _whole(source: Path) -> Loaded:
    import torch

    from ..modeling.families import load_tokenizer

    with torch.random.fork_rng([]):
        model = _untrained(source)
    model.load_state_dict(_stored_weights(source / WHOLE))
    return model, load_tokenizer(str(source))


def _stored_weights(path: Path) -> dict[str, Tensor]:
    from safetensors.torch import load_file

    stored = load_file(path)
    return {name: value * stored.get(name + SCALES, 1) for name, value in stored.items() if not name.endswith(SCALES)}


def _untrained(source: Path) -> CcgformerModel:
    from ..modeling.families import FAMILIES

    settings = json.loads((source / "config.json").read_bytes())
    family = FAMILIES[settings["model_type"]]
    return family(family.config_class.from_dict(settings))
