"""Training and decoding for every tagger, whatever its head makes of a slot's vector."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Unpack, get_args

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.checkpoint import checkpoint
from transformers.utils import can_return_tuple

from ..ccg.spans import Span
from ..decoding_options import DecodingOptions
from ..encoder.tokenizer_output import IGNORED
from ..encoder.word_pieces import length_mask
from ..errors import InputError, did_you_mean
from ..modeling_base import CcgformerModel, CcgformerOutput, Pins, Words
from ..plain_results import Result
from .configuration_insertion import InsertionConfig, Order
from .insertion_cache import SlotCache
from .insertion_decoding import OPEN, Insertions, Proposal, insert
from .insertion_trajectories import Steps, full_trajectory, random_ranks, ranks_by, sampled_steps, single_step
from .slot_decoder import SlotDecoder
from .tag_table import TagTable

CHUNK_SLOTS = 4_096  # Longer trajectories run in chunks, which the backward pass recomputes instead of storing.


class Tagger(CcgformerModel):
    """A word encoder, an optional slot decoder, and a head that a subclass supplies."""

    config: InsertionConfig
    pipeline_task = "tagging"
    auto_classes = ("AutoModel", "AutoModelForTokenClassification")
    head_options: tuple[str, ...] = ()  # The decoding options that only some heads have.

    def __init__(self, config: InsertionConfig) -> None:
        super().__init__(config)
        self.dropout = nn.Dropout(config.dropout)
        self.decoder = SlotDecoder(config, self.encoder.width) if config.has_decoder else None
        self.state_width = self.decoder.output_width if self.decoder else self.encoder.width

    def embed_tags(self, tags: Tensor, table: TagTable) -> Tensor:
        """The decoder's input for tag ids, OPEN included."""
        raise NotImplementedError

    def slot_losses(self, states: Tensor, labels: Tensor, slots: Tensor, table: TagTable) -> Tensor:
        """The negative log-likelihood of `labels[slots]`. `states` is [rows, words, width]."""
        raise NotImplementedError

    def tag_logits(self, states: Tensor, slots: Tensor) -> Tensor:
        """Scores [slots, tags] of every tag in the config."""
        raise NotImplementedError

    def propose(
        self, states: Tensor, tags: Tensor, slots: Tensor, table: TagTable, top_k: int, bonus: float | None = None
    ) -> Proposal:
        """The best tags for the open `slots`, given the `tags` of the others. `bonus` is a stated novelty bonus."""
        raise NotImplementedError

    def tag_table(self) -> TagTable:
        return TagTable(self.config.tags, self.tag_ids)

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        labels: Tensor | None = None,
        *,
        num_items_in_batch: Tensor | int | None = None,
        **inputs: Any,
    ) -> CcgformerOutput:
        """Token classification, as in transformers: `logits` [sentences, subwords, tags], and with labels a `loss`.

        Each subword has its word's logits. In evaluation mode they are those of the decoding pass that filled the
        word's slot, and the loss is their cross-entropy. In training mode they are those of the first pass, and the
        loss is the model's own objective.

        Args:
            labels: [sentences, subwords] tag ids on each word's first subword, and -100 elsewhere.
            num_items_in_batch: How many labels the loss is a mean over, if not this batch's own.
            inputs: Our own Trainer gives what `WordPieces` does, or `word_mask` and `word_vectors`, with one label a
                word and the trajectory's `steps`. It gets the objective alone. Without labels, logits are by word.
        """
        found = None
        if "word_mask" not in inputs:
            found = self.find_words(input_ids, attention_mask, labels, inputs)
            inputs, labels = dict(found.inputs), found.labels
            if labels is not None and (wrong := {*labels.unique().tolist()} - {IGNORED, *self.tag_ids.values()}):
                raise InputError(f"there is a label {min(wrong)}, but the model has {len(self.tag_ids)} tags")
        elif input_ids is not None:
            inputs |= {"input_ids": input_ids, "attention_mask": attention_mask}
        steps, word_mask = inputs.pop("steps", None), inputs["word_mask"]
        if labels is not None and not found:
            steps = steps or self.plan_steps(labels=labels, **inputs)
            return CcgformerOutput(loss=self._objective(self.encode(**inputs), word_mask, labels, steps))

        words = self.encode(**inputs)
        logits, loss = self._word_logits(words, word_mask), None
        if labels is not None:
            count = (labels != IGNORED).sum()
            if self.training:
                steps = self.plan_steps(word_mask, labels, word_vectors=words)
                loss = self._objective(words, word_mask, labels, steps) * count
            else:
                loss = functional.cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="sum")
            total = count if num_items_in_batch is None else torch.as_tensor(num_items_in_batch).to(loss.device)
            loss = loss / total.clamp(min=1)
        return CcgformerOutput(loss=loss, logits=found.spread(logits) if found else logits)

    def _word_logits(self, words: Tensor, word_mask: Tensor) -> Tensor:
        """[sentences, words, tags], as `forward` describes them."""
        table, tags = self.tag_table(), torch.full_like(word_mask, OPEN, dtype=torch.long)
        if self.training:
            rows = torch.arange(len(tags), device=tags.device)
            states = self._slot_states(self.dropout(words), word_mask, table)(rows, tags)
        else:
            states = words.new_zeros(*word_mask.shape, self.state_width)
            lengths = word_mask.sum(1).tolist()
            self._insert(words, word_mask, [[""] * n for n in lengths], tags.cpu(), table, states)
        logits = self.tag_logits(states, word_mask).float()
        return logits.new_zeros(*word_mask.shape, logits.shape[1]).index_put((word_mask,), logits)

    def _objective(self, words: Tensor, word_mask: Tensor, labels: Tensor, steps: Steps) -> Tensor:
        """The mean loss of the trajectory's steps, plus that of tagging each word alone. `labels` are by word."""
        table, words = self.tag_table(), self.dropout(words)
        tagged = labels >= 0

        def word_loss() -> Tensor:
            return self.slot_losses(words, labels, tagged, table).sum() / tagged.sum().clamp(min=1)

        if not self.decoder:
            return word_loss()
        slot_states = self._slot_states(words, word_mask, table)

        def steps_loss(part: Steps) -> Tensor:
            gold = labels[part.sentences]
            states = slot_states(part.sentences, gold.masked_fill(~part.revealed, OPEN))
            scored = part.weights > 0
            return (self.slot_losses(states, gold, scored, table) * part.weights[scored]).sum()

        rows, chunk = len(steps.sentences), max(1, CHUNK_SLOTS // labels.shape[1])
        if rows <= max(chunk, self.config.sampled_steps * len(labels)):
            loss = steps_loss(steps)
        else:
            parts = (steps.rows(start, chunk) for start in range(0, rows, chunk))
            loss = torch.stack([checkpoint(steps_loss, part, use_reentrant=False) for part in parts]).sum()
        if self.config.word_residual and self.config.word_loss_weight:
            loss = loss + self.config.word_loss_weight * word_loss()
        return loss

    @torch.no_grad()
    def plan_steps(self, word_mask: Tensor, labels: Tensor, **inputs: Tensor) -> Steps:
        """Draw the trajectory steps for a batch, as the config asks."""
        config, tagged = self.config, labels >= 0
        if not self.decoder or config.left_to_right:
            return single_step(tagged, revealed=config.left_to_right)
        ranks = None
        if config.train_order == "easiest":
            ranks = self._own_ranks(self.encode(word_mask, **inputs), word_mask, labels, self.tag_table())
        elif config.train_order == "left_to_right":
            ranks = ranks_by(tagged.cumsum(1), tagged)
        next_only = config.loss_slots == "next"
        if config.trajectory == "sampled":
            return sampled_steps(tagged, config.sampled_steps, ranks, next_only=next_only)
        return full_trajectory(tagged, random_ranks(tagged) if ranks is None else ranks, next_only=next_only)

    def check_options(self, **options: Unpack[DecodingOptions]) -> None:
        known = ("order", "threshold", "top_k", "seed", *self.head_options)
        for name in options.keys() - known:
            raise InputError(f"this tagger has no option '{name}'; {did_you_mean(name, known)}")
        order, threshold = options.get("order"), options.get("threshold")
        if order is not None and order not in get_args(Order):
            raise InputError(f"there is no order '{order}'; {did_you_mean(order, get_args(Order))}")
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"threshold must be between 0 and 1, not {threshold}")
        if (top_k := options.get("top_k")) is not None and top_k < 1:
            raise InputError(f"top_k must be at least 1, not {top_k}")
        if not self.decoder and (order, threshold) != (None, None):
            raise InputError("this model tags all words at once, so order and threshold do not apply")
        if self.config.left_to_right and (order not in (None, "left_to_right") or threshold not in (None, 1)):
            raise InputError("this model can only fill one slot a pass, from left to right")

    def decode(
        self,
        inputs: dict[str, Tensor],
        sentences: Sequence[Words],
        pins: Sequence[Pins | None],
        spans: Sequence[Sequence[Span]] = (),
        dependencies: bool = True,
        **options: Unpack[DecodingOptions],
    ) -> list[Result]:
        """Each sentence's `tags`, `confidences` and `top_k`, and from a decoder its `steps` and `passes`.

        Args:
            options: `order` and `threshold` in place of the config's, `top_k`, and the `seed` of random order.
        """
        word_mask, table = inputs["word_mask"], self.tag_table()
        pinned = torch.full(word_mask.shape, OPEN)
        for row, tags in enumerate(pins):
            if tags:
                pinned[row, : len(tags)] = torch.tensor([OPEN if tag is None else table.add(tag) for tag in tags])
        return self._tagged(self.encode(**inputs), word_mask, sentences, pinned, table, options)

    def _tagged(
        self,
        words: Tensor,
        word_mask: Tensor,
        sentences: Sequence[Words],
        pinned: Tensor,
        table: TagTable,
        options: DecodingOptions,
    ) -> list[Result]:
        return self._results(self._insert(words, word_mask, sentences, pinned, table, **options), sentences, table)

    def _insert(
        self,
        words: Tensor,
        word_mask: Tensor,
        sentences: Sequence[Words],
        pinned: Tensor,
        table: TagTable,
        last_states: Tensor | None = None,
        **options: Unpack[DecodingOptions],
    ) -> Insertions:
        """Decode. `last_states` [sentences, words, width] receives the vector that each slot was filled from."""
        top_k, threshold = options.get("top_k") or 1, options.get("threshold")
        if threshold is None:
            threshold = self.config.threshold if self.decoder else -1.0
        ranks = _fixed_ranks(options.get("order") or self.config.order, sentences, options.get("seed") or 0)
        slot_states = self._slot_states(words, word_mask, table)
        bonus = options.get("novelty_bonus")

        def propose(rows: Tensor, tags: Tensor, slots: Tensor, cache: SlotCache | None = None) -> Proposal:
            """The loop keeps its books on the host, which so waits for the device only to get a pass's proposal."""
            if cache:
                cache.advance(rows, slots)
            tags, span = tags.to(word_mask.device), cache.words if cache else slice(None)
            states = slot_states(rows, tags, cache)
            if last_states is not None:
                places, positions = slots.nonzero(as_tuple=True)
                last_states[rows[places], positions] = states[slots[:, span]].to(last_states.dtype)
            with torch.no_grad():
                return self.propose(states, tags[:, span], slots[:, span], table, top_k, bonus).cpu()

        return insert(
            partial(propose, cache=SlotCache(*word_mask.shape)) if self.config.left_to_right else propose,
            pinned,
            length_mask([*map(len, sentences)]),
            top_k=top_k,
            threshold=threshold,
            ranks=ranks,
        )

    def _slot_states(self, words: Tensor, word_mask: Tensor, table: TagTable) -> Callable[..., Tensor]:
        """A function from some of the sentences, and the tags they show, to their slots' vectors."""
        decoder = self.decoder
        if not decoder:
            return lambda rows, tags, cache=None: words[rows]
        own, memory = decoder.read(words, word_mask)
        return lambda rows, tags, cache=None: decoder(
            self.embed_tags(tags, table), words[rows], own[rows], memory[rows], word_mask[rows], cache
        )

    def _own_ranks(self, words: Tensor, word_mask: Tensor, labels: Tensor, table: TagTable) -> Tensor:
        """The order in which the model would fill the slots if each then received its gold tag."""
        tagged, slot_states = labels >= 0, self._slot_states(words, word_mask, table)

        def propose_gold(rows: Tensor, tags: Tensor, slots: Tensor) -> Proposal:
            proposal = self.propose(slot_states(rows, tags), tags, slots, table, 1)
            return Proposal(labels[rows][slots][:, None], proposal.probabilities, proposal.confidence)

        return ranks_by(insert(propose_gold, torch.full_like(labels, OPEN), tagged, top_k=1, threshold=1).steps, tagged)

    def _results(self, insertions: Insertions, sentences: Sequence[Words], table: TagTable) -> list[Result]:
        columns = insertions.tags, insertions.probabilities, insertions.steps, insertions.passes
        results = []
        for words, ids, chances, steps, passes in zip(sentences, *(c.tolist() for c in columns), strict=True):
            top_k = [
                [(table.names[tag], chance) for tag, chance in zip(ids[i], chances[i], strict=True) if tag != OPEN]
                for i in range(len(words))
            ]
            result: Result = {
                "tags": [ranked[0][0] for ranked in top_k],
                "status": "ok",
                "confidences": [ranked[0][1] for ranked in top_k],
                "top_k": top_k,
            }
            results.append(result | {"steps": steps[: len(words)], "passes": passes} if self.decoder else result)
        return results


def _fixed_ranks(order: str, sentences: Sequence[Words], seed: int) -> Tensor | None:
    """Sort keys for the orders that do not depend on the model. A sentence's random order ignores its batch."""
    if order == "easiest":
        return None
    longest = max(map(len, sentences))
    ranks = torch.arange(longest).repeat(len(sentences), 1)
    if order == "random":
        for row, words in enumerate(sentences):
            shuffled = random.Random(repr((seed, list(words)))).sample(range(len(words)), len(words))
            ranks[row, : len(words)] = torch.tensor(shuffled)
    return -ranks if order == "right_to_left" else ranks
