"""The model-labelled treebank in treebanks/sample."""

from pathlib import Path

import pytest
from rule_check import check_tree

from ccgformer.data_loading.formats import auto
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.ccg.normal_form import normal_form
from ccgformer.modeling.ccg.rules import GLUE, Rule
from ccgformer.modeling.parser.system.grammar import Grammar
from ccgformer.modeling.parser.system.oracle import oracle
from ccgformer.modeling.parser.system.transitions import State

FOLDER = Path(__file__).parents[2] / "treebanks" / "sample"
TYPE_CHANGES = {
    Rule.from_json(["tc", child, parent])
    for child, parent in [
        ("N", "NP"),
        ("S[dcl]/NP", r"NP\NP"),
        (r"S[ng]\NP", "NP"),
        (r"S[ng]\NP", r"NP\NP"),
        (r"S[to]\NP", r"(S\NP)\(S\NP)"),
        (r"(S[to]\NP)/NP", r"NP\NP"),
    ]
}


@pytest.fixture(scope="module")
def splits():
    return [list(auto.read(FOLDER / f"{name}.auto")) for name in ("train", "dev", "test")]


@pytest.fixture(scope="module")
def sentences(splits):
    return [sentence for split in splits for sentence in split]


def words(sentence):
    return " ".join(token.lower() for token in sentence.tokens if token not in (".", ",", "?", "!"))


def test_every_tree_is_one_derivation_by_the_rules(sentences):
    for sentence in sentences:
        check_tree(sentence.tree, len(sentence.tokens), TYPE_CHANGES)
        assert all(node.rule is not GLUE for node in sentence.tree.nodes()), sentence.id
        assert all(sentence.pos), sentence.id


def test_every_tree_replays(sentences):
    replays = [oracle(sentence.tree) for sentence in sentences]
    grammar = Grammar.learn(replays)
    for sentence, replay in zip(sentences, replays, strict=True):
        state = State()
        for action in grammar.encode(replay.actions):
            assert action in grammar.legal(state), sentence.id
            state = grammar.advance(state, action)
        assert state.derivation() == normal_form(sentence.tree), sentence.id


def test_no_sentence_or_id_is_repeated_within_or_across_splits(sentences):
    assert len(set(map(words, sentences))) == len({sentence.id for sentence in sentences}) == len(sentences)


def test_every_split_has_statements_questions_and_imperatives(splits):
    for split in splits:
        assert {str(sentence.tree.category) for sentence in split} == {"S[dcl]", "S[q]", "S[wq]", r"S[b]\NP"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("do you like coffee", "do 1 like, do 2 you, like 1 you, like 2 coffee"),
        ("which team won", "which 1 won, which 2 team, won 1 team"),
        ("whose car did you borrow", "whose 1 did, whose 2 car, did 1 borrow, did 2 you, borrow 1 you, borrow 2 car"),
        ("turn off the lights", "turn 2 lights, off 2 turn, the 1 lights"),
        ("let 's go", "let 2 go, let 3 's, go 1 's"),
        ("i do n't understand", "do 1 i, do 2 understand, n't 2 do, understand 1 i"),
        (
            "mary persuaded john to leave",
            "persuaded 1 mary, persuaded 2 to, persuaded 3 john, to 2 leave, leave 1 john",
        ),
        (
            "i ate the cake that you made",
            "ate 1 i, ate 2 cake, the 1 cake, that 1 cake, that 2 made, made 1 you, made 2 cake",
        ),
        ("john and mary sing", "sing 1 john, sing 1 mary"),
    ],
)
def test_dependencies(sentences, text, expected):
    (sentence,) = (sentence for sentence in sentences if words(sentence) == text)
    tokens = [token.lower() for token in sentence.tokens]
    links = dependencies(sentence.tree, sentence.tokens)
    found = {f"{tokens[link.predicate]} {link.slot} {tokens[link.argument]}" for link in links}
    assert found == set(expected.split(", "))
