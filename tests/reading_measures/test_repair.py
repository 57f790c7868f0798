import math
from itertools import pairwise

import pytest
from parser_toys import random_parser
from toy_trees import BREAD, FIGS, GOAT, sentence

from ccgformer import Category, InputError, measures
from ccgformer.inference.predictor import Predictor
from ccgformer.modeling.parser.search.stream import word_stream
from ccgformer.reading_measures.columns import REPAIRS
from ccgformer.reading_measures.words.derivation_counts import _sought, final_counts
from ccgformer.reading_measures.words.repair import RepairingReader

WORDS = ["otters", "crack", "the", "shells", "and", "we", "bake", "bread", "often", "."]


@pytest.fixture(scope="module")
def parser(backbones):
    """Its words depend much on the analysis, so that one can overturn the ranking."""
    model, tokenizer = random_parser("subwords", backbones)
    weight = model.network.subwords.shift[-1].weight
    weight.data *= 4 / weight.std()
    return Predictor(model, tokenizer)


def costs(size, *beams):
    reader = RepairingReader(size)
    return [(row["repair_distance"], row["repair_rebuilt"]) for row in map(reader.read, beams)]


def test_a_repair_goes_back_to_where_the_analysis_was_dropped():
    beams = [0, 0], [0, 0, 1], [0, 1, 0, 2], [3, 0, 1]  # The last best was second, third and then fourth.
    assert costs(1, *beams)[-1] == (3, 2 + 3 + 4)
    assert costs(2, *beams) == [(0, 0)] * 3 + [(2, 3 + 4)]
    assert costs(3, *beams)[-1] == (1, 4)
    assert costs(4, *beams)[-1] == (0, 0)


def test_an_analysis_that_rises_is_not_held_until_it_is_repaired():
    assert costs(2, [0, 0, 0], [0, 2, 1], [1, 0, 2]) == [(0, 0), (0, 0), (2, 3 + 2)]


def test_what_a_repair_rebuilt_is_not_rebuilt_again():
    assert costs(1, [0, 0], [0, 1], [1, 1], [1, 0]) == [(0, 0), (0, 0), (2, 4), (1, 2)]


@pytest.mark.parametrize("size", [1, 2])
def test_repairs_are_those_of_a_reader_that_compares_whole_action_sequences(size, parser):
    stream = word_stream(parser.model, parser.tokenizer, beam=12, word_beam=12, prune=math.inf, merge=False)
    beams = [[tuple(one.actions()) for one in stream.feed(word).hypotheses] for word in WORDS]
    held, known, expected = [()], set(), []
    for token, beam in enumerate(beams):
        line = [(own, rank) for past in beams[:token] for rank, own in enumerate(past, 1) if beam[0][: len(own)] == own]
        lost = [rank for own, rank in line if own not in known]
        held = [own for own in beam if lost or any(own[: len(one)] == one for one in held)][:size]
        known |= {*held, *(own for own, _ in line)}
        expected.append((len(lost), sum(lost), math.log2(1 + sum(lost))))
    rows = measures(WORDS, parser, beam=12, reader_beam=size)
    assert [tuple(row[name] for name in REPAIRS) for row in rows] == expected and max(expected)[0] > 0


def test_no_later_word_changes_a_repair(parser):
    rows = measures(WORDS, parser, beam=12, reader_beam=1)
    repaired = [end for end, row in enumerate(rows[:-1], 1) if row["repair_distance"]]
    assert repaired
    for end in (repaired[0] - 1, repaired[0], repaired[-1]):
        assert measures([*WORDS[:end], "figs", "sink"], parser, beam=12, reader_beam=1)[:end] == rows[:end]


def test_a_reader_as_wide_as_the_beam_never_repairs(parser):
    assert not any(row[name] for row in measures(WORDS, parser, beam=5, reader_beam=5) for name in REPAIRS)
    with pytest.raises(InputError, match="reader_beam must be at least 1"):
        measures(WORDS, parser, reader_beam=0)


def test_entropy_reduction_counts_only_falls_within_a_sentence(parser):
    rows = measures([*WORDS, "We"], parser, beam=12)
    changes = [before["beam_entropy"] - after["beam_entropy"] for before, after in pairwise(rows[:-1])]
    assert [row["entropy_reduction"] for row in rows] == pytest.approx([0, *(max(one, 0) for one in changes), 0])
    assert min(changes) < 0 < max(changes)


@pytest.mark.parametrize(
    ("text", "expected"), [(GOAT, [1, 1, 2, 0]), (BREAD, [1, 1, 0, 0, 0]), (FIGS, [1, 1, 0, 0, 0])]
)
def test_open_dependencies_of_the_worked_examples(text, expected):
    example = sentence(text)
    assert [row["final_open_dependencies"] for row in final_counts(example, [1] * len(expected))] == expected
    assert final_counts(example, [2, len(expected) - 2])[0]["final_open_dependencies"] == expected[1]


def test_modifiers_conjuncts_and_raised_trees_seek_one_thing():
    expected = {r"(S\NP)\(S\NP)": 1, r"(NP\NP)/(S/NP)": 2, r"S[dcl]\NP[conj]": 1, r"(S\NP)\((S\NP)/NP)": 1}
    expected |= {r"(S[b]\NP)/(S[b]\NP)": 2, r"((S[dcl]\NP)/NP)/NP": 3, "NP": 0}
    assert {text: _sought(Category.parse(text)) for text in expected} == expected
