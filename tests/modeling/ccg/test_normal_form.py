import pytest
from rule_check import check_tree
from toy_trees import TREEBANK, by_rules, sentence, tree

from ccgformer.modeling.ccg.normal_form import fragments, glue, normal_form


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"{S[dcl] {S[dcl]/NP {S/(S\NP) a:NP } b:TV } c:NP }", "<0(a, >0(b, c))"),
        (r"{S[dcl]/NP {S/(S\NP) a:NP } b:TV }", ">1(>T(a), b)"),
        (r"{NP {DET a:NP/NP b:DET } c:N }", ">0(a, >0(b, c))"),
        (r"{NP a:NP {NP\NP b:NP\NP c:NP\NP } }", "<0(<0(a, b), c)"),
        (r"{IV a:TV {(S\NP)\((S\NP)/NP) b:NP } }", ">0(a, b)"),
        (r"{S[dcl] {NP p:LRB a:NP } {IV {IV q:, b:IV } r:. } }", "punctR(punctL(p, <0(punctR(a, q), b)), r)"),
        (r"{NP {NP a:NP } }", "a"),
        (r"{. p:. q:RQU }", "punctR(p, q)"),
    ],
)
def test_normal_forms(text, expected):
    example = sentence(text)
    assert by_rules(normal_form(example.tree), example.tokens) == expected


@pytest.mark.parametrize("text", TREEBANK)
def test_normal_form_is_valid_and_final(text):
    normal = normal_form(tree(text))
    check_tree(normal, tree(text).end)
    assert normal_form(normal) == normal


def test_glue_branches_right_and_comes_apart():
    leaves = tree("{X a:NP {X b:N c:PP } }").leaves()
    glued = glue(leaves)
    assert (by_rules(glued, "abc"), glued.category.text) == ("glue(a, glue(b, c))", "NP")
    assert list(fragments(glued)) == leaves
