"""`pytest -m gpu`: training and decoding on an accelerator. CCGFORMER_TEST_DEVICE=cpu runs these tests without one."""

import json
import math
import os

import pytest
import torch
from parser_toys import PARSERS, random_parser
from safetensors.torch import load_file
from toys import SENTENCES, TAGGERS, random_tagger, tiny_settings
from transformers import TrainerCallback

import ccgformer

DEVICE = os.environ.get("CCGFORMER_TEST_DEVICE") or (
    torch.accelerator.current_accelerator().type if torch.accelerator.is_available() else None
)
pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not DEVICE, reason="there is no accelerator")]

# Each objective's recipe, and the one that it starts from.
OBJECTIVES = {
    "classifier": None,
    "taginsert": None,
    "constructive-taginsert": None,
    "parser-disc": None,
    "parser-gen": None,
    "parser-bso-laso-all": "parser-disc",
    "parser-crf-early": "parser-disc",
    "parser-reinforce": "parser-disc",
    "parser-rescaled": "parser-gen",
    "parser-incremental-bso": "parser-incremental",
}


@pytest.fixture
def train(backbones, toy_corpus, tmp_path):
    def run(recipe, folder, **settings):
        settings = tiny_settings(recipe, backbones) | {"use_cpu": DEVICE == "cpu", "eval_max_words": 4} | settings
        return ccgformer.train(recipe, toy_corpus, tmp_path / folder, **settings)

    return run


@pytest.mark.parametrize(("recipe", "start"), OBJECTIVES.items())
def test_every_objective_trains_in_bf16(recipe, start, train, tmp_path):
    if start:
        train(start, "start", max_steps=1)
    searching = {"init": tmp_path / "start", "training_beam": 4} if start else {}
    results = train(recipe, "model", max_steps=2, warmup_steps=0, bf16=True, **searching)
    assert (results["steps"], results["cost"]["device"]) == (2, DEVICE)
    assert math.isfinite(results["validation"]["accuracy"])
    weights = load_file(tmp_path / "model" / "model.safetensors")
    assert all(tensor.isfinite().all() for tensor in weights.values())
    if start:
        before = load_file(tmp_path / "start" / "model.safetensors")
        changed = [name for name in weights if name not in before or not torch.equal(weights[name], before[name])]
        assert any(name.startswith("network.") for name in changed)


@pytest.mark.parametrize("name", [*TAGGERS, *PARSERS])
def test_decoding_gives_what_the_cpu_gives(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert) if name in TAGGERS else random_parser(name, backbones)
    sentences, figure = (SENTENCES, "confidences") if name in TAGGERS else (SENTENCES[:3], "score")
    expected = model.predict(tokenizer, sentences)
    for ours, theirs in zip(model.to(DEVICE).predict(tokenizer, sentences), expected, strict=True):
        assert (ours["tags"], ours.get("tree")) == (theirs["tags"], theirs.get("tree"))
        assert ours[figure] == pytest.approx(theirs[figure], abs=1e-2)
    output = model(**tokenizer("otters crack shells .", return_tensors="pt").to(DEVICE))
    assert output[0].device.type == DEVICE and output[0].isfinite().all()


@pytest.mark.parametrize("recipe", ["taginsert", "parser-disc"])
def test_a_resumed_run_ends_close_to_an_unbroken_one(recipe, train, tmp_path, monkeypatch):
    """Not equal, because an accelerator adds in no fixed order. Plain SGD does not magnify that as Adam would."""
    settings = {"max_steps": 4, "save_steps": 2, "optim": "sgd", "load_best_model_at_end": False}
    train(recipe, "unbroken", **settings)

    def interrupt(self, args, state, *_, **__):
        if state.global_step == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(TrainerCallback, "on_step_begin", interrupt)
        train(recipe, "resumed", **settings)
    assert json.loads((tmp_path / "resumed" / "checkpoint-2" / "trainer_state.json").read_text())["global_step"] == 2
    train(recipe, "resumed", **settings)
    weights = (load_file(tmp_path / folder / "model.safetensors") for folder in ("unbroken", "resumed"))
    torch.testing.assert_close(*weights, atol=1e-5, rtol=0)
