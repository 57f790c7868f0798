"""Training on a sample of the subword vocabulary, against the sums over all of it."""

import pytest
import torch
from parser_toys import random_parser, scorer_for
from toys import SENTENCES


@torch.no_grad()
def generated(model, tokenizer, size):
    model.config.sampled_subwords = size
    return vars(scorer_for(model, tokenizer, SENTENCES[:2]).tables.generation)


@pytest.fixture
def parser(backbones):
    model, tokenizer = random_parser("subwords", backbones)
    model.training = True  # Its layers still drop nothing out.
    torch.manual_seed(0)
    return model, tokenizer


def test_a_sample_as_large_as_the_vocabulary_is_exact(parser):
    size = len(parser[1])
    for sample in (size, 3 * size):
        torch.testing.assert_close(generated(*parser, sample), generated(*parser, None), atol=1e-4, rtol=1e-4)


def test_a_small_sample_is_right_on_average_and_prediction_takes_none(parser):
    exact, size = generated(*parser, None)["word"], len(parser[1]) // 4
    draws = torch.stack([generated(*parser, size)["word"] for _ in range(30)])
    assert draws.std(0).min() > 0 and (draws.mean(0) - exact).abs().mean() < 0.1
    parser[0].eval()
    assert torch.equal(generated(*parser, size)["word"], exact)
