"""Find the conjuncts among a phrase's children, and put each coordination in a phrase of its own."""

from itertools import pairwise

from ..nodes import (
    ADJECTIVES,
    ADVERBS,
    CLAUSES,
    NOUNS,
    VERBS,
    WH_PHRASES,
    WH_WORDS,
    Node,
    Role,
    Unconvertible,
)

CONJUNCTIONS = ("CC", "CONJP")
_SEPARATORS = (",", ";", ":", ".")
_KINDS = {
    label: kind
    for kind, labels in {
        "clause": {*CLAUSES, "FRAG"},
        "verb": VERBS,
        "noun": {*NOUNS, "N", "SYM"},
        "NP": {"NP", "PRP"},
        "number": {"CD", "QP"},
        "adjective": {*ADJECTIVES, "ADJP"},
        "adverb": {*ADVERBS, "ADVP", "RP", "PRT"},
        "preposition": {"IN", "TO"},
        "determiner": {"DT", "PRP$"},
        "wh": WH_PHRASES | WH_WORDS,
    }.items()
    for label in labels
}
_SUBORDINATE = {"SBJ", "ADV", "TMP", "PRP", "VOC", "TPC", "NOM", "LOC", "MNR", "EXT", "RNR"}


def bracket_coordination(node: Node) -> None:
    if node.is_settled or node.label == "CONJP":
        return
    _split_conjunctions(node)
    while conjuncts := _with_conjunction(node) or _without_conjunction(node):
        if _coordinate(node, conjuncts) is node:
            return


def _kind(node: Node) -> str:
    return _KINDS.get(node.label, node.label)


def _split_conjunctions(node: Node) -> None:
    """In "but also" and "and not" the adverb belongs to the next conjunct. A final "or not" is an adverb itself."""
    for child in list(node):
        if child.label == "CONJP" and child.children[0].label == "CC":
            node.lift(child)
    content = node.content
    if len(content) > 2 and content[-2].label == "CC" and content[-1].text in ("not", "so") and node.label != "ADVP":
        node.group(content[-2], content[-1], "ADVP", Role.ADJUNCT)
    for first, second in pairwise(node.content):
        if first.label == second.label == "CC" and first in node.children:  # "and yet"
            second.label = "RB"


def _with_conjunction(node: Node) -> list[Node]:
    free = [child for child in node.content if not child.role]
    inner = [child for child in free[1:-1] if child.label in CONJUNCTIONS]
    if not inner or all(child.label in CONJUNCTIONS for child in free[: free.index(inner[-1])]):
        return []
    cut = free.index(inner[-1])
    start = free.index(inner[-2]) + 1 if len(inner) > 1 else int(free[0].label in CONJUNCTIONS)
    left, right = free[start:cut], free[cut + 1 :]
    if not left:
        raise Unconvertible("a conjunction lacks a conjunct")
    pair = _like_pair(node, left, right)
    if not pair and len(inner) > 1 and inner[-2].text in ("not only", "either", "both"):
        inner[-2].role = Role.ADJUNCT
    return _extend(node, list(pair or _unlike_pair(node, left, right)))


def _like_pair(node: Node, left: list[Node], right: list[Node]) -> tuple[Node, Node] | None:
    """The nearest two of a kind, and if possible of the phrase's own kind."""
    if node.label == "UCP":
        return None
    pairs = [(one, other) for other in right for one in reversed(left) if _kind(one) == _kind(other)]
    own = [pair for pair in pairs if _kind(pair[0]) == _kind(node) and not any(map(_is_subordinate, pair))]
    for one, other in own + pairs:
        between = [*left[left.index(one) + 1 :], *right[: right.index(other)]]
        if one.word or other.word:
            is_compound = node.label == "N" and _kind(one) == "noun" and len(right) > 1 and _follows_noun(node, one)
            if all(_kind(child) == "adverb" for child in between) and not is_compound:
                return one, other
        elif not any(child.form or child.label == "VP" or "SBJ" in child.functions for child in between):
            has_verb = any(child.form for child in left[: left.index(one)])
            if one.label != "VP" or not has_verb or not any(child.form for child in right):
                return one, other
    return None


def _is_subordinate(node: Node) -> bool:
    return bool(node.functions & _SUBORDINATE)


def _follows_noun(node: Node, child: Node) -> bool:
    position = node.children.index(child)
    return position > 0 and _kind(node.children[position - 1]) == "noun"


def _unlike_pair(node: Node, left: list[Node], right: list[Node]) -> tuple[Node, Node]:
    """Unlike conjuncts, or those that the treebank left without brackets of their own."""
    if node.label in ("UCP", "FRAG") or (node.label == "N" and len(left) == 1 and _kind(left[0]) != "noun"):
        phrases = [child for child in right if _kind(child) != "adverb"] or right
        if node.label != "UCP" or not (phrases[0].word and len(phrases) > 1):
            return left[-1], phrases[0]
    if node.label in ("N", "NP"):  # The last item of a list starts after a comma.
        commas = [child for child in node.children[: node.children.index(left[-1])] if child.label == ","]
        left = [child for child in left if not commas or node.children.index(child) > node.children.index(commas[-1])]
    label = "N" if node.label == "UCP" else node.label
    first, second = (side[0] if len(side) == 1 else node.group(side[0], side[-1], label) for side in (left, right))
    return first, second


def _extend(node: Node, conjuncts: list[Node]) -> list[Node]:
    """Add the earlier items of a list."""
    separated = False
    for child in reversed(node.children[: node.children.index(conjuncts[0])]):
        like = _kind(child) == _kind(conjuncts[0]) and _is_subordinate(child) == _is_subordinate(conjuncts[0])
        if child.label in _SEPARATORS or (child.label in CONJUNCTIONS and not child.role):
            separated = True
        elif child.is_mark or child.role is Role.ADJUNCT:
            continue
        elif separated and not child.role and (like or (node.label == "UCP" and _kind(child) != "adverb")):
            conjuncts.insert(0, child)
            separated = False
        elif child.role or not (_kind(child) == "adverb" or (node.label in CLAUSES and child.label in ("PP", "INTJ"))):
            break
    return conjuncts


def _without_conjunction(node: Node) -> list[Node]:
    """Lists and appositions, whose only separators are punctuation."""
    kinds = {"N": ("noun", "number"), "UCP": ("NP", "clause"), "FRAG": ("NP", "clause")}.get(node.label, (_kind(node),))
    for child in reversed(node.content):
        is_candidate = child.children or (node.label == "N" and child is node.content[-1])
        if is_candidate and not child.role and _kind(child) in kinds and not _is_subordinate(child):
            conjuncts = _extend(node, [child])
            if len(conjuncts) > 1 and (node.label != "N" or conjuncts[0] is node.content[0]):
                return conjuncts
    return []


def _coordinate(node: Node, conjuncts: list[Node]) -> Node:
    first = conjuncts[0]
    if node.content[0] is first and node.content[-1] is conjuncts[-1]:
        phrase = node
    else:
        phrase = node.group(first, conjuncts[-1], first.label)
        phrase.functions, phrase.form = set(first.functions), first.form
    # What stands between two conjuncts modifies the one on its side of the conjunction.
    spans = [[conjunct, conjunct] for conjunct in conjuncts]
    for before, after in pairwise(spans):
        between = phrase.children[phrase.children.index(before[1]) + 1 : phrase.children.index(after[0])]
        words = [child for child in between if child.label in CONJUNCTIONS and not child.role]
        conjunction = (words or [child for child in between if child.label in _SEPARATORS])[0]
        conjunction.role = Role.CONJUNCTION
        cut = between.index(conjunction)
        before[1] = next((child for child in reversed(between[:cut]) if not child.is_mark), before[1])
        after[0] = next((child for child in between[cut + 1 :] if not child.is_mark), after[0])
    for conjunct, (start, end) in zip(conjuncts, spans, strict=True):
        with_adjuncts(phrase, start, end, conjunct).role = Role.CONJUNCT
    return phrase


def with_adjuncts(node: Node, start: Node, end: Node, head: Node) -> Node:
    """Make the children from `start` to `end` one phrase, in which all but the head are adjuncts."""
    if start is end:
        return head
    phrase = node.group(start, end, head.label)
    phrase.functions, phrase.form = set(head.functions), head.form
    for child in phrase.content:
        child.role = Role.HEAD if child is head else Role.ADJUNCT
    return phrase


def coordinate_list(node: Node, conjuncts: list[Node]) -> bool:
    """Coordinate these children, provided that they are the items of one list."""
    return _extend(node, conjuncts[-1:]) == conjuncts and bool(_coordinate(node, conjuncts))
