import copy

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from precisions import LOWER
from toys import SENTENCES, random_tagger
from transformers import AutoConfig, AutoModel, AutoTokenizer

import ccgformer
from ccgformer.inference import precision as fast_kernels
from ccgformer.modeling.encoder import word_encoder, word_pieces
from ccgformer.modeling.encoder.size_batches import batches_by_size
from ccgformer.training.cpu_bf16 import use_full_precision_attention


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


@pytest.fixture
def onednn(monkeypatch):
    """Divert even a tiny backbone's products, on any CPU, and list their shapes."""
    if not torch.backends.mkldnn.is_available():
        pytest.skip("this torch has no oneDNN")
    calls, linear = [], fast_kernels._onednn_linear
    monkeypatch.setattr(fast_kernels, "prefers_onednn", lambda: True)
    monkeypatch.setattr(fast_kernels, "LEAST_WIDTH", 0)
    monkeypatch.setattr(fast_kernels, "_onednn_linear", lambda *args: calls.append(args[0].shape) or linear(*args))
    return calls


def with_biases(model):
    with torch.no_grad():
        for name, parameter in model.encoder.named_parameters():
            parameter.add_(torch.randn_like(parameter), alpha=0.1 if "bias" in name else 0.05)
    return model


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_prediction_in_parts_with_onednn_equals_trainings_one_call(kind, backbones, onednn, monkeypatch):
    monkeypatch.setattr(word_encoder, "CPU_PIECES", 128)
    model, tokenizer = random_tagger("classifier", getattr(backbones, kind), pooling="mean")
    sentences = [*SENTENCES, SENTENCES[3] * 30, ["x-" * 100]]
    model.encoder.kernels = fast_kernels.FastKernels()
    whole = with_biases(model).encode(**model.word_pieces(tokenizer)(sentences))
    assert whole.requires_grad and not onednn
    torch.testing.assert_close(vectors(model, tokenizer, sentences), whole, atol=1e-5, rtol=0)
    assert 64 < max(shape[:-1].numel() for shape in onednn) <= 128


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
@pytest.mark.parametrize("precision", LOWER)
def test_lower_precision_is_close_and_leaves_the_weights_alone(kind, precision, backbones):
    model, tokenizer = random_tagger("classifier", getattr(backbones, kind))
    exact, weights = vectors(with_biases(model), tokenizer, SENTENCES), copy.deepcopy(model.state_dict())
    model.encoder.kernels = fast_kernels.FastKernels(precision)
    rounded = vectors(model, tokenizer, SENTENCES)
    assert 1e-5 < (rounded - exact).norm() / exact.norm() < 0.02
    assert torch.equal(vectors(copy.deepcopy(model), tokenizer, SENTENCES), rounded)
    torch.testing.assert_close(model.state_dict(), weights, atol=0, rtol=0)

    with_biases(model.train()).eval()
    trained = model.encode(**model.word_pieces(tokenizer)(SENTENCES))
    assert (vectors(model, tokenizer, SENTENCES) - trained).norm() / trained.norm() < 0.02


@pytest.mark.parametrize("precision", LOWER)
def test_in_a_lower_precision_a_sentence_has_the_same_bits_in_any_batch(precision, backbones):
    model, tokenizer = random_tagger("classifier", backbones.bert)
    with_biases(model).encoder.kernels = fast_kernels.FastKernels(precision)
    sentences = [*SENTENCES, *(SENTENCES[3] * times for times in (3, 4, 5))]
    for words, together in zip(sentences, vectors(model, tokenizer, sentences), strict=True):
        assert torch.equal(vectors(model, tokenizer, [words])[0], together[: len(words)])


def test_int8_keeps_the_small_channels_beside_a_few_large_ones(backbones, monkeypatch):
    monkeypatch.setattr(fast_kernels, "is_quicker", lambda *_: True)
    monkeypatch.setattr(fast_kernels, "LEAST_WIDTH", 0)
    model, tokenizer = random_tagger("classifier", backbones.bert)
    with_biases(model).encoder.backbone.embeddings.LayerNorm.bias.data[0] = 300
    attention, outputs = model.encoder.backbone.encoder.layer[0].attention.self, []
    attention.value.weight.data[:, 0] = 0
    fast_kernels.FastKernels("int8").fit(model, tokenizer)
    attention.value.register_forward_hook(lambda _, inputs, output: outputs.append(output))
    for kernels in (model.encoder.kernels, fast_kernels.FastKernels("int8"), fast_kernels.FastKernels()):
        model.encoder.kernels = kernels
        vectors(model, tokenizer, SENTENCES[:1])
    fitted, plain = ((one - outputs[2]).norm() / outputs[2].norm() for one in outputs[:2])
    assert fitted < 0.02 < 0.2 < plain


def test_an_int8_row_is_not_rounded_by_its_neighbours():
    layer, rows = torch.nn.Linear(32, 8), torch.randn(20, 32) * torch.logspace(-3, 3, 20)[:, None]
    with torch.no_grad(), fast_kernels.FastKernels("int8").during(rows):
        assert torch.equal(layer(rows)[:2], layer(rows[:2]))


def test_pooling_and_a_decoder_pass_read_no_value_back_from_the_device(backbones):
    """Tensors on the meta device have no values, so whatever would make the host wait for a GPU fails there."""
    model, tokenizer = random_tagger("taginsert", backbones.bert)
    inputs = {name: tensor.to("meta") for name, tensor in model.word_pieces(tokenizer)(SENTENCES).items()}
    pieces, word_mask = torch.empty(*inputs["input_ids"].shape, 32, device="meta"), inputs["word_mask"]
    words = model.to("meta").encoder.pool(pieces, inputs["piece_words"], word_mask)
    tags, slots, table = torch.zeros(2, 9, dtype=torch.long, device="meta"), torch.eye(2, 9).bool(), model.tag_table()
    states = model._slot_states(words, word_mask, table)(torch.tensor([0, 3]), tags)
    assert model.propose(states, tags, slots, table, 3).tags.shape == (2, 3)


@given(st.lists(st.integers(1, 40), max_size=30), st.integers(1, 100), st.integers(0, 20))
def test_batches_hold_each_key_once_within_the_budget(sizes, budget, padding):
    batches = list(batches_by_size(dict(enumerate(sizes)), budget, padding))
    assert sorted(key for batch in batches for key in batch) == list(range(len(sizes)))
    for lengths in ([sizes[key] for key in batch] for batch in batches if len(batch) > 1):
        assert len(lengths) * max(lengths) <= min(budget, sum(lengths) + padding)


def test_the_memory_of_words_is_bounded(backbones, monkeypatch):
    monkeypatch.setattr(word_pieces, "_REMEMBERED_CHARACTERS", 50)
    model, tokenizer = random_tagger("classifier", backbones.bert)
    pieces = model.word_pieces(tokenizer)
    for word in (f"otter{letter * length}" for letter in "abcdef" for length in range(9)):
        assert pieces.of_word(word) == tokenizer.encode(word, add_special_tokens=False)
        assert sum(map(len, pieces._known)) <= 50 + len(word)


def test_an_accent_reaches_the_model_alike_whether_composed_or_not(backbones):
    model, tokenizer = random_tagger("classifier", backbones.gpt2)
    pieces = model.word_pieces(tokenizer)
    assert pieces.of_word("Zoe\u0308") == pieces.of_word("Zo\u00eb")
