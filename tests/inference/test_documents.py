from itertools import count, islice

import pytest
from parser_toys import random_parser
from toy_trees import BREAD, GOAT, QUOTED

from ccgformer import Category, InputError
from ccgformer.inference.documents import BATCH_SENTENCES
from ccgformer.inference.predictor import Predictor

TEXT = "She feeds the goat.  We bake\r\nbread.\n\n# Otters swim"


@pytest.fixture(scope="module")
def parser(backbones):
    treebank = (GOAT, BREAD, QUOTED, '{NP We:NP ":RQU }')
    return Predictor(*random_parser("full", backbones, treebank=treebank, beam=2))


def test_a_document_is_a_sequence_of_sentences_with_offsets_into_its_text(parser):
    document = parser.document(TEXT, id="farm", paragraphs=True)
    assert [(one.id, one.document, one.text) for one in document] == [
        ("farm.1", "farm", "She feeds the goat."),
        ("farm.2", "farm", "We bake bread."),
        ("farm.3", "farm", "Otters swim"),
    ]
    assert all([document.text[start:end] for start, end in one.offsets] == one.tokens for one in document)
    assert document[-1] is document[1:][1] and document[1].tree == parser(["We", "bake", "bread", "."]).tree
    assert [one.id for one in parser.document(TEXT)] == ["1", "2", "3", "4"] and len(parser.document(" \n")) == 0


def test_documents_share_batches_and_keep_their_order(parser, monkeypatch):
    texts = ["", TEXT, "", "We swim", ""]
    alone = [parser.document(text, id=str(number)) for number, text in enumerate(texts, 1)]
    for size in (1, 3, 100):
        monkeypatch.setattr("ccgformer.inference.documents.BATCH_SENTENCES", size)
        together = list(parser.documents(texts))
        assert [[(one.id, one.tree) for one in document] for document in together] == [
            [(one.id, one.tree) for one in document] for document in alone
        ]
    for named in ({"a": "We swim", 7: ""}, [("a", "We swim"), (7, "")]):
        assert [document.id for document in parser.documents(named)] == ["a", "7"]


def test_an_endless_stream_is_read_one_batch_ahead(parser):
    numbers = count()
    assert len(list(islice(parser.documents("We" for _ in numbers), 2))) == 2 and next(numbers) == BATCH_SENTENCES


def test_progress_shows_only_in_a_terminal_or_when_asked_for(parser, capsys):
    parser.document(TEXT)
    assert capsys.readouterr().err == ""
    parser.document(TEXT, progress=True)
    assert "/4 [" in capsys.readouterr().err


def test_typography_changes_no_analysis_and_stays_in_the_output(parser):
    typeset = "“She fe\xadeds \u200bthe\u200b goat’s \u200b bread”"
    (plain,), (fancy,) = parser.document('"She feeds the goat\'s bread"'), parser.document(typeset)
    assert fancy.analyses == plain.analyses and fancy.tree.text == typeset.replace(" \u200b ", " ")
    assert (fancy.tags[0], fancy.tags[-1]) == ("LQU", "RQU")


def test_single_quotation_marks_are_read_as_double_ones_unless_pinned(parser):
    (single,), (double,) = parser.document("‘We bake’"), parser.document('"We bake"')
    assert single.analyses == double.analyses and parser(single, pins={0: "NP"}).tags[::3] == ["NP", "RQU"]


def test_pins_by_position_equal_pins_in_a_list(parser):
    words = ["We", "bake", "bread"]
    assert parser(words, pins={2: "N", 0: Category.parse("NP")}) == parser(words, pins=["NP", None, "N"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda parser: parser(["We"], pins={1: "NP"}), "sentence 1: cannot pin 1; its words' positions are 0 to 0"),
        (lambda parser: parser(["We"], pins={"We": "NP"}), "cannot pin 'We'"),
        (lambda parser: parser("We swim"), r"use \.document\(text\)"),
        (lambda parser: parser.document(b"We swim"), "the document must be a string of text"),
        (lambda parser: parser.document("", baem=2), "did you mean beam"),
        (lambda parser: list(parser.documents("We swim")), "for one text, use document"),
        (lambda parser: list(parser.documents(["We", ["We"]])), "document 2 must be a string"),
    ],
)
def test_mistakes_are_named(parser, call, message):
    with pytest.raises(InputError, match=message):
        call(parser)
