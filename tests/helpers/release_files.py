"""`python tests/helpers/release_files.py tests/releases/VERSION` saves what the installed release writes.

Run it once for each release that changes a stored format. The files are never made again: later code must open them.
"""

import json
import random
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from toys import SENTENCES, random_tree, save_backbones, save_treebank, tiny_settings
from transformers import AutoConfig, AutoModel

import ccgformer
from ccgformer.scripts.cli import app

RECIPES = ["constructive-taginsert", "en-pos", "en-supertags-small", "en-parser", "en-incremental", "en-generative"]
PENN = """( (S (NP-SBJ-1 (NNS Otters)) (VP (VBP try) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB swim))))) (. .)))
( (S (NP-SBJ (NP (NNP Zoë)) (CC and) (NP (DT the) (NNS ducks))) (VP (VBP crack) (NP (NNS shells))) (. .)))
( (S (NP-SBJ (PRP We)) (VP (VBP swim) stray) (. .)))
"""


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


def save_bank(target):
    Path("penn").mkdir()
    for split, noun in {"train": "shells", "dev": "stones", "test": "nuts"}.items():
        Path("penn", f"{split}.mrg").write_text(PENN.replace("shells", noun).replace("Otters", noun.title()), "utf-8")
    ccgformer.derive("penn", target)
    (target.parent / "bank.json").write_text(json.dumps(contents(target)) + "\n")


def contents(bank):
    """Each split's sentences, with their derivations and the dependencies of their PARG files."""
    corpus = ccgformer.Corpus(bank)
    return {split: [json.loads(one.to("jsonl")) for one in corpus.read(split, parg=True)] for split in corpus.splits}


def save_release(target):
    backbones, corpus = save_backbones(Path("toy-backbones")), save_treebank(Path("toybank"))
    shrink(backbones.bert)
    shrink(backbones.gpt2)
    trees = (random_tree(random.Random(seed)) for seed in range(20))  # Enough for a model to be calibrated.
    (corpus / "data/AUTO/00/toy_0002.auto").write_text(
        "".join(f"ID=more.{n}\n{tree}\n" for n, tree in enumerate(trees))
    )
    target.mkdir(parents=True)
    save_bank(target / "bank")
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
