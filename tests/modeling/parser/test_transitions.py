import pytest
from toy_trees import GOAT, category, tree

from ccgformer.modeling.ccg.rules import Rule
from ccgformer.modeling.parser.system.oracle import oracle
from ccgformer.modeling.parser.system.transitions import (
    WORD,
    Action,
    State,
    adjunction_sites,
    advance,
    outcome,
    situation,
)


def run(steps):
    """Steps that start with `!` are rules, and the others tag a word."""
    state = State()
    for step in steps.split():
        if step.startswith("!"):
            state = advance(state, Action.reduce(Rule.from_json(step[1:])))
        else:
            state = advance(advance(state, WORD), Action("TAG", category(step)))
    return state


@pytest.mark.parametrize(
    ("steps", "rule", "expected"),
    [
        ("IV ADV", "<0", "an adjunction needs REVEAL"),
        ("NP conj NP !conj", "coord", "an adjunction needs REVEAL"),
        ("TV NP . !punctR", ">0", "a constituent ends in punctuation"),
        ("DET N/N N !>0", ">0", "a composition comes too late"),
        ("TV DET N !>0", ">0", r"S[dcl]\NP"),
        ("TV DET", ">1", "a rule does not apply"),
    ],
)
def test_constraints(steps, rule, expected):
    assert str(outcome(Rule.from_json(rule), situation(run(steps).stack))) == expected


def test_an_adjunct_that_ends_in_punctuation_cannot_adjoin():
    assert adjunction_sites(run("IV ADV").stack) == (0,)
    assert adjunction_sites(run("IV ADV . !punctR").stack) == ()


def test_the_output_has_heads():
    output = oracle(tree(GOAT)).state.derivation()
    assert [node.head for node in output.nodes() if node.children] == [1, 0, 1]


def test_forks_do_not_disturb_each_other():
    state = run("DET N")
    assert advance(state, Action.reduce(Rule.from_json(">0"))).derivation().rule.name == ">0"
    assert state.derivation().rule.name == "glue"


def test_an_impossible_action_is_named():
    with pytest.raises(ValueError, match=r"BINARY\(>0\) does not apply after word 2"):
        run("N N !>0")
