"""Sequences of actions as tables of integers, so that scoring them builds no tree and scores no prefix twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from ..system.grammar import Choices, Grammar
from ..system.transitions import EMPTY, State
from .node_features import NODE_FEATURES, node_features, site_features
from .scorer import PHASES


@dataclass(slots=True)
class PrefixTree:
    """A step is an action taken in a state. Stacks are numbered from 1, and 0 is the empty one."""

    stacks: np.ndarray  # Each one's depth, the stack below it, and its top node's features.
    states: np.ndarray  # Each one's phase, stack and last word, and its latest supertags or -1.
    choices: list[Choices]  # For each state in the phase "parse".
    sites: np.ndarray  # The `site_features` of the states in the phase "adjoin".
    steps: np.ndarray  # Each one's state and action.
    paths: np.ndarray  # The steps of all the sequences, end to end.

    @classmethod
    def of(cls, grammar: Grammar, sequences: Iterable[Sequence[int]], reach: int) -> Self:
        """For one sentence. A state keeps `reach` supertags."""
        states, steps, paths = _merged(grammar, sequences)
        numbers, stacks, rows, choices = {EMPTY: 0}, [], [], []
        sites: list[tuple[int, ...]] = []
        no_tags = (-1,) * reach
        for number, state in enumerate(states):
            stack, tags = state.stack, no_tags
            if stack not in numbers:
                numbers[stack] = len(numbers)
                features = node_features(grammar, stack.tree[0], stack.tree[-1], 0, state.words)
                stacks.append((stack.depth, numbers[stack.below], *features))
            if state.phase == "parse":
                choices.append(grammar.choices(stack))
            elif state.phase == "adjoin":
                sites += site_features(grammar, number, stack, 0)
            elif state.phase == "word":
                tags = tuple(grammar.supertag_ids.get(tag, -1) for tag in state.last_tags(reach))
            rows.append((PHASES.index(state.phase), numbers[stack], state.words, *tags))
        return cls(
            _table(stacks, 2 + NODE_FEATURES),
            _table(rows, 3 + reach),
            choices,
            _table(sites, 3 + NODE_FEATURES),
            _table(steps, 2),
            np.array(paths, dtype=np.int32),
        )

    @classmethod
    def joined(cls, trees: Sequence[Self], sentence_rows: Sequence[int]) -> Self:
        """One tree for several sentences, whose words start at those rows of the word tables."""
        names = ("stacks", "states", "sites", "steps", "paths")
        sizes = {name: np.array([len(getattr(tree, name)) for tree in trees]) for name in names}
        stacks, states, sites, steps, paths = (np.concatenate([getattr(one, name) for one in trees]) for name in names)

        def earlier(counted: str, table: str) -> np.ndarray:
            """For each row of `table`, how many `counted` the trees before its own have."""
            return np.repeat(sizes[counted].cumsum() - sizes[counted], sizes[table])

        stacks[:, 1] += earlier("stacks", "stacks") * (stacks[:, 1] > 0)
        states[:, 1] += earlier("stacks", "states") * (states[:, 1] > 0)
        sites[:, 0] += earlier("states", "sites")
        steps[:, 0] += earlier("states", "steps")
        paths += earlier("steps", "paths")
        for words, name in ((stacks[:, -2:], "stacks"), (states[:, 2:3], "states"), (sites[:, -2:], "sites")):
            words += np.repeat(sentence_rows, sizes[name])[:, None]
        return cls(stacks, states, [one for tree in trees for one in tree.choices], sites, steps, paths)


def _merged(
    grammar: Grammar, sequences: Iterable[Sequence[int]]
) -> tuple[list[State], list[tuple[int, int]], list[int]]:
    """The states that take a step, the steps, and each sequence's steps."""
    states, paths = [State()], []
    steps: list[tuple[int, int]] = []
    known: dict[tuple[int, int], int] = {}  # Steps, by the step before and the action.
    reached = {-1: 0}  # The state that a step leads to.
    for sequence in sequences:
        last = -1
        for action in sequence:
            if (step := known.get((last, action))) is None:
                if last not in reached:
                    reached[last] = len(states)
                    source, taken = steps[last]
                    states.append(grammar.advance(states[source], taken))
                step = known[last, action] = len(steps)
                steps.append((reached[last], action))
            paths.append(last := step)
    return states, steps, paths


def _table(rows: Sequence[Sequence[int]], width: int) -> np.ndarray:
    return np.fromiter(chain.from_iterable(rows), np.int32, len(rows) * width).reshape(len(rows), width)
