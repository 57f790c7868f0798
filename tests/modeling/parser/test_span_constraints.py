import random
from itertools import combinations
from unittest.mock import patch

import pytest
from parser_toys import random_parser
from toy_trees import BREAD, CONTROL, FIGS, GOAT, QUOTED, SHELL, TREEBANK, sentence

from ccgformer import InputError
from ccgformer.data_loading.formats.exports.trees import readings
from ccgformer.inference.predictor import Predictor
from ccgformer.modeling.ccg.matching import is_punctuation
from ccgformer.modeling.ccg.normal_form import normal_form
from ccgformer.modeling.ccg.rules import GLUE
from ccgformer.modeling.ccg.spans import Span
from ccgformer.modeling.parser.system import span_check
from ccgformer.modeling.parser.system.oracle import oracle
from ccgformer.modeling.parser.system.span_check import SpanCheck
from ccgformer.modeling.parser.system.transitions import SHIFT, State, advance

BANK = (GOAT, BREAD, FIGS, SHELL, CONTROL, QUOTED)
WORDS = ["She", "feeds", "the", "goat", "."]


@pytest.fixture(scope="module")
def parser(backbones):
    return Predictor(*random_parser("full", backbones, treebank=BANK, beam=4))


def random_spans(length, generator):
    spans = []
    for _ in range(generator.randint(1, 2)):
        start, end = sorted(generator.sample(range(length + 1), 2))
        if not any(start < first < end < last or first < start < last < end for first, last, _ in spans):
            spans.append((start, end, generator.choice([None, None, None, "NP", "S"])))
    return spans


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"nbest": 2}, {"search": "beam"}, {"merge": True, "prune": 5}])
def test_random_spans_hold_in_every_analysis_or_are_refused_by_name(parser, options):
    generator = random.Random(0)
    sentences = [sentence(text).tokens for text in BANK * 2]
    constraints = [random_spans(len(words), generator) for words in sentences]
    results = list(parser.many(sentences, spans=constraints, **options))
    for result, spans in zip(results, constraints, strict=True):
        if result.status == "failed":
            assert any(
                f"no parse with the span ({start}, {end}" in result.analyses[0].reason for start, end, _ in spans
            )
            continue
        for analysis, exported in zip(result.analyses, readings(result, "jigg"), strict=True):
            nodes = [node for node in analysis.tree.nodes() if node.rule is not GLUE]
            assert [leaf.start for leaf in analysis.tree.leaves()] == list(range(len(result.tokens)))
            for start, end, wanted in spans:
                found = [node.category.text for node in nodes if node.span == (start, end)]
                assert any(wanted in (None, text, text.split("[")[0]) for text in found)
                assert (start, end) in {(node.start, node.end) for node in exported.tree.nodes()}
    assert sum(result.status != "failed" for result in results) >= 3


def allowed(tree, spans):
    """Whether the check lets the oracle through."""
    check, state = SpanCheck(spans, tree.end), State()
    for action in oracle(tree).actions:
        if action == SHIFT and not check.allows_shift(state):
            return False
        state = advance(state, action)
    return True


@pytest.mark.parametrize("text", TREEBANK)
def test_the_check_on_the_stack_stops_no_derivation_that_has_the_span(text):
    tree = sentence(text).tree
    result = oracle(tree).state.derivation()
    assert allowed(tree, [Span(node.start, node.end, node.category) for node in result.nodes()])
    for span in (Span(start, end) for end in range(tree.end + 1) for start in range(end)):
        assert allowed(tree, [span]) == span.holds_in(normal_form(result, [span]))


@pytest.mark.parametrize("text", [SHELL, CONTROL, QUOTED, FIGS])
def test_a_missing_span_stops_a_derivation_before_its_last_check(text, monkeypatch):
    """Only what the normal form regroups may be left to that check, which is too late to steer the search."""
    monkeypatch.setattr(span_check, "_missing", lambda *_: None)
    tree = sentence(text).tree
    words = [leaf.start for leaf in tree.leaves() if not is_punctuation(leaf.category)]
    result = oracle(tree).state.derivation()
    for span in (Span(start, end + 1) for start, end in combinations(words, 2)):
        assert allowed(tree, [span]) == span.holds_in(normal_form(result, [span]))


def test_the_check_does_no_more_work_for_each_span_when_there_are_more():
    counts = []
    for size in (20, 80):
        tree = sentence(r"{NP otters:NP {NP\NP near:(NP\NP)/NP " * size + "weirs:NP" + " } }" * size).tree
        with patch.object(span_check._Words, "before", autospec=True, side_effect=span_check._Words.before) as before:
            assert allowed(tree, [Span(start, tree.end) for start in range(1, tree.end - 1, 2)])
        counts.append(before.call_count / size)
    assert counts[1] < 1.5 * counts[0]


def test_a_span_in_the_folded_part_of_a_spine():
    tree = sentence(r"{NP otters:NP {NP\NP near:(NP\NP)/NP " * 50 + "weirs:NP" + " } }" * 50).tree
    assert allowed(tree, [Span(30, 101)]) and not allowed(tree, [Span(30, 99)])


def test_a_span_keeps_the_punctuation_at_its_edges():
    example = sentence('{S[dcl] We:NP {IV {TV saw:TV ":LQU } {NP {NP {NP it:N } ":RQU } .:. } } }')
    plain, held = normal_form(example.tree), normal_form(example.tree, [Span(2, 5), Span(3, 4)])
    assert not Span(2, 5).holds_in(plain) and Span(2, 5).holds_in(held) and Span(3, 4).holds_in(held)
    assert normal_form(held) == plain


def test_a_span_that_the_parse_has_changes_nothing_and_spares_other_sentences(parser):
    free = parser(WORDS)
    spans = [node.span for node in free.tree.nodes() if node.rule is not GLUE]
    held, other = parser.many([WORDS, WORDS], spans=[spans, None])
    assert held.analyses[0].score >= free.analyses[0].score - 1e-4 and other.tree == free.tree
    assert held.spans == spans and parser(held, spans=[]).tree == free.tree


@pytest.mark.parametrize(
    ("spans", "options", "message"),
    [
        ([(0, 2), (1, 3)], {}, r"sentence 1: the span \(0, 2\), 'She feeds', crosses the span \(1, 3\), 'feeds the'"),
        ([(2, 6)], {}, r"the span \(2, 6\) is not within the 5 words"),
        ([(2, 2)], {}, r"the span \(2, 2\) is not within"),
        ([(2, 4, "NPP")], {}, r"\(2, 4, NPP\), 'the goat', needs NPP, which the grammar lacks; did you mean NP"),
        ([(2, 4, "NP/")], {}, "'NP/' is not a category"),
        ((2, 4), {}, r"spans must be a list of \(start, end\)"),
        ([(2, 4)], {"samples": 2}, "cannot keep to spans"),
    ],
)
def test_impossible_constraints_are_refused_by_name(parser, spans, options, message):
    with pytest.raises(InputError, match=message):
        parser(WORDS, spans=spans, **options)


def test_a_span_that_contradicts_the_pins_fails_its_sentence(parser):
    result = parser(WORDS, pins={0: "N", 1: "N"}, spans=[(2, 4), (0, 2, "S")])
    assert result.analyses[0].reason == "found no parse with the span (0, 2, S), 'She feeds', as a constituent"
