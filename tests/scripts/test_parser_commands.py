"""Training, running and scoring a parser as a user does."""

import json
import shutil
import tarfile

import evaluate
import pytest
from toy_trees import BREAD, FIGS, GOAT, sentence
from toys import tiny_settings

import ccgformer
from ccgformer import Corpus, InputError, ParseScores
from ccgformer.data_loading.formats.auto import tree_text

TEXT = "otters crack shells .\nthe the\nducks swim often ."


def auto(text):
    gold = sentence(text)
    return tree_text(gold.tree, gold.tokens)


def test_a_parser_learns_the_toy_treebank(cli, trained, toy_corpus):
    scores = json.loads(cli("score", "--data", toy_corpus, "--model", trained("parser-full"), "--json")[1])
    assert scores["labelled_f1"] > 90 and scores["gold_dependencies"] == "extracted from the gold trees"


def test_parse_writes_every_format_and_failures_keep_their_place(cli, trained, tmp_path, caplog):
    def parse(format, *flags):
        pins = ["--pin", "1=NP[nb]/N", "--pin", "2=NP[nb]/N"] if "pinned" in flags else flags
        status, out, error = cli(
            "parse", TEXT, "--tokenized", "--model", trained("parser-full"), "--format", format, *pins
        )
        assert status == 0, error
        (tmp_path / f"out.{format}").write_text(out)
        return out

    first = json.loads(parse("jsonl").splitlines()[0])
    assert (first["id"], first["status"], first["tree"][:10]) == ("1", "ok", "(<T S[dcl]")
    assert "2 \t 1 \t (S[dcl]\\NP)/NP \t 2 \t shells crack" in parse("parg")
    assert "otters" in parse("text", "--nbest", 3).splitlines()[1]
    for flags, status in (
        (["pinned"], "fragments"),
        (["--root", "S[dcl]", "--pin", "2=NP[nb]/N", "--pin", "1=."], "failed"),
    ):
        parse("auto", *flags), parse("jsonl", *flags)
        from_auto, from_jsonl = (list(Corpus(tmp_path / f"out.{format}").read()) for format in ("auto", "jsonl"))
        assert (from_auto[1].tokens, from_auto[1].analyses[0].status) == (["the", "the"], status)
        rules = [[[n.rule for n in s.tree.nodes()] for s in read if s.tree] for read in (from_auto, from_jsonl)]
        assert rules[0] == rules[1] and (status == "failed" or rules[0][1][-1].name == "glue")
    assert "of 3 sentences" in caplog.text


def test_score_uses_parg_files_and_counts_another_parsers_failures(cli, toy_corpus, tmp_path):
    bank = shutil.copytree(toy_corpus, tmp_path / "bank")
    gold = bank / "data/AUTO/23/toy_2301.auto"
    cli("convert", gold, "--to", "parg", "--output", bank / "data/PARG/23/toy_2301.parg")
    trees = gold.read_text().splitlines()[1::2]
    # As depccg writes them: its own numbers, n-best entries, and a placeholder where it fails.
    entries = [(1, "(<L NP POS POS FAILED NP>)"), *enumerate(trees[1:], 2), (15, trees[-1])]
    (tmp_path / "theirs.auto").write_text("".join(f"ID={n}, log probability=-1.5\n{tree}\n" for n, tree in entries))
    command = ["score", "--data", bank, "--json", "--predictions"]
    scores = json.loads(cli(*command, tmp_path / "theirs.auto", "--record", tmp_path / "record.jsonl")[1])
    assert (scores["labelled_precision"], scores["failed"], scores["coverage"]) == (
        100,
        1,
        pytest.approx(100 * 14 / 15),
    )
    assert scores["labelled_recall"] < 100 and scores["gold_dependencies"] == "the corpus's own (PARG)"
    assert json.loads(cli(*command, tmp_path / "record.jsonl")[1]) == scores


def test_dependency_scores_worked_out_by_hand():
    # Of nine gold links, a failure loses three. A wrong verb category keeps two of them only as unlabelled.
    wrong = auto(GOAT).replace("S[dcl]", "S[b]")
    inputs = {"predictions": [auto(BREAD), wrong, ""], "references": [auto(BREAD), auto(GOAT), auto(GOAT)]}
    scores = ParseScores().compute(**inputs)
    assert (scores["labelled_precision"], scores["labelled_recall"]) == pytest.approx((400 / 6, 400 / 9))
    assert (scores["unlabelled_f1"], scores["coverage"], scores["accuracy"]) == pytest.approx((80, 200 / 3, 800 / 13))
    assert evaluate.load(ccgformer.metric_path("parse_scores")).compute(**inputs) == scores


def test_depccgs_notation_for_coordination_loses_no_dependency():
    theirs = "ID=1, log probability=-0.5\n" + auto(FIGS).replace("N[conj]", r"N\N")
    assert ParseScores().compute(predictions=[theirs], references=[auto(FIGS)])["labelled_f1"] == 100


def test_inspect_reports_the_oracle(cli, toy_corpus):
    report = json.loads(cli("inspect", toy_corpus, "--json")[1])
    assert report["oracle_replayed"] == 124 and 0.5 < report["connectedness"] < 2


def test_the_wrong_kind_of_model_or_corpus_is_refused(cli, trained, backbones, tmp_path):
    assert "is a tagger" in cli("parse", "otters swim", "--model", trained("taginsert"))[2]
    (tmp_path / "a.tsv").write_text("otters\tN\n")
    with pytest.raises(InputError, match="sentence 1 has no CCG derivation"):
        ccgformer.train(
            "parser-full", tmp_path / "a.tsv", tmp_path / "model", **tiny_settings("parser-full", backbones)
        )


@pytest.mark.slow
def test_the_gmb_release_reads_as_the_benchmark(corpora, tmp_path):
    with tarfile.open(corpora / "gmb-native" / "gmb-1.0.0.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has none.
        archive.extractall(tmp_path)
    assert Corpus(tmp_path).file_format == "gmb" and Corpus(corpora / "ccgweb").file_format == "prolog"
    rebuilt, benchmark = Corpus(tmp_path, "gmb-ccgbank"), Corpus(corpora / "gmb-ccgbank")
    assert [(s.id, s.tree) for s in rebuilt.read("test")] == [(s.id, s.tree) for s in benchmark.read("test")]
