"""`python tests/release_files.py tests/releases/VERSION` saves what the installed release writes.

Run it once for each release that changes a stored format. The files are never made again: later code must open them.
"""

import json
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from toys import SENTENCES, save_backbones, save_treebank, tiny_settings
from transformers import AutoConfig, AutoModel

import ccgformer
from ccgformer.scripts.cli import app

RECIPES = ["taginsert", "constructive-taginsert", "parser-full", "en-generative"]


def outputs(predictor):
    """What a model says of the toy sentences, as plain data."""
    options = {"nbest": 2} if predictor.is_parser else {"top_k": 2}
    found = {"predictions": predictor.model.predict(predictor.tokenizer, SENTENCES, **options)}
    if getattr(predictor.model.config, "generative", False):
        found["log_probability"] = predictor.stream().feed("otters").log_probability
    return json.loads(json.dumps(found))


def shrink(backbone):
    config = AutoConfig.from_pretrained(backbone, hidden_size=16, num_hidden_layers=1)
    AutoModel.from_config(config).save_pretrained(backbone)


def save_release(target):
    backbones, corpus = save_backbones(Path("toy-backbones")), save_treebank(Path("toybank"))
    shrink(backbones.bert)
    shrink(backbones.gpt2)
    target.mkdir(parents=True)
    shutil.copy(corpus / "data/AUTO/23/toy_2301.auto", target / "gold.auto")
    for recipe in RECIPES:
        settings = tiny_settings(recipe, backbones) | {"num_train_epochs": 8}
        settings |= {"width": 12} if "width" in settings else {}
        ccgformer.train(recipe, corpus, recipe, **settings)
        scoring = ["score", "--data", str(target / "gold.auto"), "--model", recipe]
        app([*scoring, "--record", f"{recipe}/record.jsonl"], standalone_mode=False)
        Path(recipe, "expected.json").write_text(json.dumps(outputs(ccgformer.load(recipe, device="cpu"))) + "\n")
        # Of a checkpoint's code, only the pipeline ever runs beside ccgformer's, so only that is kept, once.
        shutil.copytree(recipe, target / recipe, ignore=shutil.ignore_patterns("*.py"))
    (target / "pipeline").mkdir()
    for name in ("pipeline_words.py", "errors.py"):
        shutil.copy(Path(RECIPES[0], name), target / "pipeline")


if __name__ == "__main__":
    folder = Path(sys.argv[1]).absolute()
    with TemporaryDirectory() as scratch, chdir(scratch):
        save_release(folder)
