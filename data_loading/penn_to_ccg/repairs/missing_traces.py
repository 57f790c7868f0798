"""Restore the traces that a tree lacks, where there is only one place for them, and refuse it where there is not.

Without its trace, the verb of "the boat that we built" would pass for intransitive.
"""

from itertools import pairwise

from ..nodes import CLAUSES, WH_PHRASES, Node, Unconvertible
from ..tables import Tables
from .displacement import refuse_displacement
from .gap_sites import UNCLEAR, Gap, is_stranded, possible_gaps
from .traces import EXTRACTED, PASSIVE
from .verb_forms import first_verb

_RESTORED = "restored "  # Starts the index of a trace that the treebank did not have.
_RELATIVISERS = ("which", "who", "whom")
_RANKS = frozenset({"first", "second", "last", "next", "only"})  # "the first to leave" has no gap but its subject.


def restore_traces(root: Node, tables: Tables) -> None:
    nodes = list(root.walk())
    is_traceless = not any(node.trace for node in nodes)
    for node in reversed(nodes):  # Inner clauses take their gaps first.
        for before, clause in pairwise(node.content):
            if is_traceless and node.label == "NP":
                _under_noun(node, clause, tables)
            elif is_traceless and "ADJP" in (node.label, before.label):
                _under_adjective(node, node if node.label == "ADJP" else before, clause, tables)
        for clause in node:
            _under_wh_phrase(clause, tables)
    if is_traceless:
        for node in nodes:
            _strand_passive(node)
        for node in nodes:
            refuse_displacement(node, tables)


def _has_own_trace(wh: Node, clause: Node) -> bool:
    """Treebanks have slips, so a trace counts if it has either the right kind or the right index."""
    traces = (node for node in clause.walk() if node.trace and not node.index.startswith(_RESTORED))
    return any(node.trace == EXTRACTED or (node.index and node.index == wh.index) for node in traces)


def _fill(wh: Node, gaps: list[Gap]) -> None:
    if len(gaps) != 1:
        raise Unconvertible(UNCLEAR, f'after "{wh.text}"' if wh.text else "")
    wh.index = f"{_RESTORED}{id(wh)}"
    for phrase, position, function, _ in gaps[0]:
        label = wh.label.removeprefix("WH") if function == "PRD" else "NP"
        functions = {function} - {""}
        phrase.children.insert(position, Node(label, functions=functions, index=wh.index, trace=EXTRACTED))


def _fill_from_nothing(parent: Node, clause: Node, gaps: list[Gap]) -> None:
    """Give a clause the empty wh-phrase that a treebank with traces would."""
    if clause.label != "SBAR":
        clause = parent.group(clause, clause, "SBAR")
    clause.children.insert(0, wh := Node("WHNP", trace="0"))
    _fill(wh, gaps)


def _under_wh_phrase(node: Node, tables: Tables) -> None:
    if node.label not in ("SBAR", "SBARQ") or not (clause := node.child(*CLAUSES)):
        return
    if (first := node.content[0]).text in _RELATIVISERS and first.label != "WHNP":
        node.group(first, first, "WHNP").children = first.words()
    elif first.label == "WRB":
        node.group(first, first, "WHADVP")
    wh = node.child(*WH_PHRASES)
    if not wh or wh.trace or _has_own_trace(wh, clause):
        return
    gaps = possible_gaps(clause, tables)
    is_adverbial = wh.words()[-1].text in ("long", "far", "times", "way")
    if wh.label in ("WHNP", "WHADJP") and not is_adverbial:
        _fill(wh, gaps)
    elif predicates := [gap for gap in gaps if gap[0].function == "PRD"]:
        _fill(wh, predicates)


def _under_noun(phrase: Node, clause: Node, tables: Tables) -> None:
    """A clause after a noun may be a relative, as in "a book to read", or not, as in "a chance to read"."""
    inner = clause if clause.label == "S" else clause.child("S") if clause.label == "SBAR" else None
    verb = first_verb(inner) if inner else None
    introducer = clause.content[0].text if inner and inner is not clause and inner is not clause.content[0] else ""
    if not inner or not verb or verb.form not in ("dcl", "to") or introducer not in ("", "that", "for"):
        return
    earlier = phrase.children[: phrase.children.index(clause)]
    if earlier[-1].is_mark and introducer != "that":
        return
    words = [word for child in earlier for word in child.words()]
    is_gapless = any({word.text, word.text.removesuffix("s")} & tables.gapless_nouns for word in words)
    gaps = possible_gaps(inner, tables)
    is_certain = bool(gaps) and all(site.is_certain for site in gaps[0])
    has_wh = clause.child("WHNP") is not None
    if verb.form == "to" and not is_certain:
        if gaps and not is_gapless and not any(word.text in _RANKS and word.label != "RB" for word in words):
            raise Unconvertible(UNCLEAR, "in an infinitive after a noun")
        clause.functions.update(["REL"] if introducer == "for" else [])
    elif is_gapless and not is_certain:
        if gaps:
            raise Unconvertible(UNCLEAR, "in a clause after a noun")
        if has_wh:
            clause.content[0].label = "WHADVP"
    elif introducer == "that":
        if not has_wh and not is_certain and gaps:
            raise Unconvertible(UNCLEAR, "in a clause after a noun")
        if not has_wh and is_certain:
            clause.group(clause.content[0], clause.content[0], "WHNP")
    else:
        _fill_from_nothing(phrase, clause, gaps)


def _under_adjective(parent: Node, adjective: Node, clause: Node, tables: Tables) -> None:
    """As in "easy to please". "Too hot to eat" may have a gap or not."""
    inner = clause if clause.label == "S" else clause.child("S") if clause.label == "SBAR" else None
    verb = first_verb(inner) if inner else None
    if not inner or not verb or verb.form != "to" or not (gaps := possible_gaps(inner, tables)):
        return
    own = set(clause.words())
    words = {word.text for word in adjective.words() if word not in own}
    is_certain = all(site.is_certain for site in gaps[0])
    if parent is adjective and (words & tables.tough_adjectives or (words & {"too", "enough"} and is_certain)):
        _fill_from_nothing(parent, clause, gaps)
    elif words & {"too", "enough", *tables.tough_adjectives}:
        raise Unconvertible(UNCLEAR, "in an infinitive after an adjective")


def _strand_passive(phrase: Node) -> None:
    """As in "was laughed at"."""
    if phrase.label == "VP" and any(child.form == "pss" for child in phrase):
        for preposition in filter(is_stranded, phrase):
            preposition.children.append(Node("NP", trace=PASSIVE))
