import json

import pytest

import ccgformer

pytest.importorskip("z3")

BARK = "bare x1.(otter(x1), bare x2.(shell(x2), ∃e1.(crack(e1) ∧ agent(e1, x1) ∧ theme(e1, x2))))"


def test_meaning_prints_a_line_a_sentence(cli, trained):
    def meaning(*flags):
        status, out, error = cli("meaning", "otters crack shells .", "--model", trained("parser-full"), *flags)
        assert status == 0, error
        return out

    assert meaning() == BARK + "\n"
    assert json.loads(meaning("--format", "jsonl", "--readings"))["readings"][0]["term"] == BARK
    assert "λx1.otter(x1)" in meaning("--format", "text") and "λx1.otter(x1)" in meaning("--format", "svg")
    assert meaning("--format", "tptp", "--pin", "1=NP[nb]/N", "--pin", "2=NP[nb]/N").startswith("% no meaning: ")


def test_meaning_reads_a_treebanks_own_derivations(cli, toy_corpus):
    lines = cli("meaning", "--parsed", "--input", toy_corpus)[1].splitlines()
    assert lines == [str(one.meaning) for one in ccgformer.Corpus(toy_corpus).read()]


def test_entail_answers_in_order_and_scores(cli, trained, tmp_path):
    problems = [
        {"id": "a", "premises": ["ducks swim often ."], "hypothesis": "ducks swim .", "label": "entailment"},
        {"id": 7, "premises": "ducks swim .", "hypothesis": "otters swim .", "label": "Entailment"},
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, problems)))
    flags = ["--input", tmp_path / "in.jsonl", "--model", trained("parser-full"), "--format", "jsonl"]
    status, out, error = cli("entail", *flags, "--json", "--output", tmp_path / "out.jsonl")
    answers = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [(one["id"], one["label"]) for one in answers] == [("a", "entailment"), (7, "neutral")], error
    assert json.loads(out) == {"problems": 2, "accuracy": 50, "two_way_accuracy": 50, "precision": 100, "recall": 50}
    assert ccgformer.entails("ducks swim often .", "ducks swim .", model=trained("parser-full"))

    (tmp_path / "in.jsonl").write_text('\n{"premises": ["ducks swim ."]}')
    status, _, error = cli("entail", *flags)
    assert status == 2 and 'in.jsonl:2: "hypothesis" must be' in error
