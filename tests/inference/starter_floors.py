"""What each starter must score on the 40 test sentences of the sample treebank."""

from pathlib import Path

import ccgformer
from ccgformer.evaluation.scoring import score_pairs

# A parser's labelled F1, or a tagger's accuracy. Each leaves room for what training again changes on 275 words.
FLOORS = {
    "en-parser": 88,
    "en-parser-small": 86,
    "en-incremental": 81,
    "en-generative": 77,
    "en-supertags": 90,
    "en-constructive": 90,
    "en-supertags-small": 89,
    "en-pos": 97,
    "en-pos-small": 95,
}


def sample_score(name):
    predictor = ccgformer.load(name, device="cpu")
    corpus = ccgformer.Corpus(Path(__file__).parents[2] / "treebanks/sample")
    gold = [sentence.with_tagset(predictor.model.config.tagset) for sentence in corpus.read("test")]
    scores = score_pairs(zip(predictor.many(gold), gold, strict=True), parses=predictor.is_parser)
    return scores["labelled_f1" if predictor.is_parser else "accuracy"]
