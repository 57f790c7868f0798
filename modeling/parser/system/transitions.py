"""The transition system: states, what each action does, and the constraints that hold under any grammar.

Each word takes WORD, TAG, any number of reductions (UNARY, BINARY, or REVEAL and then ADJOIN), and SHIFT.
States are persistent: an action gives a new state that shares almost everything with the old one.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...ccg.category import Category
from ...ccg.derivation import Derivation
from ...ccg.matching import NP, matches
from ...ccg.normal_form import glue, normal_form
from ...ccg.rules import COORD, FORWARD, GAP, MODIFIER, PUNCT_RIGHT, Rule, attaches_leftwards, combine
from .spine import Node, Spine, adjoin, leaf, reduce_binary, reduce_unary, sites, to_derivation

MAX_UNARY_CHAIN = 3

Phase = Literal["word", "tag", "parse", "adjoin"]


class Action(NamedTuple):
    """`value` is the supertag of TAG, the rule of UNARY and BINARY, and the candidate's number for ADJOIN."""

    kind: Literal["WORD", "TAG", "UNARY", "BINARY", "REVEAL", "ADJOIN", "SHIFT"]
    value: Category | Rule | int | None = None

    @staticmethod
    def reduce(rule: Rule) -> "Action":
        return Action("UNARY" if rule.arity == 1 else "BINARY", rule)

    def __str__(self) -> str:
        return self.kind if self.value is None else f"{self.kind}({self.value})"


WORD, SHIFT, REVEAL = Action("WORD"), Action("SHIFT"), Action("REVEAL")


@dataclass(slots=True, eq=False, repr=False)
class Stack:
    """A tree on top of a shorter stack. `EMPTY` is the one stack without a tree, and has nothing below."""

    tree: Spine
    below: "Stack"
    depth: int
    outline: int  # A hash of all the trees' categories.
    chain: tuple[Category, ...]  # What the tree's category was before each unary rule just applied.
    sites: tuple[int, ...] | None = None  # `adjunction_sites`, once they are known.

    def push(self, tree: Spine, chain: tuple[Category, ...] = ()) -> "Stack":
        return Stack(tree, self, self.depth + 1, hash((self.outline, tree[0].category.text)), chain)


EMPTY = Stack.__new__(Stack)
EMPTY.tree, EMPTY.below, EMPTY.depth, EMPTY.outline, EMPTY.chain = (), EMPTY, 0, 0, ()
EMPTY.sites = ()


@dataclass(slots=True, eq=False, repr=False)
class State:
    """A configuration. It is complete when the phase is "word" and no word is left."""

    phase: Phase = "word"
    words: int = 0  # How many have been read.
    stack: Stack = EMPTY
    tags: tuple = ()  # The last supertag, and the tags before it.
    sites: tuple[int, ...] = ()  # In the phase "adjoin", the depths of the candidates.

    def candidates(self) -> list[Node]:
        """The nodes that ADJOIN chooses from, highest first. They end where the top tree starts."""
        return [self.stack.below.tree[depth] for depth in self.sites]

    def last_tags(self, count: int) -> list[Category | None]:
        """The latest supertags, nearest first, with None for those before the first word."""
        found, tags = [], self.tags
        for _ in range(count):
            tag, tags = tags or (None, ())
            found.append(tag)
        return found

    def trees(self) -> list[Spine]:
        """The stack from the bottom up."""
        trees, stack = [], self.stack
        while stack.depth:
            trees.append(stack.tree)
            stack = stack.below
        return trees[::-1]

    def derivation(self) -> Derivation:
        """The words tagged so far as one tree in normal form. Its rule is glue if the stack holds several."""
        if not self.stack.depth:
            raise ValueError("no word has been tagged yet")
        return normal_form(glue([to_derivation(tree) for tree in self.trees()]))


def advance(state: State, action: Action) -> State:
    """The state after an action. Whether the action is legal is for the caller to know."""
    kind, stack, tags = action.kind, state.stack, state.tags
    if kind == "WORD":
        return State("tag", state.words + 1, stack, tags)
    if kind == "SHIFT":
        return State("word", state.words, stack, tags)
    if kind == "REVEAL":
        return State("adjoin", state.words, stack, tags, adjunction_sites(stack))
    return with_new_stack(state, action, state.words)


def with_new_stack(state: State, action: Action, words: int) -> State:
    """The state after TAG or a reduction, by when so many words are read. Any actions before it change no stack."""
    tags = (action.value, state.tags) if action.kind == "TAG" else state.tags
    return State("parse", words, stack_after(state.stack, action, words), tags)


def stack_after(stack: Stack, action: Action, words: int) -> Stack:
    """For TAG and the reductions."""
    kind, value = action
    if isinstance(value, Category):
        return stack.push(leaf(value, words - 1))
    below, tree = stack.below, None
    if kind == "UNARY" and isinstance(value, Rule):
        if tree := reduce_unary(value, stack.tree):
            return below.push(tree, (*stack.chain, stack.tree[0].category))
    elif isinstance(value, Rule):
        tree = reduce_binary(value, below.tree, stack.tree) if below.depth else None
    elif value is not None and value < len(depths := adjunction_sites(stack)):
        tree = adjoin(below.tree, depths[value], stack.tree)
    if not tree:
        raise ValueError(f"{action} does not apply after word {words}")
    return below.below.push(tree)


# All that the legality of a rule depends on: the left category (None if nothing may combine with the top tree), the
# top tree's category, the degree of the forward rule that built it (None for any other rule), and the unary chain.
Situation = tuple[Category | None, Category, int | None, tuple[Category, ...]]

_FORWARD_DEGREES = {rule.name: rule.degree for rule in FORWARD}


def situation(stack: Stack) -> Situation:
    tree = stack.tree
    # Punctuation waits until the words before it are combined, so a tree that ends in it joins nothing to its left.
    closed = stack.depth < 2 or (len(tree) > 1 and tree[-2].rule is PUNCT_RIGHT)
    left = None if closed else stack.below.tree[0].category
    return left, tree[0].category, _FORWARD_DEGREES.get(tree[0].rule.name), stack.chain


def outcome(rule: Rule, situation: Situation) -> Category | str:
    """The category that reducing by this rule gives, or why the reduction is illegal."""
    left, right, right_degree, chain = situation
    if rule.arity == 1:
        result = combine(rule, right)
        if len(chain) >= MAX_UNARY_CHAIN:
            return f"more than {MAX_UNARY_CHAIN} unary rules in a row"
        if left is None and rule in (GAP, MODIFIER):
            return "nothing stands before a gap"
        if result is right or result in chain:
            return "unary rules in a cycle"
        return result or "a rule does not apply"
    if left is None:
        return "a constituent ends in punctuation"
    result = combine(rule, left, right)
    if result is None:
        return "a rule does not apply"
    if result is left and attaches_leftwards(right) and (rule is COORD or rule.direction == "\\"):
        return "an adjunction needs REVEAL"
    late = rule in FORWARD and right_degree is not None and 0 <= rule.degree - right_degree < 2
    if late and not matches(left.argument, NP):
        return "a composition comes too late"
    return result


def adjunction_sites(stack: Stack) -> tuple[int, ...]:
    """Where the top tree can adjoin to the one below. REVEAL is legal if there is such a place."""
    if stack.sites is None:
        left, right, _, _ = situation(stack)
        stack.sites = sites(stack.below.tree, right) if left else ()
    return stack.sites
