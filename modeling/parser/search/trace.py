"""The beam after each word of a word-synchronous search, as plain data.

A trace has one record a word: the beam's `size`, some of its `hypotheses`, and from a generative model the word's
`surprisal` in bits. Each hypothesis holds its `rank` from 1, its `score`, its `actions` at this word only, and the
index of its `parent` in the record before. `chosen` marks the ones that lead to the analysis. So a trace grows in step
with its sentence, and replaying it gives every stack.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...ccg.category import Category
from ...ccg.rules import Rule
from ..system.transitions import Action
from .histories import Hypothesis
from .results import tree_to_nodes

RIVALS = 5  # How many of each beam's best are listed. So are their ancestors, and an heir of each.

Beams = Sequence[Sequence[Hypothesis]]
Trace = list[dict[str, Any]]


def with_trace(
    result: dict[str, Any], beams: Beams, actions: Sequence[Action], surprisals: Sequence[float] = ()
) -> dict[str, Any]:
    """The result with a `trace` in each analysis that has a tree. `actions` is the grammar's list, by id."""

    def traced(analysis: dict[str, Any]) -> dict[str, Any]:
        for rank, hypothesis in enumerate(beams[-1] if analysis["tree"] else ()):
            if (
                hypothesis.score == analysis["score"]
                and tree_to_nodes(hypothesis.state.derivation()) == analysis["tree"]
            ):
                trace = _trace(beams, rank, actions)
                for record, surprisal in zip(trace, surprisals, strict=False):
                    record["surprisal"] = surprisal
                return analysis | {"trace": trace}
        return analysis

    others = [traced(analysis) for analysis in result.get("alternatives", ())]
    return traced(result) | ({"alternatives": others} if others else {})


def origins(beam: Sequence[Hypothesis], before: Sequence[Hypothesis]) -> list[tuple[int, list[int]]]:
    """For each hypothesis, the place in the beam before of the one that it grew from, and its actions since."""
    # A history ends in the very object that is its ancestor's history.
    places, found = {id(parent.history): place for place, parent in enumerate(before)}, []
    for hypothesis in beam:
        history = hypothesis.history
        while history and id(history) not in places:
            history = history[1]
        found.append((places.get(id(history), 0), hypothesis.actions(since=history)))
    return found


def _trace(beams: Beams, chosen: int, actions: Sequence[Action]) -> Trace:
    grown = [origins(beam, before) for before, beam in pairwise([(), *beams])]
    parents = [[parent for parent, _ in sources] for sources in grown]
    path = [chosen]
    for places in reversed(parents[1:]):
        path.append(places[path[-1]])
    trace, before = [], [0]
    for beam, sources, listed in zip(beams, grown, _listed(parents, chosen), strict=True):
        entries, chosen = [], path.pop()
        for place in listed:
            parent, taken = sources[place]
            entry = {"rank": place + 1, "score": beam[place].score, "chosen": place == chosen}
            steps = [action_to_json(actions[action]) for action in taken]
            entries.append(entry | {"parent": before.index(parent), "actions": steps})
        trace.append({"size": len(beam), "hypotheses": entries})
        before = listed
    return trace


def _listed(parents: Sequence[Sequence[int]], chosen: int) -> list[list[int]]:
    """The places to list at each word. A hypothesis's heir is the best of the children whose lines last longest.

    So a listed hypothesis can be followed for as long as the beam holds any descendant of it.
    """
    listed = [set(range(min(RIVALS, len(places)))) for places in parents]
    listed[-1].add(chosen)
    heirs: list[dict[int, int]] = [{} for _ in parents]
    lifetimes: dict[int, int] = {}
    for word in reversed(range(1, len(parents))):
        listed[word - 1].update(parents[word][place] for place in listed[word])
        by_lifetime = sorted(range(len(parents[word])), key=lambda place: -lifetimes.get(place, 0))
        heirs[word - 1] = {parents[word][place]: place for place in reversed(by_lifetime)}
        lifetimes = {parent: 1 + lifetimes.get(heir, 0) for parent, heir in heirs[word - 1].items()}
    for word, heir_of in enumerate(heirs[:-1]):
        listed[word + 1].update(heir_of[place] for place in listed[word] & heir_of.keys())
    return [sorted(places) for places in listed]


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
