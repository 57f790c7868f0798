"""Text stays text: whatever is written reads back the same, or its sentence is refused by name."""

import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from export_examples import AWKWARD_WORDS, FAILED, nouns
from hypothesis import given
from hypothesis import strategies as st
from picture_examples import MARKUP

from ccgformer import Corpus, InputError
from ccgformer.data_loading.formats.pictures.layout import visible
from ccgformer.data_loading.formats.registry import FORMATS, write_text
from ccgformer.modeling.word_spelling import BRACKET_ESCAPES

SYNTAX = [
    "_", "#", "# id = 3", "|", "&#124;", "&#;", "&#", ";", "token", '""""', '"', "(<L", "(<T", ">)", ")", "|B-PER",
    " WORDS=", "ID=", "<XB>", "<\\s>", "ccg(", "t(", "''", "\\n", "=SUM(A1)", ",", " ", "\ufeff", "\x85", "\r",
]  # fmt: skip
pieces = st.sampled_from([*SYNTAX, *AWKWARD_WORDS, *MARKUP]) | st.text(st.characters(codec="utf-8"), max_size=5)
texts = st.lists(pieces, min_size=1, max_size=2).map("".join)
sentences = st.lists(texts, min_size=2, max_size=4).map(nouns)


@pytest.fixture(scope="module")
def through(tmp_path_factory):
    folder = tmp_path_factory.mktemp("round-trips")

    def write_and_read(format, example):
        path = folder / f"twice{''.join(FORMATS[format].suffixes[:1])}"
        path.write_bytes("".join(write_text([example] * 2, format)).encode())
        first, second = Corpus(path).read()
        assert (first.tokens, first.tags) == (second.tokens, second.tags)
        return first

    return write_and_read


def test_no_format_is_forgotten():
    both = {name for name, format in FORMATS.items() if format.read and format.write}
    exports = {"candc", "jigg", "lambeq"}
    assert both == {"columns", "stagged", "conllu", "jsonl", "prolog", "auto", "parg", "penn", *exports}


@pytest.mark.parametrize("format", ["candc", "jigg", "lambeq"])
@given(example=sentences)
def test_exports_keep_any_word_that_they_can_hold(through, format, example):
    if format != "lambeq":  # XML has no place for most control characters.
        example = nouns([re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", word) for word in example.tokens])
    assert through(format, example).tokens == example.tokens


@pytest.mark.parametrize("format", ["columns", "stagged", "conllu", "jsonl", "prolog"])
@given(example=sentences, id=texts, pos=texts.filter(bool))
def test_any_token_survives(through, format, example, id, pos):
    example = replace(example, id=id, pos=[pos] * len(example.tokens))
    again = through(format, example)
    assert (again.tokens, again.tags) == (example.tokens, example.tags)
    assert again.id == id or format == "stagged"
    is_stand_in = format in ("stagged", "prolog") and pos in ("POS", "XX", "UNK", "null", "None", "*")
    assert again.pos == example.pos or is_stand_in or format == "columns" or (format, pos) == ("prolog", "_")


@pytest.mark.parametrize("format", ["columns", "stagged", "conllu", "jsonl"])
@given(example=sentences, tag=texts | st.none())
def test_any_tag_survives(through, format, example, tag):
    tagged = replace(example.analyses[0], tags=[tag] * len(example.tokens), tagset="pos", tree=None)
    assert through(format, replace(example, analyses=[tagged], pos=None)).tags == tagged.tags


@pytest.mark.parametrize(("format", "failed"), [("auto", False), ("auto", True), ("parg", False)])
@given(example=sentences)
def test_treebank_formats_keep_a_word_or_refuse_it(through, format, failed, example):
    if failed:
        example = replace(FAILED, id="1", tokens=example.tokens[:2])
    unfit = r"[ \t\r\n\0]|^\Z" + (r"|.\|[BI]-[A-Z_:]+$" if format == "auto" and not failed else "")
    if any(re.search(unfit, word) for word in example.tokens):
        with pytest.raises(InputError, match=f"sentence 1: {format.upper()} cannot hold word"):
            through(format, example)
    else:
        assert through(format, example).tokens == [BRACKET_ESCAPES.get(word, word) for word in example.tokens]


@pytest.mark.parametrize("format", ["auto", "parg"])
@given(text=texts)
def test_treebank_formats_keep_an_id_or_refuse_it(through, format, text):
    try:
        written = "".join(write_text([example := replace(nouns(["a", "b"]), id=text)], format))
    except InputError as error:
        assert "cannot hold an id" in str(error)
    else:
        assert through(format, example).id == text, written


@pytest.mark.slow
@given(words=st.lists(texts.map(lambda text: re.sub(r"[() \t\r\n\0]", "", text)).filter(bool), min_size=1))
def test_penn_keeps_any_word_that_brackets_can_hold(through, words):
    brackets = f"(S {' '.join(f'(NN {word})' for word in words)})"
    again = through("penn", replace(nouns(words), brackets=brackets))
    assert (again.tokens, again.brackets) == (words, brackets)


@given(example=sentences)
def test_penn_keeps_any_word_of_a_derivation(through, example):
    assert through("penn", example).tokens == [BRACKET_ESCAPES.get(word, word) for word in example.tokens]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.texts.append(data)


@given(example=sentences, id=texts)
def test_no_word_becomes_markup(example, id):
    plain, example = nouns(["a"] * len(example.tokens)), replace(example, id=f"#{id}")
    page, plain_page = (Page("".join(write_text([one], "html"))) for one in (example, plain))
    assert page.tags == plain_page.tags
    data = json.loads(next(text for text in page.texts if text.startswith('{"caption"')))
    svg = ElementTree.fromstring("".join(write_text([example], "svg")))
    shown = [text.text or "" for text in svg.findall(".//{*}text")][1:]  # The first is the caption.
    assert data["tokens"] == shown[: len(example.tokens)] == [*map(visible, example.tokens)]


@given(example=sentences)
def test_no_word_becomes_a_latex_command(example):
    def commands(one):
        text = "".join(write_text([one], "latex"))
        escapes = r"\\[#$%&_{}/]|\$\\backslash\$|\\text(?:ascii\w+|less|greater|bar)\{\}|\\texttt\{\\char34\}"
        return re.findall(r"\\[a-z]*|[#$%&_{}^~\n]", re.sub(escapes, "", text))

    assert commands(example) == commands(nouns(["a"] * len(example.tokens)))
