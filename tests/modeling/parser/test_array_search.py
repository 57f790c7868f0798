"""The search in arrays against its slow twin, the search over objects."""

import random

import pytest
import torch
from parser_toys import PARSERS, random_parser, scorer_for
from toys import SENTENCES

from ccgformer.modeling.parser.search import array_search
from ccgformer.modeling.parser.search.array_search import ArraySearch
from ccgformer.modeling.parser.search.beam import Job, Search
from ccgformer.modeling.parser.search.options import SearchOptions

OPTIONS = {
    "greedy": SearchOptions(beam=1),
    "by action": SearchOptions(beam=5, fragment_penalty=2),
    "by action, pruned": SearchOptions(beam=8, prune=3),
    "by word": SearchOptions("word", beam=6, word_beam=3),
    "by word, merged": SearchOptions("word", beam=8, prune=4, merge=True, fragment_penalty=5),
}


def assert_twins_agree(model, tokenizer, options, pins=None):
    """Both may keep results that are too far behind to matter, so only those within the gap are compared."""
    found = []
    for kind in (Search, ArraySearch):
        jobs = [Job(n, len(words), pins and pins[n]) for n, words in enumerate(SENTENCES)]
        searcher = kind(scorer_for(model, tokenizer, SENTENCES), model.grammar, options)
        found.append([[h for h in beam if h.score >= beam[0].score - searcher.gap] for beam in searcher.best(jobs)])
    for slow, fast in zip(*found, strict=True):
        assert slow and [h.score for h in fast] == pytest.approx([h.score for h in slow], abs=1e-3)
        assert [h.state.derivation() for h in fast] == [h.state.derivation() for h in slow]


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("name", PARSERS)
@torch.no_grad()
def test_every_parser_gets_the_same_beam(name, options, backbones):
    assert_twins_agree(*random_parser(name, backbones), OPTIONS[options])


@pytest.mark.parametrize("seed", range(6))
@torch.no_grad()
def test_pins_and_taking_turns_change_nothing(seed, backbones, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(array_search, "MAX_LIVE", rng.randint(1, 9))
    model, tokenizer = random_parser(rng.choice(["full", "fit"]), backbones, seed)
    pins = [[rng.choice([None, rng.choice(model.grammar.tag_actions)]) for _ in words] for words in SENTENCES]
    assert_twins_agree(model, tokenizer, rng.choice([*OPTIONS.values()]), pins)
