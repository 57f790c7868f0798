"""The exports in the hands of lambeq, ccg2lambda, depccg and SWI-Prolog."""

import json
import shutil
import subprocess
from dataclasses import replace
from importlib.resources import files
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import pytest
from export_examples import AWKWARD_WORDS, BY_RULE, FAILED, FRAGMENTS, OTTERS, annotated, n_best, nouns
from toy_trees import LONG, TREEBANK

from ccgformer import Corpus
from ccgformer.data_loading.formats.registry import write_text
from ccgformer.data_loading.text.annotation import with_lemmas_and_pos
from ccgformer.experiments.checks.exports import ccg2lambda_formula, coverage, export_coverage, lambeq_diagram

needs_lambeq = pytest.mark.skipif(not find_spec("lambeq"), reason="lambeq is missing; install the readers extra")
needs_depccg = pytest.mark.skipif(not find_spec("depccg"), reason="depccg is missing; install the readers extra")
needs_prolog = pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog (swipl) is not on the PATH")

SAMPLE = Path(__file__).parents[3] / "treebanks" / "sample"
# Prints, for each tree, its sentence's number, its root's category and the code points of its words.
LIST_TREES = """
word(t(_, Word, _, _, _, _), Codes) :- !, atom_codes(Word, Codes).
word(Node, Codes) :- arg(Place, Node, Child), Place > 1, compound(Child), word(Child, Codes).
list :- forall(ccg(Number, Tree), (
    findall(Codes, word(Tree, Codes), Words), arg(1, Tree, Root), print(Number-Words), nl, write_canonical(Root), nl)).
"""


def saved(folder, format, *sentences):
    (path := folder / f"parses.{format}").write_text("".join(write_text(sentences, format)), encoding="utf-8")
    return path


def in_prolog(folder, *sentences):
    (folder / "list.pl").write_text(LIST_TREES)
    command = [
        shutil.which("swipl"),
        "-g",
        "list",
        "-t",
        "halt",
        folder / "list.pl",
        saved(folder, "prolog", *sentences),
    ]
    run = subprocess.run(command, capture_output=True, text=True, check=True, env={"LANG": "C"}, timeout=60)
    assert not run.stderr
    lines = run.stdout.splitlines()
    trees = []
    for line, root in zip(lines[::2], lines[1::2], strict=True):
        number, words = line.split("-")
        trees.append((int(number), ["".join(map(chr, codes)) for codes in json.loads(words)], root))
    return trees


@needs_lambeq
def test_lambeq_draws_a_sentence_wire():
    diagram = lambeq_diagram(OTTERS)
    assert str(diagram.cod) == "s" and [box.name for box in diagram.boxes[:3]] == OTTERS.tokens


@needs_lambeq
@pytest.mark.parametrize("text", [*BY_RULE, *TREEBANK])
def test_lambeq_draws_every_rule(text):
    example = annotated(text)
    names = {box.name for box in lambeq_diagram(example).boxes}
    assert names >= {word for word in example.tokens if word.isalpha()}


@needs_lambeq
def test_lambeq_loads_incomplete_parses_but_draws_only_their_pieces():
    from lambeq import CCGRuleUseError, CCGTree

    trees = [CCGTree.from_json(line) for line in write_text([FAILED, FRAGMENTS], "lambeq")]
    assert [tree.text for tree in trees] == ["of of", "of in it"]
    assert [str(piece.to_diagram().cod) for piece in trees[1].children] == ["p @ n.l", "p @ n.l", "n"]
    for tree in trees:
        with pytest.raises(CCGRuleUseError):
            tree.to_diagram()


@needs_depccg
def test_ccg2lambda_gives_a_formula_for_each_tree(tmp_path):
    from depccg.semantics.ccg2lambda.parse import parse
    from lxml import etree

    root = etree.parse(saved(tmp_path, "jigg", OTTERS, FAILED, n_best())).getroot()
    _, (otters, failed, ducks) = parse(root, str(files("depccg.models") / "semantic_templates_en_event.yaml"), ncores=1)
    assert all(part in otters[0] for part in ("_otter(", "_crack(", "_shell(", "Subj(", "Acc("))
    assert failed == [] and len(set(ducks)) == 2
    assert not any("\\" in formula or "FAILED" in formula for formula in otters + ducks)


@needs_depccg
@pytest.mark.parametrize(("subject", "start"), [("{NP Nobody:N }", "-exists"), ("{NP {N Most:N/N dogs:N } }", "Most(")])
def test_ccg2lambda_finds_a_parses_quantifiers(subject, start):
    parsed = annotated(f"{{S[dcl] {subject} run:IV }}")
    analysis = replace(parsed.analyses[0], score=-0.1)
    assert ccg2lambda_formula(replace(parsed, analyses=[analysis])).startswith(start)


@needs_depccg
def test_ccg2lambda_makes_one_predicate_of_any_word():
    from nltk.sem.logic import Expression

    for word in AWKWARD_WORDS:
        formula = ccg2lambda_formula(replace(OTTERS, lemmas=["otter", "crack", word]))
        assert len(Expression.fromstring(formula).predicates()) == 5, word  # With Subj and Acc.


@needs_depccg
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_depccg_reads_candc(tmp_path):
    from depccg.tools.reader import read_xml

    sentences = [OTTERS, FAILED, FRAGMENTS, *map(annotated, TREEBANK[:5])]
    results = read_xml(str(saved(tmp_path, "candc", *sentences)))
    assert [[token.word for token in result.tokens] for result in results] == [s.tokens for s in sentences]


@needs_prolog
def test_prolog_loads_every_rule_and_any_word(tmp_path):
    odd = annotated(r"a:(S[mod=nm]|#)/-LRB-")
    others = [FRAGMENTS, nouns(AWKWARD_WORDS), odd, *map(annotated, [*BY_RULE, *TREEBANK, LONG["clauses"]])]
    trees = in_prolog(tmp_path, FAILED, n_best(), annotated("{IV a:TV b:NP }"), *others)
    assert [number for number, _, _ in trees[:4]] == [2, 2, 3, 4]
    assert trees[2][2] == r"\(:(s,dcl),np)"
    assert [words for _, words, _ in trees[3:]] == [example.tokens for example in others]


@needs_lambeq
@needs_depccg
def test_the_sample_gives_diagrams_and_formulas():
    figures = export_coverage(list(Corpus(SAMPLE).read("validation")), None)
    assert figures["complete_parses"] == figures["sentences"] and figures["both"] >= 97, figures


@pytest.mark.slow
@needs_lambeq
@needs_depccg
def test_newswire_gives_diagrams_and_formulas(corpora):
    sentences = islice(Corpus(corpora / "gmb-ccgbank").read("validation"), 0, None, 10)
    figures = coverage(list(with_lemmas_and_pos(sentences, None)))
    assert figures["lambeq_diagram"] == 100 and figures["ccg2lambda_formula"] >= 97, figures
