"""The still pictures: SVG, LaTeX and what notebooks show."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from export_examples import AWKWARD_WORDS, BY_RULE, FAILED, FRAGMENTS, OTTERS, n_best, nouns
from picture_examples import MARKUP, TAGGED
from toy_trees import LONG, sentence

import ccgformer
from ccgformer import Sentence
from ccgformer.data_loading.formats.pictures.latex import MAX_COLUMNS, MAX_WIDTH
from ccgformer.data_loading.formats.pictures.layout import visible
from ccgformer.data_loading.formats.registry import write_text
from ccgformer.modeling.errors import InputError

DOCS = Path(__file__).parents[4] / "docs"
EMPTY = Sentence("empty", [])


def written(format, *sentences):
    return "".join(write_text(sentences, format))


def svg_texts(svg):
    """The texts of each picture in the document."""
    groups = ElementTree.fromstring(svg.encode()).findall("{*}g")
    return [[text.text or "" for text in group.findall("{*}text")] for group in groups]


def test_svg_is_one_document_with_every_analysis():
    best, second, failed, pieces, tagged, empty = svg_texts(written("svg", n_best(), FAILED, FRAGMENTS, TAGGED, EMPTY))
    assert (best[0], second[0]) == ("duck, rank 1, score -0.500", "duck, rank 2, score -1.500")
    assert best[-2:] == ["<", "S[dcl]"]
    assert failed == ["of, failed", "of", "of"]
    assert pieces == ["pieces, fragments", "of", "in", "it", "PP/NP", "PP/NP", "NP"]
    assert tagged == ["tagged", *TAGGED.tokens, *TAGGED.tags]
    assert empty == ["empty"] and svg_texts(written("svg")) == []


def test_svg_keeps_any_token():
    words = [*AWKWARD_WORDS, *MARKUP, "\ud800", "\uffff"]
    (texts,) = svg_texts(written("svg", replace(nouns(words), id="<\x07>")))
    assert texts[: len(words) + 1] == [r"<\x07>", *map(visible, words)]


def test_a_wide_character_takes_two_columns():
    assert written("svg", nouns(["海獺們", "b"])).replace("海獺們", "xxxxxx") == written("svg", nouns(["xxxxxx", "b"]))


def test_a_deep_tree(caplog):
    deep = sentence(LONG["punctuation"])
    assert written("svg", deep).count("<path") == 1999
    latex = written("latex", deep, OTTERS)
    assert "1, not drawn" in latex and "1, not drawn" in caplog.text and latex.count(r"\begin{array}") == 1


@pytest.mark.parametrize("format", ["svg", "latex", "html"])
def test_bare_words_are_refused(format):
    with pytest.raises(InputError, match="sentence bare has no derivation or tags"):
        written(format, Sentence("bare", ["a"]))


def test_notebooks_show_any_sentence():
    for example in (OTTERS, TAGGED, FAILED, Sentence("bare", ["a"]), EMPTY):
        (texts,) = svg_texts(ccgformer.Sentence.of(example)._repr_svg_())
        assert texts[1 : len(example.tokens) + 1] == example.tokens
        assert ccgformer.Sentence.of(example)._repr_svg_() in ccgformer.Sentence.of(example)._repr_html_()


def test_the_manual_shows_what_the_writer_draws():
    example = replace(
        sentence(r"{S[dcl] {S[dcl] {NP Otters:N } {S[dcl]\NP crack:(S[dcl]\NP)/NP {NP shells:N } } } .:. }"), id="1"
    )
    assert written("svg", example) == (DOCS / "pictures" / "derivation.svg").read_text(encoding="utf-8")


def test_latex_layout():
    assert written("latex", sentence("{S[dcl] 海獺:NP 50%:IV }")).split("\n")[1:7] == [
        r"\noindent$\begin{array}{*{2}{c}}",
        r"\textrm{海獺} & \textrm{50\%} \\",
        r"\textsf{NP} & \textsf{S[dcl]$\backslash$NP} \\[-0.7ex]",
        r"\multicolumn{2}{c}{\hrulefill\raisebox{-0.35ex}{$\scriptstyle{<}$}} \\",
        r"\multicolumn{2}{c}{\textsf{S[dcl]}} \\",
        r"\end{array}$",
    ]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, from Debian's texlive-latex-base")
def test_latex_compiles_without_a_package(tmp_path):
    words = [word for word in (*AWKWARD_WORDS, *MARKUP) if word.isascii()]
    examples = [*map(sentence, BY_RULE), n_best(), FAILED, FRAGMENTS, TAGGED, EMPTY, nouns(words)]
    body = written("latex", *examples, nouns(["a"] * MAX_COLUMNS), nouns(["a"] * 300))
    body += written("latex", nouns(["W" * (MAX_WIDTH - 2)]), nouns(["W" * 10_000] * 30))
    (tmp_path / "paper.tex").write_text(f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\\end{{document}}\n")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-2000:]


def test_the_writers_are_light():
    imports = "from ccgformer.data_loading.formats.pictures import html, latex, svg"
    check = f"import sys; {imports}; assert not {{'torch', 'datasets'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
