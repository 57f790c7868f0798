"""Running the backbone once, to try many ways of decoding."""

from collections.abc import Callable, Sequence
from typing import Unpack, cast

import torch
from transformers import PreTrainedTokenizerBase

from ..data_loading.model_results import analyses_from
from ..data_loading.sentences import Sentence, Tagset
from ..modeling.decoding_options import DecodingOptions
from ..modeling.modeling_base import CcgformerModel
from ..modeling.parser.search.beam import without_cycle_collection
from ..modeling.plain_results import Result


@torch.inference_mode()
def encode_once(
    model: CcgformerModel, tokenizer: PreTrainedTokenizerBase, sentences: Sequence[Sentence]
) -> Callable[..., list[Sentence]]:
    """A function that decodes the sentences. It takes decoding options."""
    pieces = model.word_pieces(tokenizer)
    encoded = [
        (batch, model.with_vectors(model.inputs(pieces, [sentences[index].tokens for index in batch])))
        for batch in model.decoding_groups(pieces, {index: one.tokens for index, one in enumerate(sentences)})
    ]

    @torch.inference_mode()
    @without_cycle_collection()
    def decode(**options: Unpack[DecodingOptions]) -> list[Sentence]:
        model.check_options(**options)
        results: dict[int, Result] = {}
        for batch, inputs in encoded:
            words = [sentences[index].tokens for index in batch]
            decoded = model.decode(inputs, words, [None] * len(batch), dependencies=False, **options)
            results.update(zip(batch, decoded, strict=True))
        tagset = cast(Tagset, model.config.tagset)
        return [Sentence(one.id, one.tokens, analyses_from(results[i], tagset)) for i, one in enumerate(sentences)]

    return decode
