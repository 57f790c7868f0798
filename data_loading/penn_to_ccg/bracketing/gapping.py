"""Conjuncts that lack their verb. Each *remnant* in one is marked `=1`, and has the role of its *correlate*.

The correlate is the phrase of the first conjunct that has the same number. A conjunct becomes a CLUSTER, whose
children are its remnants.
"""

from collections.abc import Callable, Iterator

from ..nodes import Node, Role, Unconvertible
from ..repairs.verb_forms import first_verb
from .coordination import coordinate_list

_CAUSE = "gapping"


def bracket_gapped_clause(node: Node, root: Node) -> None:
    """For "Ann reads novels and [Sue poems]". The clauses before it have their roles already."""
    if node.label != "S" or not _lacks_verb(node):
        return
    earlier = _before(node, root)
    host = next((other for other in reversed(earlier) if other.label == "S" and _holds_correlates(other, node)), None)
    if not host:
        if node.role is Role.CONJUNCT or not any(child.parallel and "PRD" in child.functions for child in node):
            raise Unconvertible(_CAUSE, "a remnant has no correlate")
        return  # A small clause that is itself a correlate.
    while phrase := next((child for child in node if child.label == "VP" and not child.parallel), None):
        node.lift(phrase)
    node.label = "CLUSTER"
    for remnant in node.content:
        correlate = _correlate(remnant, list(_verb_chain(host)))
        is_selected = correlate.role is Role.COMPLEMENT if correlate else False
        remnant.role = Role.COMPLEMENT if is_selected or remnant.functions & {"SBJ", "PRD"} else Role.ADJUNCT
        if correlate and (verb := first_verb(remnant)) and (model := first_verb(correlate)):
            verb.form = model.form if remnant.label == "VP" else verb.form
    if not node.with_function("SBJ") or "SBJ" in node.content[-1].functions:
        raise Unconvertible(_CAUSE, "the remnants are not a subject and what follows its verb")


def bracket_clusters(node: Node) -> None:
    """Turn "[gave the dog a bone] and [the cat a fish]" into a verb and its coordinated argument clusters."""
    phrases = [child for child in node if child.label == "VP"]
    gapped = [phrase for phrase in phrases[1:] if _lacks_verb(phrase) and not phrase.child("VP")]
    if node.label != "VP" or not gapped:
        return
    if gapped != phrases[1:]:
        raise Unconvertible(_CAUSE, "only some of the later conjuncts lack a verb")
    host = phrases[0]
    while host.content[-1].label == "VP":
        host = host.content[-1]
    first = host.group(_first_correlate(host, gapped), host.content[-1], "CLUSTER")
    span = slice(node.children.index(phrases[0]) + 1, node.children.index(gapped[-1]) + 1)
    host.children += node.children[span]
    del node.children[span]
    for phrase in gapped:
        phrase.label = "CLUSTER"
    if not coordinate_list(host.group(first, gapped[-1], "CLUSTER", Role.CLUSTER), [first, *gapped]):
        raise Unconvertible(_CAUSE, "other phrases stand between the conjuncts")


def mark_clusters(clusters: Node, is_complement: Callable[[Node], bool]) -> None:
    """Give roles to the members of a verb's clusters."""
    first, *others = [child for child in clusters if child.role is Role.CONJUNCT]
    for cluster in (first, *others):
        if inner := cluster.child("CLUSTER"):  # It has an adverb, as in "and then Sue a tulip".
            cluster.lift(inner)
        for member in cluster.content:
            model = _correlate(member, first.content) or member
            member.role = Role.COMPLEMENT if is_complement(model) else Role.ADJUNCT
    if first.content[0].role is Role.ADJUNCT and first.with_role(Role.COMPLEMENT):
        raise Unconvertible(_CAUSE, "the first cluster has an adjunct before its complement")


def _lacks_verb(node: Node) -> bool:
    members = list(node)
    for member in members:
        members += member.children if member.label == "VP" and not member.parallel else []
    return any(member.parallel for member in members) and not any(member.form for member in members)


def _before(node: Node, root: Node) -> list[Node]:
    """The nodes that end before this one starts."""
    order = list(root.walk())
    return [other for other in order[: order.index(node)] if node not in other.walk()]


def _verb_chain(node: Node) -> Iterator[Node]:
    """The phrases that depend on a clause's verb, on its auxiliaries, or on the verbs that it governs."""
    for child in node:
        yield child
        if child.label in ("VP", "S", "ADJP") and child.role in (Role.HEAD, Role.COMPLEMENT):
            yield from _verb_chain(child)


def _holds_correlates(clause: Node, gapped: Node) -> bool:
    chain = list(_verb_chain(clause))
    remnants = [member for child in gapped for member in (child, *(child if child.label == "VP" else ()))]
    return bool(first_verb(clause)) and all(_correlate(remnant, chain) for remnant in remnants if remnant.parallel)


def _correlate(remnant: Node, candidates: list[Node]) -> Node | None:
    if not remnant.parallel:
        return None
    marked = [node for node in candidates if node.parallel == remnant.parallel]
    return next(iter(marked or [node for node in candidates if node.index == remnant.parallel]), None)


def _first_correlate(host: Node, gapped: list[Node]) -> Node:
    after_verb = [child for child in host.content[1:] if not child.form]
    remnants = [member for phrase in gapped for member in phrase if member.parallel]
    correlates = [_correlate(remnant, after_verb) for remnant in remnants]
    if all(correlates):
        return next(child for child in after_verb if child in correlates)
    last = after_verb[-len(gapped[0].content) :]  # The numbers may be slips, if the phrases are alike.
    if all([child.label for child in phrase.content] == [child.label for child in last] for phrase in gapped):
        return last[0]
    raise Unconvertible(_CAUSE, "a remnant has no correlate")
