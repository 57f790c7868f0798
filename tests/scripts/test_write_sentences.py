from pathlib import Path

import pytest

from ccgformer import Corpus, InputError
from ccgformer.scripts.write_sentences import write_sentences

GRAMMAR = Path(__file__).parents[2] / "treebanks" / "relatives" / "grammar.yaml"


def test_every_relative_converts_to_a_declarative_and_the_same_grammar_gives_the_same_trees(capsys, tmp_path):
    write_sentences(GRAMMAR, 60)
    (file := tmp_path / "relatives.mrg").write_text(capsys.readouterr().out)
    sentences = list(Corpus(file, tagset="supertag").read())
    assert len(sentences) == 60 and all(one.tree.category == "S[dcl]" and one.tokens[0].istitle() for one in sentences)
    assert any(one.tags[2] == r"(S[pss]\NP)/NP" for one in sentences)
    write_sentences(GRAMMAR, 60)
    assert capsys.readouterr().out == file.read_text()


@pytest.mark.parametrize(("text", "missing"), [("", "sentence"), ('sentence: ["(NP {noun})"]\nnoun:', "noun")])
def test_a_missing_rule_is_named(text, missing, tmp_path):
    (grammar := tmp_path / "grammar.yaml").write_text(text)
    with pytest.raises(InputError, match=f"no rule for '{missing}'"):
        write_sentences(grammar)
