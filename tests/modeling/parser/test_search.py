import math
import random
from collections import Counter

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from parser_toys import PARSERS, random_parser, scorer_for
from plain_parser import PlainParser
from rule_check import check_tree
from toy_trees import BREAD, GOAT, TREEBANK, sentence
from toys import SENTENCES

from ccgformer import InputError
from ccgformer.inference.predictor import Predictor
from ccgformer.modeling.parser.network.sequence_scores import sequence_scores
from ccgformer.modeling.parser.search import beam, expander, retries
from ccgformer.modeling.parser.search.beam import Search
from ccgformer.modeling.parser.search.expander import Job
from ccgformer.modeling.parser.search.options import SearchOptions
from ccgformer.modeling.parser.search.sampling import sample

WORDS = ["otters", "crack", "shells"]
GLOBAL = {"objective": "bso", "action_scores": "global"}
OPTIONS = {
    "greedy": SearchOptions(beam=1),
    "by action": SearchOptions(beam=5, fragment_penalty=2),
    "by action, pruned": SearchOptions(beam=8, prune=3),
    "by word": SearchOptions("word", beam=6, word_beam=3),
    "by word, merged": SearchOptions("word", beam=8, prune=4, merge=True, fragment_penalty=5),
}


def assert_twins_agree(model, tokenizer, options, pins=None):
    """The search may also keep results that are too far behind to matter."""
    jobs = [Job(n, len(words), pins and pins[n]) for n, words in enumerate(SENTENCES)]
    search = Search(scorer_for(model, tokenizer, SENTENCES), options, jobs)
    for job, words, found in zip(jobs, SENTENCES, search.run(), strict=True):
        fast = [one for one in found.finished if one.score >= found.finished[0].score - search.gap]
        slow = PlainParser(model, tokenizer, words, options, job.pins).search()
        assert slow and [tuple(one.actions()) for one in fast] == [one.actions for one in slow]
        assert [one.score for one in fast] == pytest.approx([one.score for one in slow], abs=1e-3)
        assert [one.state.derivation() for one in fast] == [one.state.derivation() for one in slow]


@pytest.mark.parametrize("name", [*PARSERS, "global"])
@torch.no_grad()
def test_every_parser_gets_the_beam_of_the_plain_search(name, backbones):
    parts = random_parser(name, backbones) if name in PARSERS else random_parser("disc", backbones, **GLOBAL)
    for options in OPTIONS.values():
        assert_twins_agree(*parts, options)


@pytest.mark.parametrize("seed", range(5))
@torch.no_grad()
def test_pins_taking_turns_and_shortlists_change_nothing(seed, backbones, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(expander, "MAX_LIVE", rng.randint(1, 9))
    monkeypatch.setattr(beam, "_QUICK_SORT", -99)
    model, tokenizer = random_parser(rng.choice(["full", "fit"]), backbones, seed)
    pins = [[rng.choice([None, rng.randrange(len(model.config.tags))]) for _ in words] for words in SENTENCES]
    assert_twins_agree(model, tokenizer, [*OPTIONS.values()][seed], pins)


@pytest.mark.slow
@pytest.mark.parametrize("name", PARSERS)
@torch.no_grad()
def test_an_unbounded_beam_equals_exhaustive_search(name, backbones):
    model, tokenizer = random_parser(name, backbones, treebank=[BREAD])
    everything = PlainParser(model, tokenizer, WORDS).every_sequence()
    assert len(everything) > 300
    for kind in ("beam", "word"):
        (found,) = Search(scorer_for(model, tokenizer, [WORDS]), SearchOptions(kind, beam=10**6), [Job(0, 3)]).run()
        assert {tuple(h.actions()): h.score for h in found.finished} == pytest.approx(everything, abs=1e-4)
        assert tuple(found.finished[0].actions()) == max(everything, key=everything.get)
    if name == "disc":
        assert sum(map(math.exp, everything.values())) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("search", ["beam", "word"])
@torch.no_grad()
def test_a_cost_on_trees_joins_more_of_them_and_is_paid_back(search, backbones):
    scorer = scorer_for(*random_parser("disc", backbones), SENTENCES)
    jobs = [Job(number, len(words)) for number, words in enumerate(SENTENCES)]
    plain, eager = (
        [found.finished[0] for found in Search(scorer, SearchOptions(search, 2, tree_cost=cost), jobs).run()]
        for cost in (0, 9)
    )
    assert sum(one.state.stack.depth for one in eager) < sum(one.state.stack.depth for one in plain)
    true_scores = sequence_scores(scorer, range(len(jobs)), [one.actions() for one in eager])
    assert [one.score for one in eager] == pytest.approx(true_scores.tolist(), abs=1e-3)


@pytest.mark.parametrize(("name", "beam_size"), [("full", 300), ("disc", 3)])
@torch.no_grad()
def test_a_step_sorts_only_a_few_beams_of_candidates(name, beam_size, backbones, monkeypatch):
    monkeypatch.setattr(beam, "_QUICK_SORT", 0)
    sizes, lexsort = [], np.lexsort
    monkeypatch.setattr(np, "lexsort", lambda keys: sizes.append(len(keys[0])) or lexsort(keys))
    model, tokenizer = random_parser(name, backbones, treebank=TREEBANK)
    model.predict(tokenizer, [WORDS * 2], beam=beam_size, search="word")
    assert beam_size <= max(sizes) <= 4 * beam_size < len(model.config.tags) * beam_size / 2


def test_only_what_the_quick_search_leaves_in_pieces_is_searched_in_full(backbones):
    model, tokenizer = random_parser("full", backbones, treebank=[BREAD], quick_prune=0, fragment_penalty=20, beam=64)
    model.grammar.roots = frozenset(model.grammar.category_ids)
    sentences = [words[:length] for words in SENTENCES for length in (1, 2, 3)]

    def scores(**options):
        return [round(result["score"], 2) for result in model.predict(tokenizer, sentences, **options)]

    quick, full, in_pieces = scores(prune=0, merge=True), scores(merge=True), -20
    expected = [one if one > in_pieces else max(one, other) for one, other in zip(quick, full, strict=True)]
    assert scores() == scores(nbest=1) == expected
    assert expected != quick and expected != full
    pins = [[model.config.tags[0], *[None] * (len(words) - 1)] for words in sentences]
    assert scores(pins=pins) == scores(pins=pins, beam=64)
    model.config.prune = 3
    halfway = scores(prune=1.5, merge=True)
    assert scores() == [one if one > in_pieces else max(one, other) for one, other in zip(quick, halfway, strict=True)]
    assert halfway != full


def test_a_pin_on_punctuation_keeps_the_quick_search(backbones):
    model, _ = random_parser("full", backbones, treebank=TREEBANK, quick_prune=1, prune=7, fragment_penalty=5)

    def gaps(tag):
        job = Job(0, 2, [None, model.config.tags.index(tag)])
        return [attempt.prune for attempt in retries._attempts(job, model.search_options(), model.grammar)]

    assert gaps(".") == [1, 4] and gaps("N") == [7]


@torch.no_grad()
def test_samples_follow_the_models_probabilities(backbones):
    model, tokenizer = random_parser("disc", backbones, treebank=[BREAD])
    scorer = scorer_for(model, tokenizer, [WORDS[:2]])
    (drawn,) = sample(scorer, [Job(0, 2)], 4000, [random.Random(0)])
    counts = Counter(tuple(hypothesis.actions()) for hypothesis in drawn)
    everything = PlainParser(model, tokenizer, WORDS[:2]).every_sequence()
    expected = {actions: math.exp(score) for actions, score in everything.items()}
    assert all(one.score == pytest.approx(everything[tuple(one.actions())], abs=1e-4) for one in set(drawn))
    assert counts.total() == 4000 and counts.keys() <= expected.keys()
    assert {actions: counts[actions] / 4000 for actions in expected} == pytest.approx(expected, abs=0.025)


@pytest.mark.slow
@settings(max_examples=12)
@given(
    seed=st.integers(0, 10**6),
    options=st.sampled_from([{"beam": 1}, {"nbest": 4}, {"samples": 5}, {"search": "beam", "prune": 2}]),
)
def test_every_output_tree_passes_an_independent_rule_check(backbones, seed, options):
    model, tokenizer = random_parser("full", backbones, seed, treebank=TREEBANK, fragment_penalty=20)
    gold = [sentence(text) for text in TREEBANK]
    pins = [one.tags for one in gold] + [None] * len(SENTENCES)
    for parsed in Predictor(model, tokenizer).many([*gold, *SENTENCES], pins=pins, **options):
        for analysis in parsed.analyses:
            check_tree(analysis.tree, len(parsed.tokens), model.grammar.rules)
            assert (analysis.status == "fragments") == (analysis.tree.rule.name == "glue")


def test_pinned_supertags_give_the_gold_parse(backbones):
    gold = sentence(GOAT)
    parsed = Predictor(*random_parser("disc", backbones))(gold.tokens, pins=gold.tags, roots=["S[dcl]"])
    assert parsed.tags == gold.tags and parsed.tree == gold.tree


def test_n_best_lists_hold_distinct_whole_readings_with_allowed_roots(backbones):
    parser = Predictor(*random_parser("full", backbones, normalise_over="legal"))
    for root in ("S[dcl]", "NP"):
        analyses = parser([*WORDS, "often"], roots=[root], nbest=5, beam=4000).analyses
        assert len(analyses) > 1 and {(a.tree.category.text, a.status) for a in analyses} == {(root, "ok")}
        assert len({(*a.tags, *a.dependencies) for a in analyses}) == len(analyses)
        assert [a.score for a in analyses] == sorted((a.score for a in analyses), reverse=True)


def test_a_sentence_with_no_parse_is_flagged_and_keeps_its_tags(backbones):
    parser = Predictor(*random_parser("full", backbones))
    (pieces,) = parser(["the", "the"], pins=["NP[nb]/N"] * 2).analyses
    assert (pieces.status, pieces.reason) == ("fragments", "2 pieces did not combine")
    (failed,) = parser(["the", "the"], pins=["NP[nb]/N"] * 2, roots=["NP"]).analyses
    assert (failed.status, failed.tree, failed.tags) == ("failed", None, ["NP[nb]/N"] * 2)


@pytest.mark.slow
def test_the_longest_sentence_is_parsed(backbones):
    parsed = Predictor(*random_parser("disc", backbones))(["fish"] * 2000, beam=2)
    assert len(parsed.tree.leaves()) == 2000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"roots": ["S[dlc]"]}, r"no category 'S\[dlc\]'; did you mean S\[dcl\]"),
        ({"roots": "NP"}, "must be a list"),
        ({"beam": 0}, "beam must be at least 1"),
        ({"search": "greedy"}, "set beam to 1"),
        ({"samples": 2, "nbest": 2}, "nbest does not apply"),
        ({"top_k": 2}, "a parser has no option 'top_k'"),
        ({"pins": ["PP", None, None]}, "no supertag 'PP'"),
    ],
)
def test_bad_requests_are_refused(options, message, backbones):
    with pytest.raises(InputError, match=message):
        Predictor(*random_parser("full", backbones))(WORDS, **options)
