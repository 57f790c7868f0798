from pathlib import Path

import pytest

from ccgformer import Corpus, InputError

pytest_plugins = ["user_fixtures"]
lambeq = pytest.importorskip("lambeq", reason="lambeq is missing; install the lambeq extra")

from ccgformer.lambeq import CcgformerParser  # noqa: E402


@pytest.fixture(scope="module")
def parser(otter_parser):
    return CcgformerParser(otter_parser, verbose="suppress")


def test_text_and_tokens_give_the_same_diagram(parser):
    diagram = parser.sentence2diagram("Otters swim.")
    assert isinstance(parser, lambeq.CCGParser) and diagram.cod == lambeq.AtomicType.SENTENCE
    assert parser.sentences2diagrams([["Otters", "swim", "."]], tokenised=True) == [diagram]
    assert parser.sentence2tree("We crack shells").metadata["original"].tree.head_word == "crack"


def test_a_sentence_without_a_parse_raises_bobcats_error_or_keeps_its_place(parser):
    trees = parser.sentences2trees(["", "We crack shells", "a " * 2001], suppress_exceptions=True)
    assert [tree and tree.text for tree in trees] == [None, "We crack shells", None]
    with pytest.raises(lambeq.BobcatParseError, match="it is empty"):
        parser.sentence2diagram("")


@pytest.mark.parametrize(("root", "wire"), [("S", "s"), ("NP", "n")])
def test_root_cats_need_no_features(otter_folder, root, wire):
    parser = CcgformerParser(otter_folder, root_cats=[root], device=-1)
    assert str(parser.sentence2diagram("Ducks dive").cod) == wire


def test_a_rewritten_diagram_loses_its_cups_to_the_rule_curry():
    sentences = Corpus(Path(__file__).parents[3] / "treebanks" / "sample").read("test")
    (shirt,) = (one for one in sentences if one.tokens[:4] == ["I", "bought", "a", "shirt"])
    diagram = lambeq.Rewriter()(lambeq.CCGTree.from_json(shirt.to("lambeq")).to_diagram())
    curried = lambeq.Rewriter(["curry"])(diagram).normal_form()
    assert curried.cod == diagram.cod and not any(isinstance(box, lambeq.backend.Cup) for box in curried.boxes)


def test_mistakes_are_named(parser, otter_parser):
    with pytest.raises(InputError, match="with tokenised=True, sentence 1 must be a list of words"):
        parser.sentences2trees(["We swim"], tokenised=True)
    with pytest.raises(InputError, match="the grammar has no category 'Q'"):
        CcgformerParser(otter_parser, root_cats=["Q"])
