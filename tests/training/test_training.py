import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import datasets
import pytest
import torch
from safetensors.torch import load_file
from toys import SENTENCES, random_tagger, tiny_settings
from transformers import TrainerCallback

import ccgformer
from ccgformer import CcgformerArguments, CcgformerTrainer, Corpus, CorpusBuilder, InputError
from ccgformer.modeling.encoder.word_encoder import WordEncoder
from ccgformer.training.batching import LengthSampler
from ccgformer.training.recipes import Recipe, recipe_names
from ccgformer.training.training_data import TrainingData

TRAIN_SCRIPT = Path(__file__).parents[2] / "scripts" / "train.py"


@pytest.fixture
def train(backbones, toy_corpus, tmp_path):
    def run(recipe="taginsert", folder="model", data=toy_corpus, **settings):
        return ccgformer.train(recipe, data, tmp_path / folder, **tiny_settings(recipe, backbones) | settings)

    return run


def head_of(model):
    return {name: one.detach().cpu().clone() for name, one in model.named_parameters() if "backbone." not in name}


def assert_same_weights(first, second, **tolerance):
    weights = (load_file(folder / "model.safetensors") for folder in (first, second))
    torch.testing.assert_close(*weights, **{"atol": 0, "rtol": 0} | tolerance)


@pytest.mark.parametrize("recipe", ["taginsert", "constructive-taginsert"])
def test_training_learns_the_toy_corpus_and_keeps_the_best_epoch(recipe, trained):
    results = json.loads((trained(recipe) / "results.json").read_text())
    assert results["validation"]["accuracy"] == max(entry["accuracy"] for entry in results["history"]) > 85
    assert [entry["epoch"] for entry in results["history"]] == [*range(1, 9)]
    card = (trained(recipe) / "README.md").read_text()
    assert "`toybank`" in card and f"{results['validation']['accuracy']:.2f}" in card and "learning_rate" in card
    assert {path.suffix for path in trained(recipe).iterdir()} == {".json", ".md", ".py", ".safetensors", ".yaml"}


@pytest.mark.slow
@pytest.mark.parametrize("recipe", recipe_names())
def test_every_recipe_trains(recipe, train, trained, backbones, tmp_path, monkeypatch):
    config, init = Recipe.load(recipe).model_config(), None
    if getattr(config, "objective", "local") != "local":
        with pytest.raises(InputError, match="give it as --init"):
            train(recipe)
        start = "parser-gen" if config.generative else "parser-incremental" if config.word_fit else "parser-disc"
        init = trained(start + "-published" * ("published" in recipe))
    first, searching = {}, {"init": init, "margin": 50} if init else {}  # So wide a margin leaves something to learn.
    monkeypatch.setattr(TrainerCallback, "on_train_begin", lambda *_, model, **__: first.update(head_of(model)))
    assert train(recipe, max_steps=2, warmup_steps=0, eval_max_words=5, **searching)["steps"] == 2
    saved = ccgformer.load(tmp_path / "model", device="cpu")
    last = head_of(saved.model)
    assert all(weights.isfinite().all() for weights in last.values())
    assert any(not torch.equal(weights, first[name]) for name, weights in last.items())
    stated = Recipe.load(recipe, tiny_settings(recipe, backbones)).settings
    for name in stated.keys() & vars(config).keys() - {"backbone", "tagset", "window", "margin"}:
        assert getattr(saved.model.config, name) == stated[name], name
    assert None not in saved(SENTENCES[0]).tags
    assert Recipe.load(tmp_path / "model" / "recipe.yaml").settings["max_steps"] == 2


def test_a_share_of_a_split_is_spread_over_it():
    rows = datasets.Dataset.from_dict({"tokens": [[f"w{n}"] for n in range(10)], "tags": [["N"]] * 10})
    recipe = Recipe.load("classifier", {"train_sentences": 5, "eval_sentences": 2})
    others = datasets.Dataset.from_dict({"tokens": [[f"v{n}"] for n in range(10)], "tags": [["N"]] * 10})
    data = TrainingData.load(datasets.DatasetDict(train=rows, validation=others), recipe)
    assert data.train["tokens"][:] == [["w0"], ["w2"], ["w4"], ["w6"], ["w8"]]
    assert data.validation["tokens"][:] == [["v0"], ["v5"]]
    assert data.summary["splits"]["train"] == {"sentences": 5, "tokens": 5, "left_out": 5}


def test_the_left_to_right_recipes_differ_only_in_architecture():
    for suffix in ("", "-published"):
        free, fixed = (Recipe.load(name + suffix).settings for name in ("taginsert", "taginsert-l2r"))
        assert {key for key in free | fixed if free.get(key) != fixed.get(key)} == {"architecture"}


def test_accumulation_averages_the_batches(backbones, toy_corpus, tmp_path):
    same_sentence = CorpusBuilder(Corpus(toy_corpus)).load()["train"].select([0] * 8)
    for name, size, steps in (("large", 8, 1), ("accumulated", 4, 2)):
        model, tokenizer = random_tagger("classifier", backbones.bert, dropout=0, freeze_backbone=True)
        sizes = {"per_device_train_batch_size": size, "gradient_accumulation_steps": steps}
        args = CcgformerArguments(tmp_path / name, max_steps=1, optim="sgd", learning_rate=1, max_grad_norm=0, **sizes)
        trainer = CcgformerTrainer(model, args, processing_class=tokenizer, train_dataset=same_sentence)
        trainer.train()
        trainer.save_model()
    assert_same_weights(tmp_path / "large", tmp_path / "accumulated", atol=1e-5)


@pytest.mark.slow
def test_a_frozen_backbone_runs_once_and_its_cache_changes_nothing(train, tmp_path, monkeypatch):
    real, seen = WordEncoder.forward, []
    monkeypatch.setattr(WordEncoder, "forward", lambda self, **inputs: seen.append(inputs) or real(self, **inputs))
    settings = {"freeze_backbone": True, "pooling": "mean", "num_train_epochs": 2, "load_best_model_at_end": False}
    train(folder="cached", **settings)
    train(folder="again", **settings)
    assert sum(len(inputs["word_mask"]) for inputs in seen) == 96 + 13
    monkeypatch.setattr("ccgformer.training.trainer.with_word_vectors", lambda dataset, *_: dataset)
    train(folder="uncached", **settings)
    assert_same_weights(tmp_path / "cached", tmp_path / "uncached", atol=2e-3)


def test_vectors_are_cached_in_the_precision_of_the_run(train, monkeypatch):
    real, seen = WordEncoder.forward, []

    def watched(self, **inputs):
        seen.append(torch.is_autocast_enabled("cpu"))
        return real(self, **inputs)

    monkeypatch.setattr(WordEncoder, "forward", watched)
    monkeypatch.setattr("ccgformer.training.arguments.is_quicker", lambda *_: True)
    for bf16 in (False, True):
        seen.clear()
        train(folder=f"bf16-{bf16}", freeze_backbone=True, pooling="last", num_train_epochs=1, bf16=bf16)
        assert set(seen) == {bf16}


def test_a_partly_tagged_dataset_in_memory_trains(train, caplog):
    rows = {
        "words": [["otters", "swim"], ["fish"], ["a"] * 700, ["a"] * 701],
        "labels": [["N", None], [None], ["D"] * 700, ["D"] * 701],
    }
    results = train(data=datasets.Dataset.from_dict(rows), max_steps=1, max_words=700)
    assert results["data"]["splits"] == {"train": {"sentences": 2, "tokens": 702, "left_out": 2}}
    assert "dropped 1 of 4 sentences" in caplog.text and "it has no tags" in caplog.text


def test_init_starts_from_a_trained_model(train, trained):
    results = train(init=trained("taginsert"), max_steps=1, learning_rate=1e-9, head_learning_rate=1e-9)
    before = json.loads((trained("taginsert") / "results.json").read_text())["validation"]
    assert (results["validation"]["accuracy"], results["init"]) == (before["accuracy"], "taginsert")


def test_a_tagger_starts_from_a_parsers_supertags_and_a_short_run_reads_only_its_own_sentences(
    train, trained, tmp_path, monkeypatch
):
    parser, real, seen = ccgformer.load(trained("parser-full")), WordEncoder.forward, []
    monkeypatch.setattr(WordEncoder, "forward", lambda self, **inputs: seen.append(inputs) or real(self, **inputs))
    train("classifier", init=trained("parser-full"), freeze_backbone=True, max_steps=1, head_learning_rate=1e-9)
    assert sum(len(inputs["word_mask"]) for inputs in seen) <= 32 + 13 + 8
    tagger, inputs = (
        ccgformer.load(tmp_path / "model").model,
        parser.model.word_pieces(parser.tokenizer)(SENTENCES[1:2]),
    )
    theirs = parser.model.scorer(inputs, SENTENCES[1:2]).tables.tag_logits[1:]
    ours = tagger.classifier(tagger.encode(**inputs))[0, :, [tagger.tag_ids[tag] for tag in parser.model.config.tags]]
    torch.testing.assert_close(ours, theirs, atol=0.1 * theirs.abs().max().item(), rtol=0)


def test_a_malformed_corpus_is_refused_before_training(train, tmp_path):
    (tmp_path / "train.tsv").write_text("a\tDT\n")
    (tmp_path / "test.tsv").write_text("a\tDT\n\nb\n")
    with pytest.raises(InputError, match=r"test\.tsv:3: expected a token and a tag"):
        train(data=tmp_path)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"learning_rat": 1}, "did you mean learning_rate"),
        ({"max_steps": "many"}, "max_steps cannot be 'many'"),
        ({"pooling": "max"}, "'first', 'last' or 'mean'"),
        ({"threshold": "2"}, "between 0 and 1"),
        ({"metric_for_best_model": "loss"}, "must be one of accuracy"),
        ({"backbone": "./absent"}, "cannot load the backbone"),
        ({"seed": "true"}, "seed cannot be 'true'"),
        ({"learning_rate": -1}, "learning_rate must be at least 0"),
    ],
)
def test_bad_settings_are_refused(settings, message, train):
    with pytest.raises(InputError, match=message):
        train(**settings)


def test_batches_group_by_length_and_cover_each_sentence_once():
    lengths = [index % 50 for index in range(203)]
    first, second = (list(LengthSampler(lengths, 8, 0, lambda epoch=epoch: epoch)) for epoch in (0, 1))
    assert sorted(first) == sorted(second) == list(range(203)) and first != second
    batches = [[lengths[index] for index in first[start : start + 8]] for start in range(0, 203, 8)]
    assert max(max(batch) - min(batch) for batch in batches) <= 2


def launch_two_ranks(recipe, corpus, folder, settings, prelude=""):
    """Run scripts/train.py under accelerate. Each rank saves the weights that it had after its last update."""
    spy = folder / "spy.py"
    spy.write_text(
        "import os, runpy, torch, transformers\n"
        "save = lambda *_, model, **__: torch.save(model.state_dict(), f'rank{os.environ[\"RANK\"]}.pt')\n"
        "transformers.TrainerCallback.on_optimizer_step = save\n"
        f"{prelude}\n"
        f"runpy.run_path({str(TRAIN_SCRIPT)!r}, run_name='__main__')\n"
    )
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    launch = "-m accelerate.commands.launch --multi_gpu --num_processes 2"
    launch += f" --main_process_ip 127.0.0.1 --main_process_port {port}"
    flags = [f"--{name}={value}" for name, value in settings.items()]
    command = [sys.executable, *launch.split(), spy, recipe, "--data", corpus, "--output", "model", *flags]
    environment = os.environ | {
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
        "CUDA_VISIBLE_DEVICES": "",
    }
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stderr[-3000:]
    return [torch.load(folder / f"rank{rank}.pt") for rank in (0, 1)]


@pytest.mark.slow
def test_two_cpu_ranks_end_with_equal_weights(backbones, toy_corpus, tmp_path):
    recipe = "parser-gen"
    settings = {"num_train_epochs": 2, "gradient_accumulation_steps": 2, "bf16": True, "gradient_checkpointing": True}
    first, second = launch_two_ranks(recipe, toy_corpus, tmp_path, tiny_settings(recipe, backbones) | settings)
    torch.testing.assert_close(first, second, atol=0, rtol=0)
    results = json.loads((tmp_path / "model" / "results.json").read_text())
    assert (results["steps"], results["validation"]["sentences"]) == (6, 13)


NO_VIOLATION_ON_RANK_1 = """
from ccgformer.training.objectives.beam import BeamObjective
if os.environ["RANK"] == "1":
    BeamObjective.updates = lambda self, batch: [[] for _ in batch.rows]
"""


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["parser-bso-laso-all", "parser-reinforce"])
def test_two_ranks_train_through_search_even_if_one_finds_no_violation(
    recipe, trained, backbones, toy_corpus, tmp_path
):
    settings = tiny_settings(recipe, backbones) | {"init": trained("parser-disc"), "max_steps": 3, "training_beam": 4}
    settings["margin"] = 50  # No rival is that far behind, so rank 0 finds violations.
    first, second = launch_two_ranks(recipe, toy_corpus, tmp_path, settings, NO_VIOLATION_ON_RANK_1)
    name = "network.word_tags.weight"
    assert not torch.equal(first[name], load_file(trained("parser-disc") / "model.safetensors")[name])
    weights = ({name: tensor for name, tensor in rank.items() if name != "rewards.moments"} for rank in (first, second))
    torch.testing.assert_close(*weights, atol=0, rtol=0)


def test_beam_training_refuses_a_model_of_another_kind(train, trained):
    with pytest.raises(InputError, match="needs a parser of its own kind"):
        train("parser-rescaled", init=trained("parser-disc"))


def test_a_corpus_is_replayed_once_for_all_its_runs(backbones, toy_corpus, tmp_path, monkeypatch):
    settings = tiny_settings("parser-disc", backbones) | {"num_train_epochs": 1, "eval_max_words": 4}
    ccgformer.train("parser-disc", toy_corpus, tmp_path / "first", **settings)
    monkeypatch.delattr("ccgformer.training.objectives.replays.oracle")
    results = ccgformer.train("parser-disc", toy_corpus, tmp_path / "second", **settings, freeze_backbone=True)
    assert results["steps"] > 0


def test_extra_data_is_trained_on_and_credited(train, toy_corpus, tmp_path):
    sample = Path(__file__).parents[2] / "treebanks" / "sample"
    own, added = (len(list(Corpus(corpus).read("train"))) for corpus in (toy_corpus, sample))
    assert train(extra_data=[str(sample)], max_steps=1)["data"]["splits"]["train"]["sentences"] == own + added
    assert f"{added} sentences of `sample`" in (tmp_path / "model" / "README.md").read_text()


def test_a_share_can_keep_examples_of_every_tag():
    tags = [[tag] for tag in "NABNNBNBNN"]
    rows = datasets.Dataset.from_dict({"tokens": [[f"w{n}"] for n in range(10)], "tags": tags})
    data = TrainingData.load(rows, Recipe.load("classifier", {"train_sentences": 2, "tag_examples": 2}))
    assert sorted(tag for (tag,) in data.train["tags"]) == list("ABBNN")
