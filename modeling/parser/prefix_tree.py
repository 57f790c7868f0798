"""Sequences of actions with their common beginnings merged, so that each is scored once."""

from collections.abc import Sequence

from .grammar import Grammar
from .transitions import State


class PrefixTree:
    """A step is an action taken in one of `states`."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.states: list[State] = []
        self.sentences: list[int] = []  # Of each state.
        self.sources: list[int] = []  # Each step's state.
        self.actions: list[int] = []
        self._steps: dict[tuple[int, int], int] = {}  # By the step before, and the action.
        self._reached: dict[int, int] = {}  # The state that a step leads to. Sentence n starts from step -1 - n.

    def add(self, sentence: int, sequence: Sequence[int]) -> list[int]:
        """The sequence's steps."""
        path, last, steps = [], -1 - sentence, self._steps
        for action in sequence:
            if (step := steps.get((last, action))) is None:
                if last not in self._reached:
                    self._reached[last] = len(self.states)
                    self.states.append(self._after(last))
                    self.sentences.append(sentence)
                step = steps[last, action] = len(self.actions)
                self.sources.append(self._reached[last])
                self.actions.append(action)
            path.append(last := step)
        return path

    def _after(self, step: int) -> State:
        return State() if step < 0 else self.grammar.advance(self.states[self.sources[step]], self.actions[step])
