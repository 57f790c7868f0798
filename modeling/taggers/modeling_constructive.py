"""Constructive supertaggers: AddrMLP, its leaf-context variants and Constructive TagInsert (Bais 2024, section 3.2)."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Unpack

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..ccg.category import Category
from ..ccg.lattice import LatticeParser
from ..ccg.recombinations import Recombinations
from ..decoding_options import DecodingOptions
from ..errors import InputError
from ..modeling_base import Words
from ..plain_results import Result
from .configuration_constructive import ConstructiveSupertaggerConfig
from .insertion_decoding import OPEN, Insertions, Proposal
from .modeling_tagger import Tagger
from .revision import LABEL_CANDIDATES, SURE, TREE_CANDIDATES, merged, revise
from .tag_table import TagTable
from .trees.addresses import ADDRESSES, TwoEndedAddresses
from .trees.leaves import LeafContext, Leaves
from .trees.nodes import NO_NODE, NodeInventory
from .trees.scores import category_scores
from .trees.search import LOG_FLOOR, Forest

NOVELTY_CANDIDATES = 8


class NodeTagEmbedding(nn.Module):
    """Embeds a category from its nodes, so that one never seen in training has a meaningful vector too."""

    def __init__(self, inventory: NodeInventory, width: int) -> None:
        super().__init__()
        self.inventory = inventory
        self.symbols = nn.Embedding(len(inventory.symbol_ids), width)
        self.addresses = TwoEndedAddresses(inventory, width)
        self.output = nn.Linear(width, width)
        self.placeholder = nn.Embedding(1, width)

    def forward(self, tags: Tensor, table: TagTable) -> Tensor:
        distinct, inverse = tags.unique(return_inverse=True)
        symbols, paths = self.inventory.tensors(distinct, table.names)
        present = symbols != NO_NODE
        nodes = functional.gelu(self.addresses(self.symbols(symbols[present]), paths[present]))
        sums = nodes.new_zeros(len(distinct), nodes.shape[1]).index_add(0, present.nonzero()[:, 0], nodes)
        vectors = self.output(2 * sums / present.sum(1, keepdim=True).clamp(min=1).sqrt().to(sums.dtype))
        return torch.where((distinct == OPEN)[:, None], self.placeholder.weight, vectors)[inverse]


class OpaqueTagEmbedding(nn.Module):
    """One vector a training tag. Unseen categories share another, distinct from the open slot's placeholder."""

    def __init__(self, config: ConstructiveSupertaggerConfig) -> None:
        super().__init__()
        self.unseen = len(config.tags)
        # Tags seen once count as unseen, which is how that vector is trained.
        self.singletons = [index for index, count in enumerate(config.tag_counts) if count == 1]
        self.embedding = nn.Embedding(self.unseen + 2, config.decoder_width)

    def forward(self, tags: Tensor, table: TagTable) -> Tensor:
        tags = tags.masked_fill(torch.isin(tags, tags.new_tensor(self.singletons)), self.unseen)
        return self.embedding(tags.clamp(max=self.unseen) - OPEN)


class ConstructiveSupertaggerModel(Tagger):
    """Predicts each node of a category from the word's vector and the node's address."""

    config: ConstructiveSupertaggerConfig

    def __init__(self, config: ConstructiveSupertaggerConfig) -> None:
        super().__init__(config)
        width, inventory = config.tree_width or self.state_width, NodeInventory(config)
        self.head_options = ("novelty_bonus", *("grammar_weight", "seen_only") * config.revises)
        self.tree_input = nn.Identity() if width == self.state_width else nn.Linear(self.state_width, width)
        self.inventory, self.recombinations = inventory, Recombinations(inventory.categories)
        self.addresses = ADDRESSES[config.addresses](inventory, width)
        self.leaf_context = None if config.leaf_context == "none" else LeafContext(config, inventory, width)
        self.node_classifier = nn.Sequential(
            nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width), nn.Linear(width, len(inventory.symbol_ids))
        )
        self.position_classifier = None
        if config.revises:  # These layers are TagInsert's, so a trained one can supply them.
            self.tag_embedding: nn.Module = nn.Embedding(1 + len(config.tags), config.decoder_width)
            self.classifier = nn.Linear(self.state_width, len(config.tags))
            self.parser = LatticeParser(config.productions)
        elif self.decoder and config.inserted_tags == "opaque":
            self.tag_embedding = OpaqueTagEmbedding(config)
            self.position_classifier = nn.Linear(self.state_width, len(config.tags))
        elif self.decoder:
            self.tag_embedding = NodeTagEmbedding(inventory, config.decoder_width)
        self.post_init()

    def embed_tags(self, tags: Tensor, table: TagTable) -> Tensor:
        if self.config.revises:  # A pinned category that has no label tells the decoder nothing.
            return self.tag_embedding(tags.masked_fill(tags >= len(self.config.tags), OPEN) - OPEN)
        return self.tag_embedding(tags, table)

    def node_logits(self, states: Tensor, owners: Tensor, paths: Tensor, leaves: Leaves | None) -> Tensor:
        """Scores [nodes, symbols]. `owners` index the flattened words of `states`, which `tree_input` gives."""
        vectors = self.addresses(states.flatten(0, 1).index_select(0, owners), paths)
        if self.leaf_context:
            vectors = vectors + self.leaf_context(leaves, owners, paths)
        logits = self.node_classifier(vectors).float()
        if self.inventory.root_only:
            barred = torch.zeros_like(logits[:1], dtype=torch.bool)
            barred[:, self.inventory.root_only] = True
            logits = logits.masked_fill(barred & (paths[:, :1] > 0), -torch.inf)
        return logits

    def slot_losses(self, states: Tensor, labels: Tensor, slots: Tensor, table: TagTable) -> Tensor:
        """Each word's loss is the sum over its gold tree's nodes."""
        words = slots.flatten().nonzero()[:, 0]
        symbols, paths = self.inventory.tensors(labels[slots], table.names)
        present = symbols != NO_NODE
        trees = present.nonzero()[:, 0]
        logits = self.node_logits(self.tree_input(states), words[trees], paths[present], self._leaves(labels, table))
        node_losses = functional.cross_entropy(logits, symbols[present], reduction="none")
        losses = node_losses.new_zeros(len(words)).index_add(0, trees, node_losses)
        if classifier := self.classifier if self.config.revises else self.position_classifier:
            opaque = classifier(states[slots]).float()
            losses = losses + functional.cross_entropy(opaque, labels[slots], reduction="none")
        return losses

    def tag_logits(self, states: Tensor, slots: Tensor) -> Tensor:
        if self.config.revises:
            return self.classifier(states[slots])
        words, table = slots.flatten().nonzero()[:, 0], self.tag_table()
        if leaves := self._leaves(torch.full_like(slots, OPEN, dtype=torch.long), table):
            with torch.no_grad():
                self._forest(states, words, leaves, k=1)  # It adds the leaves that words see in decoding.
        trees = [self.inventory.nodes(tag) for tag in self.config.tags]
        logits = partial(self.node_logits, self.tree_input(states), leaves=leaves)
        return category_scores(words, trees, self.inventory, logits)

    def propose(
        self, states: Tensor, tags: Tensor, slots: Tensor, table: TagTable, top_k: int, bonus: float | None = None
    ) -> Proposal:
        if self.config.revises:
            return Proposal.of_labels(self.classifier(states[slots]), top_k)
        config, leaves = self.config, self._leaves(tags, table)
        bonus = config.novelty_bonus if bonus is None else bonus
        words = slots.flatten().nonzero()[:, 0].to(states.device)
        forest = self._forest(states, words, leaves, k=max(top_k, NOVELTY_CANDIDATES) if bonus else top_k)
        best = [self._best(forest, word, top_k, bonus) for word in range(len(words))]
        ids = [[table.add(tag.text) for tag, _ in ranked] + [OPEN] * (top_k - len(ranked)) for ranked in best]
        scores = [[score for _, score in ranked] + [-math.inf] * (top_k - len(ranked)) for ranked in best]
        chances = torch.tensor(scores, device=tags.device).exp()
        confidence = chances[:, 0]
        if self.position_classifier:
            confidence = self.position_classifier(states[slots]).softmax(1).amax(1)
        # A search that is wide only because many tags were asked for is no sign of doubt.
        return Proposal(tags.new_tensor(ids), chances, confidence, forest.sizes / max(1, top_k / NOVELTY_CANDIDATES))

    def check_options(self, **options: Unpack[DecodingOptions]) -> None:
        super().check_options(**options)
        bonus, weight = options.get("novelty_bonus"), options.get("grammar_weight")
        for name, value in (("novelty_bonus", bonus), ("grammar_weight", weight)):
            if not 0 <= (value or 0) <= 20:
                raise InputError(f"{name} must be between 0 and 20, not {value}")
        if bonus and self.config.tree_search == "greedy":
            raise InputError("novelty_bonus needs tree_search: exact")

    def check_pin(self, tag: str) -> str:
        """Any category made of the model's atoms and slashes can be pinned."""
        text = Category.parse(str(tag)).text
        self.inventory.nodes(text)
        return text

    def _tagged(
        self,
        words: Tensor,
        word_mask: Tensor,
        sentences: Sequence[Words],
        pinned: Tensor,
        table: TagTable,
        options: DecodingOptions,
    ) -> list[Result]:
        if self.config.revises:
            top_k, states = options.get("top_k") or 1, words.new_zeros(*word_mask.shape, self.state_width)
            wider: DecodingOptions = {**options, "top_k": max(top_k, LABEL_CANDIDATES)}
            insertions = self._insert(words, word_mask, sentences, pinned, table, states, **wider)
            results = self._results(insertions, sentences, table)
            if not options.get("seen_only"):
                self._add_unseen(results, states, insertions, options.get("novelty_bonus"))
            weight = options.get("grammar_weight")
            weight = self.config.grammar_weight if weight is None else weight
            for result in results:
                revise(result, self.parser, self.tag_ids, weight, top_k)
        else:
            results = super()._tagged(words, word_mask, sentences, pinned, table, options)
        return [result | {"unseen": [tag not in self.tag_ids for tag in result["tags"]]} for result in results]

    def _add_unseen(self, results: list[Result], states: Tensor, insertions: Insertions, bonus: float | None) -> None:
        """Put unseen categories among the candidates of the words whose labels are in doubt."""
        bonus = self.config.novelty_bonus if bonus is None else bonus
        places = ((insertions.steps > 0) & (insertions.probabilities[..., 0] < SURE)).nonzero()
        if not len(places):
            return
        doubtful = states[places[:, 0], places[:, 1]]
        words = torch.arange(len(places), device=states.device)
        forest = self._forest(doubtful[None], words, None, TREE_CANDIDATES, least=LOG_FLOOR)
        for number, (row, word) in enumerate(places.tolist()):
            trees = forest.ranked(number, 0)
            unseen = [(tag.text, score + bonus) for tag, score in trees if tag.text not in self.tag_ids]
            results[row]["top_k"][word] = merged(results[row]["top_k"][word], unseen)

    def _forest(self, states: Tensor, words: Tensor, leaves: Leaves | None, k: int, least: float = -math.inf) -> Forest:
        inventory = self.inventory
        return Forest(
            words,
            inventory,
            partial(self.node_logits, self.tree_input(states), leaves=leaves),
            k=k,
            least=least,
            max_depth=self.config.max_depth if len(inventory.root_only) < len(inventory.atoms) else 0,
            with_greedy=self.config.tree_search == "greedy",
            on_leaves=leaves.add if leaves else None,
        )

    def _best(self, forest: Forest, word: int, top_k: int, bonus: float) -> list[tuple[Category, float]]:
        ranked = forest.ranked(word, top_k)
        if self.config.tree_search == "greedy":
            first = forest.greedy(word)
            ranked = [first, *(other for other in ranked if other[0] is not first[0])]
        elif bonus:
            candidates = (candidate for candidate in ranked[:NOVELTY_CANDIDATES] if candidate[1] > LOG_FLOOR)
            novel = {tag: score for tag, score in candidates if tag in self.recombinations}
            total = math.log1p(math.expm1(bonus) * sum(map(math.exp, novel.values())))
            ranked = [(tag, score + bonus * (tag in novel) - total) for tag, score in ranked]
            ranked.sort(key=lambda candidate: -candidate[1])
        return ranked[:top_k]

    def _leaves(self, tags: Tensor, table: TagTable) -> Leaves | None:
        """The leaves of the trees that are given: gold in training, and pinned in decoding."""
        if not self.leaf_context:
            return None
        symbols, paths = self.inventory.tensors(tags.flatten(), table.names)
        is_leaf = (symbols != NO_NODE) & (symbols < len(self.inventory.atoms))
        leaves = Leaves(tags, self.inventory.most_leaves)
        leaves.add(is_leaf.nonzero()[:, 0].contiguous(), symbols[is_leaf], paths[is_leaf])
        return leaves
