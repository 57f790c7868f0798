import json
from itertools import islice

import pytest
from rule_check import check_tree
from toy_trees import GERMAN, GOAT, sentence

from ccgformer.data_loading.formats import auto
from ccgformer.data_loading.formats.exports import prolog
from ccgformer.data_loading.sentences import Sentence
from ccgformer.evaluation.incrementality import Incrementality
from ccgformer.modeling.parser.system.oracle import oracle


def measure(sentences, **options):
    totals = Incrementality(**options)
    for example in sentences:
        totals.add(example)
    return totals


def test_figures_of_small_trees():
    goat = measure([sentence(GOAT)]).summary()
    assert (goat["connectedness"], goat["waiting_time"], goat["actions_per_word"]) == ((0 + 1 + 1 + 2) / 4, 0, 4)
    # Of four dependencies, that of a on b waits for c and d.
    late = sentence(r"{S {S/X a:(S/X)/NP {NP b:NP/Y {Y c:Z d:Y\Z } } } e:X }")
    assert measure([late]).summary()["waiting_time"] == 2 / 4


def test_failures_are_counted_and_listed():
    bad = [sentence("{A {B a:A } }", id) for id in "xy"]
    summary = measure([sentence(GERMAN), Sentence("empty", []), *bad], max_failures=1).summary()
    assert (summary["trees"], summary["oracle_replayed"]) == (3, 1)
    assert summary["oracle_failure_causes"] == {"unary rules in a cycle": 2}
    assert [failure["sentence"] for failure in json.loads(json.dumps(summary))["oracle_failures"]] == ["sentence x"]


def test_no_trees_give_no_means():
    assert Incrementality().summary()["connectedness"] is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pattern", "reader", "share", "connectedness"),
    [
        ("gmb-ccgbank/data/AUTO/00/*", auto, 0.995, 1.8),
        ("ud-ccg-ewt/*dev*", auto, 0.99, 2.5),
        ("ud-ccg-zh/*dev*", auto, 0.99, 2.5),
        ("ccgweb/*", prolog, 0.99, 2.5),
    ],
)
def test_treebanks_replay(corpora, pattern, reader, share, connectedness):
    sentences = list(islice((example for path in sorted(corpora.glob(pattern)) for example in reader.read(path)), 400))
    totals = measure(sentences)
    assert totals.replayed >= share * totals.trees > 0
    assert totals.summary()["connectedness"] <= connectedness
    assert totals.dependencies_changed == 0
    for example in sentences[::4]:
        check_tree(example.tree, len(example.tokens))
        check_tree(oracle(example.tree).state.derivation(), len(example.tokens))
