"""A trained model, ready to use on words."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Unpack, cast

import torch
from transformers import PreTrainedTokenizerBase

from ..data_loading import sentences as records
from ..data_loading.model_results import analyses_from
from ..evaluation import reranking
from ..modeling.ccg.spans import Spans
from ..modeling.decoding_options import DecodingOptions, StreamOptions, stated_options
from ..modeling.errors import InputError
from ..modeling.modeling_base import CcgformerModel
from ..modeling.parser.modeling_parser import IncrementalCCGParserModel
from ..modeling.parser.search.beam import without_cycle_collection
from ..modeling.parser.search.results import tree_to_nodes
from ..modeling.parser.search.stream import word_stream
from ..modeling.word_model import default_device
from .documents import analysed, named, split_text
from .model_inputs import Pins, model_inputs, with_spans
from .precision import FastKernels
from .results import Document, Sentence
from .starters import open_model
from .streaming import Stream

CHUNK_SENTENCES = 1_024  # How many are read ahead to be batched by length.


class Predictor:
    """What `load` returns. `model` and `tokenizer` are the Hugging Face objects."""

    def __init__(self, model: CcgformerModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self.model, self.tokenizer = model, tokenizer

    def __call__(
        self,
        words: Sequence[str] | records.Sentence,
        *,
        pins: Pins | None = None,
        spans: Spans | None = None,
        **options: Unpack[DecodingOptions],
    ) -> Sentence:
        """Analyse one sentence, given as a list of words or as a `Sentence`.

        Args:
            pins: The tags that words must have: `{position: tag}`, from 0, or a list with None for each free word.
            spans: The constituents that a parse must have: `(start, end)` or `(start, end, category)` for each.
            options: The model's decoding options, such as `top_k`.
        """
        return next(self.many([words], pins=[pins], spans=[spans], **options))

    def many(
        self,
        sentences: Iterable[Sequence[str] | records.Sentence],
        *,
        pins: Iterable[Pins | None] | None = None,
        spans: Iterable[Spans | None] | None = None,
        **options: Unpack[DecodingOptions],
    ) -> Iterator[Sentence]:
        """Analyse a stream of sentences, each a list of words or a `Sentence`, and yield them in order."""
        numbered = (_as_sentence(item, number) for number, item in enumerate(sentences, 1))
        all_pins = None if pins is None else iter(pins)
        all_spans = None if spans is None else iter(spans)
        while chunk := list(islice(numbered, CHUNK_SENTENCES)):
            chunk_pins = [None] * len(chunk) if all_pins is None else list(islice(all_pins, len(chunk)))
            if all_spans is not None:
                chunk = with_spans(chunk, list(islice(all_spans, len(chunk))))
            yield from self._analysed(chunk, chunk_pins, options)

    @without_cycle_collection()
    def _analysed(self, chunk: list[Sentence], pins: Sequence[Pins | None], options: DecodingOptions) -> list[Sentence]:
        words, checked = model_inputs(self.model, chunk, pins)
        spans = self.model.checked_spans(words, [one.spans for one in chunk], [one.name for one in chunk])
        results = self.model.predict(self.tokenizer, words, checked, spans=spans, dependencies=False, **options)
        tagset = self.tagset
        return [
            replace(sentence, brackets=None, analyses=analyses_from(result, tagset))
            for sentence, result in zip(chunk, results, strict=True)
        ]

    def document(
        self,
        text: str,
        *,
        id: str | None = None,
        paragraphs: bool | None = None,
        tokenized: bool = False,
        progress: bool | None = None,
        **options: Unpack[DecodingOptions],
    ) -> Document:
        """Split any text into sentences, with offsets into it, and analyse them.

        Args:
            id: A name for the document. Its sentences' ids start with it.
            paragraphs: True lets sentences run over line ends, up to a blank line, and False ends one at each.
                By default they run on where the text is hard-wrapped.
            tokenized: The text has one sentence a line, split at spaces.
            progress: Whether to show a bar on standard error. By default a long job in a terminal does.
        """
        unparsed = split_text(text, id, paragraphs=paragraphs, tokenized=tokenized)
        (document,) = analysed([unparsed], self._analyser(options), progress, total=len(unparsed))
        return document

    def documents(
        self,
        texts: Iterable[str | tuple[str, str]] | Mapping[str, str],
        *,
        paragraphs: bool | None = None,
        tokenized: bool = False,
        progress: bool | None = None,
        **options: Unpack[DecodingOptions],
    ) -> Iterator[Document]:
        """Like `document` for each of a stream of texts, which share batches.

        Args:
            texts: Strings, whose ids count from 1, or else `(id, text)` pairs or a dict of them.
        """
        unparsed = (split_text(text, id, paragraphs=paragraphs, tokenized=tokenized) for id, text in named(texts))
        return analysed(unparsed, self._analyser(options), progress)

    def _analyser(self, options: DecodingOptions) -> Callable[[Sequence[Sentence]], Iterator[Sentence]]:
        self.model.check_options(**stated_options(options))
        return partial(self.many, **options)

    def stream(self, **options: Unpack[StreamOptions]) -> Stream:
        """Start a sentence that comes word by word. The options are `beam`, `word_beam`, `prune`, `merge`, `roots`."""
        return Stream(word_stream(self.model, self.tokenizer, **options))

    def score(self, sentence: records.Sentence) -> list[float]:
        """A parser's score for each of the sentence's derivations; minus infinity if it cannot build one."""
        if not self.is_parser:
            raise InputError("only a parser can score derivations, and this model is a tagger")
        trees = [tree_to_nodes(analysis.tree) for analysis in sentence.analyses if analysis.tree]
        if not trees or len(trees) < len(sentence.analyses):
            raise InputError(f"{sentence.name} has no derivation to score")
        return cast(IncrementalCCGParserModel, self.model).score_trees(self.tokenizer, sentence.tokens, trees)

    def rerank(self, sentence: records.Sentence, *, by: str = "score") -> Sentence:
        """The sentence's distinct derivations, such as another parser's samples, in this parser's order.

        Args:
            by: "score", or "mbr" for the highest expected labelled F1 against the others.
        """
        if by not in reranking.CHOICES:
            raise InputError(f"reranking is by {' or '.join(reranking.CHOICES)}, not by '{by}'")
        if not sentence.tree:
            return Sentence.of(sentence)
        sentence, copies = reranking.distinct(sentence)
        return Sentence.of(reranking.reranked(sentence, copies, self.score(sentence), by))

    @property
    def tagset(self) -> records.Tagset:
        return cast(records.Tagset, self.model.config.tagset)

    @property
    def is_parser(self) -> bool:
        return self.model.pipeline_task == "ccg-parsing"


def load(
    model: str | Path,
    *,
    device: str | torch.device | None = None,
    precision: str = "auto",
    revision: str | None = None,
    token: str | bool | None = None,
    cache_dir: str | Path | None = None,
) -> Predictor:
    """Load a model from a folder, a Hub id or a starter's name, by default onto an accelerator if there is one.

    Args:
        precision: That of the backbone's matrix products in prediction: "float32", "bfloat16", or on a CPU "int8".
            Where a lower one would be no quicker, float32 is used. "auto" lowers it only for a large model that sees
            whole sentences, on a CPU: to bfloat16 if that is quicker, or else to int8 if that is.
        revision: A branch, tag or commit of a model on the Hub. `owner/name@revision` says the same.
        token: For a private model on the Hub. By default, the one that `hf auth login` stored.
        cache_dir: Where downloads, and a starter's checkpoint, are kept.
    """
    kernels = FastKernels(precision)
    return placed(*open_model(model, revision, token=token, cache_dir=cache_dir), device, kernels)


def placed(
    model: CcgformerModel, tokenizer: PreTrainedTokenizerBase, device: str | torch.device | None, kernels: FastKernels
) -> Predictor:
    device = device or default_device()
    try:
        model.to(device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"cannot use the device '{device}': {str(error).splitlines()[0]}") from None
    kernels.fit(model, tokenizer)
    return Predictor(model, tokenizer)


def _as_sentence(item: Sequence[str] | records.Sentence, number: int) -> Sentence:
    if isinstance(item, records.Sentence):
        return Sentence.of(item)
    if isinstance(item, str):
        raise InputError(
            f"sentence {number} must be a list of words, not the string {item!r:.60}; for text, use .document(text)"
        )
    return Sentence(str(number), list(item))
