import pytest
import torch
from toys import SENTENCES, random_tagger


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
