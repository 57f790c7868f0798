"""Tiny untrained parsers."""

import torch
from toy_trees import BREAD, FIGS, GOAT, tree
from transformers import AutoTokenizer

from ccgformer import IncrementalCCGParserConfig, IncrementalCCGParserModel
from ccgformer.modeling.parser.system.grammar import Grammar
from ccgformer.modeling.parser.system.oracle import oracle

PARSERS = {
    "full": {"normalise_over": "all", "word_loss_weight": 1.0, "search": "word"},
    "matched": {"lstm_layers": 2},
    "disc": {"incremental": True, "stack_layers": 2},
    "gen": {"incremental": True, "generative": True, "lstm_layers": 1, "vocabulary": ["otters", "crack"]},
    "fit": {"incremental": True, "word_fit": True, "word_loss_weight": 1.0, "word_tag_weight": 0.5},
    "subwords": {
        "incremental": True,
        "generative": True,
        "subwords": True,
        "pooling": "mean",
        "word_fit": True,
        "word_loss_weight": 1.0,
        "expectation_weight": 0,
        "hindsight_weight": 0,
    },
}


def random_parser(name, backbones, seed=0, treebank=(GOAT, BREAD, FIGS), **settings):
    torch.manual_seed(seed)
    grammar = Grammar.learn(oracle(tree(text)) for text in treebank)
    backbone = backbones.bert if name == "full" else backbones.gpt2
    fields = {"backbone": backbone, "width": 12, "grammar": grammar.to_json(), "tags": [*map(str, grammar.supertags)]}
    model = IncrementalCCGParserModel.from_backbone(IncrementalCCGParserConfig(**fields | PARSERS[name] | settings))
    with torch.no_grad():
        for parameter in model.network.parameters():
            parameter.add_(0.2 * torch.randn_like(parameter))
    model.adopt(tokenizer := AutoTokenizer.from_pretrained(backbone))
    return model.eval(), tokenizer


def scorer_for(model, tokenizer, sentences):
    return model.scorer(model.word_pieces(tokenizer)(sentences), sentences)
