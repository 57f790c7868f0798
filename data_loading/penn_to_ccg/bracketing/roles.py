"""Bracket each phrase as CCGbank would, and say which child is its head, a complement or an adjunct."""

from ..nodes import CLAUSES, WH_PHRASES, Node, Role, Unconvertible
from ..repairs.verb_forms import BE, first_verb
from ..tables import Tables
from .asides import bracket_appositives, bracket_asides
from .clauses import bracket_clause, bracket_preposition, lift_small_clauses
from .coordination import bracket_coordination
from .gapping import bracket_clusters, bracket_gapped_clause, mark_clusters
from .infinitives import bracket_infinitives
from .noun_phrases import bracket_noun, bracket_noun_phrase
from .numbers import bracket_numbers
from .wh_phrases import bracket_wh_phrase

_VERBAL_COMPLEMENTS = frozenset({"NP", "VP", "ADJP", "UCP", "FRAG", "SBAR", *CLAUSES})
_NEVER_SELECTED = frozenset({"TMP", "MNR", "EXT", "LGS", "ADV"})


def mark_roles(root: Node, tables: Tables) -> None:
    in_question: set[Node] = set()
    for node in root.walk():
        if not node.children:
            continue
        if "UNF" in node.functions:
            raise Unconvertible("a phrase is marked as unfinished")
        bracket_gapped_clause(node, root)
        if node.label in ("NP", "N") and any(child.trace for child in node):
            raise Unconvertible("a gap heads a noun phrase")
        if node.label == "SBARQ":
            in_question.update(node.children)
        _bracket(node, tables, node in in_question)
        _mark_children(node, tables)
        bracket_appositives(node)


def _bracket(node: Node, tables: Tables, in_question: bool) -> None:
    for child in list(node):
        _relabel(node, child)
    if node.label == "CLUSTER":
        return
    bracket_asides(node)
    if node.label == "N":
        bracket_noun(node, tables)
        return
    bracket_numbers(node, tables)
    if node.label == "NP":
        bracket_noun_phrase(node)
        return
    bracket_clusters(node)
    bracket_infinitives(node)
    if node.label != "SBAR" or [child.text for child in node.content[1:3]] != ["or", "not"]:
        bracket_coordination(node)
    if node.with_role(Role.CONJUNCT):
        return
    if node.label in ("VP", "PP", "SBAR"):
        lift_small_clauses(node)
    if node.label in CLAUSES:
        bracket_clause(node)
    elif node.label in ("PP", "SBAR"):
        bracket_preposition(node)
    elif node.label in WH_PHRASES:
        bracket_wh_phrase(node, in_question=in_question)


def _relabel(node: Node, child: Node) -> None:
    labels = [inner.label for inner in child]
    if child.label == "LST" and node.label == "NP" and child is node.content[0] and child is not node.content[-1]:
        child.role = Role.ADJUNCT
    elif child.label == "RRC" and labels[-1:] in (["ADJP"], ["VP"]):
        child.label = labels[-1]
    elif child.label == "ADVP" and labels == ["FW", "FW"] and child.children[0].text in ("in", "ex"):  # "in vitro"
        child.label, child.children[0].label = "PP", "IN"
    elif node.label == "WHNP" and child.label == "WHADJP" and len(node.content) == 1:  # "how much"
        child.label = "WHNP"
    elif node.label == "NP" and child.label == "CONJP" and child.text in ("rather than", "instead of"):
        if (following := node.after(child)) and following.label == "NP" and child is not node.content[0]:
            child.children[0].label, child.children[1].label = "RB", "IN"
            node.group(child, following, "PP").lift(child)
    elif child.label == "PP" and [word.text for word in child.children[:2]] == ["such", "as"]:
        child.children[0].label, child.children[1].label = "JJ", "IN"
    elif _is_title(node, child):
        child.label, child.children = "N" if node.label == "N" else "NP", child.words()
        for word in child.content:
            word.label, word.form = "NN", ""


def _is_title(node: Node, child: Node) -> bool:
    """A few words that are a clause in form but a name in use, as in "the Log Out button"."""
    if child.label not in ("S", "VP") or (node.label != "N" and not {"TTL", "NOM"} <= child.functions):
        return False
    verb = first_verb(child)
    return verb is not None and verb.form == "b" and not any(inner.trace or inner.is_mark for inner in child.walk())


def _mark_children(node: Node, tables: Tables) -> None:
    for child in node:
        if child.is_mark and not child.role:
            child.role = Role.MARK
    if node.with_role(Role.CONJUNCT) or node.label == "CLUSTER":
        return
    head = node.with_role(Role.HEAD) or _find_head(node, tables)
    head.role = Role.HEAD
    if node.label == "VP" and not (head.form or head.label == "VP"):
        raise Unconvertible("a verb phrase has no verb")
    for child in node:
        if child.role is Role.CLUSTER:
            mark_clusters(child, lambda member: _complements_verb(head, member, tables))
        elif not child.role:
            child.role = Role.COMPLEMENT if _is_complement(node, head, child, tables) else Role.ADJUNCT


def _find_head(node: Node, tables: Tables) -> Node:
    free = [child for child in node if not child.role and not child.trace and "SBJ" not in child.functions]
    free = free or [child for child in node.content if child.role in (None, Role.ADJUNCT) and not child.trace]
    if not free:
        raise Unconvertible("a phrase has no head")
    if node.label in CLAUSES and not node.child("VP") and (predicate := node.with_function("PRD")) in free:
        assert predicate
        return predicate
    rule = tables.heads.get(node.label)
    if not rule or rule.start == "right":
        free.reverse()
    if node.label in ("S", "FRAG"):
        free.sort(key=lambda child: bool(child.functions & tables.adjunct_functions))
    ranks = [labels.split() for labels in rule.labels] if rule else []
    return next((child for labels in ranks for child in free if child.label in labels), free[0])


def _is_complement(node: Node, head: Node, child: Node, tables: Tables) -> bool:
    if child.trace or ("SBJ" in child.functions and node.label != "FRAG"):
        return True
    follows = node.children.index(child) > node.children.index(head)
    if not follows:  # A measure, as in "two days after" and "five years old".
        return child.label == "NP" and node.label in ("PP", "SBAR", "ADJP", "ADVP") and head.label != node.label
    if head.form and node.label not in ("ADJP", "N"):
        return _complements_verb(head, child, tables) and not _is_afterthought(node, head, child)
    if node.label == "SBARQ" and head.label in WH_PHRASES:
        return not any(sister.role is Role.COMPLEMENT for sister in node) and child.label not in ("RB", "ADVP", "INTJ")
    if node.label == "PP" and head.label != "PP":
        return not any(sister.role is Role.COMPLEMENT for sister in node)
    if node.label in ("ADJP", "ADVP") and not (child.functions - {"LOC"}) & tables.adjunct_functions:
        introducer = child.words()[0].text
        is_selected = child.label in ("NP", "S", "SBAR", "PP") and introducer not in tables.adjunct_prepositions
        is_selected = is_selected and "LOC" not in child.functions
        is_selected = is_selected or (child.label == "PP" and (head.text, introducer) in tables.verb_prepositions)
        return is_selected and node.children[node.children.index(child) - 1].label != ","
    return False


def _complements_verb(verb: Node, child: Node, tables: Tables) -> bool:
    if child.trace:
        return True
    if child.functions & tables.complement_functions:
        return child.label not in ("ADVP", "PRT") or "PRD" in child.functions
    words = child.words()
    if child.label == "PP":
        is_stranded = any(node.trace for node in child)
        is_selected = bool(words) and tables.selects(verb.text, words[0].text) and verb.text not in BE
        if is_selected and "PRP" in child.functions:
            is_selected = (verb.text, words[0].text) in tables.verb_prepositions
        return is_stranded or (is_selected and not child.functions & _NEVER_SELECTED)
    if child.label == "S" and verb.text in tables.forms("infinitive_verbs") and words[0].form == "to":
        return True
    if child.label == "S" and words[0].form == "b" and "PRP" in child.functions:  # "go see"
        return True
    if child.functions & tables.adjunct_functions or child.label not in _VERBAL_COMPLEMENTS:
        return False
    introducer = child.content[0]
    return child.label != "SBAR" or not introducer.word or introducer.text in tables.complementisers


def _is_afterthought(node: Node, verb: Node, child: Node) -> bool:
    """A phrase that a comma, dash or colon sets off from a verb which has its complement already."""
    if child.label == "PP" and child.functions <= {"DIR", "LOC"} and not any(inner.trace for inner in child):
        if node.with_function("PRD") and child.words()[0].text in ("in", "on", "at"):  # "remained high in the brain"
            return True
        return node.children[node.children.index(child) - 1].label == "," and not node.child("FRAG", "PRN")
    marks = (",", ":") if child.label == "NP" else (",",)
    if child.functions or child.label == "VP" or node.children[node.children.index(child) - 1].label not in marks:
        return False
    if child.label == "SBAR":
        return child.content[0].label in WH_PHRASES
    if child.label == "SBARQ":
        return False
    if child.label in CLAUSES and (inner := first_verb(child)) and inner.form in ("dcl", "b"):
        return False
    return any(sister.role is Role.COMPLEMENT for sister in node.children[node.children.index(verb) :])
