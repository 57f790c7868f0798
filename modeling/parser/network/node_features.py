"""The integers from which `ParserNetwork` makes a node's vector."""

from collections.abc import Iterator

from ..system.grammar import Grammar
from ..system.spine import Node
from ..system.transitions import Stack, adjunction_sites

NODE_FEATURES = 6


def node_features(grammar: Grammar, node: Node, last_leaf: Node, sentence_row: int, end: int) -> tuple[int, ...]:
    """For a node that ends after so many words. The last two are the rows of its first and last word."""
    ids, rule = grammar.category_ids_by_text, grammar.rule_ids.get(node.rule, 0)
    own, first, last = ids.get(node.category.text, 0), ids[node.first_tag.plain.text], ids[last_leaf.category.text]
    return own, first, last, rule, sentence_row + node.start + 1, sentence_row + end


def site_features(grammar: Grammar, owner: int, stack: Stack, sentence_row: int) -> Iterator[tuple[int, ...]]:
    """For each node that the top tree can adjoin to: `owner`, its place from the top and the bottom, and its own."""
    tree, sites, end = stack.below.tree, adjunction_sites(stack), stack.tree[0].start
    for place, depth in enumerate(sites):
        yield owner, place, len(sites) - 1 - place, *node_features(grammar, tree[depth], tree[-1], sentence_row, end)
