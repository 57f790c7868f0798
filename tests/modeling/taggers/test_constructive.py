"""Building categories: the batched search against a node-by-node one."""

import itertools
import json
import math

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from toys import CONSTRUCTIVE_TAGGERS, SENTENCES, random_tagger

import ccgformer
from ccgformer import Category, ConstructiveSupertaggerConfig, InputError
from ccgformer.data_loading.formats.jsonl import from_record
from ccgformer.modeling.taggers.insertion_decoding import OPEN
from ccgformer.modeling.taggers.trees.leaves import Leaves

SMALL = {"tags": ["S", r"S\NP", r"(S\NP)/NP", "NP|S"], "tag_counts": [5] * 4}
AT_ONCE = [name for name in CONSTRUCTIVE_TAGGERS if name.startswith("addrmlp")]


class NodeByNode:
    """Grows each word's greedy tree one node at a time, and can then score any category for any word."""

    def __init__(self, model, tokenizer, words):
        self.model, self.atoms = model, model.config.atoms
        self.symbols = [*self.atoms, *model.config.slashes]
        self.states = model.encode(**model.word_pieces(tokenizer)([words]))
        self.leaves = Leaves(self.states[..., 0], model.inventory.most_leaves)
        self.chosen, self.memo = {}, {}
        queue = [(word, ()) for word in range(len(words))]
        for word, path in queue:
            symbol = self.chosen[word, path] = self.scores(word, path).argmax().item()
            if symbol < len(self.atoms):
                self.leaves.add(torch.tensor([word]), torch.tensor([symbol]), self.padded(path))
            else:
                queue += [(word, child) for child in self.children(path, self.symbols[symbol])]

    def padded(self, path):
        return torch.tensor([[*path, *[0] * (self.model.inventory.path_length - len(path))]])

    def children(self, path, slash):
        step = 1 + 2 * self.model.config.slashes.index(slash)
        return (*path, step), (*path, step + 1)

    def scores(self, word, path):
        if (word, path) not in self.memo:
            logits = self.model.node_logits(self.states, torch.tensor([word]), self.padded(path), self.leaves)[0]
            if len(path) == self.model.config.max_depth:
                logits[len(self.atoms) :] = -math.inf
            self.memo[word, path] = logits.log_softmax(0)
        return self.memo[word, path]

    def greedy(self, word, path=()):
        symbol = self.symbols[self.chosen[word, path]]
        if symbol in self.atoms:
            return Category.parse(symbol)
        result, argument = (self.greedy(word, child) for child in self.children(path, symbol))
        return Category.functor(result, symbol, argument)

    def probability(self, word, category, path=()):
        own = self.scores(word, path)[self.symbols.index(category.slash or category.text)].exp().item()
        if category.is_atom:
            return own
        left, right = self.children(path, category.slash)
        return own * self.probability(word, category.result, left) * self.probability(word, category.argument, right)


def all_categories(atoms, slashes, depth):
    smaller = all_categories(atoms, slashes, depth - 1) if depth else []
    functors = itertools.starmap(Category.functor, itertools.product(smaller, slashes, smaller))
    return [*map(Category.parse, atoms), *functors]


@pytest.mark.slow
@pytest.mark.parametrize("name", AT_ONCE)
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6))
@torch.no_grad()
def test_the_batched_decoder_equals_a_node_by_node_one(name, backbones, seed):
    model, tokenizer = random_tagger(name, backbones.bert, seed, max_depth=2, tree_search="exact", **SMALL)
    slow = NodeByNode(model, tokenizer, SENTENCES[1])
    everything = all_categories(model.config.atoms, model.config.slashes, 2)
    fast = model.predict(tokenizer, SENTENCES, top_k=4)[1]
    for word, ranked in enumerate(fast["top_k"]):
        chances = {category.text: slow.probability(word, category) for category in everything}
        assert sum(chances.values()) == pytest.approx(1, abs=1e-4)
        best = sorted(chances.values(), reverse=True)[:4]
        assert [chance for _, chance in ranked] == pytest.approx(best, abs=1e-4)
        assert [chances[tag] for tag, _ in ranked] == pytest.approx(best, abs=1e-4)
    model.config.tree_search = "greedy"
    assert model.predict(tokenizer, SENTENCES)[1]["tags"] == [slow.greedy(word).text for word in range(7)]


@pytest.mark.slow
@pytest.mark.parametrize("name", AT_ONCE)
@torch.no_grad()
def test_the_loss_sums_over_nodes_and_is_normalised_by_words(name, backbones):
    """On its own greedy output, a model sees in training just what it saw in decoding."""
    for seed in range(200):  # Find weights that build some depth but stay clear of the limit.
        model, tokenizer = random_tagger(name, backbones.bert, seed, max_depth=4, tree_search="greedy", **SMALL)
        model.node_classifier[-1].bias[:2] += 1
        (result,) = model.predict(tokenizer, SENTENCES[3:])
        if 1 < max(Category.parse(tag).depth for tag in result["tags"]) < 4:
            break
    table = model.tag_table()
    labels = torch.tensor([[table.add(tag) for tag in result["tags"]]])
    model.tag_table = lambda: table
    loss = model(**model.word_pieces(tokenizer)(SENTENCES[3:]), labels=labels).loss
    assert loss.item() == pytest.approx(-sum(map(math.log, result["confidences"])) / 9, abs=1e-4)


@pytest.mark.slow
@settings(max_examples=25)
@given(
    name=st.sampled_from(sorted(CONSTRUCTIVE_TAGGERS)),
    seed=st.integers(0, 10**6),
    depth=st.integers(0, 4),
    slash_bias=st.sampled_from([0.0, 50.0, math.nan]),
)
@torch.no_grad()
def test_any_weights_yield_well_formed_categories(backbones, name, seed, depth, slash_bias):
    tags = {"tags": [*SMALL["tags"], r"S\NP[conj]", "S/NP)(S/NP"], "tag_counts": [1] * 6}
    model, tokenizer = random_tagger(name, backbones.bert, seed, spread=1.0, max_depth=depth, **tags)
    model.node_classifier[-1].bias[len(model.config.atoms) :] += slash_bias
    for ranked in model.predict(tokenizer, SENTENCES[:1], top_k=2)[0]["top_k"]:
        assert ranked
        for tag, _ in ranked:
            is_given = tag in model.config.atoms or (model.config.revises and tag in model.config.tags)  # Not built.
            assert Category.parse(tag).text == tag and (is_given or Category.parse(tag).depth <= depth)


def test_a_model_that_always_prefers_slashes_reaches_the_depth_limit(backbones):
    model, tokenizer = random_tagger("addrmlp-v3", backbones.bert, tree_search="greedy")
    model.node_classifier[-1].bias.data[-1] += 100
    assert Category.parse(model.predict(tokenizer, [["fish"]])[0]["tags"][0]).depth == 6


@pytest.mark.parametrize("name", ["constructive-opaque", "constructive-taginsert"])
def test_an_unseen_category_fills_its_slot_and_only_nodes_tell_two_apart(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    deep = "N" + "/N" * 32
    first, second = (model.predict(tokenizer, SENTENCES[:1], [[pin, None, None, None]])[0] for pin in ("NP/S", deep))
    assert first["tags"][0] == "NP/S" and first["steps"][0] == 0 and Category.parse(second["tags"][0]).depth == 32
    assert (first["confidences"] != second["confidences"]) == (name == "constructive-taginsert")
    table = model.tag_table()
    unseen, placeholder = model.embed_tags(torch.tensor([table.add("NP/S"), OPEN]), table)
    assert not torch.allclose(unseen, placeholder)


def test_the_leaf_window_is_three_words_on_each_side(backbones):
    model, tokenizer = random_tagger("addrmlp-v1", backbones.bert)
    pins = [[None] * 4 + [pin] + [None] * 4 for pin in ("N", ".")]
    model.node_classifier[-1].bias.data[-2:] += 3
    model.config.max_depth = 1  # Deeper, a pin's influence would travel on through its neighbours' leaves.
    first, second = ([*map(dict, model.predict(tokenizer, SENTENCES[3:], [p], top_k=30)[0]["top_k"])] for p in pins)
    assert [a != pytest.approx(b) for a, b in zip(first, second, strict=True)] == [False, *[True] * 7, False]


def test_v3_hides_leaves_of_a_nodes_own_role(backbones):
    model, _ = random_tagger("addrmlp-v3", backbones.bert)
    result, argument = torch.tensor([[1, 1, 0, 0, 0, 0]]), torch.tensor([[1, 2, 0, 0, 0, 0]])
    leaves = Leaves(torch.zeros(1, 2), model.inventory.most_leaves)
    leaves.add(torch.tensor([0]), torch.tensor([1]), torch.tensor([[2, 0, 0, 0, 0, 0]]))  # An argument at depth 1.
    assert model.leaf_context(leaves, torch.tensor([1]), result).any()
    assert not model.leaf_context(leaves, torch.tensor([1]), argument).any()


def test_the_novelty_bonus_multiplies_the_odds_of_recombinations_alone(backbones):
    seen = {"tags": ["S[a]/S[a]", "S[b]/S[b]"], "tag_counts": [5, 5], "max_depth": 1}
    model, tokenizer = random_tagger("addrmlp", backbones.bert, spread=0.1, **seen)
    plain, boosted = (
        dict(model.predict(tokenizer, [["fish"]], top_k=6, novelty_bonus=b)[0]["top_k"][0]) for b in (0, 2)
    )
    gains = {tag: math.log(boosted[tag] / plain[tag] * plain["S[a]"] / boosted["S[a]"]) for tag in plain}
    assert gains == pytest.approx({tag: 2 * (tag in ("S[a]/S[b]", "S[b]/S[a]")) for tag in plain}, abs=1e-4)
    assert sum(boosted.values()) == pytest.approx(1)


def test_pos_tags_are_refused():
    with pytest.raises(InputError, match="needs CCG categories"):
        ConstructiveSupertaggerConfig(tags=["NN"], tagset="pos")


def test_python_and_the_command_line_say_which_categories_are_unseen(backbones, cli, tmp_path):
    for name in ("addrmlp", "classifier"):
        for part in random_tagger(name, backbones.bert, **SMALL):
            part.save_pretrained(tmp_path / name)
    pins = ["S/S", r"S\NP"]
    assert ccgformer.load(tmp_path / "addrmlp")(["often", "swim"], pins=pins).analyses[0].unseen == [True, False]
    command = "tag", "often swim", "--pin", "1=S/S", "--pin", r"2=S\NP", "--model"
    assert cli(*command, tmp_path / "addrmlp", "--unseen")[1] == "1\t1\toften\tS/S\n"
    record = json.loads(cli(*command, tmp_path / "addrmlp", "--format", "jsonl")[1])
    assert from_record(record, "1").analyses[0].unseen == [True, False]
    assert "needs a constructive model" in cli(*command, tmp_path / "classifier", "--unseen")[2]
