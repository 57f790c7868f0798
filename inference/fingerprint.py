"""Telling one model from another by its content, since a folder or a Hub id may come to hold other weights."""

import json
import zlib

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase


def fingerprint(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> str:
    """A checksum of the settings, the vocabulary and the weights. It stays the same when the model is moved."""
    settings = json.loads(model.config.to_json_string(), object_hook=_without_places)
    checksum = zlib.crc32(json.dumps([settings, tokenizer.get_vocab()], sort_keys=True).encode())
    for _, weights in sorted(model.state_dict().items()):
        checksum = zlib.crc32(weights.cpu().reshape(-1).view(torch.uint8).numpy().data, checksum)
    return f"{checksum:08x}"


def _without_places(settings: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in settings.items() if name != "_name_or_path"}
