"""The fuzzer's seeds and findings, and well-formed nonsense that it would seldom reach."""

import pytest
from fuzz_targets import SEEDS, exercise
from hypothesis import given
from hypothesis import strategies as st
from toy_trees import sentence

from ccgformer import Category
from ccgformer.data_loading.formats.registry import WRITABLE, read_file, write_text
from ccgformer.evaluation.corpus_statistics import CorpusStatistics

FINDINGS = [
    ("category", b"S/NP)(S/NP"),
    ("category", b"N_{X}1"),
    ("category", b"S/(a@b)"),
]


@pytest.mark.parametrize(("parser", "data"), FINDINGS)
def test_findings(parser, data, tmp_path):
    exercise(parser, data, tmp_path / "input")


@pytest.mark.parametrize("parser", SEEDS)
def test_the_seeds_are_well_formed(parser, tmp_path):
    for seed in SEEDS[parser]:
        exercise(parser, seed.encode(), tmp_path / "input")
        assert Category.parse(seed) if parser == "category" else list(read_file(tmp_path / "input", parser))


CATEGORIES = r"""N NP S S[dcl] conj , N/N NP/N NP\NP S/S S\NP S/NP IV TV ADV S[ng]\NP S/(S\NP) (S\NP)\((S\NP)/NP) S|NP
    NP[conj] N/N[conj] S\NP[conj] S/NP[conj] S/NP)(S/NP (NP\NP)/(S[dcl]/NP) (S/NP)/NP"""
labels = st.sampled_from(CATEGORIES.split())
trees = st.recursive(
    labels.map("a:{}".format),
    lambda parts: st.builds("{{{} {} }}".format, labels, st.lists(parts, min_size=1, max_size=2).map(" ".join)),
    max_leaves=8,
)


@given(text=trees)
def test_any_tree_is_inspected_written_and_read_back(text, tmp_path_factory):
    example = sentence(text)
    assert CorpusStatistics([example], replay=True).result()["trees"] == 1
    written = {format: "".join(write_text([example], format)) for format in WRITABLE}
    assert all(written.values())
    exports = () if ")(" in text else ("prolog", "candc", "jigg")  # These put UD-CCG's doubled tag inside a functor.
    for format in ("auto", "jsonl", "penn", "stagged", "conllu", *exports):
        (path := tmp_path_factory.getbasetemp() / "nonsense").write_text(written[format])
        (again,) = read_file(path, format)
        assert again.tokens == example.tokens
        assert again.tree == example.tree or format not in ("auto", "jsonl")
