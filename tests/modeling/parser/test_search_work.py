"""The search's work, counted in the states that it scores and the steps that it takes. Lower a bound when it falls."""

from pathlib import Path

import pytest

import ccgformer
from ccgformer.modeling.parser.search.expander import Expander

RELEASED = Path(__file__).parents[2] / "releases" / "0.2.0"  # Tiny models whose weights never change.
SENTENCES = [text.split() for text in ("otters crack shells .", "the otters crack the shells often .", "ducks dive .")]
LONG = ("I saw the man" + " in the park near the river" * 40).split()


@pytest.fixture
def work(monkeypatch):
    sizes, scores = [], Expander.scores
    monkeypatch.setattr(Expander, "scores", lambda self, live: sizes.append(len(live)) or scores(self, live))

    def count(parser, sentences, **options):
        sizes.clear()
        assert all(one.tree for one in parser.many(sentences, **options))
        return sum(sizes), len(sizes)

    return count


@pytest.mark.parametrize(
    ("name", "options", "most"),
    [
        ("en-parser", {}, 108),
        ("en-parser", {"beam": 16}, 505),
        ("en-parser", {"search": "beam"}, 780),
        ("en-parser", {"nbest": 10}, 1215),
        ("en-generative", {}, 1245),
    ],
)
def test_the_states_do_not_grow_and_a_batch_shares_its_steps(name, options, most, work):
    parser = ccgformer.load(RELEASED / name, device="cpu")
    states, steps = work(parser, SENTENCES, **options)
    assert 0.8 * most <= states <= most
    assert work(parser, SENTENCES * 4, **options) == (4 * states, steps)


@pytest.mark.slow
def test_eighty_nested_spans_cost_one_wider_search_at_most(work):
    parser = ccgformer.load("en-parser-small", device="cpu")
    states, steps = work(parser, [LONG], spans=[[(start, len(LONG)) for start in range(4, len(LONG), 3)]])
    assert states < 25 * parser.model.config.beam * len(LONG) and steps < 12 * len(LONG)
