"""Keeping a search to the hypotheses that can still meet its span constraints.

The parser composes words early, so a span cannot be parsed as an island. But rotation keeps each tree on the stack
right-branching, so a constituent of the normal form is a node there as soon as its last word is read. Until then its
first word must start a node on a right spine, since no other node can grow. A hypothesis that breaks either condition
may not SHIFT. Punctuation hangs low on the stack and high in the result, so positions here count only other words,
and the last SHIFT is checked against the result itself.

Rotation goes only `spine.HIGH` nodes down, so a span inside a longer chain of compositions is not found.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from operator import attrgetter

from ...ccg.matching import is_punctuation
from ...ccg.normal_form import normal_form
from ...ccg.spans import Span
from .spine import unfolded
from .transitions import State


class SpanCheck:
    """Serves one sentence. `last_broken` is the span that most recently stopped a hypothesis.

    Args:
        connected: Also demand that a span's words so far are all in one tree. This loses some parses, but a beam
            cannot then fill up with hypotheses whose pieces will never combine.
    """

    def __init__(self, spans: Sequence[Span], length: int, *, connected: bool = False) -> None:
        self.spans, self.length, self.connected, self.last_broken = spans, length, connected, spans[0]

    def allows_shift(self, state: State) -> bool:
        is_word = (not is_punctuation(tag) for tag in reversed(state.last_tags(state.words)) if tag)
        words_before = [0, *accumulate(is_word)]
        impossible = (span for span in self.spans if not _is_possible(span, state, words_before, self.connected))
        broken = next(impossible, None)
        if not broken and state.words == self.length:
            tree = normal_form(state.derivation(), self.spans)
            broken = next((span for span in self.spans if not span.holds_in(tree)), None)
        self.last_broken = broken or self.last_broken
        return not broken


def _is_possible(span: Span, state: State, words_before: list[int], connected: bool) -> bool:
    if span.start >= state.words:
        return True
    first, last = words_before[span.start], words_before[min(span.end, state.words)]
    if first == last:  # It has only punctuation so far.
        return True
    position = bisect_right(words_before, first) - 1  # Of its first word.
    stack, end = state.stack, state.words
    while stack.tree[0].start > position:
        stack, end = stack.below, stack.tree[0].start
    spine = unfolded(stack.tree)
    while words_before[end] > last:  # These nodes run past the span, so it can only be within a left child.
        depth = bisect_right(spine, position, key=attrgetter("start")) - 1
        spine, end = unfolded(spine[depth].left), spine[depth + 1].start
    nodes = [node for node in spine if words_before[node.start] == first]
    if span.end > state.words:
        return bool(nodes) and (stack is state.stack or not connected)
    return words_before[end] == last and any(span.accepts(node.category) for node in nodes)
