"""Packing and merging, on tiny starters. The shipped ones are tested in test_shipped_starters.py."""

import json
import os
import resource
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from toys import SENTENCES, tiny_settings
from transformers import AutoModel

import ccgformer
from ccgformer import InputError
from ccgformer.inference import starters
from ccgformer.training.starters.packing import pack_starter


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.setattr(starters, "FOLDER", tmp_path / "cards")
    monkeypatch.setenv("CCGFORMER_CACHE", str(tmp_path / "cache"))

    def run(folder, name):
        (card := tmp_path / "cards" / name).mkdir(parents=True, exist_ok=True)
        for document in ("README.md", "recipe.yaml"):
            shutil.copy(folder / document, card)
        pack_starter(folder, card)
        return card

    return run


@pytest.mark.slow
@pytest.mark.parametrize(("recipe", "sharer"), [("en-parser", "en-supertags"), ("en-generative", "en-incremental")])
def test_a_merged_starter_is_the_model_that_was_packed(recipe, sharer, pack, backbones, toy_corpus, tmp_path):
    for name, init in ((recipe, None), (sharer, recipe)):
        folder = tmp_path / "trained" / name
        ccgformer.train(name, toy_corpus, folder, init=init, **tiny_settings(name, backbones), max_steps=6)
        card = pack(folder, name)
        merged = Path(starters.model_location(name))
        before, after = (load_file(one / "model.safetensors") for one in (folder, merged))
        assert before.keys() == after.keys()
        for key, weights in before.items():
            rounding = 0 if key.startswith("encoder.") else weights.abs().max().item() / 254
            torch.testing.assert_close(weights, after[key], atol=1e-3 + rounding, rtol=1e-3)
        assert (card / starters.ADAPTER).exists() == (init is None)
        assert type(AutoModel.from_pretrained(merged)) is type(ccgformer.load(folder).model)
        assert len(ccgformer.load(name)(SENTENCES[0]).tags) == len(SENTENCES[0])
    assert all(factor.any() for factor in load_file(tmp_path / "cards" / recipe / starters.ADAPTER).values())


@pytest.mark.slow
def test_a_last_stage_on_the_head_keeps_the_adapter_and_the_counts(pack, backbones, toy_corpus, tmp_path):
    settings = tiny_settings("en-parser", backbones) | {"max_steps": 3}
    ccgformer.train("en-parser", toy_corpus, tmp_path / "first", **settings)
    card = pack(tmp_path / "first", "en-parser")
    before = {path.name: path.read_bytes() for path in card.iterdir()}
    settings |= {"freeze_backbone": True, "lora_rank": None}
    ccgformer.train("en-parser", toy_corpus, tmp_path / "last", init="en-parser", **settings)
    pack(tmp_path / "last", "en-parser")
    assert (card / starters.ADAPTER).read_bytes() == before[starters.ADAPTER]
    assert (card / starters.HEAD).read_bytes() != before[starters.HEAD]
    config = ccgformer.load("en-parser").model.config
    assert config.tag_counts == json.loads(before["config.json"])["tag_counts"] and not config.freeze_backbone


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["small-tagger", "small-parser"])
def test_a_small_starter_is_packed_whole_in_a_byte_a_weight(recipe, pack, trained):
    card = pack(trained(recipe), "en-small")
    unpacked = Path(starters.model_location("en-small"))
    before, after = (load_file(one / "model.safetensors") for one in (trained(recipe), unpacked))
    assert before.keys() == after.keys()
    assert all((before[name] - after[name]).abs().max() <= before[name].abs().max() / 127 for name in before)
    assert (card / starters.WHOLE).stat().st_size < (unpacked / "model.safetensors").stat().st_size / 2
    assert ccgformer.load("en-small")(SENTENCES[1]).tags == ccgformer.load(trained(recipe))(SENTENCES[1]).tags


@pytest.mark.slow
@pytest.mark.parametrize("name", ["en-parser", "en-pos"])
def test_the_tags_of_a_replaced_starter_can_still_be_pinned(name, pack, trained):
    card, old = pack(trained(name), name), r"(S[wq]/S[q])/PP"
    before = ccgformer.load(name)(SENTENCES[1]).tags
    (card / "config.json").write_text(json.dumps({"tags": ["N", old]}))
    pack_starter(trained(name), card)
    assert ccgformer.load(name)(SENTENCES[1]).tags == before
    assert ccgformer.load(name)(SENTENCES[1], pins={0: old}).tags[0] == old


@pytest.mark.slow
def test_a_missing_or_different_backbone_gives_one_message_and_caches_nothing(pack, trained, tmp_path):
    card = pack(trained("en-pos"), "en-pos")
    for file, key, message in (
        (starters.MANIFEST, "backbone_sha256", "is not the one that en-pos was trained on"),
        ("config.json", "backbone", "`hf download owner/absent`"),
    ):
        (card / file).write_text(json.dumps(json.loads((card / file).read_text()) | {key: "owner/absent"}))
        with pytest.raises(InputError, match=message):
            ccgformer.load("en-pos")
    assert list((tmp_path / "cache").iterdir()) == []


@pytest.mark.slow
def test_first_use_is_quiet_and_clears_away_what_has_long_lain_unused(pack, trained, tmp_path, capfd):
    pack(trained("en-pos"), "en-pos")
    old, killed, recent, foreign = f"en-pos-{'a' * 12}", f".en-pos-{'a' * 12}x1", f"en-pos-{'b' * 12}", "en-pos-mine"
    for name in (old, killed, recent, foreign):
        (tmp_path / "cache" / name / "model").mkdir(parents=True)
        os.utime(tmp_path / "cache" / name, None if name == recent else (0, 0))
    capfd.readouterr()
    merged = Path(starters.model_location("en-pos"))
    assert capfd.readouterr().err == ""
    os.utime(merged, (0, 0))
    assert starters.model_location("en-pos") == str(merged)
    assert {path.name for path in merged.parent.iterdir()} == {merged.name, recent, foreign}


def test_a_starters_folder_is_given_without_loading_it_again(pack, trained, tmp_path, monkeypatch):
    pack(trained("en-pos"), "en-pos")
    folder = Path(ccgformer.starter_path("en-pos", cache_dir=tmp_path / "mine"))
    assert folder.is_relative_to(tmp_path / "mine") and (folder / "model.safetensors").is_file()
    monkeypatch.delattr(starters, "_merge")
    assert ccgformer.load("en-pos", cache_dir=tmp_path / "mine").model.name_or_path == str(folder)
    with pytest.raises(InputError, match="did you mean en-pos"):
        ccgformer.starter_path("en-post")


def test_a_full_disk_leaves_no_half_of_a_starter(pack, trained, tmp_path):
    pack(trained("en-pos"), "en-pos")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, limits[1]))
    try:
        with pytest.raises(OSError, match=f"cannot write to {tmp_path / 'cache'}"):
            ccgformer.load("en-pos")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_damaged_starter_is_named(pack, trained):
    os.truncate(pack(trained("en-pos"), "en-pos") / starters.HEAD, 99)
    with pytest.raises(InputError, match="damaged; install ccgformer again"):
        ccgformer.load("en-pos")


def test_a_fully_tuned_model_cannot_be_packed(pack, trained):
    with pytest.raises(InputError, match="train with --lora_rank"):
        pack(trained("taginsert"), "whole")
