"""The tree search's work is bounded, however unsure the model is."""

import pytest
import torch
from toys import random_tagger

from ccgformer import ConstructiveSupertaggerConfig
from ccgformer.modeling.taggers.trees.nodes import NodeInventory
from ccgformer.modeling.taggers.trees.search import BRANCHES, Forest

WORDS = 3


def grow(slash_logit, **options):
    """A forest from a model that gives all ten atoms one score, and the nodes that it asked for at each depth."""
    config = ConstructiveSupertaggerConfig(tags=[r"(A/B)\C", *"DEFGHIJ"], max_depth=options["max_depth"])
    sizes = []

    def logits(owners, paths):
        sizes.append(len(owners))
        return torch.tensor([0.0] * 10 + [slash_logit, slash_logit - 0.1]).repeat(len(owners), 1)

    return Forest(torch.arange(WORDS), NodeInventory(config), logits, **options), sizes


@pytest.mark.parametrize("k", [1, 8])
def test_an_unsure_model_is_searched_only_near_the_root(k):
    forest, sizes = grow(1.0, k=k, max_depth=6)
    assert sum(sizes) <= 5 * WORDS and all(category.is_atom for category, _ in forest.ranked(0, k))


@pytest.mark.parametrize("with_greedy", [False, True])
def test_a_model_that_wants_only_slashes_gets_a_bounded_number(with_greedy):
    forest, sizes = grow(60.0, k=2, max_depth=20, with_greedy=with_greedy)
    assert max(sizes) <= 2 * BRANCHES * WORDS and len(forest.ranked(WORDS - 1, 2)) == 2
    assert not with_greedy or forest.greedy(WORDS - 1)[0].depth == 20


@pytest.mark.parametrize(("slash_bias", "threshold", "passes"), [(-9, 0.95, 20), (9, 0.95, 1), (9, 1, 20)])
def test_a_sentence_whose_search_stays_wide_is_tagged_in_one_pass(slash_bias, threshold, passes, backbones):
    model, tokenizer = random_tagger("constructive-taginsert", backbones.bert, spread=0.01)
    model.node_classifier[-1].bias.data[len(model.config.atoms) :] += slash_bias
    (result,) = model.predict(tokenizer, [["fish"] * 20], threshold=threshold)
    assert result["passes"] == passes and sorted(result["steps"]) == list(range(1, 21))


@pytest.mark.parametrize("seed", range(5))
def test_a_least_score_saves_nodes_and_loses_no_tree_above_it(seed):
    inventory = NodeInventory(ConstructiveSupertaggerConfig(tags=[r"(A/B)\C"], max_depth=4))
    generator, least, found = torch.Generator().manual_seed(seed), -5.0, []
    by_word, by_path = (2 * torch.randn(rows, 5, generator=generator) for rows in (20, 4))

    def logits(owners, paths):
        return by_word[owners] + (paths.float() @ by_path).sin()

    whole, cut = (Forest(torch.arange(20), inventory, logits, k=16, max_depth=4, least=x) for x in (-torch.inf, least))
    for forest in (whole, cut):
        found.append([[tag for tag, score in forest.ranked(word, 0) if score > least] for word in range(20)])
    assert found[0] == found[1] and any(tag.is_functor for tags in found[1] for tag in tags)
    assert cut.sizes.sum() < whole.sizes.sum()
