"""Refuse a derivation that the grammar does not explain, or that the parser could not learn from."""

from ...modeling.ccg.category import Category
from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.gapping import with_gaps_filled
from ...modeling.ccg.matching import VP, is_adjunct, is_coordinator, matches
from ...modeling.ccg.rules import GAP, Rule, nearest_combinator
from ...modeling.parser.system.oracle import OracleError, oracle
from .nodes import Unconvertible
from .tables import Tables

MAX_ATOMS = 20  # Enough for a word that modifies the modifier of an adverb. Larger categories come from misanalysis.


def check(tree: Derivation, tables: Tables) -> None:
    for node in tree.nodes():
        if not node.children and sum(1 for _ in node.category.atoms()) > MAX_ATOMS:
            raise Unconvertible(f"a category has more than {MAX_ATOMS} atoms")
        if node.rule.name == "tc" and not _is_allowed_change(node.rule, tables):
            raise Unconvertible("a type change is not in the tables", " => ".join(map(str, node.rule.categories)))
        if node.rule.name == "tc2" and not _is_allowed_pair(node.rule):
            raise Unconvertible("no rule joins two categories", "{} {} => {}".format(*node.rule.categories))
    if any(node.rule is GAP for node in with_gaps_filled(tree).nodes()):
        raise Unconvertible("gapping", "no clause before the remnants has a verb for them")
    try:
        oracle(tree)
    except OracleError as error:
        raise Unconvertible("the parser cannot build the derivation", str(error)) from None


def _is_allowed_change(rule: Rule, tables: Tables) -> bool:
    old, new = rule.categories
    return any(matches(old, source) and new is target for source, target in tables.allowed_changes)


def _is_allowed_pair(rule: Rule) -> bool:
    """Composition over a noun phrase, coordination of unlike phrases, or an appositive with its comma."""
    left, right, parent = rule.categories
    if nearest_combinator(rule) != rule:
        return True
    if parent.is_conjunct:
        return is_coordinator(left) and _is_saturated(right) and _is_saturated(parent.conjoined)
    return "," in (left.name, right.name) and left.is_atom and right.is_atom and is_adjunct(parent)


def _is_saturated(category: Category) -> bool:
    return category.is_atom or matches(category, VP)
