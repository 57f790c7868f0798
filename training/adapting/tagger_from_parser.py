"""Starting a tagger's output layer from the one with which a parser supertags each word."""

from collections.abc import Sequence

import torch
from transformers import PreTrainedTokenizerBase

from ...modeling.modeling_base import Words
from ...modeling.parser.modeling_parser import IncrementalCCGParserModel
from ...modeling.taggers.modeling_taginsert import TagInsertModel


def can_take_word_tags(parser: IncrementalCCGParserModel, tagger: TagInsertModel) -> bool:
    """Whether the parser has trained such a layer, on the very vectors that the tagger's reads."""
    theirs, ours = parser.config, tagger.config
    same_vectors = (theirs.pooling, theirs.backbone_layers) == (ours.pooling, ours.backbone_layers)
    reads_words = not ours.has_decoder or (ours.word_residual and not ours.encoder_layers)
    return bool(same_vectors and reads_words and theirs.word_loss_weight and not theirs.lstm_layers)


@torch.no_grad()
def take_word_tags(
    parser: IncrementalCCGParserModel,
    tagger: TagInsertModel,
    tokenizer: PreTrainedTokenizerBase,
    sample: Sequence[Words],
) -> None:
    """The parser normalises a vector first, and the tagger does not, so the norm is folded into the layer.

    That is exact but for the vector's deviation, which varies little, and is taken as its mean over `sample`.
    A tag that the parser lacks gets the mean row, and so is improbable.
    """
    batches = parser.eval().batches(parser.word_pieces(tokenizer), dict(enumerate(sample)))
    vectors = torch.cat([parser.encode(**inputs)[inputs["word_mask"]] for _, inputs in batches])
    norm, layer = parser.network.word_norm, parser.network.word_tags
    weight = layer.weight * norm.weight / vectors.std(1, correction=0).mean()
    folded = {"weight": weight - weight.mean(1, keepdim=True), "bias": layer(norm.bias)}
    numbers = {tag.text: number for number, tag in enumerate(parser.grammar.supertags)}
    rows = [numbers.get(tag, -1) for tag in tagger.config.tags]
    tagger.classifier.load_state_dict(
        {name: torch.cat([values, values.mean(0, keepdim=True)])[rows] for name, values in folded.items()}
    )
