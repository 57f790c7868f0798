"""What the writers make of awkward words, rare rules and n-best lists."""

import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import nltk
import pytest
from export_examples import BY_RULE, FRAGMENTS, annotated

from ccgformer import Category, Corpus
from ccgformer.data_loading.formats.registry import HOLD_SEVERAL, READABLE, WRITABLE, write_text
from ccgformer.modeling.word_spelling import natural_spelling

pytest_plugins = ["user_fixtures"]

SIGNS = "Otters ( young ones ) like 3 < 4 & a|b :-)"
LATEX_SIGNS = {r"\textless{}": "<", r"\&": "&", r"\textbar{}": "|"}


def words_in(path, format):
    """The words of a file's one sentence. From a picture, its other text follows."""
    text = path.read_text("utf-8")
    if format in READABLE:
        return [natural_spelling(word) for word in next(Corpus(path, format).read()).tokens]
    if format in ("candc", "jigg", "svg"):
        elements = ElementTree.fromstring(text).iter()
        return [word for one in elements if (word := one.get("word") or one.get("surf") or (one.text or "").strip())]
    if format == "lambeq":
        return [json.loads(word) for word in re.findall(r'"text": ?("[^"]*")', text)]
    if format == "html":
        return json.loads(re.search(r'<script type="application/json".*?>(.*?)</script>', text)[1])["tokens"]
    if format == "latex":
        cells = re.findall(r"\\textrm\{(\S+)\} ", next(line for line in text.splitlines() if "Otters" in line))
        return [re.sub(r"\\\w+\{\}|\\&", lambda sign: LATEX_SIGNS[sign[0]], cell) for cell in cells]
    return text.splitlines()[1].split()


@pytest.mark.slow
@pytest.mark.parametrize("format", WRITABLE)
def test_brackets_and_signs_come_back_as_the_same_words(format, parse, tmp_path):
    parse(format, SIGNS, "--tokenized", "--output", tmp_path / "out")
    found = words_in(tmp_path / "out", format)
    if format == "parg":  # It names only the words that have a dependency.
        assert all(word in (given, "_") for word, given in zip(found, SIGNS.split(), strict=True))
    else:
        start = found.index("Otters")
        assert found[start : start + 12] == SIGNS.split()


@pytest.mark.slow
@pytest.mark.parametrize("format", WRITABLE)
def test_every_rule_can_be_written_in_every_format(format, parse, otter_parser):
    text = "We swam home , tired ."
    assert "tc2" in {node.rule.name for node in otter_parser(text.split()).tree.nodes()}
    assert "swam" in str(parse(format, text))
    # The exports' tests check each rule's name there.
    examples = [FRAGMENTS, *map(annotated, BY_RULE)]
    written = ["".join(write_text([example], format)) for example in examples]
    assert all(written)
    if format in ("text", "svg", "latex", "html", "auto", "jsonl"):
        assert len(set(written)) == len(examples)


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog (swipl) is not on the PATH")
def test_prolog_returns_words_with_quotes_and_backslashes(parse, tmp_path):
    text = r"O'Neil 's otter saw a\b"
    parse("prolog", text, "--output", tmp_path / "out.pl")
    goal = "ccg(1, Tree), forall(sub_term(t(_, Word, _, _, _, _), Tree), writeln(Word))"
    command = ["swipl", "-g", goal, "-t", "halt", tmp_path / "out.pl"]
    run = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
    assert (run.stdout.split(), run.stderr) == (text.split(), "")


def test_prolog_is_in_boxers_dialect_and_the_help_says_so(parse, cli):
    assert "prolog is C&C's boxer dialect" in " ".join(cli("parse", "--help")[1].split())
    text = parse("prolog", "Otters swim", "--root", "S[dcl]")
    assert "t(n, 'Otters', 'otter', 'NNS', " in text and r"t(s:dcl\np, 'swim', " in text and "lf(" not in text


@pytest.mark.parametrize("format", WRITABLE)
def test_n_best_trees_carry_their_sentence_and_rank_or_the_format_is_refused(format, parse, cli):
    arguments = ["\n" * 6 + "We saw her duck", "--nbest", 3]
    if format not in HOLD_SEVERAL:
        status, out, error = cli("parse", *arguments, "--format", format)
        assert (status, out) == (2, "") and f"{format} holds one analysis" in error
        return
    output = parse(format, *arguments)
    if format == "jsonl":
        labels = [(one["id"], rank) for one in output for rank, _ in enumerate([one, *one["alternatives"]], 1)]
    elif format == "lambeq":
        labels = [(tree["id"], tree["rank"]) for tree in output]
    elif format == "candc":
        labels = [(tree.get("name"), tree.get("id")) for tree in ElementTree.fromstring(output)]
    elif format == "jigg":
        (element,) = ElementTree.fromstring(output).iter("sentence")
        labels = [(element.get("name"), tree.get("rank")) for tree in element.iter("ccg")]
    elif format == "prolog":
        labels = [(id, rank) for rank, id in re.findall(r"ccg_analysis\(1, (\d), '(\d)'", output)]
    else:
        labels = list(dict.fromkeys(re.findall(r"(\d)(?:, rank | PARSER=\S+ NUMPARSE=3 RANK=)(\d)", output)))
    assert [(id, int(rank)) for id, rank in labels] == [("7", 1), ("7", 2), ("7", 3)]


def test_writing_leaves_the_trees_as_they_were(otter_parser):
    parsed, untouched = (otter_parser(["We", "saw", "her", "duck"], nbest=3) for _ in range(2))
    first, second = (["".join(write_text([parsed], format)) for format in WRITABLE] for _ in range(2))
    assert first == second and parsed == untouched and len(parsed.analyses) == 3


def test_a_bracketed_tree_keeps_its_leaves_and_categories(parse):
    tree = nltk.Tree.fromstring(parse("penn", "We crack shells"))
    assert tree.leaves() == ["We", "crack", "shells"]
    labels = [Category.parse(node.label().replace("<", "(").replace(">", ")")).text for node in tree.subtrees()]
    assert labels == ["CCG", "S[dcl]", "NP", r"S[dcl]\NP", r"(S[dcl]\NP)/NP", "NP", "N"]


def test_a_bracketed_failure_keeps_its_words_and_says_so(parse):
    arguments = ["of of", "--pin", r"1=(NP\NP)/NP", "--pin", r"2=(NP\NP)/NP"]
    assert parse("penn", *arguments) == r"(CCG (GLUE (<NP\NP>/NP of) (<NP\NP>/NP of)))" + "\n"
    assert parse("penn", *arguments, "--root", "S[dcl]") == "(CCG (FAILED (X of) (X of)))\n"


def test_each_word_has_its_own_predicate(parse, tmp_path, caplog):
    def predicates(*arguments):
        return [token.get("base") for token in ElementTree.fromstring(parse("jigg", *arguments)).iter("token")]

    assert predicates("Otters crack shells") == ["otter", "crack", "shell"] and "lemma" not in caplog.text
    given = {"tokens": ["Otters", "crack", "shells"], "lemmas": ["lutra", "break", None]}
    (path := tmp_path / "in.jsonl").write_text(json.dumps(given))
    assert predicates("--input", path, "--input_format", "jsonl") == ["lutra", "break", "shell"]
    assert predicates("Otters crack Muscheln") == ["otter", "crack", "Muscheln"] and "missing lemma" in caplog.text
