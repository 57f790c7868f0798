"""Keeping a search to the hypotheses that can still meet its span constraints.

The parser composes words early, so a span cannot be parsed as an island. But rotation keeps each tree on the stack
right-branching, so a constituent of the normal form is a node there as soon as its last word is read. Until then its
first word must start a node on a right spine, since no other node can grow. So a hypothesis may SHIFT only if, for its
last word and for the last word of each left child:

- every span that ends at that word is a node on the spine above the word, and
- in a left child, no span that goes on past the word starts inside the child.

A left child never changes, so each is checked once, and a check costs no more for having more spans. Punctuation hangs
low on the stack and high in the result, so positions here count only other words, and the last SHIFT is checked against
the result itself.

Rotation goes only `spine.HIGH` nodes down, so a span inside a longer chain of compositions is not found.
"""

from collections import defaultdict
from collections.abc import Sequence

from ...ccg.derivation import Derivation
from ...ccg.matching import is_punctuation
from ...ccg.normal_form import normal_form
from ...ccg.rules import GLUE
from ...ccg.spans import Span
from .spine import FOLDED, Node, Spine, unfolded
from .transitions import State

_MAX_MEMO = 2**16


class _Words(int):
    """A bit for each token, which is 0 for punctuation."""

    def before(self, position: int) -> int:
        return (self & ((1 << position) - 1)).bit_count()

    def last_before(self, position: int) -> int:
        return (self & ((1 << position) - 1)).bit_length() - 1

    def first_from(self, position: int) -> int:
        later = self >> position
        return position + (later & -later).bit_length() - 1


class SpanCheck:
    """Serves one sentence. `last_broken` is the span that most recently stopped a hypothesis."""

    def __init__(self, spans: Sequence[Span], length: int) -> None:
        self.spans, self.length, self.last_broken = spans, length, spans[0]
        self._around: list[list[Span]] = [[] for _ in range(length)]  # Each token's spans, innermost first.
        for span in sorted(spans, key=lambda span: span.end - span.start):
            for position in range(span.start, span.end):
                self._around[position].append(span)
        self._sound: set[Node] = set()  # Nodes whose left children break no span.
        self._masks: dict[int, tuple[tuple, int]] = {}  # Lists of supertags by identity, each with its `_word_mask`.

    def allows_shift(self, state: State) -> bool:
        if len(self._sound) + len(self._masks) > _MAX_MEMO:
            self._sound, self._masks = set(), {}
        words = _Words(self._word_mask(state))
        broken = self._broken_in_left_children(state, words) or self._broken_at_last_word(state, words)
        if not broken and state.words == self.length:
            broken = _missing(self.spans, normal_form(state.derivation(), self.spans))
        self.last_broken = broken or self.last_broken
        return not broken

    def _word_mask(self, state: State) -> int:
        """A bit for each token that is no punctuation."""
        unseen, tags = [], state.tags
        while tags and id(tags) not in self._masks:
            unseen.append(tags)
            tags = tags[1]
        mask = self._masks[id(tags)][1] if tags else 0
        for position, tags in enumerate(reversed(unseen), state.words - len(unseen)):
            mask |= (not is_punctuation(tags[0])) << position
            self._masks[id(tags)] = tags, mask
        return mask

    def _broken_in_left_children(self, state: State, words: _Words) -> Span | None:
        pending, checked = [(state.stack.tree, state.words)], []
        while pending:
            spine, end = pending.pop()
            for node in [node for node in spine if node.left and node not in self._sound]:
                checked.append(node)
                if node.rule is FOLDED:
                    pending.append((node.left, end))
                    continue
                middle = node.left[-1].start + 1
                pending.append((node.left, middle))
                first, last = words.before(node.start), words.before(middle)
                if first == last or last == words.before(end):  # One child is only punctuation.
                    continue
                ended, going_on = self._spans_at(words.last_before(middle), words.first_from(middle))
                if broken := _not_on_spine(ended, node.left, words):
                    return broken
                if going_on and words.before(going_on.start) > first:
                    return going_on
        self._sound.update(checked)
        return None

    def _broken_at_last_word(self, state: State, words: _Words) -> Span | None:
        if (position := words.last_before(state.words)) < 0:
            return None
        (ended, _), stack = self._spans_at(position, state.words), state.stack
        while stack.tree[0].start > position:
            stack = stack.below
        return _not_on_spine(ended, stack.tree, words)

    def _spans_at(self, position: int, end: int) -> tuple[list[Span], Span | None]:
        """Of those around a token: all that stop by `end`, and the innermost that goes further."""
        around = self._around[position]
        count = next((number for number, span in enumerate(around) if span.end > end), len(around))
        return around[:count], around[count] if count < len(around) else None


def _not_on_spine(spans: Sequence[Span], tree: Spine, words: _Words) -> Span | None:
    """The first of these spans, which end where the tree does, that is not among the nodes of its spine."""
    by_start = defaultdict(list)
    for node in unfolded(tree) if spans else ():
        by_start[words.before(node.start)].append(node.category)
    return next((span for span in spans if not any(map(span.accepts, by_start[words.before(span.start)]))), None)


def _missing(spans: Sequence[Span], tree: Derivation) -> Span | None:
    categories = defaultdict(list)
    for node in tree.nodes():
        if node.rule is not GLUE:
            categories[node.span].append(node.category)
    return next((span for span in spans if not any(map(span.accepts, categories[span[:2]]))), None)
