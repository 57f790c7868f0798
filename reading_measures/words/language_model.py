"""Word surprisal under any pretrained causal language model, with the word boundary of `parser.subwords`.

p(word | earlier words) = p(its subwords) * p(a word starts after them) / p(a word starts before them)

That is `lm_surprisal`, on the words as typed. The first word follows the start token and a space. `--lm` takes any
causal model with safetensors weights, a start or end token, and a tokenizer that marks where words begin. The default
is the parser's backbone as it was before our training.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import Any

import torch
from huggingface_hub.constants import HF_HUB_CACHE
from transformers import AutoModelForCausalLM, Cache

from ...data_loading.files.caches import filling
from ...inference.precision import FastKernels, fuse_gelu
from ...modeling.encoder.word_pieces import WordPieces
from ...modeling.errors import InputError
from ...modeling.families import load_tokenizer, loading, stored_config
from ...modeling.hub_access import locate, require_safetensors
from ..stimuli.clitics import typed_words
from .blocks import BlockReader, Predictions


class LanguageModel:
    def __init__(self, name: str, *, device: torch.device, revision: str | None = None) -> None:
        if name == "scratch":
            raise InputError("this parser has no pretrained backbone")
        with filling(HF_HUB_CACHE, "HF_HUB_CACHE"), loading(f"the language model {name}"):
            place, hub_options = locate(name, revision)
            stored_config(place, **hub_options)
            require_safetensors(place, **hub_options)
            loaded: Any = AutoModelForCausalLM.from_pretrained(
                place,
                dtype=torch.float32,
                use_safetensors=True,
                use_kernels=False,
                trust_remote_code=False,
                output_loading_info=True,
                **hub_options,
            )
            tokenizer = load_tokenizer(place, **hub_options)
        model, report = loaded
        fuse_gelu(model)
        self.model, self.tokenizer = model.to(device).eval(), tokenizer
        self.pieces = WordPieces(tokenizer, window=0, pooling="mean", causal=True)
        if self._sees_later_words():
            raise InputError(f"{name} sees later words; surprisal needs a causal language model, such as GPT-2")
        if report["missing_keys"] or not self.pieces.opening:
            raise InputError(f"{name} has no language-model head or no start token")
        self.openers = self.pieces.word_openers(len(model.get_output_embeddings().weight))[:, None].to(device)

    def surprisals(self, sentences: Sequence[Sequence[str]], window: int, first: int = 0) -> Iterator[float]:
        """Bits for each word, from the `first` sentence on. A lone clitic or mark gets what it adds to its word."""
        earlier, words = ([*chain(*map(typed_words, part))] for part in (sentences[:first], sentences[first:]))
        pieces = self.pieces
        reader = BlockReader(self._run, pieces.opening, window, rereads=any(len(parts) > 1 for parts in words))
        ids = [piece for parts in earlier for piece in pieces.of_word("".join(parts))]
        start = len(ids)
        ids += [piece for parts in words for piece in pieces.of_word("".join(parts))]
        for parts in words:
            whole, so_far = pieces.of_word("".join(parts)), 0.0
            for spelt in map(pieces.of_word, accumulate(parts)):
                # The subwords of `did` are not the first ones of `didn't`.
                text = ids if spelt == whole[: len(spelt)] else ids[:start] + spelt
                bits = self._bits(reader, text, start, start + len(spelt))
                yield bits - so_far
                so_far = bits
            start += len(whole)

    @torch.inference_mode()
    def _bits(self, reader: BlockReader[Predictions], ids: Sequence[int], start: int, end: int) -> float:
        nats = 0.0
        for index, (before, own) in enumerate(reader.places(ids, start, end), start):
            nats += before.block.opening[before.row].item() * (index == start)
            nats -= before.block.of_next(before.row, ids[index]).item()
            if index == end - 1:
                nats -= own.block.opening[own.row].item()
        return nats / math.log(2)

    @torch.inference_mode()
    def _run(self, ids: Sequence[int], cache: Cache | None, is_wanted: bool) -> tuple[Predictions | None, Cache | None]:
        inputs, model = torch.tensor([ids], device=self.model.device), self.model
        with FastKernels().during(inputs):
            options = {} if cache is None else {"cache": cache}
            output = (model if is_wanted else model.base_model)(inputs, use_cache=True, **options)
        return Predictions.of(output.logits[0], inputs[0], self.openers) if is_wanted else None, output.get("cache")

    @torch.inference_mode()
    def _sees_later_words(self) -> bool:
        """transformers loads BERT and its kin as causal models too, so only a trial can tell."""
        one, other = (self.model(torch.tensor([[1, last]], device=self.model.device)).logits[0, 0] for last in (2, 3))
        return not torch.allclose(one, other, rtol=1e-4, atol=1e-5)
