"""The steps that the HTML page shows, as data for its scripts.

A parse's stacks go out as the parser keeps them, sharing their nodes, so the data grows in step with the sentence.
"""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from ....meanings.meaning import Interpreter
from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.drawing import Rows, rule_label, tree_rows
from ....modeling.ccg.normal_form import fragments
from ....modeling.ccg.rules import LEXICAL, Rule
from ....modeling.parser.search.trace import Trace, action_from_json, action_to_json
from ....modeling.parser.system.oracle import OracleError, oracle
from ....modeling.parser.system.spine import Node
from ....modeling.parser.system.transitions import EMPTY, WORD, Action, Stack, State, advance
from ....modeling.plain_results import ActionJson, TracedWord
from ...sentences import Analysis
from .layout import Picture, visible

T = TypeVar("T")

_WORDS_WITH_MEANINGS, _RANKS_WITH_MEANINGS = 40, 3  # Terms share nothing, so they grow with the square of the length.
_NOT_DRAWN = ("lex", "folded")  # The scripts know these nodes by their rules' names.


class _Table(Generic[T]):
    """Numbers things as they are first seen. Iterating over it also reaches those added meanwhile."""

    def __init__(self) -> None:
        self._numbers: dict[T, int] = {}
        self._items: list[T] = []

    def number(self, item: T) -> int:
        if item not in self._numbers:
            self._numbers[item] = len(self._items)
            self._items.append(item)
        return self._numbers[item]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)


def steps_of(picture: Picture) -> dict[str, object]:
    """The `slots` of an analysis without a tree. Or else its `tree`, and its `parse` or a `note` on why it has none."""
    analysis = picture.analysis
    if not analysis.tree:
        return {"slots": _slots(analysis, len(picture.rows[0]) if picture.rows else 0)}
    result = {
        "tree": _cells(analysis.tree, picture.rows),
        "meaning": visible(str(analysis.meaning)),
        "score": None if analysis.score is None else f"{analysis.score:.3f}",
    }
    try:
        words = [cell.text for cell in picture.rows[0]]
        return result | {"parse": _parse(analysis.trace or _oracle_trace(analysis.tree), words)}
    except OracleError as error:
        return result | {"note": visible(f"The parser cannot build this tree word by word: {error}.")}


def _cells(tree: Derivation, rows: Rows) -> list[tuple[int, int, str, str, int, bool]]:
    """Each node's start, end, category, rule and height, and whether it is a fragment's root."""
    roots = {root.span for root in fragments(tree)}
    cells = [(height, cell) for height, row in enumerate(rows[1:]) for cell in row]
    tops = {(cell.start, cell.end): height for height, cell in cells if (cell.start, cell.end) in roots}
    return [
        (start, end, text, rule_label(rule), height, tops.get((start, end)) == height)
        for height, (start, end, text, rule) in cells
    ]


def _finished(state: State, tokens: Sequence[str]) -> dict[str, object]:
    """The `tree` and the `meaning` that a hypothesis at the last word would have as the result."""
    tree = state.derivation()
    meaning = visible(str(Interpreter(tokens)(tree))) if len(tokens) <= _WORDS_WITH_MEANINGS else None
    return {"tree": _cells(tree, tree_rows(fragments(tree), tokens)), "meaning": meaning}


def _slots(analysis: Analysis, words: int) -> list[dict[str, object]]:
    """Each word's `tag` and, where they are known, its `step` and `confidence`."""
    columns = (column or [None] * words for column in (analysis.tags, analysis.steps, analysis.confidences))
    return [
        {
            "tag": visible(str(tag or "")),
            "step": step if isinstance(step, int) else None,
            "confidence": f"{confidence:.3f}" if isinstance(confidence, int | float) else None,
        }
        for tag, step, confidence in zip(*columns, strict=True)
    ]


def _oracle_trace(tree: Derivation) -> Trace:
    """The oracle's actions as a trace of one hypothesis, which has no score."""
    by_word: list[list[ActionJson]] = []
    for action in oracle(tree).actions:
        if action == WORD:
            by_word.append([])
        by_word[-1].append(action_to_json(action))
    return [{"hypotheses": [{"chosen": True, "parent": 0, "actions": actions}]} for actions in by_word]


def _parse(trace: Sequence[TracedWord], tokens: Sequence[str]) -> dict[str, object]:
    """The trace's `words`, whose hypotheses point into the tables `stacks` and `nodes`. Stack 0 is the empty one."""
    stacks, nodes = _Table[Stack](), _Table[Node]()
    stacks.number(EMPTY)
    words: list[dict[str, object]] = []
    parents = [State()]
    for record in trace:
        hypotheses, states = [], []
        for entry in record["hypotheses"]:
            state, actions = parents[entry["parent"]], []
            for action in map(action_from_json, entry["actions"]):
                before, state = state, advance(state, action)
                actions.append(_action(action, state))
                if action.kind == "ADJOIN":
                    sites = [nodes.number(node) for node in before.candidates()]
                    actions[-1] |= {"sites": sites, "site": action.value, "end": before.stack.tree[0].start}
            score = f"{entry['score']:.3f}" if "score" in entry else None
            hypotheses.append({**entry, "score": score, "actions": actions, "stack": stacks.number(state.stack)})
            if len(words) < _WORDS_WITH_MEANINGS and (entry["chosen"] or entry["rank"] <= _RANKS_WITH_MEANINGS):
                meaning = Interpreter(tokens[: len(words) + 1])(state.derivation(), unfinished=True)
                hypotheses[-1]["meaning"] = visible(str(meaning))
            if record is trace[-1] and not entry["chosen"]:
                hypotheses[-1]["finished"] = _finished(state, tokens)
            states.append(state)
        words.append({**record, "hypotheses": hypotheses})
        parents = states
    stack_rows = [[[*map(nodes.number, stack.tree)], stacks.number(stack.below)] for stack in stacks]
    node_rows = [
        [
            visible((node.first_tag if node.rule is LEXICAL else node.category).text),
            rule_label(node.rule) if node.rule.name not in _NOT_DRAWN else node.rule.name,
            node.start,
            [*map(nodes.number, node.left)],
        ]
        for node in nodes
    ]
    return {"words": words, "stacks": stack_rows, "nodes": node_rows}


def _action(action: Action, after: State) -> dict[str, object]:
    """Its `kind`, any `rule`, and the `result` that it leaves on top of the stack."""
    described: dict[str, object] = {"kind": action.kind}
    if isinstance(action.value, Rule):
        described["rule"] = rule_label(action.value) or action.value.name
    if after.phase == "parse":
        described["result"] = visible(str(action.value if action.kind == "TAG" else after.stack.tree[0].category))
    return described
