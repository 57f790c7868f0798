import copy
import json
import random

import pytest
from rule_check import check_tree
from toy_trees import FIGS, GERMAN, GOAT, TREEBANK, category, tree

from ccgformer.data_loading.formats import auto
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.ccg.normal_form import glue, normal_form
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.parser.system.grammar import Grammar
from ccgformer.modeling.parser.system.oracle import OracleError, oracle
from ccgformer.modeling.parser.system.spine import to_derivation
from ccgformer.modeling.parser.system.transitions import State, adjunction_sites, outcome, situation


def learn(texts):
    return Grammar.learn(oracle(tree(text)) for text in texts)


def random_walk(grammar, tags, generator):
    """Legal actions at random, with a taste for reducing, each checked against the legality worked out afresh."""
    state = State()
    while state.phase != "word" or state.words < len(tags):
        legal = grammar.legal(state)
        if state.phase == "parse":
            fits = [
                n for n, rule in enumerate(grammar.rules, 2) if outcome(rule, situation(state.stack)) in grammar.results
            ]
            assert list(legal) == [0, *[1] * bool(adjunction_sites(state.stack)), *fits]
            binary = [action for action in legal if grammar.actions[action].kind in ("BINARY", "REVEAL")]
            legal = [*legal, *binary * 20, 0, 0]
        if state.phase == "tag":
            legal = [grammar.tag_actions[grammar.supertags.index(tags[state.words - 1])]]
        state = grammar.advance(state, generator.choice(legal))
    return state


def check_random_walks(trees, repeats):
    grammar, generator = Grammar.learn(map(oracle, trees)), random.Random(0)
    rules = set()
    for gold in trees * repeats:
        tags = [
            leaf.category if generator.random() < 0.9 else generator.choice(grammar.supertags) for leaf in gold.leaves()
        ]
        state = random_walk(grammar, tags, generator)
        raw, output = glue([to_derivation(spine) for spine in state.trees()]), state.derivation()
        check_tree(raw, len(tags), grammar.rules)
        check_tree(output, len(tags), grammar.rules)
        assert [leaf.category for leaf in output.leaves()] == tags
        assert (output.rule.name == "glue") == (state.stack.depth > 1)
        assert normal_form(output) == output
        assert {one.labelled for one in dependencies(raw)} == {one.labelled for one in dependencies(output)}
        rules |= {node.rule.name for node in output.nodes()}
    assert rules >= {">0", "<0", "tc", "punctR", "glue"}


def test_random_legal_actions_give_valid_trees():
    check_random_walks([tree(text) for text in TREEBANK], 60)


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["gmb-ccgbank/data/AUTO/02/*", "ud-ccg-zh/*dev*"])
def test_random_legal_actions_give_valid_trees_under_a_real_grammar(corpora, pattern):
    trees = [sentence.tree for path in sorted(corpora.glob(pattern)) for sentence in auto.read(path)]
    check_random_walks(trees[:100], 1)


def test_ids_survive_json_copying_and_the_order_of_the_trees():
    grammar = learn(TREEBANK)
    loaded = Grammar.from_json(json.loads(json.dumps(grammar.to_json())))
    for other in (loaded, copy.deepcopy(grammar), learn(TREEBANK[::-1])):
        assert (other.actions, other.category_ids, other.rule_ids) == (
            grammar.actions,
            grammar.category_ids,
            grammar.rule_ids,
        )
        assert (other.results, other.roots) == (grammar.results, grammar.roots)
        for text in TREEBANK:
            actions = oracle(tree(text)).actions
            assert [grammar.actions[number] for number in other.encode(actions)] == actions


def test_everything_comes_from_the_data():
    saved = learn([GERMAN]).to_json()
    assert saved["roots"] == ["S[sub]"]
    assert "VZ" in saved["supertags"]
    assert [rule for rule in saved["rules"] if rule[0] == "tc"] == [["tc", "N", "NP[akk]"], ["tc", "N", "NP[nom]"]]


def test_what_the_grammar_lacks_is_named():
    grammar = learn([GOAT])
    with pytest.raises(OracleError, match=r"a rule is not in the grammar: tc\(N, NP\) at word 3"):
        grammar.encode(oracle(tree(FIGS)).actions)
    with pytest.raises(OracleError, match="a supertag is not in the grammar: PP at word 1"):
        grammar.encode(oracle(tree("there:PP")).actions)
    narrow = Grammar(grammar.supertags, grammar.rules, grammar.results - {category("NP")}, grammar.roots)
    with pytest.raises(OracleError, match="a result is not in the grammar"):
        narrow.encode(oracle(tree(GOAT)).actions)


def test_bad_grammars_are_refused():
    with pytest.raises(InputError, match="no derivation"):
        Grammar.learn([])
    with pytest.raises(InputError, match="no list of rules"):
        Grammar.from_json({"supertags": []})
    with pytest.raises(InputError, match="twice"):
        Grammar.from_json({"supertags": ["N", "N"], "rules": [], "results": [], "roots": []})
