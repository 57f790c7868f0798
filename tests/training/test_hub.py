"""Publishing, and loading where ccgformer is not installed."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from threading import Thread

import pytest
import transformers
from huggingface_hub import ModelCard, constants, snapshot_download
from mock_hub import Handler, MockHub
from toys import SENTENCES, tiny_settings

import ccgformer
from ccgformer import InputError
from ccgformer.inference import starters
from ccgformer.inference.precision import _limit_onednn_caches
from ccgformer.reading_measures.words.word_measures import _language_model
from ccgformer.training.starters.packing import pack_starter

ROOT = Path(__file__).parents[2]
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
def online(hub, tmp_path, monkeypatch):
    """Makes the mock this process's Hub, with an empty cache."""
    settings = {
        "ENDPOINT": hub.url,
        "HUGGINGFACE_CO_URL_TEMPLATE": hub.url + "/{repo_id}/resolve/{revision}/{filename}",
    }
    settings |= {"HF_HUB_OFFLINE": False, "HF_HUB_DISABLE_XET": True, "HF_HUB_CACHE": str(tmp_path / "hub")}
    for name, value in settings.items():
        monkeypatch.setattr(constants, name, value)
    monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", hub.url)
    monkeypatch.setattr(transformers.utils.hub.hf_api(), "endpoint", hub.url)
    monkeypatch.setenv("HF_TOKEN", "dummy")
    return hub


@pytest.fixture
def train_and_push(online, cli, backbones, toy_corpus, tmp_path):
    """Gives a command that trains into the folder `model`."""

    def run(repository, **settings):
        settings |= tiny_settings("taginsert", backbones) | {"push_to_hub": True, "hub_model_id": repository}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        return cli("train", "taginsert", "--data", toy_corpus, "--output", tmp_path / "model", *flags)

    return run


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_readmes_uses_of_hugging_faces_libraries_run_as_printed(hub, python, tmp_path):
    section = (ROOT / "README.md").read_text("utf-8").partition("## With Hugging Face's libraries")[2].split("\n## ")[0]
    *programs, command = re.findall(r"```(?:python|sh)\n(.*?)```", section, re.DOTALL)
    for folder in ("scripts", "treebanks"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    # The kernels that `load` puts in move the last bit of a score.
    again = """
pushed, own = (ccgformer.load(one).model.predict(tokenizer, data["test"]["tokens"]) for one in ("me/my-parser", folder))
print(pushed == own and [one["tree"] for one in pushed] == [one["tree"] for one in parses])
"""
    score, is_same = python("-c", "".join([*programs, again])).stdout.split()
    assert 70 < float(score) < 100 and is_same == "True"
    assert {"modeling_parser.py", "pipeline_words.py", "tokenizer.json"} <= set(hub.files("me/my-parser"))
    assert sum(name.endswith(".parquet") for name in hub.files("me/my-treebank")) == 3

    program, *arguments = command.split()
    python(Path(sys.executable).with_name(program), *arguments)
    assert json.loads((tmp_path / "my-tagger" / "results.json").read_bytes())["steps"] == 20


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


@pytest.mark.slow
def test_a_refused_push_costs_neither_the_run_nor_the_model(train_and_push, cli, hub, tmp_path, caplog):
    status, _, error = train_and_push("forbidden/a", max_steps=2)
    assert status == 2 and "Training goes on" in caplog.text and "`ccgformer push` uploads it" in error.splitlines()[-1]
    status, _, error = cli("push", tmp_path / "model", "forbidden/a")
    assert status == 2 and error.splitlines()[-1].startswith("ccgformer: error: cannot push to forbidden/a")
    assert "is public" in cli("push", tmp_path / "model", "me/a", "--private")[2] and not hub.commits
    assert cli("push", tmp_path / "model", "me/a")[0] == 0
    assert hub.files("me/a")["results.json"] == (tmp_path / "model" / "results.json").read_bytes()


@pytest.mark.slow
def test_a_branch_gets_the_model_a_checkpoint_that_resumes_and_no_local_path(
    train_and_push, hub, cli, toy_corpus, tmp_path
):
    card = {"license": "mit", "extra_data": f"[{toy_corpus}]", "max_steps": 2}
    assert train_and_push("me/a", hub_revision="trial", hub_strategy="checkpoint", **card)[0] == 0
    files = hub.files("me/a", "trial")
    assert not hub.files("me/a") and {"last-checkpoint/optimizer.pt", "last-checkpoint/model.safetensors"} <= set(files)
    assert not [name for name, content in files.items() if str(tmp_path.parent).encode() in content]
    data = ModelCard(files["README.md"].decode()).data
    assert (data.license, data.language, data.datasets) == ("mit", "en", ["toybank"])
    scores = json.loads(files["results.json"])["validation"]
    assert data.pipeline_tag == "token-classification" and data.eval_results[0].metric_value == round(
        scores["accuracy"], 2
    )

    local = ccgformer.load(tmp_path / "model")
    assert ccgformer.load("me/a", revision="trial")(SENTENCES[1]) == local(SENTENCES[1])
    assert cli("push", "me/a@trial", "me/b", "--revision", "copy")[0] == 0
    assert hub.files("me/b", "copy")["results.json"] == files["results.json"]
    for name, message in (("me/a", "not a valid git identifier"), (tmp_path / "model", "goes with a Hub id")):
        with pytest.raises(InputError, match=message):
            ccgformer.load(name, revision="absent")

    fetched = Path(snapshot_download("me/a", revision="trial"), "last-checkpoint")
    rows = ccgformer.CorpusBuilder(ccgformer.Corpus(toy_corpus)).load()["train"]
    args = ccgformer.CcgformerArguments(tmp_path / "resumed", max_steps=3, head_learning_rate=0.01, weight_decay=0.1)
    trainer = ccgformer.CcgformerTrainer(local.model, args, processing_class=local.tokenizer, train_dataset=rows)
    trainer.train(resume_from_checkpoint=str(fetched))
    assert {int(state["step"]) for state in trainer.optimizer.state.values()} == {3}


@pytest.mark.slow
def test_a_starter_pins_its_backbones_config_tokenizer_and_language_model(
    online, backbones, toy_corpus, tmp_path, monkeypatch
):
    original = {path.name: path.read_bytes() for path in Path(backbones.gpt2).iterdir()}
    pinned = online.commit("me/gpt2", original)
    settings = tiny_settings("en-generative", backbones) | {"backbone": "me/gpt2", "max_steps": 1, "eval_max_words": 4}
    ccgformer.train("en-generative", toy_corpus, tmp_path / "trained", **settings)
    monkeypatch.setattr(starters, "FOLDER", tmp_path / "cards")
    shutil.copytree(tmp_path / "trained", card := tmp_path / "cards" / "en-generative")
    pack_starter(tmp_path / "trained", card)

    def measured(cache):
        monkeypatch.setenv("CCGFORMER_CACHE", str(tmp_path / cache))
        _language_model.cache_clear()
        return ccgformer.measures(["otters", "swim."], beam=2)

    before = measured("before")
    config = json.dumps(json.loads(original["config.json"]) | {"activation_function": "tanh"}).encode()
    online.commit("me/gpt2", {"config.json": config})
    assert measured("after") == before and "lm_surprisal" in before[0]

    manifest = (card / starters.MANIFEST).read_text()  # As on a mirror that has only the newest commit.
    (card / starters.MANIFEST).write_text(manifest.replace(pinned, "f" * 40))
    assert [row["surprisal"] for row in measured("mirror")] == [row["surprisal"] for row in before]
    tokenizer = json.loads(original["tokenizer.json"])
    tokenizer["model"]["merges"].pop()
    online.commit("me/gpt2", {"tokenizer.json": json.dumps(tokenizer).encode()})
    with pytest.raises(InputError, match="is not the one that en-generative was trained on"):
        measured("changed")


def test_one_command_publishes_the_starters_with_cards_that_name_each_other(
    online, trained, cli, tmp_path, monkeypatch
):
    monkeypatch.setattr(starters, "FOLDER", tmp_path / "cards")
    monkeypatch.setenv("CCGFORMER_CACHE", str(tmp_path / "cache"))
    for name in ("en-a", "en-b"):
        shutil.copytree(trained("small-tagger"), card := tmp_path / "cards" / name)
        pack_starter(trained("small-tagger"), card)
        (card / "README.md").write_text(
            f"---\n{{}}\n---\n# {name}\n\nIs [{name}](../{name}) by [rule](../../docs/a.md).\n"
        )
    assert cli("push-starters", "locked")[0] == 2 and not online.commits
    addresses = [f"{online.url}/me/ccgformer-en-{letter}" for letter in "ab"]
    assert cli("push-starters")[:2] == (0, "".join(f"{address}\n" for address in addresses))
    card = online.files("me/ccgformer-en-a")["README.md"].decode()
    assert f"| [me/ccgformer-en-b]({addresses[1]}) | Is [en-b]({addresses[1]}) by rule. |" in card
    assert 'pipeline("tagging", model="me/ccgformer-en-a"' in card and "](." not in card
    assert ccgformer.load("me/ccgformer-en-b")(SENTENCES[1]) == ccgformer.load("en-b")(SENTENCES[1])


def test_with_no_network_one_try_is_made_and_the_cache_serves(online, trained, cli, toy_corpus, tmp_path, monkeypatch):
    assert cli("push", trained("taginsert"), "me/a")[0] == 0
    expected, tries = ccgformer.load("me/a")(SENTENCES[0]), []

    def unreachable(address, *_, **__):
        tries.append(address)
        raise socket.gaierror("no network")

    monkeypatch.setattr(socket, "create_connection", unreachable)
    monkeypatch.setattr("ccgformer.modeling.hub_access._REMEMBERED_SECONDS", 1e12)
    monkeypatch.setenv("CCGFORMER_CACHE", str(tmp_path / "cache"))
    assert ccgformer.load("me/a")(SENTENCES[0]) == expected
    for arguments, message in (
        (("tag", "Otters swim."), "is not cached and cannot be fetched"),
        (("tag", "Otters swim.", "--model", "me/b"), "couldn't connect"),
        (("train", "classifier", "--data", toy_corpus, "--output", tmp_path / "model"), "couldn't connect"),
    ):
        status, _, error = cli(*arguments)
        assert status == 2 and message in error
    assert len(tries) == 1


def test_load_takes_a_token_a_revision_and_a_cache_and_leaves_the_environment_alone(
    online, trained, cli, tmp_path, monkeypatch
):
    assert cli("push", trained("taginsert"), "me/a", "--revision", "trial")[0] == 0
    seen, answer = set(), Handler.answer

    def noting_the_token(self, *args, **kwargs):
        if "/resolve/" in self.path:
            seen.add(self.headers["Authorization"])
        answer(self, *args, **kwargs)

    monkeypatch.setattr(Handler, "answer", noting_the_token)
    _limit_onednn_caches.cache_clear()
    for name in [name for name in os.environ if name.endswith("CACHE_CAPACITY")]:
        monkeypatch.delenv(name)
    environment = dict(os.environ)
    loaded = ccgformer.load("me/a", revision="trial", token="mine", cache_dir=tmp_path / "mine")
    assert loaded(SENTENCES[0]).tags == ccgformer.load(trained("taginsert"))(SENTENCES[0]).tags
    assert seen == {"Bearer mine"} and dict(os.environ) == environment
    assert any(tmp_path.glob("mine/models--me--a/snapshots/*/model.safetensors")) and not (tmp_path / "hub").exists()


def test_a_backbone_with_only_a_pickle_is_sent_to_no_conversion_service(online, backbones, monkeypatch):
    files = {path.name: path.read_bytes() for path in Path(backbones.bert).glob("*.json")}
    online.commit("me/old", files | {"pytorch_model.bin": b"weights"})
    monkeypatch.setattr("transformers.modeling_utils.auto_conversion", lambda *_, **__: pytest.fail("it was asked"))
    with pytest.raises(InputError, match=r"a pickle, which is never read.*me/old@refs/pr/"):
        ccgformer.TagInsertModel.from_pretrained("me/old", num_labels=2)


def test_the_pipeline_does_not_guess_the_shape_of_its_input(trained):
    loaded = ccgformer.load(trained("taginsert"))
    run = loaded.model.pipeline(loaded.tokenizer)
    assert run("otters swim", pins=[".", None], top_k=2)["tags"][0] == "."
    assert [len(result["tags"]) for result in run(["otters swim", ["New York", "re-elected", "Zoë"]])] == [2, 3]
    for call in (lambda: run(["otters", "swim"]), lambda: loaded("otters swim"), lambda: [*loaded.many(["otters"])]):
        with pytest.raises(InputError, match="words"):
            call()
