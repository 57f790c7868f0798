import math

import pytest
import torch
from parser_toys import PARSERS, random_parser
from plain_parser import PlainParser
from toys import SENTENCES

from ccgformer import InputError
from ccgformer.inference.predictor import Predictor
from ccgformer.modeling.parser.system.transitions import State

INCREMENTAL = [name for name, settings in PARSERS.items() if settings.get("incremental")]


def fed(stream, words, last=True):
    return [stream.feed(word, last=last and number == len(words)) for number, word in enumerate(words, 1)][-1]


@pytest.mark.slow
@pytest.mark.parametrize("name", INCREMENTAL)
@pytest.mark.parametrize("window", [10, 64])
def test_a_stream_ends_as_the_batch_search_does(name, window, backbones):
    parser = Predictor(*random_parser(name, backbones, window=window, fragment_penalty=2))
    for words in [*SENTENCES, ["otters", "Zoë", "crack"] * 4]:
        whole, streamed = parser(words, search="word", beam=4), fed(parser.stream(beam=4), words).sentence()
        assert streamed.tree == whole.tree
        assert streamed.analyses[0].score == pytest.approx(whole.analyses[0].score, abs=2e-3)


@pytest.mark.parametrize("name", ["fit", "subwords"])
def test_feeding_one_fork_leaves_the_other_unchanged(name, backbones):
    parser = Predictor(*random_parser(name, backbones))
    stream = parser.stream(beam=4)
    first = stream.feed("We")
    fork = stream.fork()
    endings = {stream: ["crack", "the", "shells"], fork: ["swim", "often", "."]}
    for place in range(3):
        prefixes = [one.feed(words[place]) for one, words in endings.items()]
    for prefix, words in zip(prefixes, endings.values(), strict=True):
        assert prefix.sentence(3) == fed(parser.stream(beam=4), ["We", *words], last=False).sentence(3)
    assert first.tokens == ("We",) and len(first.stack) == 1


def test_each_subword_passes_the_backbone_once(backbones):
    parser = Predictor(*random_parser("fit", backbones))
    stream, seen = parser.stream(beam=2), []
    parser.model.encoder.backbone.get_input_embeddings().register_forward_hook(
        lambda _, ids, __: seen.extend(ids[0][0])
    )
    fed(stream, SENTENCES[0])
    assert len(seen) == parser.model.word_pieces(parser.tokenizer).count(SENTENCES[0])


@torch.no_grad()
def test_the_prefix_probability_sums_over_every_analysis(backbones):
    model, tokenizer = random_parser("subwords", backbones)
    words, grammar = ["otters", "crack"], model.grammar
    plain, pending, total = PlainParser(model, tokenizer, words), [(State(), 0.0)], 0.0
    while pending:
        state, score = pending.pop()
        if state.words == 2:
            total += math.exp(score)
        else:
            scores = plain.scores(state).tolist()
            pending += [(grammar.advance(state, a), score + scores[a]) for a in grammar.legal(state)]
    prefix = fed(Predictor(model, tokenizer).stream(beam=1000), words, last=False)
    assert prefix.log_probability == pytest.approx(math.log(total), abs=1e-3)


@torch.no_grad()
def test_subword_probabilities_sum_to_one_in_any_state(backbones):
    model, _ = random_parser("subwords", backbones)
    generator, vocabulary = model.network.subwords, model.subword_vocabulary()
    openers = generator.opens_word.nonzero()[:, 0]
    assert 0 < len(openers) < len(generator.opens_word)
    # Every word of one subword. Each has the same chance of ending there, since all lead to the same vector.
    before, after = 30 * torch.randn(2, model.encoder.width)
    states, rows = torch.stack([before, after]).repeat(len(openers), 1), torch.arange(len(openers))
    generation = generator(vocabulary, states, torch.stack([openers, 2 * rows, 2 * rows + 1], dim=1), rows)
    ending = (after @ vocabulary.embeddings.T).softmax(0)[openers].sum()
    scores = generator.scores(generation, 9 * torch.randn(1, 12).expand(len(rows), -1), rows)
    assert (scores - generation.word).std() > 0.01
    assert scores.exp().sum().item() == pytest.approx(ending.item(), rel=1e-3)


def test_bad_use_is_refused_and_loses_nothing(backbones):
    with pytest.raises(InputError, match="no word-by-word parser"):
        Predictor(*random_parser("full", backbones)).stream()
    parser = Predictor(*random_parser("disc", backbones))
    with pytest.raises(InputError, match="no option 'nbest'"):
        parser.stream(nbest=2)
    with pytest.raises(InputError, match="no parse with the root"):
        parser.stream(roots=["S[dcl]"]).feed("We", last=True)
    stream = parser.stream()
    for word, message in ((["We"], "one word at a time"), ("x" * 10_001, "more than 10,000 characters")):
        with pytest.raises(InputError, match=message):
            stream.feed(word)
    assert stream.feed("We", last=True).tokens == ("We",)
    with pytest.raises(InputError, match="has ended"):
        stream.feed("swim")


def test_a_prefix_has_a_meaning_after_every_word_and_the_last_is_the_sentences(backbones):
    parser = Predictor(*random_parser("fit", backbones, fragment_penalty=2))
    stream, words = parser.stream(beam=4), ["We", "crack", "the", "shells", "."]
    for word in words[:-1]:
        prefix = stream.feed(word)
        assert len(prefix.meaning.parts) == len(prefix.stack)
    assert stream.feed(words[-1], last=True).meaning == parser(words, search="word", beam=4).meaning
