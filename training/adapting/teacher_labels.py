"""A model's analyses of plain text, as rows to train on.

A large model takes hours over a long text, so each chunk's analyses are kept in the cache of `datasets`. A run that
was stopped goes on where it was, and a second student of the same teacher starts at once.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path

import datasets
import torch
from accelerate.utils import gather_object
from tqdm.auto import tqdm
from transformers import PreTrainedConfig

from ...data_loading.files.caches import datasets_cache
from ...data_loading.files.output_files import open_output
from ...data_loading.formats.rows import to_row
from ...data_loading.sentences import Sentence
from ...inference.predictor import CHUNK_SENTENCES, Predictor
from ..rows import Row


def whole_analyses(model: Predictor, sentences: Sequence[Sentence | list[str]]) -> list[Row]:
    """A row for each sentence, unless its analysis is in pieces or has a tag that the model made up."""
    known = set(model.model.config.tags)
    return [to_row(one) for one in model.many(sentences) if one.status == "ok" and known.issuperset(one.tags)]


def teacher_labels(teacher: Predictor, sentences: Sequence[Sentence], rank: int = 0, ranks: int = 1) -> Iterator[Row]:
    """The `whole_analyses`. Several processes take a chunk each in turn, so none waits long for the others."""
    folder = Path(datasets.config.HF_DATASETS_CACHE, "ccgformer-labels", _digest(teacher))
    with tqdm(total=len(sentences), desc="Labelling", unit=" sentences", delay=1, disable=rank > 0) as bar:
        for start in range(0, len(sentences), ranks * CHUNK_SENTENCES):
            turn = sentences[start : start + ranks * CHUNK_SENTENCES]
            own = turn[rank * CHUNK_SENTENCES :][:CHUNK_SENTENCES]
            yield from gather_object(_cached(teacher, own, folder))
            bar.update(len(turn))


def _cached(teacher: Predictor, chunk: Sequence[Sentence], folder: Path) -> list[Row]:
    words = json.dumps([(one.id, one.tokens, one.offsets) for one in chunk])
    path = folder / f"{hashlib.sha256(words.encode()).hexdigest()[:32]}.json"
    if not path.is_file():
        rows = whole_analyses(teacher, chunk)
        with datasets_cache():
            folder.mkdir(parents=True, exist_ok=True)
            with open_output(path, overwrite=True) as file:
                json.dump(rows, file)
    return json.loads(path.read_bytes())


def _digest(teacher: Predictor) -> str:
    """Of all that decides the teacher's analyses: its own settings, its weights and their precision."""
    model = teacher.model
    settings = {name: getattr(model.config, name, None) for name in _own_fields(model.config)}
    digest = hashlib.sha256(repr((settings, model.encoder.kernels.precision)).encode())
    for weights in model.state_dict().values():
        digest.update(weights.cpu().flatten().view(torch.uint8).numpy())
    return digest.hexdigest()[:32]


def _own_fields(config: PreTrainedConfig) -> list[str]:
    inherited = {"encoder_config", "backbone_revision", *(field.name for field in fields(PreTrainedConfig))}
    return sorted({field.name for field in fields(config)} - inherited)
