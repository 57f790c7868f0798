import pytest
from gap_trees import CASES, gap_sentence

from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.ccg.rules import GAP, MODIFIER
from ccgformer.modeling.parser.system.grammar import Grammar
from ccgformer.modeling.parser.system.oracle import oracle
from ccgformer.modeling.parser.system.transitions import Action


@pytest.mark.parametrize("name", CASES)
def test_the_parser_builds_the_converted_tree_with_its_dependencies(name):
    sentence = gap_sentence(name)
    words, replay = sentence.tokens, oracle(sentence.tree)
    assert Grammar.from_json(Grammar.learn([replay]).to_json()).encode(replay.actions)
    found = dependencies(replay.state.derivation(), words)
    links = {f"{words[link.predicate]}.{link.slot}={words[link.argument]}" for link in found}
    expected = CASES[name][1].split()
    assert [link for link in expected if (link.lstrip("!") in links) == link.startswith("!")] == [], links


@pytest.mark.parametrize("name", [name for name in CASES if "cluster" in name or "parasitic" in name])
def test_clusters_and_parasitic_gaps_attach_late_but_come_out_as_in_the_textbook(name):
    tree = gap_sentence(name).tree
    late, direct = oracle(tree), oracle(tree, attach_late=False)
    assert Action.reduce(MODIFIER) in late.actions
    assert Action.reduce(MODIFIER) not in direct.actions
    assert late.state.derivation() == direct.state.derivation() == tree
    assert not any(node.rule in (GAP, MODIFIER) for node in tree.nodes())


def test_an_auxiliary_gives_its_form_to_each_clause_of_a_question():
    sentence = gap_sentence("shared object in a question")
    tags = dict(zip(sentence.tokens, sentence.tags, strict=True))
    assert (tags["did"], tags["write"], tags["find"]) == ("S[q]/S[b]", r"(S[b]\NP)/NP", r"(S[b]\NP)/NP")
