"""Word surprisal under a pretrained language model, with the word boundary of `parser.subwords`.

p(word | earlier words) = p(its subwords) * p(a word starts after them) / p(a word starts before them)
"""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import torch
from huggingface_hub.constants import HF_HUB_CACHE
from torch import Tensor
from transformers import AutoModelForCausalLM

from ccgformer.data_loading.caches import filling
from ccgformer.modeling.encoder.word_pieces import WordPieces
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.families import load_tokenizer, loading, stored_config
from ccgformer.modeling.hub_access import locate


class LanguageModel:
    def __init__(self, name: str, *, window: int, device: torch.device, revision: str | None = None) -> None:
        if name == "scratch":
            raise InputError("this parser has no pretrained backbone")
        with filling(HF_HUB_CACHE, "HF_HUB_CACHE"), loading(f"the backbone {name}"):
            name, hub_options = locate(name, revision)
            stored_config(name, **hub_options)
            loaded: Any = AutoModelForCausalLM.from_pretrained(
                name,
                dtype=torch.float32,
                use_safetensors=True,
                trust_remote_code=False,
                output_loading_info=True,
                **hub_options,
            )
            tokenizer = load_tokenizer(name, **hub_options)
        model, report = loaded
        self.pieces = WordPieces(tokenizer, window=window, pooling="mean", causal=True)
        if report["missing_keys"] or not self.pieces.opening:
            raise InputError(f"the backbone {name} has no language-model head or no start token")
        self.model = model.to(device).eval()
        self.openers = self.pieces.word_openers(len(model.get_output_embeddings().weight)).bool()

    def surprisals(self, words: Iterable[str]) -> Iterator[float]:
        """Bits for each word of a sentence. Subwords go in one by one, so later ones do not even affect rounding."""
        opening, room = self.pieces.opening, self.pieces.room
        window: list[int] = []
        predicted, cache = self._run(opening, None)
        for word in words:
            nats = predicted[self.openers].logsumexp(0)
            for piece in self.pieces.of_word(word):
                if len(window) == room:
                    window = window[room // 2 :]
                    predicted, cache = self._run(opening + window, None)
                nats = nats - predicted[piece]
                window.append(piece)
                predicted, cache = self._run([piece], cache)
            yield (nats - predicted[self.openers].logsumexp(0)).item() / math.log(2)

    @torch.inference_mode()
    def _run(self, ids: list[int], cache: Any) -> tuple[Tensor, Any]:
        """The log-probabilities of the subword after these, and the model's cache."""
        output = self.model(torch.tensor([ids], device=self.model.device), cache=cache, use_cache=True)
        return output.logits[0, -1].cpu().double().log_softmax(0), output.cache
