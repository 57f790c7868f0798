from dataclasses import replace

import pytest
from toy_trees import GOAT, LONG, sentence

from ccgformer.data_loading.formats.pictures import text
from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.modeling.ccg.drawing import rule_label
from ccgformer.modeling.ccg.rules import Rule
from ccgformer.modeling.errors import InputError


def draw(example, *tokens):
    """The picture without its caption."""
    return "".join(text.write([replace(example, tokens=tokens or example.tokens)])).partition("\n")[2].rstrip()


def test_layout():
    assert "".join(text.write([sentence(GOAT)])).split("\n") == [
        "# 1",
        "She      feeds         the     goat",
        r"NP   (S[dcl]\NP)/NP  NP[nb]/N   N",
        "                     ------------->",
        "                           NP",
        "     ----------------------------->",
        r"               S[dcl]\NP",
        "----------------------------------<",
        "              S[dcl]",
        "",
        "",
    ]


def test_wide_combining_and_control_characters_keep_the_columns():
    example = sentence("{N a:N/N b:N }")
    for word, stand_in in [("海獺們", "xxxxxx"), ("Zoe\u0308y", "xxxx"), ("a\tb", "xxxx")]:
        drawn, expected = (draw(example, first, "b") for first in (word, stand_in))
        assert drawn.replace(word.replace("\t", r"\t"), stand_in) == expected


def test_a_wide_category_widens_its_words():
    example = sentence(r"{(S\NP)\(S\NP) a:N }")
    assert draw(example).split("\n")[2:] == ["-------------", r"(S\NP)\(S\NP)"]


def test_rules_have_the_textbooks_labels():
    names = ">0 <0 >1 <1 >1x <1x >2 <2x >S <Sx conj coord punctL punctR glue"
    labels = [">", "<", ">B", "<B", ">Bx", "<Bx", ">B2", "<B2x", ">S", "<Sx", "conj", "<&>", "", "", "glue"]
    assert [rule_label(Rule.from_json(name)) for name in names.split()] == labels
    assert [rule_label(Rule.from_json([name, "S", "NP"])) for name in (">T", "<T", "tc")] == [">T", "<T", ""]


def test_ranks_scores_and_failures_are_shown():
    example = sentence("a:N")
    ranked = replace(
        example, analyses=[replace(example.analyses[0], score=-1.5), Analysis([None], status="failed", reason="why")]
    )
    assert "".join(text.write([ranked])) == "# 1, rank 1, score -1.500\na\nN\n\n# 1, rank 2, failed: why\na\n\n"
    with pytest.raises(InputError, match="sentence 1 has no CCG derivation"):
        list(text.write([Sentence("1", ["a"], [Analysis(["N"])])]))


def test_a_deep_tree():
    example = sentence(LONG["punctuation"])
    assert draw(example).count("-\n") == 1999


def test_a_picture_of_gigabytes_gives_way_to_its_words(caplog):
    words = ["a" * 1000] * 2000
    assert draw(sentence(LONG["punctuation"]), *words) == " ".join(words) and "1, not drawn" in caplog.text
