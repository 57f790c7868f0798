from dataclasses import replace

import pytest
from toy_trees import BREAD, GOAT, SHELL, sentence

from ccgformer.data_loading.formats import parg
from ccgformer.data_loading.sentences import Sentence
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.errors import InputError


def reread(tmp_path, text):
    (path := tmp_path / "bank.parg").write_text(text)
    return list(parg.read(path))


def test_round_trip(tmp_path):
    examples = [sentence(SHELL, "a"), sentence(BREAD, "b"), Sentence("empty", [])]
    text = "".join(parg.write(examples))
    assert "1 \t 4 \t (S[dcl]\\NP)/NP \t 2 \t shell cracked <XU>\n" in text
    entries = reread(tmp_path, text)
    assert entries[0].analyses[0].dependencies == dependencies(examples[0].tree)
    assert entries[1].tokens == ["We", "bake", "bread", "often", "_"]
    assert "".join(parg.write(entries)) == text


def test_attach_goes_by_id(tmp_path):
    examples = [sentence(SHELL, "a"), sentence(GOAT, "missing"), sentence(BREAD, "b")]
    (entries := tmp_path / "bank.parg").write_text("".join(parg.write(examples[::-2])))
    found = [example.analyses[0].dependencies for example in parg.attach(examples, entries)]
    assert found == [dependencies(examples[0].tree), None, dependencies(examples[2].tree)]
    with pytest.raises(InputError, match="has 5 words but sentence a has 4"):
        list(parg.attach([sentence(GOAT, "a")], entries))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ID=1\n", ":1: expected '<s id"),
        ('<s id="a"> 1\n0 1 N/N 1 a b\n', ":1: sentence a is never closed"),
        ('<s id="a"> 1\n0 2 N/N 1 a b\n', ":2: position 2 is past"),
        ('<s id="a"> 1\n0 1 N/ 1 a b\n', ":2: 'N/' is not a category"),
        ('<s id="a"> 1\n0 1 N/N a b\n', ":2: expected two positions"),
    ],
)
def test_bad_files(tmp_path, text, message):
    with pytest.raises(InputError, match="bank.parg" + message):
        reread(tmp_path, text)


def test_what_cannot_be_written_is_refused():
    with pytest.raises(InputError, match="has no CCG derivation"):
        list(parg.write([Sentence("1", ["a"])]))
    with pytest.raises(InputError, match="cannot hold word 1, 'New York'"):
        list(parg.write([replace(sentence(GOAT), tokens=["New York", "a", "b", "c"])]))


def test_a_real_file_is_written_back_unchanged(corpora):
    path = corpora / "gmb-ccgbank/data/PARG/02/gmb_0203.parg"
    assert "".join(parg.write(parg.read(path))) == path.read_text()
