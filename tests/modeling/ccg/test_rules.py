import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rule_check import check_tree
from toy_trees import UNIVERSAL, category, tree

from ccgformer.data_loading.formats import auto
from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.ccg.rules import COMBINATORS, Rule, combine, head_child, recognise, slashes_allow
from ccgformer.modeling.errors import InputError

# The rule, the head, the children and the parent.
NODES = [
    r">0 1 S/(S\NP) IV S[dcl]",
    r">0 1 DET N NP",
    r">1 1 S/(S\NP) TV S[dcl]/NP",
    r">2 1 S/(S\NP) ((S[dcl]\NP)/PP)/NP (S[dcl]/PP)/NP",
    r">1 0 S[em]/S[dcl] S/S S[em]/S[dcl]",
    r">1 0 S[em]/S[dcl] S/(S\NP) S[em]/(S[dcl]\NP)",
    r"<0 0 S[ng]\NP ADV S[ng]\NP",
    r"<0 1 NP IV S[dcl]",
    r"<0 0 NP NP|NP NP",
    r"<1 0 IV S\S IV",
    r"<1x 0 TV ADV TV",
    r"<2x 0 ((S[b]\NP)/PP)/NP ADV ((S[b]\NP)/PP)/NP",
    r">1x 0 (S[to]\NP)/(S[b]\NP) (S[b]\NP)\PR (S[to]\NP)\PR",
    r"<Sx 0 TV ((S\NP)\(S\NP))/NP TV",
    r"conj 1 , NP NP[conj]",
    r"coord 0 IV S[dcl]\NP[conj] IV",
    r"punctL 1 , NP[conj] NP[conj]",
    r"punctR 0 S[dcl] . S[dcl]",
    r"tc2 1 NP/NP DET DET",
    r"tc2 0 N/N N\N N/N",
    r"tc2 1 , NP ADV",
    r"tc2 0 S[dcl] S[q][conj] S[dcl]",
    r">T 0 NP[expl] S/(S\NP[expl])",
    r"<T 0 PP (S\NP)\((S\NP)/PP)",
    r"tc 0 N NP",
    r"tc 0 NP S/(S/NP)",
]


@pytest.mark.parametrize("node", NODES)
def test_a_node_gets_a_rule_that_derives_it_and_survives_saving(node):
    name, head, *categories = node.split()
    *children, parent = map(category, categories)
    rule = recognise(parent, *children)
    assert (rule.name, head_child(rule, *children)) == (name, int(head))
    assert combine(rule, *children) is parent.plain
    assert Rule.from_json(json.loads(json.dumps(rule.to_json()))) == rule == pickle.loads(pickle.dumps(rule))


categories = st.recursive(
    st.sampled_from(["S", "S[dcl]", "S[b]", "NP", "NP[nb]", "N", ","]).map(category),
    lambda parts: st.builds(Category.functor, parts, st.sampled_from("/\\|"), parts),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(categories, categories, categories, st.sampled_from("/\\"), st.sampled_from("/\\"))
def test_combinators_agree_with_the_slow_check(x, y, z, main, second):
    functors = [Category.functor(x, main, y), Category.functor(Category.functor(x, main, y), second, z)]
    others = [y, Category.functor(y, second, z), Category.functor(Category.functor(y, second, z), main, x)]
    built = 0
    for pair in ((functor, other) if main == "/" else (other, functor) for functor in functors for other in others):
        for rule in COMBINATORS:
            if node := Derivation.derive(rule, Derivation(pair[0], 0, 1), Derivation(pair[1], 1, 2)):
                check_tree(node, 2)
                assert slashes_allow(rule, *pair)
                built += 1
    assert built


def test_the_slow_check_refuses_a_wrong_node():
    leaves = tree("{S We:NP swim:IV }").children
    with pytest.raises(AssertionError, match="does not derive"):
        check_tree(Derivation(category("S[b]"), 0, 2, leaves, rule=Rule.from_json("<0")), 2)


def test_coordinated_modifiers_are_not_taken_for_composed_ones():
    assert ">1" not in {node.rule.name for node in tree(UNIVERSAL).nodes()}


@pytest.mark.parametrize("value", [">3", ["tc", "N"], [], 7, ["tc2", "N", "N", 3]])
def test_a_bad_rule_is_refused(value):
    with pytest.raises(InputError, match="is not a rule"):
        Rule.from_json(value)


@pytest.mark.parametrize("spelling", [r"((S\NP))/NP", "NP[case=ga,mod=nm]/NP"])
def test_other_spellings_combine(spelling):
    result = category(spelling).result
    line = f"(<T {result} 0 2> (<L {spelling} X X a {spelling}>) (<L NP X X b NP>) )"
    assert auto.parse_tree(line).tree.rule.name == ">0"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(categories, categories)
def test_the_test_of_slashes_stops_no_rule_that_applies(x, y):
    rules = [*COMBINATORS, *(Rule(name, (y, x)) for name in (">T", "<T"))]
    others = [y, Category.conjunct(x), Category.parse("conj"), Category.parse(",")]
    cases = [(x,), *((x, other) for other in others), *((other, x) for other in others)]
    applying = [(rule, children) for rule in rules for children in cases if combine(rule, *children)]
    assert {rule.name for rule, _ in applying} >= {">T", "<T", "coord", "conj", "punctL", "punctR"}
    assert all(slashes_allow(rule, *children) for rule, children in applying)
