import random
from collections import Counter

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from parser_toys import PARSERS, random_parser, scorer_for
from rule_check import check_tree
from toy_trees import BREAD, GOAT, TREEBANK, sentence
from toys import SENTENCES

from ccgformer import InputError
from ccgformer.inference.predictor import Predictor
from ccgformer.modeling.parser.search import beam as search
from ccgformer.modeling.parser.search.beam import Job, Search
from ccgformer.modeling.parser.search.options import SearchOptions
from ccgformer.modeling.parser.system.transitions import State

WORDS = ["otters", "crack", "shells"]


def every_sequence(scorer, grammar, length):
    """Each complete action sequence with its score, by trying everything."""
    found, pending = {}, [(State(), (), 0.0)]
    while pending:
        state, actions, score = pending.pop()
        if state.phase == "word" and state.words == length:
            found[actions] = score
            continue
        scores = scorer([0], [state])[0].tolist()
        pending += [(grammar.advance(state, a), (*actions, a), score + scores[a]) for a in grammar.legal(state)]
    return found


def plain_beam(scorer, grammar, length, size):
    """The best result of action-synchronous search, one hypothesis at a time and with no shortcut."""
    beam, finished = [(0.0, (), State())], []
    while beam:
        children = [
            (score + scorer([0], [state])[0, a].item(), (*actions, a), grammar.advance(state, a))
            for score, actions, state in beam
            for a in grammar.legal(state)
        ]
        kept = sorted(children, key=lambda child: -child[0])[:size]
        finished += [child for child in kept if child[2].phase == "word" and child[2].words == length]
        beam = [child for child in kept if child not in finished]
    return list(max(finished, key=lambda child: child[0])[1])


def plain_word_search(scorer, grammar, length, options):
    """The actions of word-synchronous search's best result. It scores every action, and cuts only after each step."""

    def best_of(entries):
        entries = sorted(entries, key=lambda entry: -entry[0])
        return [entry for entry in entries if entry[0] >= entries[0][0] - options.prune][: options.beam]

    def outline(state):
        spine = frozenset(node.category for node in state.stack.tree)
        return *(tree[0].category for tree in state.trees()), *state.last_tags(2), spine

    beam = [(0.0, (), State())]
    for _ in range(length):
        waiting = []
        while beam:
            rows = scorer([0] * len(beam), [state for *_, state in beam]).tolist()
            kept = best_of(
                (score + row[a], (*actions, a), grammar.advance(state, a))
                for (score, actions, state), row in zip(beam, rows, strict=True)
                for a in grammar.legal(state)
            )
            waiting += [entry for entry in kept if entry[2].phase == "word"]
            beam = [entry for entry in kept if entry[2].phase != "word"]
        if options.merge:
            waiting = {outline(entry[2]): entry for entry in sorted(waiting, key=lambda entry: entry[0])}.values()
        beam = best_of(waiting)
    return list(beam[0][1])


@pytest.mark.slow
@pytest.mark.parametrize("name", PARSERS)
@torch.no_grad()
def test_an_unbounded_beam_equals_exhaustive_search(name, backbones):
    model, tokenizer = random_parser(name, backbones, treebank=[BREAD])
    scorer = scorer_for(model, tokenizer, [WORDS])
    everything = every_sequence(scorer, model.grammar, 3)
    assert len(everything) > 300
    for kind in ("beam", "word"):
        (found,) = Search(scorer, model.grammar, SearchOptions(kind, beam=10**6)).best([Job(0, 3)])
        assert {tuple(h.actions()): h.score for h in found} == pytest.approx(everything, abs=1e-4)
        assert tuple(found[0].actions()) == max(everything, key=everything.get)
    if name == "disc":
        assert torch.tensor(list(everything.values())).exp().sum().item() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(("size", "settings"), [(1, {}), (4, {}), (4, {"objective": "bso", "action_scores": "global"})])
@torch.no_grad()
def test_batched_search_equals_a_plain_beam(size, settings, backbones):
    """With global scores, a beam's worth of early, fragmentary parses must not end the search."""
    model, tokenizer = random_parser("disc" if settings else "gen", backbones, **settings)
    jobs = [Job(index, len(words)) for index, words in enumerate(SENTENCES)]
    found = Search(scorer_for(model, tokenizer, SENTENCES), model.grammar, SearchOptions(beam=size)).best(jobs)
    slow = [plain_beam(scorer_for(model, tokenizer, [words]), model.grammar, len(words), size) for words in SENTENCES]
    assert [hypotheses[0].actions() for hypotheses in found] == slow


@pytest.mark.parametrize(("name", "prune", "merge"), [("full", 2, True), ("full", 30, False), ("fit", 4, True)])
@torch.no_grad()
def test_pruned_word_search_equals_a_plain_one_while_sentences_take_turns(name, prune, merge, backbones, monkeypatch):
    monkeypatch.setattr(search, "MAX_LIVE", 7)
    model, tokenizer = random_parser(name, backbones)
    options = SearchOptions("word", beam=6, prune=prune, merge=merge)
    jobs = [Job(index, len(words)) for index, words in enumerate(SENTENCES)]
    found = Search(scorer_for(model, tokenizer, SENTENCES), model.grammar, options).best(jobs)
    for words, hypotheses in zip(SENTENCES, found, strict=True):
        slow = plain_word_search(scorer_for(model, tokenizer, [words]), model.grammar, len(words), options)
        assert hypotheses[0].actions() == slow


def test_only_what_the_quick_search_leaves_in_pieces_is_searched_in_full(backbones):
    model, tokenizer = random_parser("full", backbones, treebank=[BREAD], quick_prune=0, fragment_penalty=20, beam=64)
    model.grammar.roots = frozenset(model.grammar.category_ids)
    sentences = [words[:length] for words in SENTENCES for length in (1, 2, 3)]

    def scores(**options):
        return [round(result["score"], 2) for result in model.predict(tokenizer, sentences, **options)]

    quick, full, in_pieces = scores(prune=0, merge=True), scores(beam=64), -20
    expected = [one if one > in_pieces else max(one, other) for one, other in zip(quick, full, strict=True)]
    assert scores() == scores(nbest=1) == expected
    assert expected != quick and expected != full
    pins = [[model.config.tags[0], *[None] * (len(words) - 1)] for words in sentences]
    assert scores(pins=pins) == scores(pins=pins, beam=64)


@torch.no_grad()
def test_samples_follow_the_models_probabilities(backbones):
    model, tokenizer = random_parser("disc", backbones, treebank=[BREAD])
    scorer = scorer_for(model, tokenizer, [WORDS[:2]])
    (drawn,) = Search(scorer, model.grammar, SearchOptions()).sample([Job(0, 2)], 4000, [random.Random(0)])
    counts = Counter(tuple(hypothesis.actions()) for hypothesis in drawn)
    expected = {actions: 2.718281828**score for actions, score in every_sequence(scorer, model.grammar, 2).items()}
    assert counts.total() == 4000 and counts.keys() <= expected.keys()
    assert {actions: counts[actions] / 4000 for actions in expected} == pytest.approx(expected, abs=0.025)


@pytest.mark.slow
@settings(max_examples=12)
@given(
    seed=st.integers(0, 10**6),
    options=st.sampled_from([{"beam": 1}, {"nbest": 4}, {"samples": 5}, {"search": "beam", "prune": 2, "retries": 1}]),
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
