"""Gapping, clusters and gaps under other words survive every format."""

from dataclasses import replace

import pytest
from gap_trees import CASES, gap_sentence

from ccgformer import Corpus
from ccgformer.data_loading.formats.registry import READABLE, WRITABLE, write_text
from ccgformer.experiments.checks.exports import lambeq_diagram

SENTENCES = [
    replace(one, id=f"gaps.{number}", lemmas=one.tokens) for number, one in enumerate(map(gap_sentence, CASES), 1)
]
TAGS_ONLY = ("stagged", "columns", "conllu")


def links(sentence):
    return [(link.predicate, link.slot, link.argument) for link in sentence.dependencies]


@pytest.mark.parametrize("format", [name for name in WRITABLE if name in READABLE])
def test_the_dependencies_come_back(format, tmp_path):
    (path := tmp_path / "parses").write_text("".join(write_text(SENTENCES, format)), encoding="utf-8")
    for name, before, after in zip(CASES, SENTENCES, Corpus(path).read(), strict=True):
        if format in TAGS_ONLY:
            assert after.tags == before.tags, name
        elif format == "lambeq":  # It has no features, on which co-indexation depends.
            assert after.tokens == before.tokens and after.status == "ok", name
        else:
            assert links(after) == links(before), name


@pytest.mark.parametrize("format", [name for name in WRITABLE if name not in READABLE])
def test_pictures_show_every_word_and_the_rule_for_gapping(format):
    for sentence in SENTENCES:
        picture = "".join(write_text([sentence], format))
        assert all(word in picture for word in sentence.tokens)
    labels = ["".join(write_text([replace(SENTENCES[at], id="1")], format)).count("gap") for at in (0, -1)]
    assert labels[0] > labels[1]


def test_lambeq_draws_each_with_one_open_wire():
    pytest.importorskip("lambeq")
    for name, sentence in zip(CASES, SENTENCES, strict=True):
        diagram = lambeq_diagram(sentence)
        assert str(diagram.cod) == ("s" if sentence.tree.category.name == "S" else "n"), name
        assert {box.name for box in diagram.boxes} >= set(filter(str.isalpha, sentence.tokens)), name
