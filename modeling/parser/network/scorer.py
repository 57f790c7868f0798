"""Scores for the actions of many parser states at once. Search and training both go through here.

A state's vector comes from its stack's summary and the word read last (`network.py`). Its phase picks the head that
turns it into logits. With local scores, an action's score is its log-softmax among the actions of that phase; with
global scores it is the logit itself (Stanojević and Steedman 2020, sections 2 and 4).

Shapes: a list of states gives [states, actions], in the order of `Grammar.actions`, with minus infinity for illegal
ones. Encoded stacks are rows of one table [stacks, stack_width], which hypotheses share.
"""

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ..configuration_parser import IncrementalCCGParserConfig
from ..system.grammar import Choices, Grammar
from ..system.transitions import EMPTY, Phase, Stack, State
from .layers import ParserNetwork, WordTables, full_precision_on_cpu
from .node_features import node_features, site_features
from .totals import ACTION_TYPES


class Scorer:
    """Serves one batch of sentences. Each distinct stack is encoded once, on top of the stack below it.

    Args:
        likelihood: Give what the local objective trains, with none of the weights that decoding adds.
    """

    def __init__(
        self,
        config: IncrementalCCGParserConfig,
        network: ParserNetwork,
        grammar: Grammar,
        tables: WordTables,
        *,
        likelihood: bool = False,
    ) -> None:
        self.network, self.grammar, self.tables = network, grammar, tables
        self.config, self.local = config, config.action_scores == "local"
        self._fit_weights = (1, 0) if likelihood else (config.expectation_weight, config.hindsight_weight)
        self._word_tag_weight = 0 if likelihood else config.word_tag_weight
        self.scores_words = bool(config.generative or network.word_fit)
        self.device = tables.tag_logits.device
        self._rows: dict[Stack, int] = {EMPTY: 0}
        self._stacks = torch.zeros(1, network.stack_width, device=self.device, dtype=network.rules.weight.dtype)
        self._masks: dict[Choices, np.ndarray] = {}

    @full_precision_on_cpu
    def __call__(self, sentences: Sequence[int], states: Sequence[State]) -> Tensor:
        """Scores [states, actions], minus infinity where illegal.

        A state's predecessors must come before it, in this call or an earlier one.
        """
        grammar, tables = self.grammar, self.tables
        self._encode_new_stacks(sentences, states)
        phases: dict[Phase, list[int]] = defaultdict(list)
        for index, state in enumerate(states):
            phases[state.phase].append(index)
        scores = torch.full((len(states), len(grammar.actions)), -torch.inf, device=self.device)
        if not self.scores_words and "word" in phases:
            scores[self.tensor(phases.pop("word")), grammar.word_action] = 0.0
        for phase, members in phases.items():
            chosen = [states[index] for index in members]
            starts = [sentences[index] * tables.stride for index in members]
            words = self.tensor([start + state.words for start, state in zip(starts, chosen, strict=True)])
            vectors, stacks = self._vectors(chosen, words), [state.stack for state in chosen]
            if phase == "tag":
                first, values = grammar.tag_actions.start, self.tag_scores(vectors, words)
            elif phase == "parse":
                first, values = 0, self.parse_scores(vectors, map(grammar.choices, stacks))
            elif phase == "adjoin":
                first, values = grammar.adjoin_actions.start, self.adjoin_scores(vectors, stacks, starts)
            else:
                ids, reach = grammar.supertag_ids, self.config.hindsight
                tags = self.tensor([[ids.get(tag, -1) for tag in state.last_tags(reach)] for state in chosen])
                first, values = grammar.word_action, self.word_scores(vectors, words + 1, tags)
            scores[:, first : first + values.shape[1]].index_copy_(0, self.tensor(members), values)
        return scores

    def expected_tags(self, states: Sequence[State]) -> Tensor:
        """Log-probabilities of the next supertag, for states of the first sentence that have been scored."""
        assert self.network.word_fit
        vectors = self._vectors(states, self.tensor([state.words for state in states]))
        return self.network.word_fit.expected(vectors).float().log_softmax(1)

    def encoded(self) -> tuple[dict[Stack, int], Tensor]:
        """The row of each stack that has been met, and the vectors in those rows."""
        return self._rows, self._stacks[: len(self._rows)]

    def fork(self) -> "Scorer":
        twin = copy.copy(self)
        twin._rows, twin._stacks = dict(self._rows), self._stacks.clone()
        return twin

    def keep_only(self, states: Iterable[State]) -> None:
        """Say which states may still be scored. When room runs short, all other stacks are forgotten."""
        if 4 * len(self._rows) < 3 * len(self._stacks):
            return
        kept = {EMPTY: 0}
        for state in states:
            stack = state.stack
            while stack not in kept:
                if stack in self._rows:  # A new top is not encoded yet.
                    kept[stack] = self._rows[stack]
                stack = stack.below
        self._stacks[: len(kept)] = self._stacks[self.tensor(list(kept.values()))]
        self._rows = {stack: row for row, stack in enumerate(kept)}
        self._make_room(4 * len(kept))

    def _make_room(self, rows: int) -> None:
        if rows > len(self._stacks):
            self._stacks = torch.cat([self._stacks, self._stacks.new_zeros(rows, self._stacks.shape[1])])

    def _vectors(self, states: Sequence[State], words: Tensor) -> Tensor:
        rows = self.tensor([self._rows[state.stack] for state in states])
        return self.network.states(self.tables, self._stacks[:, : self.network.width].index_select(0, rows), words)

    def tag_scores(self, vectors: Tensor, words: Tensor) -> Tensor:
        """[states, supertags]. `words` are rows of the tables."""
        from_word = self.tables.tag_logits.index_select(0, words)
        scores = self._normalised(self.network.tag_head(vectors) + from_word)
        if self._word_tag_weight:
            scores = scores + self._word_tag_weight * from_word.float().log_softmax(1)
        return self._weighted(scores, "tag")

    def parse_scores(self, vectors: Tensor, choices: Iterable[Choices]) -> Tensor:
        """[states, parse actions]."""
        masks = np.array([*map(self._mask, choices)])
        logits, barred = self.network.parse_head(vectors).float(), self._sent(masks)
        if self.config.normalise_over == "legal":
            return self._weighted(self._normalised(logits + barred), "parse")
        return self._weighted(self._normalised(logits) + barred, "parse")

    def adjoin_scores(self, vectors: Tensor, stacks: Sequence[Stack], starts: Sequence[int]) -> Tensor:
        """[states, the most sites of any]. `starts` are the first rows of their sentences."""
        states = enumerate(zip(stacks, starts, strict=True))
        sites = [site for owner, state in states for site in site_features(self.grammar, owner, *state)]
        return self.site_scores(vectors, np.array(sites))

    def site_scores(self, vectors: Tensor, sites: np.ndarray) -> Tensor:
        """The same from the `site_features`."""
        table, widest = self.tensor(sites), 1 + int(sites[:, 1].max())
        owners, from_top, from_bottom = table[:, :3].unbind(1)
        nodes = self.network.nodes(self.tables, table[:, 3:])
        logits = torch.full((len(vectors), widest), -torch.inf, device=self.device)
        logits[owners, from_top] = self.network.adjoin_logits(vectors[owners], nodes, from_top, from_bottom).float()
        return self._weighted(self._normalised(logits), "adjoin")

    def word_scores(self, vectors: Tensor, words: Tensor, tags: Tensor) -> Tensor:
        """[states, 1], for the `words` that come next. `tags` are each state's last supertags, or -1."""
        network, tables, scores = self.network, self.tables, vectors.new_zeros(len(vectors), dtype=torch.float32)
        if network.word_fit and tables.evidence and any(self._fit_weights):
            expectation, hindsight = network.word_fit.scores(tables.evidence, vectors, words, tags)
            scores = self._fit_weights[0] * expectation + self._fit_weights[1] * hindsight
        if network.subwords and tables.generation:
            scores = scores + network.subwords.scores(tables.generation, vectors, words)
        if network.word_head and tables.word_ids is not None:
            scores = scores - cross_entropy(
                network.word_head(vectors).float(), tables.word_ids[words], reduction="none"
            )
        return self._weighted(scores[:, None], "word")

    def _normalised(self, logits: Tensor) -> Tensor:
        return logits.float().log_softmax(1) if self.local else logits.float()

    def _weighted(self, scores: Tensor, phase: Phase) -> Tensor:
        if not self.network.type_weights:
            return scores
        legal = scores.isfinite()  # Minus infinity would give the weight no finite gradient.
        return scores.where(~legal, scores.where(legal, 0) * self.network.type_weights()[ACTION_TYPES[phase]])

    def _mask(self, choices: Choices) -> np.ndarray:
        if (mask := self._masks.get(choices)) is None:
            legal, novel = choices
            mask = self._masks[choices] = np.full(len(self.grammar.parse_actions), -np.inf, dtype=np.float32)
            mask[list(legal)] = 0
            for action, cost in novel:
                mask[action] = -cost
        return mask

    def _encode_new_stacks(self, sentences: Sequence[int], states: Sequence[State]) -> None:
        rows, entries = self._rows, []
        for sentence, state in zip(sentences, states, strict=True):
            if (stack := state.stack) not in rows:
                rows[stack] = len(rows)
                start = sentence * self.tables.stride
                features = node_features(self.grammar, stack.tree[0], stack.tree[-1], start, state.words)
                entries.append((stack.depth, rows[stack], rows[stack.below], *features))
        self._make_room(len(rows))
        # In search, every lower stack is encoded already. Whole sequences go in one round for each depth.
        independent = all(entry[2] < entries[0][1] for entry in entries)
        for _, group in groupby(sorted(entries), key=lambda entry: independent or entry[0]):
            table = self.tensor(list(group))
            below = self._stacks.index_select(0, table[:, 2])
            stacks = self.network.push(self.network.nodes(self.tables, table[:, 3:]), below)
            self._stacks.index_copy_(0, table[:, 1], stacks.to(self._stacks.dtype))

    def tensor(self, values: Sequence | np.ndarray) -> Tensor:
        return self._sent(np.array(values, dtype=np.int64))

    def _sent(self, array: np.ndarray) -> Tensor:
        """A blocking copy would wait for all that the device has queued. CUDA has read the array when this returns."""
        return torch.from_numpy(array).to(self.device, non_blocking=self.device.type == "cuda")
