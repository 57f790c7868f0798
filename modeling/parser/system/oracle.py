"""The static oracle: the most incremental actions that build a given derivation.

The tree loses its punctuation and its right adjuncts, and what remains of each piece is made left-branching by
raising subjects and composing. Punctuation and adjuncts then attach as soon as they are whole.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...ccg.category import Category
from ...ccg.derivation import Derivation
from ...ccg.matching import NP, VP, S, matches
from ...ccg.normal_form import bare_normal_form, fragments, normal_form, same_category, with_late_attachments
from ...ccg.rules import BACKWARD, FORWARD, MAX_DEGREE, PUNCT_LEFT, PUNCT_RIGHT, Rule, adjunction
from ...errors import InputError
from .transitions import REVEAL, SHIFT, WORD, Action, State, advance, outcome, situation

RAISE_SUBJECT = Rule(">T", (S, NP))


class OracleError(InputError):
    """The transition system cannot build a tree. `cause` is the same text for all failures of one kind."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause = cause


class Replay(NamedTuple):
    """A tree's actions, the categories that its UNARY and BINARY actions produce, and the state that they end in."""

    actions: list[Action]
    results: set[Category]
    state: State

    @property
    def root(self) -> Category | None:
        """A tree in fragments has none."""
        return self.state.stack.tree[0].category if self.state.stack.depth == 1 else None


class _Target(NamedTuple):
    """The node that an adjunct attaches to."""

    category: Category
    start: int


def oracle(tree: Derivation, *, attach_late: bool = True) -> Replay:
    """The actions for a tree, checked: each is legal, and together they give the tree's normal form.

    Args:
        attach_late: Adjoin argument clusters and parasitic gaps by the rule `mod`, which a grammar may lack.
    """
    plan: dict[int, list[Rule | _Target]] = defaultdict(list)  # What follows each word's tag.
    for fragment in fragments(tree):
        for position, step in _steps(fragment, attach_late=attach_late):
            plan[position].append(step)

    actions: list[Action] = []
    results: set[Category] = set()
    state = State(words=tree.start)

    def take(action: Action) -> None:
        nonlocal state
        actions.append(action)
        state = advance(state, action)

    for word in tree.leaves():
        take(WORD)
        take(Action("TAG", word.category))
        for step in plan[word.start]:
            if isinstance(step, Rule):
                result = outcome(step, situation(state.stack))
                if isinstance(result, str):
                    raise OracleError(result, f"{step} at word {word.end}")
                results.add(result)
                take(Action.reduce(step))
                continue
            take(REVEAL)
            offered = [_Target(node.category, node.start) for node in state.candidates()]
            if step not in offered:
                detail = f"{step.category} from word {step.start + 1}, for the adjunct that ends at word {word.end}"
                raise OracleError("an adjunct's target is not revealed", detail)
            take(Action("ADJOIN", offered.index(step)))
        take(SHIFT)
    if state.derivation() != normal_form(tree):
        raise OracleError("the actions build another tree")
    return Replay(actions, results, state)


def left_branching_ends(tree: Derivation) -> list[int]:
    """The last word of each inner node, when words combine as early as they can with no adjunct revealed."""
    return [position for fragment in fragments(tree) for position, _ in _steps(fragment, reveal=False)]


def _steps(
    fragment: Derivation, *, reveal: bool = True, attach_late: bool = False
) -> Iterator[tuple[int, Rule | _Target]]:
    """Each reduction with the word that it follows, in the order in which those of one word happen."""
    bare, marks = bare_normal_form(fragment)
    if attach_late:
        bare = with_late_attachments(bare)
    for position in marks:
        if position != fragment.start:
            yield position, PUNCT_RIGHT
    if bare.start != fragment.start:
        yield bare.start, PUNCT_LEFT

    pieces: list[tuple[Derivation, _Target | None]] = []

    def detach(node: Derivation, children: list[Derivation]) -> Derivation:
        if len(children) == 2 and node.rule is adjunction(children[0].category, children[1].category):
            pieces.append((children[1], _Target(node.category.plain, node.start)))
            return children[0]
        return node.with_children(*children)

    pieces.append((bare.fold(detach) if reveal else bare, None))
    for piece, target in pieces:
        for node in piece.rewrite(_combine_earlier).nodes():
            if node.children:
                yield node.end - 1, node.rule
        if target:
            yield piece.end - 1, target


def _combine_earlier(node: Derivation) -> Derivation | None:
    """Raise a subject, or turn `>x(a, >y(b, c))` into `>y(>(x-y+1)(a, b), c)`."""
    left, right = node.children[0], node.children[-1]
    if node.rule is BACKWARD[0] and matches(right.category, VP):
        subject = Derivation.derive(RAISE_SUBJECT, left)
        return subject and same_category(node, Derivation.derive(FORWARD[0], subject, right))
    if node.rule in FORWARD and right.rule in FORWARD:
        degree = node.rule.degree - right.rule.degree + 1
        if 1 <= degree <= MAX_DEGREE:
            lower = Derivation.derive(FORWARD[degree], left, right.children[0])
            return lower and same_category(node, Derivation.derive(right.rule, lower, right.children[1]))
    return None
