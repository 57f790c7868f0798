import pytest
import torch
from toys import SENTENCES, random_tagger
from transformers import AutoConfig, AutoModel, AutoTokenizer

import ccgformer
from ccgformer.training.cpu_attention import use_full_precision_attention


def vectors(model, tokenizer, sentences):
    with torch.no_grad():
        return model.encode(**model.word_pieces(tokenizer)(sentences))


@pytest.mark.parametrize("pooling", ["first", "last", "mean"])
def test_pooling_equals_the_tokenizers_own_alignment(pooling, backbones):
    model, tokenizer = random_tagger("classifier", backbones.bert, pooling=pooling, backbone_layers=2)
    words = ["otters", "re-elected", "Zoë", "New York"]
    encoding = tokenizer(words, is_split_into_words=True, return_tensors="pt")
    layers = model.encoder.backbone(**encoding, output_hidden_states=True).hidden_states
    states = (layers[-1] + layers[-2])[0]
    groups = [states[[i for i, word in enumerate(encoding.word_ids()) if word == index]] for index in range(4)]
    expected = [{"first": group[0], "last": group[-1], "mean": group.mean(0)}[pooling] for group in groups]
    torch.testing.assert_close(vectors(model, tokenizer, [words, SENTENCES[3]])[0, :4], torch.stack(expected))


@pytest.mark.parametrize("backbone", ["bert", "gpt2"])
@pytest.mark.parametrize("pooling", ["first", "last", "mean"])
def test_every_word_gets_a_vector_whatever_its_length(backbone, pooling, backbones):
    model, tokenizer = random_tagger("classifier", getattr(backbones, backbone), pooling=pooling)
    words = [" ", "\u200b", "", "x-" * 1500, *["otters"] * 700]
    inputs = model.word_pieces(tokenizer)([words])
    assert inputs["input_ids"].shape[1] <= model.config.window == 64
    assert inputs["piece_words"].unique().tolist() == list(range(-1, len(words)))
    assert vectors(model, tokenizer, [words]).abs().sum(-1).min() > 0


def test_a_causal_backbone_is_recognised_and_never_looks_ahead(backbones):
    assert not random_tagger("classifier", backbones.bert)[0].config.causal
    model, tokenizer = random_tagger("classifier", backbones.gpt2, pooling="last")
    assert model.config.causal
    words = SENTENCES[3] * 20
    whole = vectors(model, tokenizer, [words])
    for length in (1, 40, 90, 179):
        torch.testing.assert_close(vectors(model, tokenizer, [words[:length]]), whole[:, :length], atol=1e-5, rtol=0)


def test_escapes_are_undone_and_special_tokens_are_only_text(backbones):
    model, tokenizer = random_tagger("classifier", backbones.bert)
    pieces = model.word_pieces(tokenizer)
    assert pieces.of_word("-LRB-") == pieces.of_word("(") and pieces.of_word(r"a\/b") == pieces.of_word("a/b")
    assert tokenizer.sep_token_id not in pieces.of_word("[SEP]")


@pytest.mark.parametrize("kind", ["roberta", "distilbert", "modernbert", "gpt_neox", "llama", "t5"])
def test_other_backbones_mask_padding_and_reload(kind, backbones, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(backbones.bert)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    config = AutoConfig.for_model(kind, vocab_size=len(tokenizer), pad_token_id=0, **sizes)
    AutoModel.from_config(config).half().save_pretrained(tmp_path / "backbone")
    tokenizer.save_pretrained(tmp_path / "backbone")
    model, tokenizer = random_tagger("classifier", str(tmp_path / "backbone"))
    assert model.config.causal == (kind in ("gpt_neox", "llama"))
    together = vectors(model, tokenizer, SENTENCES)
    torch.testing.assert_close(vectors(model, tokenizer, SENTENCES[:1]), together[:1, :4], atol=1e-4, rtol=0)
    model.save_pretrained(tmp_path / "model")
    tokenizer.save_pretrained(tmp_path / "model")
    loaded = ccgformer.load(tmp_path / "model", device="cpu")
    assert torch.equal(vectors(loaded.model, loaded.tokenizer, SENTENCES), together)


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_full_precision_attention_equals_the_ordinary_one(kind, backbones):
    model, tokenizer = random_tagger("classifier", getattr(backbones, kind))
    inputs = model.word_pieces(tokenizer)([["otters"], ["otters", "crack", "shells"]])
    ordinary = model.encoder(**inputs)
    use_full_precision_attention(model.encoder.backbone)
    assert model.encoder.backbone.config._attn_implementation == "full_precision_sdpa"
    torch.testing.assert_close(model.encoder(**inputs), ordinary)
