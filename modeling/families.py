"""The model families, and loading a checkpoint of any of them with the installed code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Unpack

import transformers
from safetensors import SafetensorError
from transformers import AutoConfig, PreTrainedTokenizerBase
from transformers.utils import cached_file

from .configuration_base import check_format_version
from .encoder.tokenizer_files import open_backbone_tokenizer, open_tokenizer
from .errors import InputError, one_line
from .hub_access import HubAccess, HubOptions, is_hub_id, locate, require_safetensors
from .modeling_base import CcgformerModel
from .parser.modeling_parser import IncrementalCCGParserModel
from .taggers.modeling_constructive import ConstructiveSupertaggerModel
from .taggers.modeling_taginsert import TagInsertModel

_MODELS: list[type[CcgformerModel]] = [TagInsertModel, ConstructiveSupertaggerModel, IncrementalCCGParserModel]
FAMILIES = {model.config_class.model_type: model for model in _MODELS}

for _name, _model in FAMILIES.items():
    AutoConfig.register(_name, _model.config_class, exist_ok=True)
    for _auto_class in _model.auto_classes:
        getattr(transformers, _auto_class).register(_model.config_class, _model, exist_ok=True)


def stored_file(name: str, file: str) -> Path | None:
    """A file that lies with the model, if there is one."""
    path = Path(name, file)
    if is_hub_id(name):
        repository, hub_options = locate(name)
        try:
            path = Path(cached_file(repository, file, **hub_options) or "")
        except (OSError, ValueError):
            return None
    return path if path.is_file() else None


def load_checkpoint(source: str | Path, **access: Unpack[HubAccess]) -> tuple[CcgformerModel, PreTrainedTokenizerBase]:
    """The model and tokenizer in a folder or Hub repository. The checkpoint's own code is never run."""
    source = str(source)
    if not is_hub_id(source) and not Path(source, "config.json").is_file():
        raise InputError(
            f"{source}: no such model; give a folder that `ccgformer train` finished, a Hub id (owner/name), "
            "or a starter such as en-parser"
        )
    with loading(f"the model {source}"):
        name, hub_options = locate(source, **access)
        settings = stored_config(name, **hub_options)
        check_format_version(settings.get("format_version", 0))
        if settings.get("model_type") not in FAMILIES:
            raise InputError(
                f"it holds a '{settings.get('model_type')}' model, not one of ccgformer's; "
                "to train on it, give it as --backbone"
            )
        require_safetensors(name, **hub_options)
        model, report = FAMILIES[settings["model_type"]].from_pretrained(
            name, use_safetensors=True, output_loading_info=True, ignore_mismatched_sizes=True, **hub_options
        )
        if unfit := [*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])]:
            raise InputError(f"model.safetensors has no {min(unfit)} that fits config.json; copy the model again")
        tokenizer = load_tokenizer(name, **hub_options)
        model.word_pieces(tokenizer)  # This checks that the two fit.
        return model, tokenizer


def load_tokenizer(
    name: str, *, of_backbone: bool = False, **hub_options: Unpack[HubOptions]
) -> PreTrainedTokenizerBase:
    try:
        return (open_backbone_tokenizer if of_backbone else open_tokenizer)(name, **hub_options)
    except ImportError:  # Its message names the package to install.
        raise
    except Exception as error:  # `tokenizers` raises plain exceptions.
        raise InputError(f"its tokenizer cannot be read ({one_line(error)}); copy or download it again") from error


def stored_config(name: str, **hub_options: Unpack[HubOptions]) -> dict[str, Any]:
    """A model's config.json, unless it would make transformers fetch code or read a pickle."""
    path = Path(cached_file(name, "config.json", **hub_options) or f"{name}/config.json")
    try:
        settings = {**json.loads(path.read_bytes())}
    except (ValueError, TypeError) as error:
        raise InputError(f"config.json is damaged ({error}); copy or download it again") from None
    for key, value in [*settings.items(), *(settings.get("encoder_config") or {}).items()]:
        if ("_implementation" in key and "/" in str(value)) or (key == "transformers_weights" and ".bin" in str(value)):
            raise InputError(f"its config.json asks for {value}, which is never loaded; remove {key} from it")
    return settings


@contextmanager
def loading(what: str) -> Iterator[None]:
    """Libraries raise errors of every kind on damaged files. Each becomes one message."""
    try:
        yield
    except SafetensorError as error:
        cause = f"model.safetensors is damaged ({error}); copy or download it again"
        raise InputError(f"cannot load {what}: {cause}") from None
    except Exception as error:
        raise InputError(f"cannot load {what}: {one_line(error)}") from error
