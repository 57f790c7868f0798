"""Whatever a parser does with the rules `gap` and `mod`, the result can be read."""

import random
from collections import Counter

from gap_trees import CASES, gap_sentence

from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.ccg.normal_form import normal_form
from ccgformer.modeling.ccg.rules import GAP, MODIFIER, combine
from ccgformer.modeling.parser.system.grammar import Grammar
from ccgformer.modeling.parser.system.oracle import oracle
from ccgformer.modeling.parser.system.transitions import SHIFT, WORD, State

REPLAYS = [oracle(gap_sentence(name).tree) for name in CASES]
GRAMMAR = Grammar.learn(REPLAYS, is_open=True)


def spliced(first, second, generator):
    """The start of one sentence's actions and the end of another's, less those that are then illegal."""
    starts = [[at for at, action in enumerate(replay.actions) if action == WORD] for replay in (first, second)]
    actions = first.actions[: generator.choice(starts[0][1:])] + second.actions[generator.choice(starts[1]) :]
    state = State()
    for action in actions:
        if state.phase == "adjoin":
            state = GRAMMAR.advance(state, generator.choice(GRAMMAR.legal(state)))
        elif GRAMMAR.action_ids[action] in GRAMMAR.legal(state):
            state = GRAMMAR.advance(state, GRAMMAR.action_ids[action])
    assert actions[-1] == SHIFT
    return state.derivation()


def test_remnants_after_any_clause_give_a_sound_tree_and_dependencies():
    generator, rules = random.Random(0), Counter()
    for _ in range(600):
        tree = spliced(*generator.choices(REPLAYS, k=2), generator)
        assert normal_form(tree) == tree
        assert [leaf.start for leaf in tree.leaves()] == list(range(tree.end))
        for node in tree.nodes():
            rules[node.rule] += 1
            if node.children:
                assert combine(node.rule, *(child.category for child in node.children)) is node.category.plain
        assert all(link.predicate != link.argument for link in dependencies(tree))
    assert rules[GAP] > 20 and rules[MODIFIER] > 0


def test_a_grammar_without_the_late_rule_still_builds_clusters():
    tree = gap_sentence("cluster").tree
    direct = oracle(tree, attach_late=False)
    grammar = Grammar.learn([direct], is_open=True)
    assert GRAMMAR.attaches_late and not grammar.attaches_late
    assert grammar.encode(direct.actions)
