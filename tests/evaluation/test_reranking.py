import json
import math

import pytest
from toy_trees import GOAT, sentence

from ccgformer import Analysis, Category, Sentence
from ccgformer.evaluation.reranking import distinct, extremes, reranked
from ccgformer.modeling.ccg.dependencies import Dependency


def linking(*arguments):
    return Analysis([], dependencies=[Dependency(0, Category.parse("N/N"), 1, argument, "") for argument in arguments])


ALONE, PAIR, NEAR = linking(1), linking(2, 3), linking(2, 4)
SAMPLES = Sentence("1", [], [ALONE, PAIR, NEAR])


def test_minimum_bayes_risk_prefers_what_the_likely_samples_share():
    scores = [math.log(0.4), math.log(0.35), math.log(0.25)]
    # Expected F1: 0.4 alone; 0.35 + 0.25 / 2 for the pair; 0.25 + 0.35 / 2 for the one near it.
    for by, copies, order in (("score", [1, 1, 1], "APN"), ("mbr", [1, 1, 1], "PNA"), ("mbr", [2, 1, 1], "APN")):
        expected = [{"A": ALONE, "P": PAIR, "N": NEAR}[letter].dependencies for letter in order]
        assert [one.dependencies for one in reranked(SAMPLES, copies, scores, by).analyses] == expected


def test_samples_outside_the_rerankers_grammar_lose_but_are_kept():
    assert reranked(SAMPLES, [1] * 3, [-math.inf] * 3, "mbr") == SAMPLES
    assert [one.score for one in reranked(SAMPLES, [1] * 3, [-math.inf, -2, -1], "score").analyses] == [-1, -2, None]


def test_repeats_are_counted_and_the_extremes_found():
    one = sentence(GOAT)
    assert distinct(Sentence("1", one.tokens, [*one.analyses, *sentence(GOAT).analyses]))[1] == [2]
    found = extremes(SAMPLES, Sentence("1", [], [NEAR]))
    assert (found["best"].analyses, found["worst"].analyses) == ([NEAR], [ALONE])


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--mbr"]])
def test_parse_and_score_rerank(flags, cli, trained, toy_corpus):
    models = ["--model", trained("parser-full"), "--rerank", trained("parser-gen"), "--samples", 20, *flags]
    status, output, _ = cli("parse", "otters crack shells", *models, "--format", "jsonl")
    assert status == 0 and json.loads(output)["tree"] and "alternatives" not in json.loads(output)
    scores = json.loads(cli("score", "--data", toy_corpus, *models, "--json")[1])
    assert scores["worst_sample_f1"] <= scores["labelled_f1"] <= scores["best_sample_f1"]
    assert scores["worst_sample_f1"] < scores["best_sample_f1"]


def test_a_tagger_cannot_rerank(cli, trained):
    status, _, error = cli("parse", "otters", "--model", trained("parser-full"), "--rerank", trained("taginsert"))
    assert status == 2 and "only a parser can rerank" in error
