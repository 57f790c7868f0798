"""The model whose trees propose unseen categories, and whose grammar chooses."""

import math

import pytest
import torch
from toys import SENTENCES, random_tagger, tiny_settings

import ccgformer
from ccgformer import InputError

MODIFIER = r"(S\NP)/(S\NP)"
SEEN = {"tags": ["NP", r"S\NP", "NP/NP"], "tag_counts": [5] * 3, "productions": [["S"]]}


def scripted(backbones):
    """Every word is 0.6 likely to be `NP/NP` by its label. Its tree is `MODIFIER` by a copy with 0.1, or else `NP`."""
    model, tokenizer = random_tagger("constructive-grammar", backbones.bert, **SEEN)
    model.classifier.weight.data.zero_()
    model.classifier.bias.data = torch.tensor([0.3, 0.1, 0.6]).log()
    ids, symbols = model.inventory.symbol_ids, {path: symbol for symbol, path in model.inventory.nodes(MODIFIER)}

    def node_logits(states, owners, paths, leaves):
        chances = torch.zeros(len(paths), len(ids))
        for row, path in zip(chances, paths.tolist(), strict=True):
            row[ids["NP"]] = 0 if any(path) else 9
            row[symbols.get(tuple(filter(None, path)), ids["S"])] = 1
        return chances.log()

    model.node_logits = node_logits
    return lambda **options: model.predict(tokenizer, [["we", "often", "swim"]], [["NP", None, r"S\NP"]], **options)[0]


def test_a_modifier_has_one_node_more_than_what_it_modifies(backbones):
    nodes = random_tagger("constructive-grammar", backbones.bert, **SEEN)[0].inventory.nodes
    assert [len(nodes(tag)) for tag in (r"S\NP", MODIFIER, f"({MODIFIER})\\({MODIFIER})")] == [3, 4, 5]


def test_the_grammar_chooses_the_unseen_category_that_joins_its_neighbours(backbones):
    tag = scripted(backbones)
    result = tag(top_k=2)
    assert result["unseen"] == [False, True, False]
    assert dict(result["top_k"][1]) == pytest.approx({MODIFIER: 0.1 / 1.1, "NP/NP": 0.6 / 1.1})
    assert (result["tags"][1], result["confidences"][1]) == result["top_k"][1][0] == (MODIFIER, pytest.approx(1 / 11))
    assert tag(grammar_weight=0)["tags"][1] == tag(grammar_weight=math.log(1.9))["tags"][1] == "NP/NP"
    assert tag(grammar_weight=0, novelty_bonus=math.log(7))["tags"][1] == MODIFIER
    assert not any(tag(seen_only=True)["unseen"])


def test_a_longer_list_of_tags_leaves_the_grammars_choice_as_it_is(backbones):
    """Only the seventh label would make a sentence."""
    tags = [*(f"PP[{feature}]" for feature in "abcdef"), r"S\NP", "NP"]
    inventory = {"tags": tags, "tag_counts": [5] * 8, "productions": [["S"]]}
    model, tokenizer = random_tagger("constructive-grammar", backbones.bert, **inventory)
    model.classifier.weight.data.zero_()
    model.classifier.bias.data = -0.1 * torch.arange(8)
    for top_k in (1, 8):
        (result,) = model.predict(tokenizer, [["we", "swim"]], [["NP", None]], seen_only=True, top_k=top_k)
        assert result["tags"] == ["NP", "PP[a]"] and [tag for tag, _ in result["top_k"][1]] == tags[:top_k]


def test_only_a_model_with_a_grammar_takes_its_options(backbones):
    model, _ = random_tagger("constructive-taginsert", backbones.bert)
    with pytest.raises(InputError, match="no option 'grammar_weight'"):
        model.check_options(grammar_weight=1)


def test_it_starts_as_the_taginsert_that_it_extends_and_learns_a_grammar(backbones, toy_corpus, tmp_path):
    source, tokenizer = random_tagger("taginsert", backbones.bert)
    for part in (source, tokenizer):
        part.save_pretrained(tmp_path / "source")
    still = {
        "max_steps": 2,
        "warmup_steps": 0,
        "learning_rate": 0,
        "head_learning_rate": 1e-12,
        "new_learning_rate": 1e-6,
    }
    settings = tiny_settings("constructive-grammar", backbones) | still
    ccgformer.train("constructive-grammar", toy_corpus, tmp_path / "new", init=tmp_path / "source", **settings)
    model = ccgformer.load(tmp_path / "new").model
    results = model.predict(tokenizer, SENTENCES, seen_only=True, grammar_weight=0)
    assert [one["tags"] for one in results] == [one["tags"] for one in source.predict(tokenizer, SENTENCES)]
    assert ["S[dcl]"] in model.config.productions
