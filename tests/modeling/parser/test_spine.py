from toy_trees import by_rules, category

from ccgformer.modeling.ccg.rules import FORWARD, PUNCT_LEFT, Rule
from ccgformer.modeling.parser.system.spine import adjoin, leaf, reduce_binary, reduce_unary, sites, to_derivation


def leaves(*tags):
    return [leaf(category(tag), position) for position, tag in enumerate(tags)]


def test_opening_punctuation_rises():
    p, a, b = leaves("LRB", "N", "S\\NP")
    phrase = reduce_unary(Rule.from_json(["tc", "N", "NP"]), reduce_binary(PUNCT_LEFT, p, a))
    assert by_rules(to_derivation(reduce_binary(Rule.from_json("<0"), phrase, b)), "pab") == "punctL(p, <0(tc(a), b))"


def test_a_composition_held_back_by_the_degree_limit_rotates_later():
    a, b, c, d = leaves("A/B", "(B/C)/D", "(D/E)/F", "F")
    held = reduce_binary(FORWARD[2], reduce_binary(FORWARD[2], a, b), c)
    assert by_rules(to_derivation(held), "abcd") == ">2(>2(a, b), c)"
    assert by_rules(to_derivation(reduce_binary(FORWARD[0], held, d)), "abcd") == ">2(a, >1(b, >0(c, d)))"


def test_adjunction_offers_every_fitting_node_and_leaves_the_old_tree_alone():
    a, b, c = leaves("N/N", "N", "N\\N")
    phrase = reduce_binary(FORWARD[0], a, b)
    results = [adjoin(phrase, depth, c) for depth in sites(phrase, category("N\\N"))]
    assert [by_rules(to_derivation(tree), "abc") for tree in results] == ["<0(>0(a, b), c)", ">0(a, <0(b, c))"]
    assert by_rules(to_derivation(phrase), "abc") == ">0(a, b)"
