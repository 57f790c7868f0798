"""The counts of skipped tags in the studies' report."""

from itertools import pairwise
from pathlib import Path

from ccgformer import Corpus
from ccgformer.evaluation.run_records import read_record

RECORDS = Path(__file__).parents[2] / "model_cards" / "studies" / "records"


def shifts(predicted, gold):
    """How often two wrong words in a row each have the next word's tag."""
    shifted = [
        guess != own and guess == following
        for guess, own, following in zip(predicted[:-1], gold[:-1], gold[1:], strict=True)
    ]
    return sum(first and second for first, second in pairwise(shifted))


def test_only_the_plain_decoder_often_skips_a_tag(corpora):
    gold, counts = list(Corpus(corpora / "ud-ewt", tagset="xpos").read("test")), {}
    for model in ("vanilla", "taginsert-l2r", "taginsert"):
        _, pairs = read_record(RECORDS / model / "ud-ewt-frozen-seed-42.jsonl.gz", gold)
        counts[model] = sum(shifts(predicted.tags, truth.tags) for predicted, truth in pairs)
    assert counts == {"vanilla": 63, "taginsert-l2r": 2, "taginsert": 0}
