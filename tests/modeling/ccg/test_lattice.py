"""The grammar's choice among candidate categories, against trying every choice."""

import itertools
import random
from functools import cache

import pytest

from ccgformer.data_loading.formats.auto import parse_tree
from ccgformer.modeling.ccg.lattice import MOST_WORDS, LatticeParser, productions_of

PRODUCTIONS = [["S"], ["NP", "N"], [r"S/(S\NP)", "NP"], ["S/NP", r"S/(S\NP)", r"(S\NP)/NP"]]
TAGS = ["N", "NP[nb]/N", "N/N", r"S\NP", r"(S\NP)/NP", r"(S\NP)\(S\NP)", r"(N\N)/(S/NP)", "conj", "."]
WEIGHT = 4


def cost(parser, words, choice):
    """Of the cheapest way to cut the chosen categories into pieces."""
    losses = [word[0][1] - word[index][1] for word, index in zip(words, choice, strict=True)]

    @cache
    def derivable(start, end):
        if end - start == 1:
            return set(parser.changed(words[start][choice[start]][0].replace("[nb]", "")))
        splits = (itertools.product(derivable(start, at), derivable(at, end)) for at in range(start + 1, end))
        return {result for pairs in splits for pair in pairs for result in parser.combined(*pair)}

    def cheapest(end):
        starts = [start for start in range(end) if derivable(start, end) and sum(losses[start:end]) < WEIGHT]
        return min((cheapest(start) + WEIGHT for start in starts), default=float("inf") if end else 0)

    return sum(losses) + (0 if "S" in derivable(0, len(words)) and sum(losses) < WEIGHT else cheapest(len(words)))


def test_the_chart_finds_the_cheapest_choice():
    parser, rng, changed = LatticeParser(PRODUCTIONS), random.Random(0), 0
    for _ in range(150):
        scores = [sorted((-6 * rng.random() for _ in range(3)), reverse=True) for _ in range(rng.randint(1, 4))]
        words = [list(zip(rng.sample(TAGS, 3), own, strict=True)) for own in scores]
        every = itertools.product(range(3), repeat=len(words))
        chosen = parser.choose(words, WEIGHT)
        assert cost(parser, words, chosen) == pytest.approx(min(cost(parser, words, choice) for choice in every))
        changed += any(chosen)
    assert changed > 30


def test_a_category_that_joins_its_neighbours_beats_a_more_probable_one_within_the_weight():
    that = [(r"(N\N)/(S\NP)", -0.1), (r"(N\N)/(S/NP)", -3.1)]
    words = [[("N", 0)], that, [("N", 0)], [(r"(S\NP)/NP", 0)], [(r"S\NP", 0)]]  # Shells that otters crack break.
    parser = LatticeParser(PRODUCTIONS)
    assert parser.choose(words, 3.5) == [0, 1, 0, 0, 0]
    assert not any(parser.choose(words, 2.5))
    assert not any(parser.choose(words + [[(".", 0)]] * MOST_WORDS, 3.5))


def test_only_special_rules_and_the_root_are_productions():
    text = r"(<T S 1 2> (<T NP 0 1> (<L N _ _ otters N>) ) (<L S\NP _ _ swim S\NP>) )"
    assert list(productions_of(parse_tree(text).tree)) == [("S",), ("NP", "N")]
