import random

import pytest
import torch
from parser_toys import PARSERS, random_parser, scorer_for
from plain_parser import PlainParser
from toys import SENTENCES

from ccgformer.modeling.parser.network.prefix_tree import PrefixTree
from ccgformer.modeling.parser.network.sequence_scores import gold_scores, sequence_scores
from ccgformer.modeling.parser.system.transitions import State


def random_walk(grammar, length, generator):
    """The states and actions of a derivation, which reduces whenever it can."""
    states, actions = [State()], []
    while (state := states[-1]).phase != "word" or state.words < length:
        legal = grammar.legal(state)
        actions.append(generator.choice(legal[1:] if state.phase == "parse" and len(legal) > 1 else legal))
        states.append(grammar.advance(state, actions[-1]))
    return states[:-1], actions


def gradients(model, scores):
    weights = [*model.network.parameters()]
    return torch.autograd.grad(scores @ torch.arange(1.0, 1 + len(scores)), weights, materialize_grads=True)


@pytest.mark.parametrize("name", PARSERS)
def test_sequences_get_the_scores_and_gradients_of_their_states_one_by_one(name, backbones):
    model, tokenizer = random_parser(name, backbones)
    generator, sentences = random.Random(0), SENTENCES[:3]
    owners = generator.choices(range(len(sentences)), k=40)
    walks = [random_walk(model.grammar, len(sentences[owner]), generator) for owner in owners]
    walks += [(states[:cut], actions[:cut]) for cut, (states, actions) in enumerate(walks[:9], 1)]
    owners += owners[:9]
    assert any(state.phase == "adjoin" for states, _ in walks for state in states)

    quick = sequence_scores(scorer_for(model, tokenizer, sentences), owners, [actions for _, actions in walks])
    parsers = [PlainParser(model, tokenizer, words) for words in sentences]
    plain = torch.stack(
        [
            parsers[owner].along(actions)[range(len(actions)), actions].sum()
            for owner, (_, actions) in zip(owners, walks, strict=True)
        ]
    )
    torch.testing.assert_close(quick, plain, atol=1e-3, rtol=1e-4)
    for ours, theirs in zip(gradients(model, quick), gradients(model, plain), strict=True):
        assert torch.dist(ours, theirs) <= 1e-3 * theirs.norm() + 1e-2


@torch.no_grad()
def test_a_kept_tree_serves_again_at_any_place_in_a_batch(backbones):
    model, tokenizer = random_parser("fit", backbones)
    sentences = SENTENCES[:3]
    sequences = [random_walk(model.grammar, len(words), random.Random(1))[1] for words in sentences]
    trees = [PrefixTree.of(model.grammar, [actions], model.config.hindsight) for actions in sequences]
    forwards = gold_scores(scorer_for(model, tokenizer, sentences), trees)
    backwards = gold_scores(scorer_for(model, tokenizer, sentences[::-1]), trees[::-1])
    assert forwards.tolist() == pytest.approx(backwards.flip(0).tolist(), abs=1e-3)
