"""Every readable format gives back random derivations, as we, depccg, EasyCCG or an editor save them."""

import gzip
import re
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

import pytest
from export_examples import FAILED, FRAGMENTS, OTTERS, annotated, n_best
from random_derivations import as_easyccg_prolog, as_gmb, as_tagged, by_depccg, constituents, random_corpus
from toy_trees import TREEBANK

from ccgformer import Corpus
from ccgformer.data_loading.formats.registry import FORMATS, READABLE, write_text
from ccgformer.data_loading.same_words import comparable
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.ccg.normal_form import normal_form

needs_depccg = pytest.mark.skipif(not find_spec("depccg"), reason="depccg is missing; install the readers extra")

OURS = [name for name in READABLE if FORMATS[name].write]
# depccg's name for each of its formats that holds a derivation, and ours.
DEPCCG = {
    **{name: f"depccg-{name}" for name in ("conll", "deriv", "html", "ja", "json", "ptb")},
    **{"auto": "auto", "auto_extended": "auto", "xml": "candc", "jigg_xml": "jigg", "prolog": "prolog"},
}


def by_us(sentences, format):
    return "".join(write_text(sentences, format))


WRITERS = [
    *(pytest.param(name, partial(by_us, format=name), id=name) for name in OURS),
    *(
        pytest.param(ours, partial(by_depccg, format=name), id=f"depccg's {name}", marks=needs_depccg)
        for name, ours in DEPCCG.items()
    ),
    pytest.param("prolog", as_easyccg_prolog, id="easyccg"),
    pytest.param("gmb", as_gmb, id="gmb"),
    *(pytest.param("tagged", partial(as_tagged, sign=sign), id=f"word{sign}tag") for sign in "/_"),
]


@pytest.fixture
def read(tmp_path):
    """From a file whose name says nothing, so that its content must tell the format."""

    def save_and_read(content, format):
        (path := tmp_path / "parses").write_bytes(content.encode() if isinstance(content, str) else content)
        corpus = Corpus(path)
        assert corpus.file_format == format
        return list(corpus.read())

    return save_and_read


def test_every_readable_format_has_a_writer_here():
    assert {writer.values[0] for writer in WRITERS} == {name.removesuffix("-ccgbank") for name in READABLE} - {
        "parquet"
    }


@pytest.mark.parametrize(("format", "write"), WRITERS)
def test_random_derivations_come_back(format, write, read):
    for seed in range(6):
        written = random_corpus(seed)
        for before, after in zip(written, read(write(written), format), strict=True):
            if format == "parg":
                assert after.analyses[0].dependencies == list(dependencies(before.tree, before.tokens))
                continue
            assert comparable(after.tokens) == comparable(before.tokens)
            assert after.pos in (before.pos, None)
            if format == "lambeq":
                assert [node[1:] for node in constituents(after)[0]] == [node[1:] for node in constituents(before)[0]]
                assert after.tags == [re.sub(r"\[\w+\]", "", tag) for tag in before.tags]
                continue
            assert after.tags == (before.pos if format == "tagged" else before.tags)
            if format not in ("tagged", "stagged", "columns", "conllu"):
                assert constituents(after) == constituents(before)
                assert dependencies(after.tree, after.tokens) == dependencies(before.tree, before.tokens)


SAVINGS = {
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
    "trimmed": lambda text: re.sub(r" +\n", "\n", text).encode(),
    "comment": lambda text: f"# Parsed on Monday.\n\n{text}".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize(("format", "write"), WRITERS)
def test_it_does_not_matter_how_the_file_was_saved(format, write, read):
    text = write(random_corpus(0, 3))
    clean = [replace(one, id="") for one in read(text, format)]  # An id may be a line's number.
    for name, save in SAVINGS.items():
        assert [replace(one, id="") for one in read(save(text), format)] == clean, name
    western = re.sub("[的Φ]", "é", text)
    assert read(western.encode("cp1252"), format) == read(western, format)


@needs_depccg
@pytest.mark.parametrize(("name", "format"), DEPCCG.items())
def test_depccgs_failures_and_n_best_lists(name, format, read):
    first, ducks, failed, last = read(by_depccg([FAILED, n_best(), FAILED, OTTERS], name), format)
    assert [(one.tokens, one.analyses[0].status) for one in (first, failed)] == [([], "failed")] * 2
    assert constituents(ducks) == constituents(n_best()) and constituents(last) == constituents(OTTERS)
    assert [one.score for one in ducks.analyses] == ([None] * 2 if name in ("xml", "prolog") else [-0.5, -1.5])


@needs_depccg
def test_what_ccg2lambda_adds_to_jigg_is_passed_over(read):
    (otters,) = read(by_depccg([OTTERS], "jigg_xml_ccg2lambda"), "jigg")
    assert constituents(otters) == constituents(OTTERS)


@pytest.mark.parametrize("format", ["auto", "jsonl", "prolog", "candc", "jigg", "lambeq", "penn"])
def test_our_failures_fragments_and_n_best_lists(format, read):
    failed, pieces, ducks = read(by_us([FAILED, FRAGMENTS, n_best()], format), format)
    assert (failed.tokens, failed.analyses[0].status) == (FAILED.tokens, "failed")
    assert (constituents(pieces), pieces.analyses[0].status) == (constituents(FRAGMENTS), "fragments")
    if FORMATS[format].holds_several:
        assert (ducks.id, [one.score for one in ducks.analyses]) == ("duck", [-0.5, -1.5])


@pytest.mark.parametrize("format", ["prolog", "candc", "jigg", "penn"])
def test_a_treebanks_rules_keep_their_dependencies(format, read):
    written = [annotated(text, str(number)) for number, text in enumerate(TREEBANK)]
    for before, after in zip(written, read(by_us(written, format), format), strict=True):
        assert after.tags == before.tags
        found, expected = (dependencies(tree, before.tokens) for tree in (after.tree, normal_form(before.tree)))
        assert [link[:4] for link in found] == [link[:4] for link in expected]


@pytest.mark.parametrize("format", ["candc", "jigg", "prolog"])
def test_lemmas_and_tags_come_back(format, read):
    example = replace(OTTERS, lemmas=["AT&T", "a b", "x=y"])
    (again,) = read(by_us([example], format), format)
    assert (again.id, again.lemmas, again.pos) == (example.id, example.lemmas, example.pos)
