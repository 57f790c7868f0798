"""Give each verb the feature of its clause. Tags are often wrong, so the governing verb has a say."""

from ..nodes import CLAUSES, VERBS, WH_PHRASES, Node

BE = frozenset({"be", "been", "being", "am", "is", "are", "was", "were", "'m", "'re", "'s", "ai"})
_HAVE = frozenset({"have", "has", "had", "having", "'ve", "'d"})
_DO = frozenset({"do", "does", "did"})
_FINITE = frozenset({"VBD", "VBP", "VBZ", "MD", "BES", "HVS"})
_INFINITIVE = "infinitive"  # After a modal, "do" or "to".


def mark_verb_forms(node: Node, context: str = "", parent: Node | None = None) -> None:
    """`context` is what the governor asks for: an infinitive, "have", "be", or a "finite" verb."""
    if node.label in CLAUSES:
        context = _clause_context(node, context, parent)
    elif node.label not in ("VP", "UCP"):
        context = ""
    if node.label == "VP":
        _retag_verb(node)
    if clauses := clauses_sharing_auxiliary(node):
        for clause in [clauses, *(child for child in clauses if child.label in CLAUSES)]:
            clause.label, clause.functions = "S", {"SHARES_VERB"}
    passed = context
    for child in node:
        if node.label in ("VP", "SQ", "SINV", "S") and (child.label in VERBS or child.label == "TO"):
            child.form = _form(child, node, context)
            passed = _governs(child)
        elif child.children:
            shares = child.label in ("VP", "UCP") or (node.label == "S" == child.label and not child.functions)
            mark_verb_forms(child, passed if shares or "SHARES_VERB" in child.functions else "", node)


def clauses_sharing_auxiliary(question: Node) -> Node | None:
    """The coordination in "what did Ann write and Sue edit"."""
    if question.label != "SQ" or question.with_function("SBJ") or not question.child(*VERBS):
        return None
    clauses = question.child("S", "SQ")
    conjuncts = [child for child in clauses or () if child.label in ("S", "SQ")]
    is_shared = len(conjuncts) > 1 and all(one.with_function("SBJ") and not one.child(*VERBS) for one in conjuncts)
    return clauses if is_shared else None


def _retag_verb(phrase: Node) -> None:
    """The verb of "p < 0.05" is tagged as a symbol, and that of "it's gone" sometimes as a possessive."""
    first = phrase.children[0]
    if not phrase.child("VP", "TO", *VERBS) or first.label == "POS":
        if first.label in ("SYM", "POS"):
            first.label = "VBZ"
        elif first.word.endswith(("ing", "ed")):
            first.label = "VBG" if first.word.endswith("ing") else "VBN"


def _clause_context(clause: Node, context: str, parent: Node | None) -> str:
    subject = clause.with_function("SBJ")
    if not subject or "SHARES_VERB" in clause.functions:
        return context
    if subject.trace not in ("", "*T*") or (parent and parent.label in ("VP", "PP")) or clause.functions - {"TPC"}:
        return ""
    may_be_subjunctive = parent is not None and parent.label == "SBAR" and not parent.child(*WH_PHRASES)
    return "subordinate" if may_be_subjunctive else "finite"


def _governs(verb: Node) -> str:
    word = verb.text
    if verb.label == "TO" or word in _DO or (verb.label == "MD" and word != "'d"):
        return _INFINITIVE
    return "have" if word in _HAVE else "'s" if word == "'s" else "be"


def _form(verb: Node, phrase: Node, context: str) -> str:
    tag = verb.label
    if tag == "TO":
        return "to"
    if tag == "VBG":
        return "ng"
    if context == _INFINITIVE and tag not in ("VBN", "VBD"):
        return "b"
    is_participle = tag == "VBN" or (tag == "VBD" and context in ("have", "be", "'s"))
    if is_participle:
        is_passive = _lacks_object(phrase)
        if context == "have" or (context == "'s" and not is_passive) or verb.text == "been":
            return "pt"
        return "dcl" if context in ("finite", "subordinate") and not is_passive else "pss"
    if tag in _FINITE:
        return "pss" if tag == "VBD" and not context and _has_trace(phrase) else "dcl"
    return "dcl" if phrase.label in ("SQ", "SINV") or (context == "finite" and verb.text != "be") else "b"


def _has_trace(phrase: Node) -> bool:
    return any(child.label == "NP" and child.trace == "*" for child in phrase)


def _lacks_object(phrase: Node) -> bool:
    """Whether a passive's trace stands as the object, as that of a preposition, or as a lower clause's subject."""
    return _has_trace(phrase) or any(_has_trace(child) for child in phrase if child.label in ("S", "PP"))


def first_verb(node: Node) -> Node | None:
    """The verb that gives a clause or verb phrase its form."""
    below = node.child("VP") or (node.child("S") if node.label == "S" and not node.with_function("SBJ") else None)
    return node.verb or (first_verb(below) if below else None)
