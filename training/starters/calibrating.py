"""Giving confidences to a model whose folder has none, or whose weights have changed."""

import json
from pathlib import Path

from ...data_loading.builders import to_row
from ...data_loading.corpora.corpus import Corpus
from ...data_loading.files.output_files import open_output
from ...inference import calibration
from ...inference.predictor import load
from ...inference.starters import MANIFEST
from ...modeling.errors import InputError
from ...modeling.limits import limit_exceeded


def calibrate_folder(folder: Path, data: str, split: str = "validation", sentences: int | None = None) -> None:
    """Fit a model's confidence on a split that it was not trained on: on so many `sentences`, or else on all."""
    if not (path := folder / "config.json").is_file():
        raise InputError(f"{folder} has no config.json; give a folder that `ccgformer train` finished")
    is_packed = (folder / MANIFEST).is_file()
    predictor = load(folder.name if is_packed else folder, precision="float32")
    config = predictor.model.config
    gold = (one.with_tagset(predictor.tagset) for one in Corpus(data).read(split))
    rows = [to_row(one) for one in gold if any(one.tags) and not limit_exceeded(one.tokens)]
    calibration.calibrate(predictor.model, predictor.tokenizer, rows, most=sentences or len(rows))
    if not config.calibration:
        raise InputError(f"{data} has too few tagged sentences; calibration needs {calibration.MIN_SENTENCES}")
    settings = json.loads(path.read_bytes()) | {"calibration": config.calibration}
    with open_output(path, overwrite=True) as file:
        file.write(
            (json.dumps(settings, separators=(",", ":")) if is_packed else json.dumps(settings, indent=2)) + "\n"
        )
