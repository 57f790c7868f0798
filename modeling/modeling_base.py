"""What all models do alike: check what the caller asks for, and predict in batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, ClassVar, Unpack, cast

import torch
from torch import Tensor
from transformers import PreTrainedTokenizerBase
from transformers.utils import ModelOutput

from .ccg.spans import Span, Spans
from .confidence import Calibration, add_confidences, sentence_vectors
from .configuration_base import CcgformerConfig
from .decoding_options import DecodingOptions, stated_options
from .encoder.size_batches import batches_by_size, in_halves
from .encoder.word_pieces import WordPieces
from .errors import InputError
from .limits import limit_exceeded
from .plain_results import Result
from .remote_code import reference
from .word_model import WordModel

Words = Sequence[str]
Pins = Sequence[str | None]


@dataclass
class CcgformerOutput(ModelOutput):
    """What `forward` gives. Each model's own `forward` says which of these it fills."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    scores: Tensor | None = None
    parses: list[dict[str, object]] | None = None


class CcgformerModel(WordModel):
    """Base of the models. A subclass adds its head, `forward` and `decode`."""

    pipeline_task: ClassVar[str]
    auto_classes: ClassVar[tuple[str, ...]] = ("AutoModel",)

    def __init__(self, config: CcgformerConfig) -> None:
        super().__init__(config)
        self.tag_ids = {tag: index for index, tag in enumerate(config.tags)}
        config.auto_map = dict.fromkeys(self.auto_classes, reference(type(self)))
        config.custom_pipelines = {self.pipeline_task: {"impl": "pipeline_words.WordsPipeline", "pt": ["AutoModel"]}}

    def decode(
        self,
        inputs: dict[str, Tensor],
        sentences: Sequence[Words],
        pins: Sequence[Pins | None],
        spans: Sequence[Sequence[Span]] = (),
        dependencies: bool = True,
        **options: Unpack[DecodingOptions],
    ) -> list[Result]:
        """One result a sentence, as plain data, for one batch."""
        raise NotImplementedError

    def check_options(self, **options: Unpack[DecodingOptions]) -> None:
        """Refuse decoding options that this model cannot honour."""
        raise NotImplementedError

    def check_pin(self, tag: str) -> str:
        """The model's own spelling of a pinned tag, or an InputError."""
        raise NotImplementedError

    def check_spans(self, spans: Spans, words: Words) -> list[Span]:
        """One sentence's span constraints, or an InputError."""
        raise InputError("only a parser builds constituents, and this model is a tagger; it can take pins")

    def failure(self, words: Words, reason: str) -> Result:
        return {"tags": [None] * len(words), "status": "failed", "reason": reason}

    @torch.inference_mode()
    def predict(
        self,
        tokenizer: PreTrainedTokenizerBase,
        sentences: Sequence[Words],
        pins: Sequence[Pins | None] | None = None,
        *,
        spans: Sequence[Spans | None] | None = None,
        dependencies: bool = True,
        **options: Unpack[DecodingOptions],
    ) -> list[Result]:
        """One result for each list of words, in order. A sentence past the limits is flagged as failed.

        Args:
            dependencies: If False, a parser may save time by leaving out the dependencies, which its trees imply.
        """
        stated = stated_options(options)
        self.check_options(**stated)
        names = [f"sentence {n}" for n in range(1, len(sentences) + 1)]
        pins, constraints = self.checked_pins(sentences, pins, names), self.checked_spans(sentences, spans, names)
        results: dict[int, Result] = {}
        accepted = {}
        for index, words in enumerate(sentences):
            if reason := limit_exceeded(words):
                results[index] = self.failure(words, reason)
            elif not words:
                results[index] = {"tags": [], "status": "ok"}
            else:
                accepted[index] = words
        pieces, was_training = self.word_pieces(tokenizer), self.training

        def decode_batch(batch: list[int]) -> list[Result]:
            inputs = self.inputs(pieces, [sentences[i] for i in batch])
            if calibration := cast(Calibration, self.config.calibration):
                inputs = self.with_vectors(inputs)
            words, own_pins = [sentences[i] for i in batch], [pins[i] for i in batch]
            decoded = self.decode(inputs, words, own_pins, [constraints[i] for i in batch], dependencies, **stated)
            if calibration:
                add_confidences(decoded, sentence_vectors(self.encode_rows(**inputs), inputs["word_mask"]), calibration)
            return decoded

        self.eval()
        try:
            for batch in self.decoding_groups(pieces, accepted):
                decoded = in_halves(decode_batch, batch, lambda index, reason: self.failure(sentences[index], reason))
                results.update(zip(batch, decoded, strict=True))
        finally:
            self.train(was_training)
        return [results[index] for index in range(len(sentences))]

    @property
    def batch_pieces(self) -> int:
        """How many subwords, with their padding, are encoded together."""
        return self.encoder.limits(self.device)[0]

    def batches(self, pieces: WordPieces, sentences: dict[int, Words]) -> Iterator[tuple[list[int], dict[str, Tensor]]]:
        """Groups of sentences of like length, as their keys and their encoder inputs."""
        for batch in batches_by_size(self.sizes(pieces, sentences), self.batch_pieces):
            yield batch, self.inputs(pieces, [sentences[key] for key in batch])

    def decoding_groups(self, pieces: WordPieces, sentences: dict[int, Words]) -> Iterator[list[int]]:
        """The keys of the sentences that are decoded together."""
        return batches_by_size(self.sizes(pieces, sentences), self.batch_pieces)

    @staticmethod
    def sizes(pieces: WordPieces, sentences: dict[int, Words]) -> dict[int, int]:
        pieces.learn(chain.from_iterable(sentences.values()))
        return {key: pieces.count(words) + 2 for key, words in sentences.items()}

    def inputs(self, pieces: WordPieces, sentences: Sequence[Words]) -> dict[str, Tensor]:
        return {name: tensor.to(self.device) for name, tensor in pieces(sentences).items()}

    def pipeline(self, tokenizer: Any, **options: Any) -> Any:
        """This model as a `transformers` pipeline."""
        # Saving follows relative imports, so this line also puts the pipeline's file in every checkpoint.
        from .pipeline_words import WordsPipeline

        return WordsPipeline(model=self, tokenizer=tokenizer, task=self.pipeline_task, **options)

    def checked_spans(
        self, sentences: Sequence[Words], spans: Sequence[Spans | None] | None, names: Sequence[str]
    ) -> list[list[Span]]:
        if spans is not None and len(spans) != len(sentences):
            raise InputError(f"there are {len(sentences)} sentences but spans for {len(spans)}")
        checked = []
        for name, words, own in zip(names, sentences, spans or [None] * len(sentences), strict=True):
            try:
                checked.append(self.check_spans(own, words) if own else [])
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
        return checked

    def checked_pins(
        self, sentences: Sequence[Words], pins: Sequence[Pins | None] | None, names: Sequence[str]
    ) -> list[Pins | None]:
        """The pins in the model's spelling. A message calls each sentence by its name."""
        if pins is not None and len(pins) != len(sentences):
            raise InputError(f"there are {len(sentences)} sentences but pins for {len(pins)}")
        checked: list[Pins | None] = []
        for name, words, tags in zip(names, sentences, pins or [None] * len(sentences), strict=True):
            if isinstance(words, str) or not all(map(isinstance, words, repeat(str))):
                raise InputError(f"{name} must be a list of words, not {words!r:.60}")
            if tags is not None and (not isinstance(tags, list | tuple) or len(tags) != len(words)):
                raise InputError(f"{name} needs a list of {len(words)} pins, with None for each free word")
            try:
                checked.append(tags and [None if tag is None else self.check_pin(tag) for tag in tags])
            except InputError as error:
                raise InputError(f"{name}: cannot pin: {error}") from None
        return checked
