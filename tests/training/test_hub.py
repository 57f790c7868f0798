"""Publishing, and loading where ccgformer is not installed."""

import json
import os
import shutil
import subprocess
import sys
from threading import Thread

import pytest
from huggingface_hub import constants
from mock_hub import MockHub
from toys import SENTENCES, tiny_settings

import ccgformer
from ccgformer import InputError

FAMILIES = ["taginsert", "constructive-taginsert", "parser-full"]

WITHOUT_CCGFORMER = """
import json, sys
for name in ("ccgformer", "conllu", "nltk"):
    sys.modules[name] = None
from transformers import AutoModel, AutoTokenizer, pipeline

sentences, results = json.loads(sys.argv[1]), []
for number, name in enumerate(sys.argv[2:]):
    model = AutoModel.from_pretrained(name, trust_remote_code=True)
    tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=True)
    model.save_pretrained(f"again{number}")
    tokenizer.save_pretrained(f"again{number}")
    runs = [pipeline(model.pipeline_task, model=source, trust_remote_code=True) for source in (name, f"again{number}")]
    results.append([model.predict(tokenizer, sentences), *(run(sentences) for run in runs)])
print(json.dumps(results))
"""


@pytest.fixture
def hub():
    with MockHub() as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def python(hub, tmp_path):
    """Runs Python in a process whose Hub is the mock."""

    def run(*arguments, status=0):
        hub_settings = {"HF_ENDPOINT": hub.url, "HF_HUB_OFFLINE": "0", "HF_HUB_DISABLE_XET": "1", "HF_TOKEN": "dummy"}
        environment = os.environ | hub_settings | {"HF_HOME": str(tmp_path / "home"), "HF_HUB_DISABLE_TELEMETRY": "1"}
        done = subprocess.run(
            [sys.executable, *map(str, arguments)], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr[-3000:]
        return done

    return run


@pytest.fixture
def train_and_push(hub, cli, backbones, toy_corpus, tmp_path, monkeypatch):
    """Makes the mock this process's Hub, and gives a command that trains into the folder `model`."""
    for name, value in {"ENDPOINT": hub.url, "HF_HUB_OFFLINE": False, "HF_HUB_DISABLE_XET": True}.items():
        monkeypatch.setattr(constants, name, value)
    monkeypatch.setenv("HF_TOKEN", "dummy")

    def run(repository, **settings):
        settings |= tiny_settings("taginsert", backbones) | {"push_to_hub": True, "hub_model_id": repository}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        return cli("train", "taginsert", "--data", toy_corpus, "--output", tmp_path / "model", *flags)

    return run


def test_folders_and_pushed_models_run_without_ccgformer(trained, toy_corpus, hub, python, tmp_path):
    for recipe in FAMILIES:
        shutil.copytree(trained(recipe), tmp_path / recipe)
        (tmp_path / recipe / "predictions.jsonl").write_text("licensed text")
    pushes = f"for name in {FAMILIES}: app(['push', name, 'me/' + name], standalone_mode=False)"
    scoring = f"app(['score', '--data', {str(toy_corpus)!r}, '--model', 'me/taginsert'])"
    assert "accuracy" in python("-c", f"from ccgformer.scripts.cli import app\n{pushes}\n{scoring}").stdout
    for recipe in FAMILIES:
        assert set(hub.files(f"me/{recipe}")) == {path.name for path in trained(recipe).iterdir()}
    sources = [*FAMILIES, *(f"me/{recipe}" for recipe in FAMILIES)]
    remote = json.loads(python("-c", WITHOUT_CCGFORMER, json.dumps(SENTENCES), *sources).stdout)
    for recipe, (direct, *piped) in zip(FAMILIES * 2, remote, strict=True):
        local = ccgformer.load(trained(recipe), device="cpu")
        assert direct == json.loads(json.dumps(local.model.predict(local.tokenizer, SENTENCES)))
        assert piped == [[{"tokens": words} | result for words, result in zip(SENTENCES, direct, strict=True)]] * 2


def test_every_push_of_the_trainer_is_whole_and_holds_no_corpus_text(train_and_push, toy_corpus, trained, hub):
    assert train_and_push("me/a", num_train_epochs=2)[0] == 0
    *during, last = hub.commits["me/a"]
    whole = {path.name for path in trained("taginsert").iterdir()}
    assert set(last) == whole and [set(files) for files in during] == [whole - {"recipe.yaml", "results.json"}] * 2
    assert b"## Scores" in last["README.md"]
    text = b"".join(content for name, content in last.items() if name.endswith((".json", ".md", ".yaml")))
    assert not any(" ".join(sentence.tokens).encode() in text for sentence in ccgformer.Corpus(toy_corpus).read())


@pytest.mark.parametrize("owner", ["locked", "dropped"])
def test_a_repository_that_cannot_be_had_is_refused_before_training(owner, train_and_push, tmp_path):
    status, _, error = train_and_push(f"{owner}/a")
    assert status == 2 and error.splitlines()[-1].startswith(f"ccgformer: error: cannot push to {owner}/a")
    assert not any(tmp_path.glob("model/*"))


def test_a_refused_push_costs_neither_the_run_nor_the_model(train_and_push, cli, hub, tmp_path, caplog):
    status, _, error = train_and_push("forbidden/a", max_steps=2)
    assert status == 2 and "Training goes on" in caplog.text and "`ccgformer push` uploads it" in error.splitlines()[-1]
    status, _, error = cli("push", tmp_path / "model", "forbidden/a")
    assert status == 2 and error.splitlines()[-1].startswith("ccgformer: error: cannot push to forbidden/a")
    assert "is public" in cli("push", tmp_path / "model", "me/a", "--private")[2] and not hub.commits
    assert cli("push", tmp_path / "model", "me/a")[0] == 0
    assert hub.files("me/a")["results.json"] == (tmp_path / "model" / "results.json").read_bytes()


def test_the_pipeline_does_not_guess_the_shape_of_its_input(trained):
    loaded = ccgformer.load(trained("taginsert"))
    run = loaded.model.pipeline(loaded.tokenizer)
    assert run("otters swim", pins=[".", None], top_k=2)["tags"][0] == "."
    assert [len(result["tags"]) for result in run(["otters swim", ["New York", "re-elected", "Zoë"]])] == [2, 3]
    for call in (lambda: run(["otters", "swim"]), lambda: loaded("otters swim"), lambda: [*loaded.many(["otters"])]):
        with pytest.raises(InputError, match="words"):
            call()


@pytest.mark.parametrize("recipe", FAMILIES)
def test_a_model_loads_in_half_precision(recipe, trained):
    full = ccgformer.load(trained(recipe), device="cpu")
    half = type(full.model).from_pretrained(trained(recipe), dtype="bfloat16")
    assert half.predict(full.tokenizer, SENTENCES[:1])[0]["tags"] == full(SENTENCES[0]).tags
