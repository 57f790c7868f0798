"""The parser's layers: a stack LSTM (Dyer et al. 2015) over node vectors, and one head for each kind of action.

    node  = gelu(norm(category + first supertag + last supertag + rule + first word + last word))
    stack = LSTM step on the top node, from the state of the stack below
    state = gelu(norm(the stack's summary + the word read last))

Stanojević and Steedman (2020, section 2) encode each subtree recursively. Here a node's vector depends only on its
labels and its two end words, so rotation changes no vector and costs nothing.

Shapes: word vectors [words, word_width] are projected once into `WordTables`. Nodes and states are
[count, width], and stacks are [count, stack_width].
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence
from transformers import PreTrainedConfig

from ...ccg.category import Category
from ...encoder.lstm import FullPrecisionLSTM
from ...taggers.slot_decoder import SmallInitLinear
from ..configuration_parser import IncrementalCCGParserConfig
from ..system.grammar import Grammar
from .activation import GELU, gelu, lstm_step
from .subwords import Generation, SubwordGenerator
from .word_fit import Evidence, WordFit

ADJOIN_POSITIONS = 8  # Candidates farther than this from an end of the spine share an embedding.

Roles = tuple[Tensor, ...]  # Three of [categories, width].
Memory = tuple[Tensor, Tensor] | None  # An LSTM's.

# A CPU compiles a kernel for each shape of half-precision product, and these layers meet a new shape every call.
full_precision_on_cpu = torch.autocast("cpu", enabled=False)


@dataclass
class WordTables:
    """What the words contribute to every decision. Row `starts[sentence] + n` is for word n, from 1; n = 0 is none."""

    as_first: Tensor  # [rows, width], as the first word of a node.
    as_last: Tensor  # [rows, width]
    as_current: Tensor  # [rows, width], as the word read last.
    tag_logits: Tensor  # [rows, supertags]
    categories: Roles  # Each one's vector as a node's own, first and last category.
    beliefs: Tensor | None = None  # These two are `WordFit`'s.
    evidence: Evidence | None = None
    word_ids: Tensor | None = None  # [rows], for a model that generates whole words.
    generation: Generation | None = None  # For one that generates subwords.
    starts: np.ndarray = field(default_factory=lambda: np.zeros(1, dtype=np.int64))

    def is_word(self) -> Tensor:
        flags = np.ones(len(self.as_first), dtype=bool)
        flags[self.starts] = False
        return torch.from_numpy(flags).to(self.as_first.device)


class TypeWeights(nn.Module):
    """Positive weights for the scores of parse, tag and word actions. They start at 1."""

    def __init__(self) -> None:
        super().__init__()
        self.logarithms = nn.Parameter(torch.zeros(3))

    def initial_values(self) -> dict[str, Tensor]:
        return {"logarithms": torch.zeros(3)}

    def forward(self) -> Tensor:
        return self.logarithms.exp()


class CategoryEmbedding(nn.Module):
    """A category's own vector, plus vectors for what it seeks and what it ends as, which rare categories share."""

    def __init__(self, grammar: Grammar, width: int) -> None:
        super().__init__()
        numbers: dict[str, int] = {}
        described = [("", "", ""), *map(_describe, grammar.category_ids)]
        self.parts = [[numbers.setdefault(f"{i} {part}", len(numbers)) for i, part in enumerate(d)] for d in described]
        self.part_names = list(numbers)
        self.embedding = nn.Embedding(len(numbers), width)
        self.roles = nn.Linear(width, 3 * width, bias=False)

    def forward(self) -> Roles:
        parts = torch.tensor(self.parts, device=self.embedding.weight.device)
        return self.roles(self.embedding(parts).sum(1)).chunk(3, dim=1)


def _describe(category: Category) -> tuple[str, str, str]:
    sought = category.slash + category.argument.text if category.is_functor else str(category.is_conjunct)
    return category.text, sought, next(category.atoms()).text


class ParserNetwork(nn.Module):
    def __init__(self, config: IncrementalCCGParserConfig, grammar: Grammar, word_width: int) -> None:
        super().__init__()
        width = self.width = config.width
        self.dropout = nn.Dropout(config.dropout)
        # Training through a search scores each state twice, and both scores must agree.
        self.state_dropout = nn.Dropout(config.dropout if config.objective == "local" else 0)
        self.word_norm = nn.LayerNorm(word_width)
        self.lstm = None
        if config.lstm_layers:
            between = config.dropout if config.lstm_layers > 1 else 0
            both = not config.incremental
            self.lstm = FullPrecisionLSTM(
                word_width, width, config.lstm_layers, dropout=between, bidirectional=both, batch_first=True
            )
            word_width += width * (1 + both)
        self.word_roles = nn.Linear(word_width, 3 * width)
        self.next_word = None if config.incremental else nn.Linear(word_width, width)
        self.word_tags = nn.Linear(word_width, len(grammar.supertags))

        self.categories = CategoryEmbedding(grammar, width)
        self.rules = nn.Embedding(1 + len(grammar.rule_ids), width)
        self.node_norm = nn.LayerNorm(width)
        self.stack_cells = nn.ModuleList(nn.LSTMCell(width, width) for _ in range(config.stack_layers))
        self.stack_output = nn.Linear(3 * width, width)
        self.stack_width = (2 + 2 * config.stack_layers) * width
        self.state_norm = nn.LayerNorm(width)

        def head(outputs: int) -> nn.Module:
            return nn.Sequential(nn.Linear(width, width), GELU(), SmallInitLinear(width, outputs))

        self.tag_head, self.parse_head = head(len(grammar.supertags)), head(len(grammar.parse_actions))
        self.word_head = head(1 + len(config.vocabulary)) if config.generative and not config.subwords else None
        self.subwords = None
        if config.subwords and isinstance(backbone := config.encoder_config, PreTrainedConfig):
            self.subwords = SubwordGenerator(backbone.vocab_size, backbone.hidden_size, width)
        self.word_fit = (
            WordFit(word_width, width, len(grammar.supertags), config.hindsight) if config.word_fit else None
        )
        self.type_weights = TypeWeights() if config.rescaled else None
        self.adjoin_positions = nn.Embedding(2 * ADJOIN_POSITIONS, width)
        self.adjoin_query = nn.Linear(width, width)
        self.adjoin_head = nn.Sequential(nn.Linear(3 * width, width), GELU(), SmallInitLinear(width, 1, bias=False))

    @full_precision_on_cpu
    def read(self, words: Tensor, word_mask: Tensor) -> WordTables:
        """`words` has no padding. The tables are those of one long sentence, with a row of zeros before each part."""
        lengths = word_mask.sum(1).cpu()
        features, _ = self.features(words[None].to(self.word_tags.weight.dtype), lengths)
        sentences = torch.arange(len(lengths))
        rows = 1 + torch.arange(len(words)) + sentences.repeat_interleave(lengths)
        spaced = features.new_zeros(1, len(words) + len(lengths), features.shape[2])
        tables = self.tables(spaced.index_copy_(1, rows.to(words.device), features), self.categories())
        tables.starts = (lengths.cumsum(0) - lengths + sentences).numpy()
        return tables

    def features(self, words: Tensor, lengths: Tensor | None, memory: Memory = None) -> tuple[Tensor, Memory]:
        """The backbone's word vectors with any LSTM's beside them, and that LSTM's memory after the last word.

        `words` is [1, words, word_width]: sentences of these `lengths` end to end, or by default one.
        """
        words = self.dropout(self.word_norm(words))
        if not self.lstm:
            return words, None
        lengths = torch.tensor([words.shape[1]]) if lengths is None else lengths
        places = (lengths.cumsum(0) - lengths)[:, None] + torch.arange(int(lengths.max()))
        order = pack_padded_sequence(places, lengths, batch_first=True, enforce_sorted=False).to(words.device)
        packed, memory = self.lstm(order._replace(data=words[0, order.data]), memory)
        return torch.cat([words, self.dropout(packed.data[None, order.data.argsort()])], dim=-1), memory

    def tables(self, words: Tensor, categories: Roles) -> WordTables:
        """For `words` [1, rows, word_width]."""
        as_first, as_last, as_current = self.word_roles(words[0]).chunk(3, dim=-1)
        if self.next_word:  # The first row holds no word, so it also serves for what follows the last.
            as_current = as_current + self.next_word(words[0]).roll(-1, 0)
        tables = WordTables(as_first, as_last, as_current, self.word_tags(words[0]), categories)
        if self.word_fit:
            tables.beliefs = self.word_fit(words, tables.tag_logits[None])
            tables.evidence = self.word_fit.evidence(tables.beliefs)
        return tables

    def nodes(self, tables: WordTables, features: Tensor) -> Tensor:
        """Vectors for `features` [nodes, 6]: the node's own, first and last category, its rule, and its end words."""
        *categories, rules, first, last = features.T.contiguous()
        total = self.rules.weight.index_select(0, rules)
        for table, rows in zip(
            (*tables.categories, tables.as_first, tables.as_last), (*categories, first, last), strict=True
        ):
            total += table.index_select(0, rows)
        return gelu(self.node_norm(total))

    def empty_stack(self) -> Tensor:
        return self.rules.weight.new_zeros(1, self.stack_width)

    def push(self, nodes: Tensor, stacks: Tensor, below: Tensor) -> Tensor:
        """The stacks that these nodes make on top of the rows `below` of `stacks`. Search and training share this.

        A stack is [stack_width]: its summary, its top node, then each LSTM layer's hidden and cell state.
        """
        _, node_below, *memory = stacks.index_select(0, below).chunk(self.stack_width // self.width, dim=1)
        hidden, new_memory = nodes, []
        for layer, cell in enumerate(cast("Iterable[nn.LSTMCell]", self.stack_cells)):
            hidden, content = lstm_step(cell, hidden, memory[2 * layer], memory[2 * layer + 1])
            new_memory += [hidden, content]
        summary = self.stack_output(torch.cat([hidden, nodes, node_below], dim=1))
        return torch.cat([summary, nodes, *new_memory], dim=1).to(stacks.dtype)

    def states(self, tables: WordTables, stacks: Tensor, rows: Tensor, words: Tensor) -> Tensor:
        """For states with those `rows` of `stacks`, of which only the summaries are needed."""
        summaries, current = stacks[:, : self.width].index_select(0, rows), tables.as_current.index_select(0, words)
        vectors = gelu(self.state_norm(summaries + current))
        return self.state_dropout(vectors) if self.training else vectors

    def adjoin_logits(self, states: Tensor, nodes: Tensor, from_top: Tensor, from_bottom: Tensor) -> Tensor:
        """`from_top` and `from_bottom` are rows of the first and the second half of `adjoin_positions`."""
        positions = self.adjoin_positions.weight
        placed = nodes + (positions.index_select(0, from_top) + positions.index_select(0, from_bottom))
        return self.adjoin_head(torch.cat([placed, states, nodes * self.adjoin_query(states)], dim=1)).squeeze(1)
