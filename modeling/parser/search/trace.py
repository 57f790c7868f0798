"""The beam after each word of a word-synchronous search, as plain data.

A trace has one `TracedWord` a word, whose hypotheses hold only their actions at that word. So it grows in step with its
sentence, and replaying it gives every stack.
"""

from collections.abc import Sequence
from itertools import pairwise

from ...ccg.category import Category
from ...ccg.rules import Rule
from ...plain_results import ActionJson, Result, TracedHypothesis, TracedWord
from ..system.transitions import REVEAL, SHIFT, WORD, Action
from .histories import Hypothesis
from .results import tree_to_nodes

RIVALS = 5  # How many of each beam's best are listed. So are their ancestors, and an heir of each.

Beams = Sequence[Sequence[Hypothesis]]
Trace = list[TracedWord]


def with_trace(result: Result, beams: Beams, actions: Sequence[Action], surprisals: Sequence[float] = ()) -> Result:
    """The result with a `trace` in each analysis that has a tree. `actions` is the grammar's list, by id."""

    def traced(analysis: Result) -> Result:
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
    return traced(result) | {"alternatives": others} if others else traced(result)


def origins(beam: Sequence[Hypothesis], before: Sequence[Hypothesis]) -> list[tuple[int, list[int]]]:
    """For each hypothesis, the place in the beam before of the one that it grew from, and its actions since."""
    places = ancestors(beam, before)
    return [(at, one.actions(before[at].history if before else ())) for at, one in zip(places, beam, strict=True)]


def ancestors(beam: Sequence[Hypothesis], before: Sequence[Hypothesis]) -> list[int]:
    # A history ends in the very object that is its ancestor's history.
    places, found = {id(parent.history): place for place, parent in enumerate(before)}, []
    for hypothesis in beam:
        history = hypothesis.history
        while history and id(history) not in places:
            history = history[1]
        found.append(places.get(id(history), 0))
    return found


def _trace(beams: Beams, chosen: int, actions: Sequence[Action]) -> Trace:
    grown = [origins(beam, before) for before, beam in pairwise([(), *beams])]
    parents = [[parent for parent, _ in sources] for sources in grown]
    path = [chosen]
    for places in reversed(parents[1:]):
        path.append(places[path[-1]])
    trace: Trace = []
    before = [0]
    for beam, sources, listed in zip(beams, grown, _listed(parents, chosen), strict=True):
        chosen = path.pop()
        entries: list[TracedHypothesis] = [
            {
                "rank": place + 1,
                "score": beam[place].score,
                "chosen": place == chosen,
                "parent": before.index(sources[place][0]),
                "actions": [action_to_json(actions[action]) for action in sources[place][1]],
            }
            for place in listed
        ]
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


def action_to_json(action: Action) -> ActionJson:
    kind, value = action
    if isinstance(value, Category):
        return [kind, value.text]
    return [kind, value.to_json() if isinstance(value, Rule) else value]


def action_from_json(data: ActionJson) -> Action:
    match data:
        case ["TAG", str(text)]:
            return Action("TAG", Category.parse(text))
        case ["UNARY" | "BINARY", str() | list() as rule]:
            return Action.reduce(Rule.from_json(rule))
        case ["ADJOIN", int(place)]:
            return Action("ADJOIN", place)
    return {"WORD": WORD, "SHIFT": SHIFT, "REVEAL": REVEAL}[str(data[0])]
