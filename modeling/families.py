"""The model families, and loading a checkpoint of any of them with the installed code."""

import json
from pathlib import Path
from typing import Any

from huggingface_hub.errors import StrictDataclassError
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import cached_file

from .errors import InputError
from .modeling_base import CcgformerModel
from .modeling_constructive import ConstructiveSupertaggerModel
from .modeling_parser import IncrementalCCGParserModel
from .modeling_taginsert import TagInsertModel

_MODELS: list[Any] = [TagInsertModel, ConstructiveSupertaggerModel, IncrementalCCGParserModel]
FAMILIES = {model.config_class.model_type: model for model in _MODELS}

for _name, _model in FAMILIES.items():
    AutoConfig.register(_name, _model.config_class, exist_ok=True)
    AutoModel.register(_model.config_class, _model, exist_ok=True)


def stored_file(name: str, file: str) -> Path | None:
    """A file that lies with the model, if there is one."""
    try:
        path = Path(cached_file(name, file) or "") if _is_hub_id(name) else Path(name, file)
    except (OSError, ValueError):
        return None
    return path if path.is_file() else None


def _is_hub_id(name: str) -> bool:
    return name.count("/") == 1 and not name.startswith((".", "/")) and not Path(name).exists()


def load_checkpoint(name: str | Path) -> tuple[CcgformerModel, Any]:
    """The model and tokenizer in a folder or Hub repository. The checkpoint's own code is never run."""
    name = str(name)
    if not _is_hub_id(name) and not Path(name, "config.json").is_file():
        raise InputError(
            f"{name}: no such model; give a folder that `ccgformer train` finished, a Hub id (owner/name), "
            "or a starter such as en-parser"
        )
    try:
        settings = json.loads(Path(cached_file(name, "config.json") or f"{name}/config.json").read_bytes())
        if settings.get("model_type") not in FAMILIES:
            raise InputError(f"it holds a '{settings.get('model_type')}' model, not one of ccgformer's")
        model, report = FAMILIES[settings["model_type"]].from_pretrained(
            name, use_safetensors=True, output_loading_info=True
        )
        if report["missing_keys"]:
            raise InputError(f"model.safetensors lacks {sorted(report['missing_keys'])[0]}; copy the model again")
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model.word_pieces(tokenizer)  # This checks that the two fit.
        return model, tokenizer
    except SafetensorError as error:
        raise InputError(f"{name}/model.safetensors is damaged ({error}); copy or download it again") from None
    except (OSError, ValueError, StrictDataclassError) as error:
        raise InputError(f"{name}: cannot load the model: {' '.join(str(error).split())}") from None
