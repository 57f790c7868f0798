from itertools import product

import numpy as np
import pytest
from scipy import stats

from ccgformer.evaluation.significance import TESTS, paired_bootstrap, paired_t, permutation, two_proportion_z
from ccgformer.evaluation.tallies import Tally


def words(*seeds, sentence_length=1):
    hits = np.array(seeds, float)
    return Tally(hits, np.ones_like(hits), np.arange(hits.shape[1]) // sentence_length)


@pytest.fixture
def rivals():
    generator = np.random.default_rng(0)
    return generator.random(200) < 0.85, generator.random(200) < 0.75


def test_z_equals_the_chi_squared_test_of_the_counts(rivals):
    table = [[run.sum(), (~run).sum()] for run in rivals]
    expected = stats.chi2_contingency(table, correction=False).pvalue
    assert two_proportion_z(*map(words, rivals))["p"] == pytest.approx(expected)


def test_t_equals_the_paired_test_of_the_words(rivals):
    expected = stats.ttest_rel(*(run.astype(float) for run in rivals)).pvalue
    assert paired_t(*map(words, rivals))["p"] == pytest.approx(expected)


def test_the_permutation_test_equals_trying_every_swap():
    first = np.array([[3, 4], [5, 5], [2, 6], [4, 4.5], [1, 2], [7, 8], [2, 2]])
    second = np.array([[2, 4], [3, 5.5], [3, 6], [1, 4], [1, 2], [5, 7], [2, 2]])

    def lead(swapped):
        mine, theirs = np.where(swapped, second, first).sum(0), np.where(swapped, first, second).sum(0)
        return mine[0] / mine[1] - theirs[0] / theirs[1]

    leads = np.array([lead(np.array(swaps)[:, None]) for swaps in product([False, True], repeat=len(first))])
    tallies = (Tally(run[None, :, 0], run[None, :, 1], np.arange(len(run))) for run in (first, second))
    assert permutation(*tallies)["p"] == pytest.approx(np.mean(abs(leads) >= abs(leads[0]) - 1e-12))


def test_the_bootstrap_equals_scipys_over_sentences(rivals):
    leads = 100 * (rivals[0].astype(float) - rivals[1]).reshape(-1, 4).mean(1)
    expected = stats.bootstrap([leads], np.mean, method="percentile", random_state=0).confidence_interval
    found = paired_bootstrap(*(words(run, sentence_length=4) for run in rivals))
    assert (found["low"], found["high"]) == pytest.approx(tuple(expected), abs=0.6)


def test_errors_that_share_a_sentence_convince_only_the_tests_over_words():
    right, one_bad_sentence = (words(run, sentence_length=20) for run in ([1] * 200, [0] * 20 + [1] * 180))
    chances = {name: test(right, one_bad_sentence)["p"] for name, test in TESTS.items()}
    assert chances.pop("bootstrap") > 0.5 and max(chances.values()) < 0.001


def test_a_lead_that_one_seed_makes_is_not_significant():
    good, poor = [1] * 90 + [0] * 10, [1] * 60 + [0] * 40
    assert paired_bootstrap(words(good, good, good), words(poor, poor, poor))["low"] > 15
    assert paired_bootstrap(words(good, poor, poor), words(poor, poor, poor))["low"] <= 0


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("run", [[1], [0, 0], [1, 1], [1, 0, 1]])
def test_a_run_does_not_differ_from_itself(test, run):
    assert TESTS[test](words(run), words(run))["p"] == 1
