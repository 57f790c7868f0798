"""Scores for the actions of many parser states at once. Search and training both go through here.

A state's vector comes from its stack's summary and the word read last (`layers.py`). Its phase picks the head that
turns it into logits. With local scores, an action's score is its log-softmax among the actions of that phase; with
global scores it is the logit itself (Stanojević and Steedman 2020, sections 2 and 4).

Shapes: the states of one phase give [states, that phase's actions], in the order of `Grammar.actions`, with minus
infinity for illegal ones. Encoded stacks are rows of one table [stacks, stack_width], which states share.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ..configuration_parser import IncrementalCCGParserConfig
from ..system.grammar import Choices, Grammar
from ..system.transitions import Phase
from .layers import ADJOIN_POSITIONS, ParserNetwork, WordTables

PHASES: tuple[Phase, ...] = ("parse", "tag", "adjoin", "word")
PARSE, TAG, ADJOIN, WORD = range(len(PHASES))

_TYPE_WEIGHT = {PARSE: 0, ADJOIN: 0, TAG: 1, WORD: 2}


class States(NamedTuple):
    """All that the network reads of some states. The first four have a row for each."""

    phases: np.ndarray
    stacks: np.ndarray  # Rows of a table of encoded stacks.
    words: np.ndarray  # The rows of the `WordTables` that were read last.
    tags: np.ndarray  # The latest supertags, nearest first, or -1.
    choices: Sequence[Choices]  # For each state in the phase "parse".
    sites: np.ndarray  # The `site_features` of those in the phase "adjoin".


class Scorer:
    """Serves one batch of sentences.

    Args:
        likelihood: Give what the local objective trains, with none of the weights that decoding adds.
    """

    least_sites = 1  # How wide the scores of ADJOIN are at least.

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
        self.on_cpu = self.device.type == "cpu"

    def __call__(self, stacks: Tensor, states: States) -> Iterator[tuple[np.ndarray, int, Tensor]]:
        """For each phase that has states: their rows, its first action, and their scores."""
        grammar, order = self.grammar, states.phases.argsort(kind="stable")
        bounds = states.phases[order].searchsorted(np.arange(len(PHASES) + 1)).tolist()
        sizes = [end - start for start, end in pairwise(bounds)]
        words = self.tensor(states.words[order])
        by_phase = self.network.states(self.tables, stacks, self.tensor(states.stacks[order]), words).split_with_sizes(
            sizes
        )
        for phase, (start, end) in enumerate(pairwise(bounds)):
            if start == end:
                continue
            rows, vectors = order[start:end], by_phase[phase]
            if phase == PARSE:
                yield rows, grammar.parse_actions.start, self.parse_scores(vectors, states.choices)
            elif phase == TAG:
                yield rows, grammar.tag_actions.start, self.tag_scores(vectors, words[start:end])
            elif phase == ADJOIN:
                sites = states.sites.copy()
                sites[:, 0] = rows.searchsorted(sites[:, 0])
                yield rows, grammar.adjoin_actions.start, self.adjoin_scores(vectors, sites)
            else:
                tags = self.tensor(states.tags[rows, : self.config.hindsight])
                yield rows, grammar.word_action, self.word_scores(vectors, words[start:end] + 1, tags)

    def expected_tags(self, vectors: Tensor) -> Tensor:
        """Log-probabilities of the next supertag."""
        assert self.network.word_fit
        return self.network.word_fit.expected(vectors).float().log_softmax(1)

    def tag_scores(self, vectors: Tensor, words: Tensor) -> Tensor:
        """[states, supertags]. `words` are rows of the tables."""
        from_word = self.tables.tag_logits.index_select(0, words)
        scores = self._normalised(self.network.tag_head(vectors).add_(from_word))
        if self._word_tag_weight:
            scores = scores + self._word_tag_weight * from_word.float().log_softmax(1)
        return self._weighted(scores, TAG)

    def parse_scores(self, vectors: Tensor, choices: Sequence[Choices]) -> Tensor:
        """[states, parse actions]."""
        masks = np.frombuffer(bytearray().join([one.mask for one in choices]), np.float32).reshape(len(choices), -1)
        logits, barred = self.network.parse_head(vectors).float(), self._sent(masks)
        if self.config.normalise_over == "legal":
            return self._weighted(self._normalised(logits + barred), PARSE)
        return self._weighted(self._normalised(logits) + barred, PARSE)

    def adjoin_scores(self, vectors: Tensor, sites: np.ndarray) -> Tensor:
        """[states, the most sites of any], from their `site_features`."""
        owners, from_top, from_bottom = sites.T[:3]
        widest, last = max(self.least_sites, 1 + int(from_top.max())), ADJOIN_POSITIONS - 1
        positions = np.minimum(from_top, last), ADJOIN_POSITIONS + np.minimum(from_bottom, last)
        rows, cells, top, bottom = self.tensor([owners, owners * widest + from_top, *positions])
        nodes = self.network.nodes(self.tables, self.tensor(sites[:, 3:]))
        logits = self.network.adjoin_logits(vectors.index_select(0, rows), nodes, top, bottom).float()
        table = logits.new_full((len(vectors) * widest,), -torch.inf).index_copy_(0, cells, logits)
        return self._weighted(self._normalised(table.view(-1, widest)), ADJOIN)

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
        return self._weighted(scores[:, None], WORD)

    def _normalised(self, logits: Tensor) -> Tensor:
        return logits.float().log_softmax(1) if self.local else logits.float()

    def _weighted(self, scores: Tensor, phase: int) -> Tensor:
        if not self.network.type_weights:
            return scores
        legal = scores.isfinite()  # Minus infinity would give the weight no finite gradient.
        return scores.where(~legal, scores.where(legal, 0) * self.network.type_weights()[_TYPE_WEIGHT[phase]])

    def fetched(self, scores: Sequence[Tensor]) -> list[np.ndarray]:
        """These matrices on the host, for one wait however many they are."""
        if self.on_cpu:
            return [one.numpy() for one in scores]
        whole = torch.cat([one.flatten() for one in scores]).cpu().split([one.numel() for one in scores])
        return [flat.view_as(one).numpy() for flat, one in zip(whole, scores, strict=True)]

    def tensor(self, values: Sequence | np.ndarray) -> Tensor:
        return self._sent(np.array(values, dtype=np.int64))

    def _sent(self, array: np.ndarray) -> Tensor:
        """A blocking copy would wait for all that the device has queued. CUDA has read the array when this returns."""
        tensor = torch.from_numpy(array)
        return tensor if self.on_cpu else tensor.to(self.device, non_blocking=self.device.type == "cuda")
