import pytest
import torch
from precisions import LOWER
from toys import SENTENCES
from transformers import AutoModel

import ccgformer
from ccgformer.inference import precision as fast_kernels
from ccgformer.inference.precision import BlockKernels
from ccgformer.reading_measures.measuring import load_parser

NEW_CPU = {"avx512_bf16": True, "avx512_vnni": True}


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_block_kernels_give_what_torch_does_even_after_a_weight_changes(kind, backbones, monkeypatch):
    monkeypatch.setattr(fast_kernels, "_MOST_KEPT", 0)  # So only the first weight is kept.
    backbone, kernels = AutoModel.from_pretrained(getattr(backbones, kind)).eval(), BlockKernels()
    ids = torch.arange(5, 37)[None]
    with torch.no_grad():
        for _ in range(2):
            with kernels.during(ids):
                quick = backbone(ids).last_hidden_state
            torch.testing.assert_close(quick, backbone(ids).last_hidden_state, atol=1e-4, rtol=1e-4)
            for weight in backbone.parameters():
                weight.mul_(1.5)


@pytest.mark.parametrize("precision", LOWER)
@pytest.mark.parametrize(
    ("features", "is_large", "is_kept"),
    [({"avx2": True}, True, False), ({}, True, False), (NEW_CPU, False, False), (NEW_CPU, True, True)],
)
def test_a_lower_precision_is_used_only_where_it_is_quicker(
    precision, features, is_large, is_kept, trained, monkeypatch, caplog
):
    monkeypatch.setattr(fast_kernels, "cpu_features", lambda: features)
    monkeypatch.setattr(fast_kernels, "_uses_avx512", lambda: True)
    monkeypatch.setattr(fast_kernels, "LEAST_WIDTH", 0 if is_large else 256)
    plain, asked = (ccgformer.load(trained("taginsert"), device="cpu", precision=one) for one in ("float32", precision))
    assert asked.model.encoder.kernels.precision == (precision if is_kept else "float32")
    assert (asked(SENTENCES[1]) != plain(SENTENCES[1])) == ("float32 is used" not in caplog.text) == is_kept


@pytest.mark.parametrize(
    ("recipe", "features", "expected"),
    [
        ("taginsert", NEW_CPU, "bfloat16"),
        ("taginsert", {"avx512_vnni": True}, "int8"),
        ("taginsert", {"avx2": True}, "float32"),
        ("parser-gen", NEW_CPU, "float32"),
        ("small-parser", NEW_CPU, "float32"),
    ],
)
def test_the_default_is_lower_only_for_a_large_model_of_whole_sentences(
    recipe, features, expected, trained, monkeypatch, caplog
):
    monkeypatch.setattr(fast_kernels, "cpu_features", lambda: features)
    monkeypatch.setattr(fast_kernels, "_uses_avx512", lambda: True)
    monkeypatch.setattr(fast_kernels, "LEAST_WIDTH", 0)
    assert ccgformer.load(trained(recipe), device="cpu").model.encoder.kernels.precision == expected
    assert load_parser(trained(recipe), "cpu").model.encoder.kernels.precision == "float32"
    assert "float32 is used" not in caplog.text


@pytest.mark.parametrize("features", [{"avx2": True}, NEW_CPU])
def test_a_cpu_trains_in_bf16_only_if_it_has_the_instructions(features, tmp_path, monkeypatch):
    monkeypatch.setattr(fast_kernels, "cpu_features", lambda: features)
    monkeypatch.setattr(fast_kernels, "_uses_avx512", lambda: True)
    assert ccgformer.CcgformerArguments(tmp_path, bf16=True, use_cpu=True).bf16 == (features is NEW_CPU)
