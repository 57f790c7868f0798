"""Publishing, and loading where ccgformer is not installed."""

import json
import os
import shutil
import subprocess
import sys
from threading import Thread

import pytest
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


def test_every_push_of_the_trainer_is_whole_and_holds_no_corpus_text(backbones, toy_corpus, trained, hub, python):
    settings = tiny_settings("taginsert", backbones) | {
        "num_train_epochs": 2,
        "push_to_hub": True,
        "hub_model_id": "me/a",
    }
    python(
        "-m",
        "ccgformer",
        "train",
        "taginsert",
        "--data",
        toy_corpus,
        "--output",
        "a",
        *(f"--{k}={v}" for k, v in settings.items()),
    )
    *during, last = hub.commits["me/a"]
    whole = {path.name for path in trained("taginsert").iterdir()}
    assert set(last) == whole and [set(files) for files in during] == [whole - {"recipe.yaml", "results.json"}] * 2
    assert b"## Scores" in last["README.md"]
    text = b"".join(content for name, content in last.items() if name.endswith((".json", ".md", ".yaml")))
    assert not any(" ".join(sentence.tokens).encode() in text for sentence in ccgformer.Corpus(toy_corpus).read())


def test_a_refused_push_gives_one_message(trained, python):
    done = python("-m", "ccgformer", "push", trained("taginsert"), "forbidden/a", status=2)
    assert done.stderr.startswith("ccgformer: error: cannot push to forbidden/a") and done.stderr.count("\n") == 1


def test_the_pipeline_does_not_guess_the_shape_of_its_input(trained):
    loaded = ccgformer.load(trained("taginsert"))
    run = loaded.model.pipeline(loaded.tokenizer)
    assert run("otters swim", pins=[".", None], top_k=2)["tags"][0] == "."
    assert [len(result["tags"]) for result in run(["otters swim", ["New York", "re-elected", "Zoë"]])] == [2, 3]
    for call in (lambda: run(["otters", "swim"]), lambda: loaded("otters swim"), lambda: [*loaded.many(["otters"])]):
        with pytest.raises(InputError, match="words"):
            call()


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.safetensors", lambda _: b"<html>Not found</html>", "model.safetensors is damaged"),
        ("config.json", lambda text: text.replace(b'"format_version": 1', b'"format_version": 9'), "upgrade ccgformer"),
        (
            "config.json",
            lambda text: text.replace(b'"model_type": "taginsert"', b'"model_type": "bert"'),
            "a 'bert' model",
        ),
    ],
)
def test_a_bad_checkpoint_is_named(name, damage, message, trained, tmp_path):
    folder = shutil.copytree(trained("taginsert"), tmp_path / "copy")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        ccgformer.load(folder)


def test_a_missing_tokenizer_is_noticed(trained, tmp_path):
    folder = shutil.copytree(trained("taginsert"), tmp_path / "copy", ignore=shutil.ignore_patterns("tokenizer.json"))
    with pytest.raises(InputError, match=r"tokenizer\.json missing"):
        ccgformer.load(folder)


@pytest.mark.parametrize("recipe", FAMILIES)
def test_a_model_loads_in_half_precision(recipe, trained):
    full = ccgformer.load(trained(recipe), device="cpu")
    half = type(full.model).from_pretrained(trained(recipe), dtype="bfloat16")
    assert half.predict(full.tokenizer, SENTENCES[:1])[0]["tags"] == full(SENTENCES[0]).tags
