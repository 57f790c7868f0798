"""What a model gives for a sentence. It is plain data, so it can pass between separately loaded copies of this code."""

from collections.abc import Sequence
from typing import NotRequired, Required, TypedDict

from .ccg.dependencies import Reach
from .ccg.rules import RuleJson

ActionJson = Sequence[RuleJson | int | None]  # An action's kind, and its supertag, rule or place.


class NodeJson(TypedDict):
    category: str
    rule: RuleJson
    start: int
    end: int
    children: int  # How many. They are the last nodes before it that have no parent yet.
    head: int


class DependencyJson(TypedDict):
    predicate: int
    category: str
    slot: int
    argument: int
    reach: Reach


class TracedHypothesis(TypedDict):
    rank: NotRequired[int]  # In the beam, from 1.
    score: NotRequired[float]
    chosen: bool  # Whether it leads to the analysis.
    parent: int  # An index into the hypotheses of the word before.
    actions: list[ActionJson]  # At this word only.


class TracedWord(TypedDict):
    size: NotRequired[int]  # Of the beam.
    hypotheses: list[TracedHypothesis]  # Some of it.
    surprisal: NotRequired[float]  # In bits, from a generative model.


class Result(TypedDict, total=False):
    """The best analysis, with the fields of `Analysis`, and any `alternatives`."""

    tags: Required[Sequence[str | None]]
    status: Required[str]
    reason: str
    confidence: float
    alternatives: list["Result"]

    # From a tagger.
    confidences: list[float]
    top_k: list[list[tuple[str, float]]]
    steps: list[int]
    passes: int
    unseen: list[bool]

    # From a parser.
    score: float
    tree: list[NodeJson] | None
    dependencies: list[DependencyJson]
    trace: list[TracedWord]
