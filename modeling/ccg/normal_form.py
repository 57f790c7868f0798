"""The conventional derivation among those that mean the same.

In normal form, composition and raising remain only where the sentence needs them (Eisner, 1996), and punctuation
hangs as high as it can. Trees without their punctuation keep their positions, so they may have gaps.
"""

from collections.abc import Iterator, Sequence

from .derivation import Derivation
from .late_attachment import attached_early, attached_late
from .rules import BACKWARD, FORWARD, GLUE, MAX_DEGREE, PUNCT_LEFT, PUNCT_RIGHT, Rule, nearest_combinator
from .spans import Span


def normal_form(tree: Derivation, spans: Sequence[Span] = ()) -> Derivation:
    """Punctuation at the edge of one of the `spans` hangs inside it, if the rest of it is a constituent."""
    return glue([_normalise_fragment(fragment, spans) for fragment in fragments(tree)])


def glue(trees: Sequence[Derivation]) -> Derivation:
    """One right-branching tree over neighbouring fragments."""
    tree = trees[-1]
    for fragment in reversed(trees[:-1]):
        tree = Derivation.over(fragment.category.plain, GLUE, fragment, tree)
    return tree


def fragments(tree: Derivation) -> Iterator[Derivation]:
    """The trees that glue holds together, from left to right."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if node.rule is GLUE:
            pending.extend(reversed(node.children))
        else:
            yield node


def bare_normal_form(tree: Derivation) -> tuple[Derivation, dict[int, Derivation]]:
    """A fragment's normal form without the punctuation that it only absorbs, and those leaves by position."""
    marks: dict[int, Derivation] = {}

    def strip(node: Derivation, children: list[Derivation]) -> Derivation:
        if not children:
            return node
        if len(children) == 1 and children[0].category.plain is node.category.plain:
            return children[0]
        if node.rule is PUNCT_LEFT or node.rule is PUNCT_RIGHT:
            mark, rest = children if node.rule is PUNCT_LEFT else reversed(children)
            if not mark.children:
                marks[mark.start] = mark
                return rest
        return Derivation.over(node.category.plain, node.rule, *children)

    return tree.fold(strip).rewrite(_simplify), marks


def with_late_attachments(bare: Derivation) -> Derivation:
    """A bare normal form in which later argument clusters and adjuncts with parasitic gaps are modifiers."""

    def step(node: Derivation) -> Derivation | None:
        if not (late := same_category(node, attached_late(node))):
            return None
        late = late.with_children(late.children[0].rewrite(_simplify), late.children[1])
        return late if late.rewrite(_simplify) == node else None

    return bare.rewrite(step)


def rotated_rule(outer: Rule, inner: Rule) -> Rule | None:
    """The rule r that turns `outer(inner(a, b), c)` into `r(a, outer(b, c))`, or its backward mirror image."""
    if not inner.degree or inner.direction != outer.direction:
        return None
    degree = outer.degree + inner.degree - 1
    if degree > MAX_DEGREE or inner.crossed or outer.crossed or inner.substitutes or outer.substitutes:
        return None
    return (FORWARD if outer.direction == "/" else BACKWARD)[degree]


def same_category(node: Derivation, replacement: Derivation | None) -> Derivation | None:
    """The replacement, provided that it can stand where the node does."""
    return replacement if replacement and replacement.category.plain is node.category.plain else None


def _simplify(node: Derivation) -> Derivation | None:
    """Undo a needless raising or composition in the node's main functor."""
    rule = node.rule
    if rule.direction == "/":
        functor, other = node.children
        if functor.rule.name == ">T" and not rule.degree:
            return same_category(node, Derivation.derive(BACKWARD[0], functor.children[0], other))
        if upper := rotated_rule(rule, _composition_in(functor)):
            lower = Derivation.derive(rule, functor.children[1], other)
            return lower and same_category(node, Derivation.derive(upper, functor.children[0], lower))
    elif rule.direction:
        other, functor = node.children
        if early := attached_early(node):
            return same_category(node, early)
        if functor.rule.name == "<T" and not rule.degree:
            return same_category(node, Derivation.derive(FORWARD[0], other, functor.children[0]))
        if upper := rotated_rule(rule, functor.rule):
            lower = Derivation.derive(rule, other, functor.children[0])
            return lower and same_category(node, Derivation.derive(upper, lower, functor.children[1]))
    return None


def _composition_in(node: Derivation) -> Rule:
    """The node's rule, seeing through the special rule that stands for composition over NP, as in `NP/NP NP/N`."""
    if node.rule.name == "tc2" and node.rule.categories[0] is not node.rule.categories[1]:
        return nearest_combinator(node.rule)
    return node.rule


def _normalise_fragment(tree: Derivation, spans: Sequence[Span]) -> Derivation:
    bare, marks = bare_normal_form(tree)
    if spans:
        bare = _with_own_marks(bare, marks, [span for span in spans if tree.start <= span.start < span.end <= tree.end])

    def close(node: Derivation) -> Derivation:
        while node.end in marks:
            node = _absorb(node, marks[node.end])
        return node

    def punctuate(node: Derivation, children: list[Derivation]) -> Derivation:
        # The highest node that ends at a position inside the fragment is a left child.
        if len(children) == 2:
            return node.with_children(close(children[0]), children[1])
        return node.with_children(*children)

    result = bare.fold(punctuate) if any(bare.start < place < bare.end for place in marks) else bare
    while result.start - 1 in marks:
        result = _absorb(result, marks[result.start - 1])
    return close(result)


def _with_own_marks(bare: Derivation, marks: dict[int, Derivation], spans: Sequence[Span]) -> Derivation:
    """The tree with the marks that the spans start or end in, which are taken out of `marks`."""
    lowest_first: dict[tuple[int, int], list[Derivation]] = {}
    for node in bare.nodes():
        lowest_first.setdefault(node.span, []).append(node)
    claims: dict[int, list[Span]] = {}
    for span in sorted(spans, key=lambda span: span.end - span.start):
        words = [position for position in range(span.start, span.end) if position not in marks]
        nodes = lowest_first.get((words[0], words[-1] + 1), []) if words else []
        if fitting := [node for node in nodes if span.accepts(node.category)]:
            claims.setdefault(id(fitting[-1]), []).append(span)

    def widen(node: Derivation, children: list[Derivation]) -> Derivation:
        own, node = claims.get(id(node), ()), node.with_children(*children)
        for span in own:
            for position in (*reversed(range(span.start, node.start)), *range(node.end, span.end)):
                node = _absorb(node, marks.pop(position))
        return node

    return bare.fold(widen)


def _absorb(node: Derivation, mark: Derivation) -> Derivation:
    if mark.start < node.start:
        return Derivation.over(node.category.plain, PUNCT_LEFT, mark, node)
    return Derivation.over(node.category.plain, PUNCT_RIGHT, node, mark)
