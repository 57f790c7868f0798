"""The search's work, counted in the states that it scores and the steps that it takes. Lower a bound when it falls."""

import pickle
from pathlib import Path

import pytest
import torch
from parser_toys import scorer_for
from torch.overrides import TorchFunctionMode

import ccgformer
from ccgformer.data_loading.model_results import analyses_from
from ccgformer.modeling.encoder.size_batches import batches_by_total
from ccgformer.modeling.parser.network.activation import lstm_step
from ccgformer.modeling.parser.search import expander
from ccgformer.modeling.parser.search.expander import Expander, Job
from ccgformer.modeling.parser.search.retries import search_all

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


class Waits(TorchFunctionMode):
    """Counts the calls that would make the host wait for an accelerator."""

    CALLS = frozenset({"cpu", "item", "tolist", "nonzero", "masked_select", "unique", "__bool__", "__int__"})
    count = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        indices = args[1] if function.__name__ in ("__getitem__", "__setitem__") else ()
        kinds = [getattr(index, "dtype", None) for index in (indices if isinstance(indices, tuple) else [indices])]
        self.count += function.__name__ in self.CALLS or torch.bool in kinds
        return function(*args, **kwargs or {})


@pytest.mark.parametrize("name", ["en-parser", "en-generative"])
@torch.inference_mode()
def test_an_accelerator_is_waited_for_once_a_step_whatever_the_batch(name, monkeypatch):
    parser, steps, scores = ccgformer.load(RELEASED / name, device="cpu"), [], Expander.scores
    monkeypatch.setattr(Expander, "scores", lambda self, live: steps.append(len(live)) or scores(self, live))

    def search(sentences, on_cpu=False):
        scorer = scorer_for(parser.model, parser.tokenizer, sentences)
        scorer.on_cpu, steps[:] = on_cpu, []
        jobs = [Job(number, len(words)) for number, words in enumerate(sentences)]
        with Waits() as waits:
            found = search_all(scorer, jobs, parser.model.search_options(beam=4))
        assert waits.count == (0 if on_cpu else len(steps))
        return len(steps), [found[job.sentence].finished[0].actions() for job in jobs]

    monkeypatch.setattr(expander, "MAX_LIVE", 16)
    waits, parses = search(SENTENCES)
    assert parses == search(SENTENCES, on_cpu=True)[1]
    assert search(SENTENCES * 40) == (waits, parses * 40) and max(steps) > 4 * expander.MAX_LIVE
    assert waits < search([SENTENCES[1] * 3])[0] <= 8 * 3 * len(SENTENCES[1])


def test_sentences_of_all_lengths_share_one_search_until_it_is_full():
    sizes = {"long": 40, "short": 2, "middling": 9, "other": 8, "last": 1}
    assert [*batches_by_total(sizes, 60, 200)] == [["long", "middling", "other", "short", "last"]]
    assert [*batches_by_total(sizes, 50, 200)] == [["long", "middling"], ["other", "short", "last"]]
    assert [*batches_by_total(sizes, 60, 30)] == [["long"], ["middling", "other", "short"], ["last"]]


def test_dependencies_that_are_put_off_equal_those_that_are_not():
    parser = ccgformer.load(RELEASED / "en-parser", device="cpu")
    sentences = [*SENTENCES, SENTENCES[0] * 26]
    results = parser.model.predict(parser.tokenizer, sentences)
    for parsed, result in zip(parser.many(sentences), results, strict=True):
        assert ("dependencies" in vars(parsed.analyses[0])) == (len(parsed.tokens) > 100)
        copied, eager = pickle.loads(pickle.dumps(parsed)), analyses_from(result, "supertag")
        assert copied.analyses[0].dependencies == eager[0].dependencies != []
        assert all(link.predicate_word == parsed.tokens[link.predicate] for link in parsed.dependencies)
        assert parsed.dependencies is parsed.analyses[0].dependencies and parsed.analyses == eager


def test_the_searchs_lstm_step_equals_torchs():
    torch.manual_seed(0)
    cell, (inputs, hidden, content) = torch.nn.LSTMCell(8, 8), (5 * torch.randn(20, 24)).chunk(3, dim=1)
    with torch.no_grad():
        torch.testing.assert_close(lstm_step(cell, inputs, hidden, content), cell(inputs, (hidden, content)))
