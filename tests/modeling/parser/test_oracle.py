import pytest
from rule_check import check_tree
from toy_trees import BREAD, FIGS, GOAT, LONG, TREEBANK, by_rules, sentence, tree

from ccgformer.modeling.ccg.normal_form import glue, normal_form
from ccgformer.modeling.parser.system.oracle import OracleError, oracle
from ccgformer.modeling.parser.system.spine import MAX_SPINE, to_derivation
from ccgformer.modeling.parser.system.transitions import State, advance

RAISE, NOUN = "UNARY(>T(S, NP))", "UNARY(tc(N, NP))"


@pytest.mark.parametrize(
    ("text", "count", "steps", "stacks", "final"),
    [
        (
            GOAT, 16,
            [RAISE, "BINARY(>1)", "", "BINARY(>0) BINARY(>0)"],
            [r"S/(S\NP)", "S[dcl]/NP", "S[dcl]/NP NP/N", "S[dcl]"],
            ">0(>T(She), >0(feeds, >0(the, goat)))",
        ),
        (
            BREAD, 22,
            [RAISE, "BINARY(>1)", f"{NOUN} BINARY(>0)", "REVEAL ADJOIN(0)", "BINARY(punctR)"],
            [r"S/(S\NP)", "S[dcl]/NP", "S[dcl]", "S[dcl]", "S[dcl]"],
            ">0(>T(We), <0(>0(bake, tc(bread)), punctR(often, .)))",
        ),
        (
            FIGS, 22,
            [RAISE, "BINARY(>1)", f"{NOUN} BINARY(>0)", "", "BINARY(conj) REVEAL ADJOIN(0)"],
            [r"S/(S\NP)", "S[dcl]/NP", "S[dcl]", "S[dcl] conj", "S[dcl]"],
            ">0(>T(He), >0(sells, tc(coord(figs, conj(and, dates)))))",
        ),
    ],
)  # fmt: skip
def test_worked_examples(text, count, steps, stacks, final):
    example = sentence(text)
    actions = oracle(example.tree).actions
    expected = [f"WORD TAG({tag}) {step} SHIFT" for tag, step in zip(example.tags, steps, strict=True)]
    assert " ".join(map(str, actions)).split() == " ".join(expected).split()
    assert len(actions) == count
    state, seen = State(), []
    for action in actions:
        state = advance(state, action)
        if action.kind == "REVEAL":
            assert len(state.candidates()) == 1
        if action.kind == "SHIFT":
            seen.append(" ".join(spine[0].category.text for spine in state.trees()))
    assert seen == stacks
    assert by_rules(to_derivation(state.stack.tree), example.tokens) == final
    assert state.derivation() == example.tree


@pytest.mark.parametrize("text", TREEBANK)
def test_trees_of_any_dialect_replay(text):
    output = oracle(tree(text)).state.derivation()
    check_tree(output, tree(text).end)
    assert output == normal_form(tree(text))


@pytest.mark.slow
@pytest.mark.parametrize("name", LONG)
def test_long_sentences_replay_with_short_spines(name):
    gold = tree(LONG[name])
    state = oracle(gold).state
    assert len(state.stack.tree) <= MAX_SPINE
    assert state.derivation() == gold


def test_glued_trees_replay_as_fragments():
    state = oracle(glue(tree("{X of:PP/NP of:PP/NP }").leaves())).state
    assert (state.stack.depth, state.derivation().rule.name) == (2, "glue")


@pytest.mark.parametrize(
    ("text", "message"),
    [("{E {D {C {B a:A } } } }", "more than 3 unary rules in a row"), ("{A {B a:A } }", "unary rules in a cycle")],
)
def test_failures_name_their_cause_and_place(text, message):
    with pytest.raises(OracleError, match=f"{message}: tc.* at word 1") as caught:
        oracle(tree(text))
    assert caught.value.cause == message
