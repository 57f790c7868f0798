"""From dataset rows to batches."""

import hashlib
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import torch
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Sampler
from transformers import DataCollatorForTokenClassification, DataCollatorWithPadding

from ..modeling.encoder.word_pieces import WordPieces, length_mask
from ..modeling.errors import InputError
from ..modeling.modeling_base import CcgformerModel
from .rows import Row

if TYPE_CHECKING:
    from datasets import Dataset

VECTORS = "word_vectors"
_POOL_BATCHES = 32  # Sentences are sorted within pools of this many batches, so batches differ between epochs.
_MODEL_INPUTS = ("input_ids", "attention_mask", "token_type_ids", "labels")
_PADDING_ONLY = (DataCollatorForTokenClassification, DataCollatorWithPadding)


class Batch:
    """The encoder's inputs with the rows that they came from. The Trainer passes it on without looking inside."""

    def __init__(self, rows: list[Row], inputs: dict[str, torch.Tensor]) -> None:
        self.rows, self.inputs = rows, inputs

    def on(self, device: torch.device) -> dict[str, torch.Tensor]:
        return {name: tensor.to(device) for name, tensor in self.inputs.items()}


class Collator:
    """Makes a `Batch` of rows of words. Rows that are already tokenised go to a stock collator.

    Args:
        custom: The user's `data_collator`. A stock one only pads, which rows of words need not ask for.
    """

    def __init__(self, pieces: WordPieces, custom: Callable[[list[Row]], Any] | None = None) -> None:
        self.pieces, self.custom = pieces, custom
        self.changes_rows = custom is not None and type(custom) not in _PADDING_ONLY

    def is_tokenized(self, row: Row) -> bool:
        return "input_ids" in row and ("tags" not in row or ("labels" in row and self.custom is not None))

    def __call__(self, rows: list[Row]) -> Mapping[str, object]:
        if self.is_tokenized(rows[0]):
            pad = self.custom or DataCollatorForTokenClassification(self.pieces.tokenizer)
            return pad([{name: row[name] for name in _MODEL_INPUTS if name in row} for row in rows])
        if self.custom and self.changes_rows:
            made = self.custom(rows)
            if isinstance(made, Mapping) and "batch" in made:
                return made
            rows = made
        if not isinstance(rows, list) or "tokens" not in rows[0]:
            raise InputError("each row, and each that a data_collator returns, needs its list of words as `tokens`")
        return {"batch": self.batch(rows)}

    def batch(self, rows: list[Row]) -> Batch:
        sentences = [row["tokens"] for row in rows]
        if VECTORS in rows[0]:
            vectors = [torch.frombuffer(bytearray(row[VECTORS]), dtype=torch.float32) for row in rows]
            shaped = [flat.view(len(words), -1) for flat, words in zip(vectors, sentences, strict=True)]
            inputs = {VECTORS: pad_sequence(shaped, batch_first=True), "word_mask": length_mask([*map(len, sentences)])}
        else:
            inputs = self.pieces(sentences)
        return Batch(rows, inputs)


class LengthSampler(Sampler[int]):
    """An order in which each batch holds sentences of like length. It depends only on the seed and the epoch."""

    def __init__(self, lengths: Sequence[int], batch_size: int, seed: int, epoch: Callable[[], int]) -> None:
        self.lengths, self.batch_size, self.seed, self.epoch = lengths, batch_size, seed, epoch

    def __len__(self) -> int:
        return len(self.lengths)

    def __iter__(self) -> Iterator[int]:
        generator = random.Random(f"{self.seed} {self.epoch()}")
        order = generator.sample(range(len(self)), len(self))
        pools = _cut(order, _POOL_BATCHES * self.batch_size)
        batches = _cut([i for pool in pools for i in sorted(pool, key=self.lengths.__getitem__)], self.batch_size)
        # A short batch stays last, where it does not shift the others.
        short = [batches.pop()] if len(self) % self.batch_size else []
        generator.shuffle(batches)
        return (index for batch in batches + short for index in batch)


def _cut(items: list[int], size: int) -> list[list[int]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def with_word_vectors(dataset: "Dataset", model: CcgformerModel, pieces: WordPieces, bf16: bool) -> "Dataset":
    """Add a frozen backbone's vectors as a column. `datasets` keeps it on disk for later runs."""

    @torch.no_grad()
    @torch.autocast(model.device.type, torch.bfloat16, enabled=bf16)
    def encode(sentences: list[list[str]]) -> dict[str, list[bytes]]:
        vectors = {}
        for batch, inputs in model.batches(pieces, dict(enumerate(sentences))):
            for index, words in zip(batch, model.encoder(**inputs).float().cpu(), strict=True):
                vectors[index] = words[: len(sentences[index])].numpy().tobytes()
        return {VECTORS: [vectors[index] for index in range(len(sentences))]}

    config = model.config
    digest = hashlib.sha256(repr((config.pooling, config.backbone_layers, config.window, bf16)).encode())
    for weights in model.encoder.state_dict().values():
        digest.update(weights.float().cpu().numpy().tobytes())
    for words in dataset["tokens"]:
        digest.update(repr([pieces.of_word(word) for word in words]).encode())
    digest.update(dataset._fingerprint.encode())
    model.encoder.eval()
    return dataset.map(
        encode,
        input_columns="tokens",
        batched=True,
        batch_size=512,
        writer_batch_size=512,
        new_fingerprint=digest.hexdigest()[:32],
        desc="Caching word vectors",
    )
