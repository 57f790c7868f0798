"""One hypothesis as an object, with the actions that led to it.

A history is a linked list: the ids of the latest few actions, and the history before them. Hypotheses share it, and it
gains a link only when the stack changes, because the actions in between are forced: SHIFT and WORD come before TAG, and
REVEAL before ADJOIN. So every history opens with a SHIFT that no hypothesis took.
"""

from dataclasses import dataclass

from ..system.transitions import State

SHIFT_ID, REVEAL_ID = 0, 1

History = tuple[()] | tuple[tuple[int, ...], "History"]


@dataclass(slots=True, eq=False, repr=False)
class Hypothesis:
    """It has just taken SHIFT, or else no action yet. `history` is that of its stack."""

    state: State
    score: float = 0.0
    history: History = ()

    def actions(self, since: History = ()) -> list[int]:
        """All of them, or those after an ancestor that had this history."""
        return actions_of(((SHIFT_ID,), self.history), since)


def actions_of(history: History, since: History = ()) -> list[int]:
    links = []
    while history and history is not since:
        latest, history = history
        links.append(latest)
    return [action for link in reversed(links) for action in link][1:]
