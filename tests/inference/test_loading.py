"""Damaged models and the wrong kinds get one message. Nothing that comes with a model is run or unpickled."""

import json
import os
import pickle
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from toys import tiny_settings

import ccgformer
from ccgformer import InputError


@pytest.fixture
def model(trained, tmp_path):
    return shutil.copytree(trained("taginsert"), tmp_path / "copy")


@pytest.fixture
def backbone(backbones, tmp_path):
    return shutil.copytree(backbones.bert, tmp_path / "backbone")


@pytest.fixture
def train(backbones, toy_corpus, tmp_path):
    small = tiny_settings("taginsert", backbones) | {"max_steps": 1, "eval_max_words": 4}
    return lambda data=toy_corpus, **settings: ccgformer.train("taginsert", data, tmp_path / "new", **small | settings)


def change(file, **settings):
    file.write_text(json.dumps(json.loads(file.read_text()) | settings))


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.safetensors", lambda file: file.write_text("<html>Not found</html>"), "model.safetensors is damaged"),
        ("model.safetensors", lambda file: os.truncate(file, file.stat().st_size - 4), "model.safetensors is damaged"),
        ("model.safetensors", lambda file: os.truncate(file, 0), "model.safetensors is damaged"),
        ("model.safetensors", Path.unlink, "has no model.safetensors"),
        ("tokenizer.json", lambda file: os.truncate(file, 999), "tokenizer cannot be read"),
        ("tokenizer.json", Path.unlink, "tokenizer.json missing"),
        ("config.json", lambda file: os.truncate(file, 99), "config.json is damaged"),
        ("config.json", lambda file: file.write_text("[]"), "config.json is damaged"),
        ("config.json", lambda file: change(file, tags=["N"]), "that fits config.json"),
        ("config.json", lambda file: change(file, format_version=2, model_type="new"), "upgrade ccgformer"),
        ("config.json", lambda file: change(file, format_version=2, pooling="new"), "upgrade ccgformer"),
        ("config.json", lambda file: change(file, attn_implementation="me/kernel"), "me/kernel, which is never loaded"),
        ("config.json", lambda file: change(file, transformers_weights="adapter_model.bin"), "never loaded"),
    ],
)
def test_a_bad_checkpoint_is_named(name, damage, message, model, cli):
    damage(model / name)
    status, out, error = cli("tag", "otters", "--model", model)
    assert (status, out) == (2, "") and error.splitlines()[-1].startswith(
        f"ccgformer: error: cannot load the model {model}"
    )
    assert message in error


def test_a_truncated_backbone_is_named(backbone, train):
    os.truncate(backbone / "model.safetensors", 9_999)
    with pytest.raises(InputError, match=r"cannot load the backbone .*model\.safetensors is damaged"):
        train(backbone=backbone)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("parse otters --model TAGGER", "is a tagger"),
        ("parse otters --model PARSER --rerank TAGGER", "tagger"),
        ("tag otters --model BACKBONE", "a 'bert' model, not one of ccgformer's"),
        ("score --data CORPUS --model TAGGER --beam 4", "no option 'beam'"),
        ("measures TABLE --column word --model TAGGER", "no word-by-word parser"),
        ("measures TABLE --column word --model WHOLE", "no word-by-word parser"),
        ("push BACKBONE me/a", "a 'bert' model"),
        ("train taginsert --init BACKBONE", "give it as --backbone"),
        ("train taginsert --backbone TAGGER", "give it as --init"),
        ("train taginsert --backbone en-parser", "give it as --init"),
        ("train parser-reinforce --init TAGGER", "tagger"),
        ("train parser-disc --backbone BACKBONE", "causal"),
    ],
)
def test_the_wrong_kind_of_model_is_refused(command, message, cli, trained, backbones, toy_corpus, tmp_path):
    (tmp_path / "table.csv").write_text("word\notters\n")
    places = {"TAGGER": trained("taginsert"), "PARSER": trained("parser-disc"), "WHOLE": trained("parser-full")}
    places |= {"BACKBONE": backbones.bert, "CORPUS": toy_corpus, "TABLE": tmp_path / "table.csv"}
    more = ["--data", toy_corpus, "--output", tmp_path / "new"] if command.startswith("train") else []
    status, out, error = cli(*(places.get(word, word) for word in command.split()), *more)
    assert (status, out, error.count("ccgformer: error:")) == (2, "", 1) and message in error.splitlines()[-1]


class Trap:
    """Unpickled, it creates a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_pickled_weights_and_corpora_are_never_read(model, backbone, train, tmp_path):
    for folder in (model, backbone):
        torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
        (folder / "model.safetensors").unlink()
    (tmp_path / "train.pkl").write_bytes(pickle.dumps(Trap(tmp_path / "sprung")))
    for settings, message in [
        ({"init": model}, "a pickle, which is never read"),
        ({"backbone": backbone}, "a pickle, which is never read"),
        ({"data": tmp_path / "train.pkl"}, "train.pkl"),
    ]:
        with pytest.raises(InputError, match=message):
            train(**settings)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["optimizer.pt", "scheduler.pt", "rng_state.pth"])
def test_resuming_reads_only_tensors_and_numbers(name, train, tmp_path, monkeypatch):
    def stop(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("transformers.TrainerCallback.on_save", stop)
        train(max_steps=2, save_steps=1)
    torch.save(Trap(tmp_path / "sprung"), tmp_path / "new" / "checkpoint-1" / name)
    with pytest.raises(InputError, match="holds more than tensors and numbers"):
        train(max_steps=2, save_steps=1)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.slow
def test_no_command_runs_the_code_that_comes_with_a_model(model, backbone, train, cli, tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: "y")  # transformers would ask.
    own = {"AutoConfig": "own.Config", "AutoModel": "own.Model", "AutoTokenizer": [None, "own.Tokenizer"]}
    for folder in (model, backbone):
        for file in (folder / "own.py", *folder.glob("*.py")):
            file.write_text(f"open({str(tmp_path / 'sprung')!r}, 'w').close()\n")
        change(folder / "config.json", auto_map=own)
        change(folder / "tokenizer_config.json", auto_map=own)
    assert cli("tag", "otters", "--model", model)[0] == 0
    assert "offline" in cli("push", model, "me/a")[2]
    train(init=model)
    train(backbone=backbone, overwrite=True)
    # For these two kinds of backbone, transformers has no class of its own to prefer.
    change(
        model / "config.json",
        encoder_config={"model_type": "align_text_model", "auto_map": own, "_name_or_path": str(model)},
    )
    change(backbone / "config.json", model_type="own")
    assert cli("tag", "otters", "--model", model)[0] == 2
    with pytest.raises(InputError, match="custom code"):
        train(backbone=backbone, overwrite=True)
    assert not (tmp_path / "sprung").exists()
