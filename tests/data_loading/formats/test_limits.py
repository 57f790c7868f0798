"""Whatever is within the limits works everywhere. Past them, a sentence is flagged and an endless entry refused."""

import copy
import pickle
from dataclasses import replace
from itertools import islice

import pytest
from export_examples import annotated
from toy_trees import LONG, sentence

from ccgformer import Corpus, InputError
from ccgformer.data_loading.files import entries, text_files
from ccgformer.data_loading.formats.registry import FORMATS, WRITABLE, read_file, write_text
from ccgformer.evaluation.corpus_statistics import CorpusStatistics
from ccgformer.modeling.ccg.dependencies import dependencies

DEEPEST = "N" + "/N" * 32


@pytest.fixture(scope="module")
def largest():
    """2,000 words in a tree as deep, with the longest word and the deepest category."""
    example = annotated("{N a:N/N " * 1998 + f"{{N {{N/N {'w' * 10_000}:{DEEPEST} }} b:N }}" + " }" * 1998)
    return replace(example, brackets="".join(f"(NP (NN {word}) " for word in example.tokens).strip() + ")" * 2000)


@pytest.mark.slow
@pytest.mark.parametrize("format", WRITABLE)
def test_every_format_takes_the_largest_sentence(format, largest, tmp_path):
    text = "".join(write_text([largest], format))
    assert "w" * 10_000 in text or format == "parg"
    if FORMATS[format].read:
        (tmp_path / "a").write_text(text)
        (again,) = read_file(tmp_path / "a", format)
        assert len(again.tokens) == 2000 and again.tree in (None, largest.tree)
        assert again.tokens == largest.tokens or format == "parg"


def test_a_deep_tree_is_copied_and_pickled(largest):
    assert pickle.loads(pickle.dumps(largest)) == copy.deepcopy(largest) == largest


def test_inspect_flags_a_sentence_past_the_limits_and_goes_on(largest, caplog):
    examples = [sentence(LONG["prepositions"], "long"), replace(sentence("a:N"), tokens=["w" * 10_001]), largest]
    counts = CorpusStatistics(examples, replay=True).result()
    assert (counts["sentences"], counts["past_limits"], counts["oracle_replayed"]) == (3, 2, 1)
    assert "sentence long is only counted, because it has 2,001 words" in caplog.text


def test_dependencies_by_the_million_are_refused():
    nouns = "{N figs:N {N[conj] ,:, " * 1000 + "dates:N" + " } }" * 1000
    adjectives = "{N/N old:N/N {N/N[conj] ,:, " * 1000 + "dry:N/N" + " } }" * 1000
    with pytest.raises(InputError, match="more than 1,000,000 dependencies"):
        dependencies(sentence(f"{{N {adjectives} {nouns} }}").tree)


@pytest.mark.parametrize(
    ("name", "opening", "repeated"),
    [
        ("a.auto", "", "(<T N 0 1> "),
        ("a.stagged", "", "a|N "),
        ("a.tsv", "", "a\tN\n"),
        ("a.conllu", "", "# note\n"),
        ("a.mrg", "", "(S "),
        ("a.mrg", "(S\n", " a\n"),
        ("a.parg", '<s id="a"> 0\n', "0 0 N/N 1 a a\n"),
        ("a.ccg", "ccg(1, ", "tr(n, "),
        ("a.der.xml", "<xdrs-output><der>", "<cat>"),
        ("candc.xml", "<candc><ccg>", "<rule>"),
        ("jigg.xml", "<root><sentence>", "<span/>"),
        ("depccg.json", '{"1": [{"children": [', "[], "),
    ],
)
def test_an_endless_entry_is_refused(name, opening, repeated, tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "MAX_PARTS", 100)
    (tmp_path / name).write_text(opening + repeated * 200)
    with pytest.raises(InputError, match=f"{name}:1: .*separates the sentences"):
        list(Corpus(tmp_path / name).read())


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_CHARACTERS", 100)
    (tmp_path / "a.jsonl").write_text("\n" + "[" * 200)
    with pytest.raises(InputError, match=r"a\.jsonl:2: the line has over 100 characters"):
        list(Corpus(tmp_path / "a.jsonl").read())


@pytest.mark.parametrize(
    ("format", "text", "cause"),
    [
        ("parg", '<s id="a"> 999999999\n<\\s>', "announces 1,000,000,000 words"),
        ("prolog", "ccg(1, t(n, a, [v:[" + "'" * 200, "expected an attribute"),
        ("prolog-ccgbank", "ccg(1, " + "fa(n/n, " * 40 + "t(n/n, a)" + ", t(n, a))" * 40 + ").", "100,000 characters"),
        ("prolog-ccgbank", "ccg(1, " + "fa(n/s, " * 2000 + "t(n/s, a)" + ", t(s, a))" * 2000 + ").", "32 slashes"),
    ],
    ids=["words", "backtracking", "doubling", "deepening"],
)
def test_small_files_cannot_ask_for_great_work(format, text, cause, tmp_path):
    (tmp_path / "a").write_text(text)
    with pytest.raises(InputError, match=cause):
        list(read_file(tmp_path / "a", format))


@pytest.mark.parametrize("format", ["auto", "parg", "penn", "jsonl", "prolog", "stagged"])
def test_readers_stream(format, tmp_path):
    """The first sentences arrive before the reader meets what is no text."""
    example = replace(annotated("{N a:N/N b:N }"), brackets="(S (NN a))")
    (tmp_path / "a").write_text("".join(write_text([replace(example, id=id) for id in "abcdef"], format)) + "\0")
    assert len(list(islice(read_file(tmp_path / "a", format), 2))) == 2
