"""`CcgformerTrainer` takes what the stock Trainer does, and a run says what is wrong with its surroundings."""

import errno
import inspect
import json
import os
from pathlib import Path

import datasets
import pytest
import torch
from huggingface_hub import ModelCard
from toys import TAGS, random_tagger, tiny_settings
from transformers import DataCollatorForTokenClassification, Trainer, TrainingArguments

import ccgformer
from ccgformer import CcgformerArguments, CcgformerTrainer, Corpus, CorpusBuilder, InputError, ParseScores, TagAccuracy
from ccgformer.training.recipes import Recipe
from ccgformer.training.training_data import TrainingData


@pytest.fixture(scope="module")
def data(toy_corpus):
    return CorpusBuilder(Corpus(toy_corpus)).load()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("recipe", "metric", "score"), [("taginsert", TagAccuracy, "accuracy"), ("parser-full", ParseScores, "labelled_f1")]
)
def test_own_metrics_on_several_sets_and_prediction_without_gold(recipe, metric, score, trained, data, tmp_path):
    def compute_metrics(prediction):
        return {"own": metric()(prediction)[score]}

    loaded, sets = ccgformer.load(trained(recipe), device="cpu"), {"dev": data["validation"], "test": data["test"]}
    keeping = {"eval_strategy": "epoch", "save_strategy": "epoch", "load_best_model_at_end": True}
    trainer = CcgformerTrainer(
        loaded.model,
        TrainingArguments(tmp_path, max_steps=1, use_cpu=True, **keeping),
        processing_class=loaded.tokenizer,
        train_dataset=data["train"],
        eval_dataset=sets,
        compute_metrics=compute_metrics,
        data_collator=DataCollatorForTokenClassification(loaded.tokenizer),
    )
    trainer.train()
    scores = trainer.evaluate()
    assert all(scores[f"eval_{name}_own"] == scores[f"eval_{name}_{score}"] > 50 for name in sets)
    assert trainer.state.best_metric == scores[f"eval_dev_{score}"]

    trainer.create_model_card(language="de", license="cc-by-4.0", dataset="me/bank")
    card = ModelCard.load(tmp_path / "README.md").data
    assert (card.language, card.license, card.datasets) == ("de", "cc-by-4.0", ["me/bank"])

    expected = [sentence.tags for sentence in loaded.many(data["test"]["tokens"])]
    blank = data["test"].map(lambda row: {"tags": [None] * len(row["tokens"]), "tree": None})
    for rows in (data["test"].select_columns("tokens"), blank):
        output = trainer.predict(rows)
        assert [result["tags"] for result in output.predictions] == expected
        assert output.label_ids is None and f"test_{score}" not in output.metrics


def test_a_collator_may_change_the_words_even_under_a_frozen_backbone(backbones, data, tmp_path):
    model, tokenizer = random_tagger("classifier", backbones.bert, freeze_backbone=True)

    def backwards(rows):
        return [row | {"tokens": row["tokens"][::-1], "tags": row["tags"][::-1]} for row in rows]

    trainer = CcgformerTrainer(model, CcgformerArguments(tmp_path), processing_class=tokenizer, data_collator=backwards)
    expected = model.predict(tokenizer, [words[::-1] for words in data["test"]["tokens"]])
    assert [one["tags"] for one in trainer.predict(data["test"]).predictions] == [one["tags"] for one in expected]


def test_tokenised_rows_train_and_give_logits(backbones, data, tmp_path):
    model, tokenizer = random_tagger("taginsert", backbones.bert, spread=0)

    def tokenised(row):
        return {
            **tokenizer(row["tokens"], is_split_into_words=True),
            "labels": [-100, *map(TAGS.index, row["tags"]), -100],
        }

    trainer = CcgformerTrainer(
        model,
        CcgformerArguments(tmp_path, learning_rate=1e-2, num_train_epochs=2),
        processing_class=tokenizer,
        train_dataset=data["train"].map(tokenised),
        data_collator=DataCollatorForTokenClassification(tokenizer),
        compute_metrics=TagAccuracy(),
    )
    trainer.train()
    assert trainer.evaluate(data["test"].map(tokenised))["eval_accuracy"] > 75


def test_the_librarys_private_methods_are_as_the_trainer_expects():
    """If this fails after an upgrade of transformers, check that resuming is still exact, and mend the override."""
    ours = {name for kind in CcgformerTrainer.__mro__[:2] for name, value in vars(kind).items() if callable(value)}
    overridden = {name for name in ours if name.startswith("_") and not name.endswith("__") and hasattr(Trainer, name)}
    assert overridden == {"_run_epoch", "_save_rng_state"}
    assert "self._run_epoch(" in inspect.getsource(Trainer._inner_training_loop)
    assert [*inspect.signature(Trainer._save_rng_state).parameters] == ["self", "output_dir"]
    saving = inspect.getsource(Trainer._save_checkpoint)
    assert saving.index("self.save_model(") < saving.index("self._save_rng_state(") < saving.index("state.save_to_json")
    assert "self._train_batch_size" in inspect.getsource(Trainer.get_train_dataloader)


@pytest.mark.parametrize("recipe", ["taginsert", "parser-full"])
def test_lists_of_rows_and_class_labels_train_as_a_dataset_of_names_does(recipe, trained, data, tmp_path):
    named = data["train"].select(range(8))
    numbered = named.remove_columns("tags").add_column("tags", [[*map(TAGS.index, tags)] for tags in named["tags"]])
    numbered = numbered.cast_column("tags", datasets.List(datasets.ClassLabel(names=TAGS)))
    outcomes = []
    for rows in (named, numbered, named.to_list()):
        loaded, args = ccgformer.load(trained(recipe)), CcgformerArguments(tmp_path, max_steps=1, save_strategy="no")
        trainer = CcgformerTrainer(loaded.model, args, processing_class=loaded.tokenizer, train_dataset=rows)
        loss = trainer.train().training_loss
        outcomes.append((loss, trainer.evaluate(rows)["eval_accuracy"], trainer.predict(rows).label_ids))
    assert outcomes[0][1] > 50 and outcomes == outcomes[:1] * 3


def test_out_of_memory_halves_a_batch_to_decode_and_names_the_setting_in_training(trained, data, tmp_path):
    loaded = ccgformer.load(trained("taginsert"))
    rows = data["test"].to_list()
    expected = [result["tags"] for result in loaded.model.predict(loaded.tokenizer, [row["tokens"] for row in rows])]

    def small_device(_, __, inputs):
        if inputs["word_mask"].numel() > 20:
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")

    loaded.model.encoder.register_forward_pre_hook(small_device, with_kwargs=True)
    *parsed, endless = loaded.many([*(row["tokens"] for row in rows), ["fish"] * 21])
    assert [list(sentence.tags) for sentence in parsed] == expected
    assert endless.status == "failed" and "out of memory" in endless.analyses[0].reason
    trainer = CcgformerTrainer(
        loaded.model, CcgformerArguments(tmp_path), processing_class=loaded.tokenizer, train_dataset=rows
    )
    assert [result["tags"] for result in trainer.predict(rows).predictions] == expected
    with pytest.raises(InputError, match="out of memory in training; lower per_device_train_batch_size from 8"):
        trainer.train()


def test_relative_paths_are_stored_whole_and_leaks_are_reported(backbones, toy_corpus, tmp_path, monkeypatch, caplog):
    (tmp_path / "bank").mkdir()
    for split, words in (("train", "otters swim"), ("dev", "ducks dive"), ("test", "otters swim")):
        (tmp_path / "bank" / f"{split}.tsv").write_text("".join(f"{word}\tN\n" for word in words.split()))
    monkeypatch.chdir(Path(backbones.bert).parent)
    settings = {"backbone": "bert", "extra_data": [os.path.relpath(tmp_path / "bank")], "max_steps": 1}
    ccgformer.train(
        "classifier", tmp_path / "bank", tmp_path / "m", **tiny_settings("classifier", backbones) | settings
    )
    stored = Recipe.load(tmp_path / "m" / "recipe.yaml").settings
    assert json.loads((tmp_path / "m" / "config.json").read_text())["backbone"] == stored["backbone"] == backbones.bert
    assert stored["extra_data"] == [str(tmp_path / "bank")]
    assert str(tmp_path.parent) not in (tmp_path / "m" / "README.md").read_text()
    assert (
        "1 of the 1 test sentences also occur in training" in caplog.text and "validation sentences" not in caplog.text
    )


@pytest.mark.parametrize("code", [errno.EROFS, errno.EACCES])
def test_a_read_only_cache_is_named_with_the_way_to_move_it(code, toy_corpus, tmp_path, monkeypatch):
    cache, make = tmp_path / "cache", os.mkdir

    def refuse(path, *args, **kwargs):
        if Path(path).is_relative_to(cache):
            raise OSError(code, os.strerror(code), str(path))
        make(path, *args, **kwargs)

    monkeypatch.setattr(os, "mkdir", refuse)
    monkeypatch.setenv("CCGFORMER_CACHE", str(cache))
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", cache)
    with pytest.raises(InputError, match=f"the cache {cache}: {os.strerror(code)}; set CCGFORMER_CACHE to"):
        ccgformer.load("en-pos")
    with pytest.raises(InputError, match="set HF_DATASETS_CACHE to"):
        ccgformer.train("classifier", toy_corpus, tmp_path / "model")


def test_extra_corpora_of_one_name_are_all_counted(toy_corpus, tmp_path):
    extras = [tmp_path / folder / "more.stagged" for folder in "ab"]
    for path in extras:
        path.parent.mkdir()
        path.write_text("otters|NNS|NP swim|VBP|S[dcl]\\NP\n")
    recipe = Recipe.load("classifier", {"extra_data": [*map(str, extras)]})
    assert TrainingData.load(toy_corpus, recipe).summary["extra_sentences"] == {"more.stagged": 2}
