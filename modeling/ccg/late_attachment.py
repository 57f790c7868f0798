r"""Argument clusters and parasitic gaps, for a parser that cannot see them coming.

The textbook derives "gave Ann a rose and Sue a tulip" by raising and composing "Ann a rose", and "filed without
reading" by keeping "filed" apart from its subject. Word by word, nothing yet hints at either. So the parser builds the
first part plainly, makes the second a modifier by the unary rule `mod`, and adjoins it. Each pair means the same, and
the normal form is the one on the right:

    <0(>0(>0(gave, Ann), a rose), mod(and Sue a tulip))     <0(gave, coord(<1(<T(Ann), <T(a rose)), and Sue a tulip))
    <0(filed, mod(without reading))                         <Sx(filed, without reading)

The trees here are bare: they have no absorbed punctuation.
"""

from .category import Category
from .derivation import Derivation
from .matching import VP, is_adjunct, matches, sought_by_cluster
from .rules import BACKWARD, COORD, FORWARD, MODIFIER, SUBSTITUTION, Rule


def attached_late(node: Derivation) -> Derivation | None:
    """The form with `mod`, if the node is a substitution or gives a verb its coordinated clusters."""
    host: Derivation | None
    if node.rule is SUBSTITUTION:
        host, later = node.children
    elif node.rule is BACKWARD[0] and node.children[1].rule is COORD:
        first, later = node.children[1].children
        host = Derivation.derive(BACKWARD[0], node.children[0], first)
    else:
        return None
    modifier = Derivation.derive(MODIFIER, later)
    return host and modifier and Derivation.derive(BACKWARD[0], host, modifier)


def attached_early(node: Derivation) -> Derivation | None:
    """The textbook's form, if the node adjoins a `mod` to a phrase that it fits."""
    host, modifier = node.children
    if node.rule is not BACKWARD[0] or modifier.rule is not MODIFIER:
        return None
    later = modifier.children[0]
    if not later.category.is_conjunct:
        return Derivation.derive(SUBSTITUTION, host, later)
    if split := _verb_and_cluster(host, later.category.conjoined):
        clusters = Derivation.derive(COORD, split[1], later)
        return clusters and Derivation.derive(BACKWARD[0], split[0], clusters)
    if host.rule is FORWARD[0] and matches(host.children[1].category, VP):  # The verb is under an auxiliary.
        lower = Derivation.derive(BACKWARD[0], host.children[1], modifier)
        return lower and host.with_children(host.children[0], lower)
    return None


def _verb_and_cluster(phrase: Derivation, category: Category) -> tuple[Derivation, Derivation] | None:
    """Take a verb phrase apart into its verb and a cluster of that category, which has the last adjuncts too."""
    members: list[Derivation] = []
    while phrase.rule is BACKWARD[0] and is_adjunct(phrase.children[1].category):
        phrase, adjunct = phrase.children
        if adjunct.rule is MODIFIER:  # That one goes first.
            return None
        members.append(adjunct)
    if not members and phrase.rule is BACKWARD[0] and phrase.children[1].category is category:
        return phrase.children[0], phrase.children[1]
    target = VP
    for complement in sought_by_cluster(category, VP) or ():
        if phrase.rule is not FORWARD[0] or phrase.children[1].category.plain is not complement:
            return None
        phrase, argument = phrase.children
        source = Category.atom(complement.name) if complement.is_atom else complement
        sought = Category.functor(target, "/", complement)
        members.append(Derivation.over(Category.functor(target, "\\", sought), Rule("<T", (target, source)), argument))
        target = sought
    cluster: Derivation | None = members.pop()
    while cluster and members:
        cluster = Derivation.derive(BACKWARD[1], cluster, members.pop())
    return (phrase, cluster) if cluster else None
