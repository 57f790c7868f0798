"""The `evaluate` modules take what the models and the stock Trainer give."""

import re
from pathlib import Path

import evaluate
import numpy as np
import pytest

import ccgformer
from ccgformer import Corpus, InputError, ParseScores, TagAccuracy


def test_tags_may_be_ids_or_missing():
    for predictions, references in (
        (np.array([[0, 1, 2], [3, 0, 0]]), np.array([[-100, 1, 0], [3, -100, -100]])),
        (iter([[None], {"tags": ["a", None, "c"]}]), [[None], ["a", "b", "c"]]),
    ):
        assert TagAccuracy().compute(predictions=predictions, references=references)["accuracy"] == pytest.approx(
            200 / 3
        )


@pytest.mark.parametrize(
    ("predictions", "references", "message"),
    [
        ([["a"]], [[""]], "no reference has a tag"),
        ([], [], "no reference has a tag"),
        (["NN"], ["NN"], "must be a list of tags"),
        ([["a"]], [["a", "b"]], "prediction 1 has 1 tags but its reference has 2"),
        ([["a"]], [["a"], ["b"]], "1 predictions but 2 references"),
        ([["a"]], [[0]], "cannot be compared with label ids"),
        (np.zeros((1, 2, 3)), [[0, 1]], "give the argmax"),
    ],
)
def test_tags_that_cannot_be_scored_are_refused(predictions, references, message):
    with pytest.raises(InputError, match=message):
        TagAccuracy().compute(predictions=predictions, references=references)


@pytest.mark.parametrize("name", ["tag_accuracy", "parse_scores"])
def test_a_cards_example_prints_what_the_card_shows(name, capsys):
    card = Path(ccgformer.metric_path(name), "README.md").read_text("utf-8")
    code, printed = re.findall(r"```\w+\n(.*?)```", card, re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == printed


@pytest.mark.slow
def test_every_form_of_a_parse_gets_the_same_scores(trained, toy_corpus):
    parser, gold = ccgformer.load(trained("parser-full")), list(Corpus(toy_corpus).read("test"))
    sentences = list(parser.many(gold))
    results = parser.model.pipeline(parser.tokenizer)([sentence.tokens for sentence in gold], nbest=2)
    forms = [sentences, [sentence.tree for sentence in sentences], results, [result["tree"] for result in results]]
    first, *others = (ParseScores().compute(predictions=form, references=gold) for form in forms)
    assert first["labelled_f1"] > 50 and others == [first] * 3
    both = evaluate.combine([ccgformer.metric_path("tag_accuracy"), ccgformer.metric_path("parse_scores")])
    for form in forms:
        scores = both.compute(predictions=[None, *form[1:]], references=[one.to("auto") for one in gold])
        assert 50 < scores["labelled_f1"] < first["labelled_f1"]
        assert 50 < scores["tag_accuracy_accuracy"] == scores["parse_scores_accuracy"] < first["accuracy"]
    metric = ParseScores()
    metric.add(prediction=None, reference=gold[0])
    metric.add(prediction=results[1], reference=results[1])
    assert metric.compute()["coverage"] == 50
