"""Running the backbone once, to try many ways of decoding."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch

from ..data_loading.model_results import analyses_from
from ..data_loading.sentences import Sentence


@torch.inference_mode()
def encode_once(model: Any, tokenizer: Any, sentences: Sequence[Sentence]) -> Callable[..., list[Sentence]]:
    """A function that decodes the sentences. It takes changes to the model's config, and decoding options."""
    batches = model.batches(model.word_pieces(tokenizer), {i: one.tokens for i, one in enumerate(sentences)})
    encoded = [(batch, model.with_vectors(inputs)) for batch, inputs in batches]

    @torch.inference_mode()
    def decode(config: Mapping[str, Any] | None = None, **options: Any) -> list[Sentence]:
        decoder = reconfigured(model, config) if config else model
        decoder.check_options(**options)
        results: dict[int, dict[str, Any]] = {}
        for batch, inputs in encoded:
            words = [sentences[index].tokens for index in batch]
            results.update(zip(batch, decoder.decode(inputs, words, [None] * len(batch), **options), strict=True))
        tagset = model.config.tagset
        return [Sentence(one.id, one.tokens, analyses_from(results[i], tagset)) for i, one in enumerate(sentences)]

    return decode


def reconfigured(model: Any, changes: Mapping[str, Any]) -> Any:
    """A model that shares its weights with this one."""
    twin = copy.copy(model)
    twin.config = copy.deepcopy(model.config)
    twin.config.update(dict(changes))
    return twin
