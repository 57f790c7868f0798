"""`from_pretrained` takes the library's ordinary arguments, and what it gives is fit for a GPU."""

import io

import pytest
import sentencepiece
import torch
from parser_toys import random_parser
from torch._subclasses import FakeTensorMode
from toys import SENTENCES, TAGS, WORDS, tiny_settings
from transformers import AutoModel, DebertaV2Config, DebertaV2Model

import ccgformer
from ccgformer import InputError, TagInsertModel
from ccgformer.modeling.encoder.bilstm import BiLSTM, BiLSTMConfig


@pytest.mark.parametrize("recipe", ["taginsert", "constructive-taginsert", "parser-full"])
def test_a_checkpoint_takes_a_device_map_a_dtype_and_an_attention(recipe, trained):
    full = ccgformer.load(trained(recipe), device="cpu")
    model = AutoModel.from_pretrained(trained(recipe), device_map="auto", dtype="bfloat16", attn_implementation="eager")
    assert {weights.dtype for weights in model.parameters()} == {torch.bfloat16}
    assert model.encoder.backbone.config._attn_implementation == "eager"
    assert model.predict(full.tokenizer, SENTENCES[:1])[0]["tags"] == list(full(SENTENCES[0]).tags)
    with pytest.raises(InputError, match="must lie on one device"):
        AutoModel.from_pretrained(trained(recipe), device_map={"encoder": 0, "": "cpu"})


def test_a_backbone_takes_them_too(backbones):
    loading = {"device_map": "cpu", "dtype": torch.bfloat16, "attn_implementation": "eager"}
    model = TagInsertModel.from_pretrained(backbones.bert, tags=TAGS, **loading)
    assert {weights.dtype for weights in model.parameters()} == {torch.bfloat16}
    assert model.encoder.backbone.config._attn_implementation == "eager"
    pretrained = AutoModel.from_pretrained(backbones.bert).get_input_embeddings().weight
    assert torch.equal(model.get_input_embeddings().weight, pretrained.bfloat16()) and not model.config.name_or_path


def test_no_kernel_is_looked_for_on_the_hub(trained, backbones, monkeypatch):
    folder = trained("taginsert")
    monkeypatch.setattr("transformers.modeling_utils.kernelize", lambda *_, **__: pytest.fail("kernels were sought"))
    for model in (ccgformer.load(folder).model, TagInsertModel.from_pretrained(backbones.bert, tags=TAGS)):
        assert not model.train().eval().use_kernels


def test_cuda_autocast_reaches_no_lstm(backbones, monkeypatch):
    """It would run one in fp16. A fake tensor stands for one on a GPU."""
    modules = [*random_parser("matched", backbones)[0].modules(), *BiLSTM(BiLSTMConfig()).modules()]
    kinds = {type(module) for module in modules if isinstance(module, torch.nn.LSTM)}
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda: True)
    monkeypatch.setattr(
        torch.nn.LSTM, "forward", lambda _, words, *__: (torch.is_autocast_enabled("cuda"), words.dtype)
    )
    for kind in kinds:
        lstm = kind(4, 4)
        with torch.autocast("cuda", torch.bfloat16), FakeTensorMode():
            lstm.parameters = lambda: iter([torch.empty(16, 4, device="cuda")])
            assert lstm(torch.empty(3, 4, dtype=torch.bfloat16)) == (False, torch.float32)
    assert kinds


def test_a_backbone_whose_vocabulary_is_sentencepieces_own_file_trains(backbones, toy_corpus, tmp_path):
    vocabulary = io.BytesIO()
    marks = {"pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3, "control_symbols": ["[MASK]"]}
    marks |= {"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]", "unk_piece": "[UNK]"}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(WORDS), model_writer=vocabulary, vocab_size=30, minloglevel=2, **marks
    )
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    DebertaV2Model(DebertaV2Config(vocab_size=32, **sizes)).save_pretrained(tmp_path / "deberta")
    (tmp_path / "deberta" / "spm.model").write_bytes(vocabulary.getvalue())
    settings = tiny_settings("classifier", backbones) | {"backbone": tmp_path / "deberta", "max_steps": 1}
    ccgformer.train("classifier", toy_corpus, tmp_path / "model", **settings, eval_sentences=1)
    tokenizer = ccgformer.load(tmp_path / "model").tokenizer
    assert tokenizer.decode(tokenizer.encode("otters", add_special_tokens=False)) == "otters"
