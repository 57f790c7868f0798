import math

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from ccgformer import InputError
from ccgformer.reading_measures.words.language_model import LanguageModel

STORY = [["Xylophonists", "don't", "swim."], ["Otters", "crack", "shells."]] * 3
SMALL = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}


def saved(kind, backbones, folder, **settings):
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(backbones.gpt2)
    config = AutoConfig.for_model(kind, vocab_size=len(tokenizer), initializer_range=0.5, **SMALL | settings)
    for part in (AutoModelForCausalLM.from_config(config), tokenizer):
        part.save_pretrained(folder)
    return str(folder)


@torch.no_grad()
def directly(name, words, window):
    """One pass of the model for each subword, over the part of the text that the documentation promises."""
    model, tokenizer = AutoModelForCausalLM.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    opens = torch.tensor([token.startswith("Ġ") for token in tokenizer.convert_ids_to_tokens(range(len(tokenizer)))])
    held = []
    for word in words:
        probability = 1.0
        for place, piece in enumerate(tokenizer.encode(" " + word)):
            held = [*held[(window - 1) // 2 if len(held) == window - 1 else 0 :], piece]
            logits = model(torch.tensor([[tokenizer.bos_token_id, *held]])).logits
            before, after = logits[0, -2:].double().softmax(1)
            probability *= before[piece] / (1 if place else before[opens].sum())
        yield -math.log2(probability * after[opens].sum())


@pytest.mark.parametrize(
    ("kind", "settings", "window"),
    [
        ("gpt2", {}, 1024),
        ("gpt2", {"n_positions": 40}, 40),
        ("mistral", {"sliding_window": 9, "num_key_value_heads": 1}, 80),
    ],
)
def test_surprisal_in_context_equals_a_direct_computation(kind, settings, window, backbones, tmp_path):
    name, words = saved(kind, backbones, tmp_path, **settings), [word for sentence in STORY for word in sentence]
    ours = LanguageModel(name, device="cpu")
    assert ours.pieces.count(words) > 80
    assert list(ours.surprisals(STORY, window)) == pytest.approx(list(directly(name, words, window)), abs=1e-3)


def test_split_words_add_up_to_the_typed_ones(backbones):
    ours = LanguageModel(backbones.gpt2, device="cpu")
    split = list(ours.surprisals([["Otters", "do", "n't", "swim", "."], ["We"]], 64))
    typed = list(ours.surprisals([["Otters", "don't", "swim."], ["We"]], 64))
    assert [split[0], sum(split[1:3]), sum(split[3:5]), split[5]] == pytest.approx(typed)


def test_a_model_that_sees_later_words_is_refused(backbones, tmp_path):
    with pytest.raises(InputError, match="sees later words"):
        LanguageModel(saved("roberta", backbones, tmp_path), device="cpu")
