import json
import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from parser_toys import random_parser
from toy_trees import GOAT, sentence

from ccgformer.inference.predictor import Predictor
from ccgformer.modeling.ccg.rules import GLUE
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.parser.search.results import tree_from_nodes, tree_to_nodes
from ccgformer.modeling.parser.search.trace import RIVALS, _listed, action_from_json
from ccgformer.modeling.parser.system.transitions import State, advance

SENTENCES = [["We", "bake", "bread", "often", "."], ["figs"], ["He", "sells", "figs"]]


def replay(trace):
    """The states of each word's hypotheses."""
    beams = [[State()]]
    for record in trace:
        beams.append([])
        for entry in record["hypotheses"]:
            state = beams[-2][entry["parent"]]
            for action in entry["actions"]:
                state = advance(state, action_from_json(action))
            beams[-1].append(state)
    return beams[1:]


@pytest.mark.parametrize("name", ["full", "disc"])
@pytest.mark.parametrize("options", [{}, {"nbest": 3}, {"beam": 2, "fragment_penalty": 5.0}])
def test_a_trace_changes_nothing_and_leads_to_its_analysis(backbones, name, options):
    model, tokenizer = random_parser(name, backbones)
    results = json.loads(json.dumps(model.predict(tokenizer, SENTENCES, trace=True, **options)))
    for words, result in zip(SENTENCES, results, strict=True):
        for analysis in (result, *result.get("alternatives", ())):
            trace = analysis.pop("trace")
            assert len(trace) == len(words)
            index = 0
            for record in trace:
                ((place, chosen),) = [pair for pair in enumerate(record["hypotheses"]) if pair[1]["chosen"]]
                assert chosen["parent"] == index
                index = place
            assert chosen["score"] == analysis["score"]
            assert tree_to_nodes(replay(trace)[-1][index].derivation()) == analysis["tree"]
    assert results == json.loads(json.dumps(model.predict(tokenizer, SENTENCES, search="word", **options)))


def test_a_trace_follows_the_quick_search_and_the_chart(backbones):
    model, tokenizer = random_parser("full", backbones, quick_prune=0, fragment_penalty=1, beam=16)
    model.grammar.roots = frozenset(model.grammar.category_ids)
    sentences = [words[:length] for words in SENTENCES for length in (1, 2, 3)]

    def trees(*arguments, **options):
        return [result["tree"] for result in model.predict(tokenizer, *arguments, **options)]

    assert trees(sentences, trace=True) == trees(sentences) != trees(sentences, beam=16)
    model.grammar.is_open, gold = True, sentence(GOAT)
    (traced,) = trees([gold.tokens], [gold.tags], trace=True, beam=1)
    assert [traced] == trees([gold.tokens], [gold.tags], beam=1) and tree_from_nodes(traced).rule is not GLUE


def test_a_trace_holds_the_beams_that_a_stream_sees(backbones):
    predictor, words = Predictor(*random_parser("disc", backbones)), SENTENCES[0]
    trace, stream = predictor(words, trace=True).analyses[0].trace, predictor.stream()
    for position, (record, states) in enumerate(zip(trace, replay(trace), strict=True)):
        beam = stream.feed(words[position], last=position == len(words) - 1).sentence(nbest=99).analyses
        assert record["size"] == len(beam) and len(states) >= min(RIVALS, len(beam))
        for entry, state in zip(record["hypotheses"], states, strict=True):
            assert entry["score"] == pytest.approx(beam[entry["rank"] - 1].score, abs=1e-4)
            assert state.derivation() == beam[entry["rank"] - 1].tree


def test_a_trace_has_the_surprisals_that_a_stream_gives(backbones):
    parser, options = Predictor(*random_parser("subwords", backbones)), {"beam": 6, "prune": math.inf, "merge": False}
    words, stream = SENTENCES[0] * 4, parser.stream(**options)
    prefixes = [0.0, *(stream.feed(word).log_probability for word in words)]
    trace = parser(words, trace=True, **options).analyses[0].trace
    bits = [(before - after) / math.log(2) for before, after in pairwise(prefixes)]
    assert [record["surprisal"] for record in trace] == pytest.approx(bits, abs=1e-3)


@given(st.lists(st.lists(st.integers(0, 11), min_size=12, max_size=12), max_size=6), st.integers(0, 11))
def test_a_listed_hypothesis_can_be_followed_as_long_as_it_has_a_descendant(later, chosen):
    parents = [[0] * 12, *later]
    listed = _listed(parents, chosen)
    assert chosen in listed[-1]
    for word, places in enumerate(listed):
        for place in places:
            family = {place}
            assert not word or parents[word][place] in listed[word - 1]
            for beam, shown in zip(parents[word + 1 :], listed[word + 1 :], strict=True):
                family = {child for child, parent in enumerate(beam) if parent in family}
                assert bool(family) == bool(family & set(shown))


def test_a_trace_needs_word_search(backbones):
    model, _ = random_parser("disc", backbones)
    with pytest.raises(InputError, match="search must be word"):
        model.check_options(trace=True, search="beam")
    with pytest.raises(InputError, match="trace does not apply"):
        model.check_options(trace=True, samples=3)


@pytest.mark.parametrize("search", ["word", "beam"])
def test_a_page_shows_the_models_own_search_and_its_beam_if_that_goes_by_word(search, backbones, cli, tmp_path):
    for part in random_parser("full", backbones, search=search):
        part.save_pretrained(tmp_path)
    for flags, has_beam in [([], search == "word"), (["--search", "beam"], False), (["--search", "word"], True)]:
        status, page, _ = cli("parse", "He sells figs", "--tokenized", "--model", tmp_path, "--format", "html", *flags)
        assert status == 0 and ('"rank":2' in page) == has_beam


def test_a_prefix_shows_in_a_notebook(backbones):
    prefix = Predictor(*random_parser("disc", backbones)).stream().feed("We")
    assert "after word 1, score" in prefix._repr_svg_() and ">We<" in prefix._repr_html_()
