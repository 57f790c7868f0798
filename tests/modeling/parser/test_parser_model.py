import math

import pytest
import torch
from parser_toys import PARSERS, random_parser
from plain_parser import PlainParser
from toy_trees import BREAD, CONTROL, FIGS, GOAT, sentence
from toys import SENTENCES

import ccgformer
from ccgformer import InputError
from ccgformer.inference.precision import fuse_gelu
from ccgformer.inference.predictor import Predictor
from ccgformer.modeling.parser.system.oracle import oracle

# The last has two places to adjoin, which the adjunction layers need if they are to learn anything.
TWO_SITES = r"{S[dcl] We:NP {IV try:IV/IV {IV swim:IV often:ADV } } }".replace("IV/IV", r"(S[dcl]\NP)/(S[dcl]\NP)")
TREEBANK = (GOAT, BREAD, FIGS, TWO_SITES)
GOLD = [sentence(text) for text in TREEBANK]


def gold_batch(model, tokenizer, gold=GOLD):
    words = [one.tokens for one in gold]
    actions = [model.grammar.encode(oracle(one.tree).actions) for one in gold]
    return {"sentences": words, "actions": actions, **model.word_pieces(tokenizer)(words)}


def step_by_step(model, tokenizer, words, actions):
    return PlainParser(model, tokenizer, words).along(actions)


@pytest.mark.parametrize("name", PARSERS)
def test_every_trainable_parameter_gets_a_gradient(name, backbones):
    model, tokenizer = random_parser(name, backbones, treebank=TREEBANK)
    with torch.autocast("cpu", torch.bfloat16):
        loss = model.train()(**gold_batch(model, tokenizer)).loss
    loss.backward()
    assert [name for name, p in model.named_parameters() if p.grad is None or not p.grad.abs().sum() > 0] == []


@pytest.mark.parametrize("name", PARSERS)
def test_batched_scores_and_gradients_equal_stepping_through_each_sentence(name, backbones):
    model, tokenizer = random_parser(name, backbones, treebank=TREEBANK)
    batch = gold_batch(model, tokenizer)
    pairs = zip(batch["sentences"], batch["actions"], strict=True)
    slow = torch.stack([step_by_step(model, tokenizer, w, a)[range(len(a)), a].sum() for w, a in pairs])
    fast = model(**batch, owners=range(len(GOLD))).scores
    torch.testing.assert_close(fast, slow, atol=1e-4, rtol=0)
    weights = list(model.network.parameters())
    gradients = (torch.autograd.grad(scores.sum(), weights, materialize_grads=True) for scores in (fast, slow))
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("name", PARSERS)
@torch.no_grad()
def test_later_words_change_nothing_that_an_incremental_model_computed_earlier(name, backbones):
    model, tokenizer = random_parser(name, backbones)
    actions = model.grammar.encode(oracle(GOLD[1].tree).actions)
    fourth_word = [index for index, action in enumerate(actions) if action == model.grammar.word_action][3]
    start = ["otters", "crack", "shells"]
    first, *others = (
        step_by_step(model, tokenizer, start + ending, actions[:fourth_word])
        for ending in (["often", "."], ["Zoë"] * 40, [])
    )
    assert [torch.allclose(first, other, atol=1e-5) for other in others] == [model.config.incremental] * 2


@torch.no_grad()
def test_a_generative_models_word_probabilities_sum_to_one(backbones):
    model, tokenizer = random_parser("gen", backbones)
    actions = model.grammar.encode(oracle(GOLD[1].tree).actions)[:5]
    assert actions[-1] == model.grammar.word_action
    scores = [step_by_step(model, tokenizer, ["fish", word], actions)[-1].max() for word in ("otters", "crack", "else")]
    assert sum(score.exp().item() for score in scores) == pytest.approx(1, abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("name", PARSERS)
def test_neighbours_and_reloading_change_nothing(name, backbones, tmp_path):
    model, tokenizer = random_parser(name, backbones)
    fuse_gelu(model.encoder.backbone)  # As `load` does. It moves the last bit of a score.
    together = model.predict(tokenizer, [*SENTENCES, ["ducks"] * 60])
    for words, result in zip(SENTENCES, together, strict=False):
        (alone,) = model.predict(tokenizer, [words])
        assert alone | {"score": pytest.approx(alone["score"], abs=1e-3)} == result
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    loaded = ccgformer.load(tmp_path, device="cpu")
    assert loaded.model.predict(loaded.tokenizer, [*SENTENCES, ["ducks"] * 60]) == together


def test_a_given_derivation_is_scored_by_its_oracle_actions(backbones):
    model, tokenizer = random_parser("disc", backbones)
    parser = Predictor(model, tokenizer)
    assert parser.score(GOLD[2]) == pytest.approx(model(**gold_batch(model, tokenizer, GOLD[2:3])).scores.tolist())
    assert parser.score(sentence(CONTROL)) == [-math.inf]


def test_an_incremental_parser_refuses_a_backbone_that_looks_ahead(backbones):
    with pytest.raises(InputError, match="needs a causal backbone"):
        random_parser("disc", backbones, backbone=backbones.bert)
