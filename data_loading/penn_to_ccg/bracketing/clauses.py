"""Rebracket clauses and prepositional phrases where CCGbank's analysis differs from the Penn Treebank's."""

from ....modeling.ccg.category import Category
from ....modeling.ccg.matching import NP
from ..nodes import ADVERBS, CLAUSES, WH_PHRASES, Node, Role, Unconvertible
from ..repairs.traces import EXPLETIVE, EXTRACTED
from ..repairs.verb_forms import BE, clauses_sharing_auxiliary, first_verb
from .coordination import with_adjuncts
from .wh_phrases import NOUN_PHRASE_MODIFIER

INVERTED = Category.parse("S[inv]")
_PREPOSITIONS = ("IN", "TO", "VBG", "VBN")
_MINOR = {*ADVERBS, "ADVP", "PRN", "INTJ", "CC"}


def bracket_clause(node: Node) -> None:
    if node.is_settled:
        return
    subject, verb = node.with_function("SBJ"), node.verb
    if subject and subject.label == "S":
        subject.category = NP
    if node.label == "SBARQ":
        _invert_copula(node)
    elif verb and (clauses := clauses_sharing_auxiliary(node)):
        verb.role, clauses.role = Role.HEAD, Role.COMPLEMENT
    elif verb and (not subject or node.children.index(subject) < node.children.index(verb)):
        node.label = "S"  # A question about its subject has a statement's order.
        node.group(verb, node.content[-1], "VP")
    elif verb and subject:
        _bracket_inversion(node, verb, subject)
    elif subject and not node.child("VP", "ADJP", "UCP") and (predicate := node.with_function("PRD")):
        node.label, subject.role, predicate.role = "FRAG", Role.HEAD, Role.ADJUNCT  # "Dogs in trouble"
    elif node.label == "SQ" and node.child("VP"):
        node.label = "S"
    if "CLF" in node.functions and subject:
        _bracket_cleft(node, subject)


def _bracket_inversion(node: Node, verb: Node, subject: Node) -> None:
    """The verb takes its subject and then its predicate. Adverbs between those two belong to the predicate."""
    verb.role = Role.HEAD
    after = node.content[node.content.index(subject) + 1 :]
    predicate = next((child for child in after if child.label == "VP" or "PRD" in child.functions), None)
    if predicate and not predicate.trace:
        with_adjuncts(node, after[0], predicate, predicate).role = Role.COMPLEMENT
    if node.label != "SINV" or node.category or any(c.role is Role.COMPLEMENT for c in node.content[:1]):
        return
    before = node.content[: node.content.index(verb)]
    if not before:
        node.category = INVERTED
    elif not before[-1].role:  # "never had she seen it"
        node.group(verb, node.content[-1], "SINV", Role.COMPLEMENT).category = INVERTED
        before[-1].role, node.form = Role.HEAD, "dcl"


def _invert_copula(question: Node) -> None:
    """In "what is a quark", the noun phrase after the verb is the subject, whatever the treebank says."""
    wh, clause = question.child("WHNP"), question.child("SQ", "S")
    if not wh or not clause or len(wh.words()) > 1 or not clause.binds or clause.with_function("SBJ"):
        return
    phrase = clause.child("VP") or clause
    verb, subject = phrase.content[0], phrase.with_function("PRD")
    if verb.text in BE and subject and subject.label == "NP" and (phrase is clause or clause.children == [phrase]):
        clause.label, clause.children, subject.functions = "SQ", phrase.children, {"SBJ"}
        gap = Node("NP", functions={"PRD"}, index=clause.binds, trace=EXTRACTED)
        clause.children.insert(clause.children.index(subject) + 1, gap)


def _bracket_cleft(node: Node, subject: Node) -> None:
    phrase: Node | None = node
    while phrase and not (phrase is not node and phrase.child("SBAR")) and phrase.child("VP"):
        phrase = phrase.child("VP")
    if phrase and (clause := phrase.child("SBAR")):
        subject.category, clause.role = EXPLETIVE, Role.COMPLEMENT
        clause.category = NOUN_PHRASE_MODIFIER if clause.child(*WH_PHRASES) else None


def lift_small_clauses(node: Node) -> None:
    """In "want her to swim", "find it cold" and "for her to swim", the subject is an object of the word before."""
    introducer = node.content[0]
    if node.label == "SBAR" and introducer.text not in ("for", "with"):
        return
    if node.label == "VP" and not node.verb:
        return
    for clause in list(node):
        subject = clause.with_function("SBJ") if clause.label == "S" and clause is not introducer else None
        if not subject or clause.role or clause.functions - {"CLR", "NOM", "PRD"} or subject is clause.content[-1]:
            continue
        verb = first_verb(clause)
        if (verb and verb.form == "dcl") or subject is not clause.content[0]:
            continue
        clause.children.remove(subject)
        node.children.insert(node.children.index(clause), subject)
        subject.role = clause.role = Role.COMPLEMENT
        subject.category = subject.category or (NP if subject.label == "S" else None)
        clause.functions = set()
        # "find it odd that ..."
        for extraposed in [child for child in clause if child.role is Role.COMPLEMENT and child is clause.content[-1]]:
            clause.children.remove(extraposed)
            node.children.insert(node.children.index(clause) + 1, extraposed)


def bracket_preposition(node: Node) -> None:
    """For prepositions and subordinating conjunctions, which are alike."""
    if node.is_settled:
        return
    content = node.content
    if [child.text for child in content[1:3]] == ["or", "not"] and len(content) > 3:
        content[0].role, content[1].role, content[2].role = Role.CONJUNCT, Role.CONJUNCTION, Role.CONJUNCT
        node.group(content[0], content[2], "IN")
        content = node.content
    head = next((child for child in content if child.label in (*_PREPOSITIONS, *WH_PHRASES)), None)
    if not head and node.label == "SBAR" and len(content) > 1 and content[0].label in (*ADVERBS, "ADVP"):  # "once"
        head = content[0] if node.functions - {"REL"} else None
    rest = content[content.index(head) + 1 :] if head else []
    if not head or not rest:
        return
    if rest[0].text == "order" and len(rest) > 1:
        node.group(rest[0], rest[-1], "NP", Role.COMPLEMENT)
    elif rest[0].label in ("IN", "TO") and len(rest) > 1 and head.label not in WH_PHRASES:  # "out of", "so that"
        node.group(rest[0], rest[-1], node.label, Role.COMPLEMENT)
    elif not any(child.role is Role.COMPLEMENT for child in rest):
        kinds = (*CLAUSES, "FRAG") if node.label == "SBAR" else None
        phrases = [child for child in rest if not child.role and child.label not in _MINOR]
        complement = next((child for child in phrases if not kinds or child.label in kinds), None)
        if complement := complement or next((child for child in rest if not child.role), None):
            if complement.trace and complement is not rest[0]:
                raise Unconvertible("an adjunct stands between a preposition and its trace")
            with_adjuncts(node, rest[0], complement, complement).role = Role.COMPLEMENT
    head.role = Role.HEAD
