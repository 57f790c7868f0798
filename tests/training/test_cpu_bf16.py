import copy

import pytest
import torch
from safetensors.torch import load_file
from toys import labelled_batch, random_tagger, tiny_settings

import ccgformer
from ccgformer.inference.precision import fuse_gelu
from ccgformer.training.adapters import add_adapters
from ccgformer.training.cpu_bf16 import use_rounded_weights


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_rounded_weights_give_the_loss_and_gradients_of_plain_adapters(kind, backbones):
    plain, tokenizer = random_tagger("classifier", getattr(backbones, kind))
    add_adapters(plain, 4)
    for name, parameter in plain.named_parameters():
        if "lora_B" in name:
            torch.nn.init.normal_(parameter, std=0.1)
    quick = copy.deepcopy(plain)
    use_rounded_weights(quick.encoder.backbone)
    fuse_gelu(quick.encoder.backbone)
    batch, found = labelled_batch(plain, tokenizer), []
    torch.testing.assert_close(quick(**batch).loss, plain(**batch).loss)
    for model in (plain, quick):
        with torch.autocast("cpu", torch.bfloat16):
            loss = model(**batch).loss
        loss.backward()
        found.append((loss, torch.cat([p.grad.flatten() for name, p in model.named_parameters() if "lora_" in name])))
    (plain_loss, plain_gradient), (quick_loss, quick_gradient) = found
    assert abs(quick_loss / plain_loss - 1) < 0.01
    assert torch.dist(quick_gradient, plain_gradient) < 0.05 * plain_gradient.norm()


@pytest.mark.slow
def test_without_backbone_dropout_no_step_depends_on_the_random_state(backbones, toy_corpus, tmp_path):
    settings = tiny_settings("taginsert", backbones) | {"architecture": "classifier", "dropout": 0, "max_steps": 2}
    ccgformer.train("taginsert", toy_corpus, tmp_path / "start", **settings)

    def weights(seed, **more):
        folder = tmp_path / f"{seed}-{len(more)}"
        seeds = {"seed": seed, "data_seed": 0, "group_by_subwords": True}
        ccgformer.train("taginsert", toy_corpus, folder, init=tmp_path / "start", **settings | seeds | more)
        return load_file(folder / "model.safetensors")["classifier.weight"]

    assert torch.equal(weights(1, backbone_dropout=0), weights(2, backbone_dropout=0))
    assert not torch.equal(weights(1), weights(2))
