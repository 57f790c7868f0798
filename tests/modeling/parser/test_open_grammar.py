import itertools
import random

import pytest
import torch
from parser_toys import random_parser, scorer_for
from penn_trees import TREES, converted
from toy_trees import BREAD, GOAT, category, tree

from ccgformer.modeling.ccg.rules import COMBINATORS, MODIFIER, Rule, combine
from ccgformer.modeling.parser.network.sequence_scores import sequence_scores
from ccgformer.modeling.parser.search.chart import whole_derivations
from ccgformer.modeling.parser.system.grammar import NOVEL_RESULT_COST, SCRAMBLING_COST, Grammar
from ccgformer.modeling.parser.system.oracle import OracleError, oracle
from ccgformer.modeling.parser.system.transitions import Action

SLIP = r"{NP {NP dogs:N } {NP\NP bark:IV } }"
HARD = [converted(TREES[name]) for name in ("long question", "argument clusters")]


def simple_grammar(is_open):
    """It has the hard sentences' supertags, and has seen them in no tree."""
    learnt = Grammar.learn([oracle(tree(GOAT)), oracle(tree(BREAD))], is_open=is_open)
    tags = sorted({*learnt.supertags, *(leaf.category for one in HARD for leaf in one.tree.leaves())}, key=str)
    return Grammar(tags, learnt.rules, learnt.results, {*learnt.roots, category("S[wq]")}, is_open)


def parser(backbones, grammar, **settings):
    return random_parser("full", backbones, grammar=grammar.to_json(), tags=[*map(str, grammar.supertags)], **settings)


@pytest.mark.parametrize("sentence", HARD)
def test_only_an_open_grammar_allows_what_training_never_built(sentence):
    actions, grammar = oracle(sentence.tree).actions, simple_grammar(True)
    # Late attachment is no combinator, so even an open grammar has it only from its training trees.
    grammar = Grammar(grammar.supertags, [*grammar.rules, MODIFIER], grammar.results, grammar.roots, True)
    assert len(grammar.encode(actions)) == len(actions)
    with pytest.raises(OracleError, match="not in the grammar"):
        simple_grammar(False).encode(actions)


def test_openness_is_saved_and_a_released_grammar_stays_closed():
    assert Grammar.from_json(simple_grammar(True).to_json()).is_open
    assert simple_grammar(False).to_json().keys() == {"supertags", "rules", "results", "roots"}
    assert not Grammar.from_json(simple_grammar(False).to_json()).is_open


@pytest.mark.parametrize(("common", "slips", "kept"), [(10, 1, True), (3000, 1, False), (3000, 2, True)])
def test_a_rule_that_only_a_rare_slip_supports_is_left_out(common, slips, kept):
    replays = [oracle(tree(GOAT))] * common + [oracle(tree(SLIP))] * slips
    rule = Rule.from_json(["tc", r"S[dcl]\NP", r"NP\NP"])
    assert (rule in Grammar.learn(replays, is_open=True).rules) is kept
    assert rule in Grammar.learn(replays).rules


def test_a_rare_rule_is_left_out_though_an_equal_one_was_met_before():
    slip, common = ["tc2", ";", "S[q]", "S[dcl][conj]"], oracle(tree(GOAT))
    for _ in range(2):
        rare = common._replace(actions=[*common.actions, Action.reduce(Rule.from_json(slip))])
        assert Rule.from_json(slip) not in Grammar.learn([common] * 3000 + [rare], is_open=True).rules


def test_scrambling_costs_more_than_other_new_categories():
    grammar, raised_object = simple_grammar(True), category(r"(S\NP)\((S\NP)/NP)")

    def cost(left, right, rule):
        (_, mask), _ = grammar._work_out((category(left), right, None, ()))
        return -memoryview(mask).cast("f")[2 + grammar.rules.index(Rule.from_json(rule))]

    assert cost(r"S/(S\NP)", raised_object, ">1x") == SCRAMBLING_COST
    assert cost(r"S/(S\NP)", category(r"(S\NP)\PP"), ">1x") == NOVEL_RESULT_COST


def test_each_new_category_costs_the_same(backbones):
    grammar, sentence = simple_grammar(True), HARD[0]
    model, tokenizer = parser(backbones, grammar)
    replay = oracle(sentence.tree)
    with torch.no_grad():
        costly = sequence_scores(scorer_for(model, tokenizer, [sentence.tokens]), [0], [grammar.encode(replay.actions)])
        model.grammar.results |= replay.results
        model.grammar._memo.clear()
        free = sequence_scores(scorer_for(model, tokenizer, [sentence.tokens]), [0], [grammar.encode(replay.actions)])
    charges = float(free - costly) / NOVEL_RESULT_COST
    assert charges >= len(replay.results - grammar.results) > 0 and charges == pytest.approx(round(charges), abs=1e-3)


@pytest.mark.parametrize("sentence", HARD)
def test_pinned_supertags_are_combined_however_narrow_the_beam(backbones, sentence):
    model, tokenizer = parser(backbones, simple_grammar(True), beam=1)
    inputs = model.word_pieces(tokenizer)([sentence.tokens])
    with torch.no_grad():
        (result,) = model.decode(inputs, [sentence.tokens], [sentence.tags])
    assert result["status"] == "ok" and result["tags"] == sentence.tags


def reachable(tags, rules):
    """Every category of every derivation, by trying each split."""
    found = {tags[0].plain} if len(tags) == 1 else set()
    for middle in range(1, len(tags)):
        pairs = itertools.product(reachable(tags[:middle], rules), reachable(tags[middle:], rules))
        found |= {combine(rule, *pair) for pair in pairs for rule in rules}
    for _ in range(2):
        found |= {combine(rule, one) for one in found - {None} for rule in rules}
    return found - {None}


def test_the_chart_finds_the_roots_that_enumeration_does():
    grammar, generator, found = simple_grammar(True), random.Random(0), 0
    assert set(COMBINATORS) < set(grammar.rules)
    roots = {category(text) for text in ("S[dcl]", "NP", "IV", "S[dcl]/NP")}
    for _ in range(150):
        tags = generator.choices([*map(category, ("NP", "N", "TV", "IV", "DET", "ADV"))], k=generator.randint(1, 4))
        categories = {one.category.plain for one in whole_derivations(tags, grammar, roots)}
        assert categories == reachable(tags, grammar.rules) & roots
        found += bool(categories)
    assert found > 20
