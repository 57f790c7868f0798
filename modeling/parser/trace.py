"""The beam after each word of a word-synchronous search, as plain data.

A trace has one record a word: the beam's `size` and some of its `hypotheses`. Each of those holds its `rank` from 1,
its `score`, its `actions` at this word only, and the index of its `parent` in the record before. `chosen` marks the
ones that lead to the analysis. So a trace grows in step with its sentence, and replaying it gives every stack.
"""

from collections.abc import Sequence
from typing import Any

from ..ccg.category import Category
from ..ccg.rules import Rule
from .results import tree_to_nodes
from .transitions import Action, Hypothesis

RIVALS = 5  # How many of each beam's best are listed. So is any other that a listed one descends from.

Trace = list[dict[str, Any]]


def with_trace(
    result: dict[str, Any], beams: Sequence[Sequence[Hypothesis]], actions: Sequence[Action]
) -> dict[str, Any]:
    """The result with a `trace` in each analysis that has a tree. `actions` is the grammar's list, by id."""

    def traced(analysis: dict[str, Any]) -> dict[str, Any]:
        for rank, hypothesis in enumerate(beams[-1] if analysis["tree"] else ()):
            if (
                hypothesis.score == analysis["score"]
                and tree_to_nodes(hypothesis.state.derivation()) == analysis["tree"]
            ):
                return analysis | {"trace": _trace(beams, rank, actions)}
        return analysis

    others = [traced(analysis) for analysis in result.get("alternatives", ())]
    return traced(result) | ({"alternatives": others} if others else {})


def _trace(beams: Sequence[Sequence[Hypothesis]], chosen: int, actions: Sequence[Action]) -> Trace:
    """Works back from the last word, since only later words show which low hypotheses matter."""
    trace: Trace = []
    needed, children = {chosen}, list[dict[str, Any]]()
    for word in reversed(range(len(beams))):
        beam = beams[word]
        ranks = sorted(needed.union(range(min(RIVALS, len(beam)))))
        for child in children:
            child["parent"] = ranks.index(child["parent"])
        # A history ends in the very object that is its ancestor's history.
        before = {id(parent.history): rank for rank, parent in enumerate(beams[word - 1])} if word else {}
        children = []
        for rank in ranks:
            taken, history = [], beam[rank].history
            while history and id(history) not in before:
                action, history = history
                taken.append(action_to_json(actions[action]))
            entry = {"rank": rank + 1, "score": beam[rank].score, "chosen": rank == chosen}
            children.append(entry | {"parent": before.get(id(history), 0), "actions": taken[::-1]})
        trace.append({"size": len(beam), "hypotheses": children})
        needed, chosen = {child["parent"] for child in children}, children[ranks.index(chosen)]["parent"]
    return trace[::-1]


def action_to_json(action: Action) -> list[Any]:
    kind, value = action
    if isinstance(value, Category):
        return [kind, value.text]
    return [kind, value.to_json() if isinstance(value, Rule) else value]


def action_from_json(data: Sequence[Any]) -> Action:
    kind, value = data
    if kind == "TAG":
        return Action(kind, Category.parse(value))
    return Action(kind, Rule.from_json(value) if kind in ("UNARY", "BINARY") else value)
