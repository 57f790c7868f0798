from itertools import islice
from pathlib import Path

import pytest

import ccgformer
from ccgformer.data_loading.penn_to_ccg.examples import drawing
from ccgformer.data_loading.penn_to_ccg.examples.phrases import recased
from ccgformer.data_loading.penn_to_ccg.nodes import parse
from ccgformer.data_loading.penn_to_ccg.tables import english
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.parser.system.oracle import oracle

SCENES = Path(drawing.__file__).with_name("scenes.mrg").read_text("utf-8").splitlines()
OPENING = "( (S (PP (IN At) (NP (NN dawn))) (NP-SBJ (PRP we)) (VP (VBD fed) (NP (NNS yaks)) (ADVP-TMP (RB again)))))"


@pytest.fixture(scope="module")
def examples():
    return drawing.Examples([*SCENES, OPENING])


def test_nearly_every_tree_of_every_construction_converts_and_can_be_learnt(examples):
    for construction in examples.shares:
        state = examples.generator.getstate()
        trees = list(islice(examples.draw(construction), 32))
        examples.generator.setstate(state)
        sentences = list(islice(examples.derived(construction, english()), 30))
        words = [[word.word for word in parse(tree).words()] for tree in trees]
        assert sum(list(one.tokens) in words for one in sentences) >= 28, construction
        assert all(oracle(one.tree).actions for one in sentences)


@pytest.mark.parametrize(("construction", "is_shared"), [("gapping", True), ("like_parasitic", False)])
def test_only_gapping_gives_one_verb_two_subjects(examples, construction, is_shared):
    def has_two_subjects(sentence):
        links = [one for one in dependencies(sentence.tree, sentence.tokens) if one.slot == 1]
        verbs = [one.predicate for one in links if one.category.text.lstrip("(").startswith("S[dcl]")]
        return len(set(verbs)) < len(verbs)

    assert {has_two_subjects(one) for one in islice(examples.derived(construction, english()), 25)} == {is_shared}


def test_recasing_leaves_traces_and_clitics_alone():
    tree = "(S (NP (-NONE- *pro*)) (VP (VB do) (RB n't) (VB go) (PP (IN to) (NP (NN bed)))))"
    assert recased(tree, "title") == "(S (NP (-NONE- *pro*)) (VP (VB Do) (RB n't) (VB Go) (PP (IN to) (NP (NN Bed)))))"
    assert "(IN To)" in recased(tree, "every") and "*pro*)) (VP (VB DO) (RB N'T)" in recased(tree, "capitals")


def test_examples_are_marked_and_take_no_word_from_a_held_out_tree(tmp_path):
    (treebank := tmp_path / "treebank").mkdir()
    (treebank / "train.mrg").write_text("\n".join([OPENING, *SCENES[::40]]))
    (treebank / "test.mrg").write_text(OPENING.replace("yaks", "quokkas"))
    counts = ccgformer.derive(treebank, tmp_path / "bank", examples=200)
    bank = ccgformer.Corpus(tmp_path / "bank")
    made = [one for one in bank.read("train") if one.id.startswith("model-made_")]
    assert len(made) == counts["examples"] > 180 and [one.tokens[4] for one in bank.read("test")] == ["quokkas"]
    words = {word.lower() for one in made for word in one.tokens}
    assert "yaks" in words and "quokkas" not in words
