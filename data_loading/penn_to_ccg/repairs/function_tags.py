"""Supply the function tags that the later steps need, where a treebank has none, as a parser's output has not."""

from itertools import pairwise, takewhile

from ..nodes import ADVERBS, CLAUSES, VERBS, WH_PHRASES, Node
from ..tables import Tables
from .verb_forms import BE

_DEICTIC = frozenset({"last", "next", "this", "that", "every", "each"})
_FREE_RELATIVES = ("what", "whatever", "whoever")
_SMALL_CLAUSES = (["NP", "NP"], ["NP", "ADJP"], ["NP", "PP"])
_ABSOLUTE = ("VBN", "JJ", "RB")
_DIRECTIONS = frozenset({"north", "south", "east", "west"})
_ADVERBIAL = ("if", "when", "whenever", "where", "wherever")
_PLACES = frozenset(
    {"here", "there", "home", "away", "abroad", "back", "out", "over", "up", "down", "inside", "outside"}
)


def supply_function_tags(root: Node, tables: Tables) -> None:
    nodes = [node for node in root.walk() if node.children]
    is_bare = not any("SBJ" in child.functions for node in nodes for child in node)
    for node in nodes:
        if is_bare and node.label in ("VP", *CLAUSES):
            _mark_times(node, tables)
        if node.label in CLAUSES and not node.with_function("SBJ"):
            _mark_subject(node, is_bare)
        if node.label in ("VP", "SQ", "SINV"):
            _mark_predicate(node)
        if is_bare:
            _mark_clauses(node, tables)


def _verb(node: Node) -> Node | None:
    return next((child for child in node if child.label in VERBS and child.word), None)


def _mark_times(node: Node, tables: Tables) -> None:
    """As in "left yesterday" and "last week we left", but not "yesterday was cold"."""
    phrases = [child for child in node if child.label == "NP"]
    for phrase in phrases if node.label == "VP" else phrases[:-1]:
        words = [word.text for word in (phrase.child("NP") or phrase).words()]
        is_named_day = len(words) == 1 and words[0].endswith(("day", "tomorrow", "tonight"))
        is_adverbial = is_named_day or (len(words) == 2 and words[0] in _DEICTIC)
        earlier = node.children[: node.children.index(phrase)]
        is_adverbial = is_adverbial or (node.label == "VP" and any(child.label in ("NP", "PP") for child in earlier))
        is_time = bool(words) and words[-1].removesuffix("s") in {*tables.time_nouns, "way"}
        if (is_adverbial and is_time) or words[-1:] == ["times"] or (len(words) == 1 and words[0] in _DIRECTIONS):
            phrase.functions.add("TMP")


def _mark_subject(clause: Node, is_bare: bool) -> None:
    free = [child for child in clause.content if not child.functions]
    verb, phrase = _verb(clause), clause.child("VP")
    before = [child for child in free if phrase and clause.children.index(child) < clause.children.index(phrase)]
    subject = next((child for child in reversed(before) if child.label == "NP"), None)
    is_imperative = phrase is not None and [child.label for child in phrase][:1] == ["VB"]
    if subject and is_imperative and (following := clause.after(subject)) and following.is_mark:
        subject.functions.add("VOC")
        return
    if not subject and is_bare:
        if clause.label == "SINV" or (verb and (verb.text in BE or clause.label == "SQ")):
            subject = next((child for child in free if child.label == "NP"), None)
        elif phrase and (last := before[-1:]) and last[0].label in ("S", "SBAR") and clause.after(last[0]) is phrase:
            subject = last[0]
        elif not phrase and [child.label for child in clause.content] in _SMALL_CLAUSES:
            subject, predicate = clause.content
            predicate.functions.add("PRD")
    if subject:
        subject.functions.add("SBJ")


def _mark_predicate(node: Node) -> None:
    verb = _verb(node)
    if not verb or verb.text not in BE or node.with_function("PRD") or node.child("VP", "S", "SBAR", "UCP", "FRAG"):
        return
    after = [child for child in node.children[node.children.index(verb) + 1 :] if child.functions <= {"LOC"}]
    after = list(takewhile(lambda child: child.label != ",", after))
    nominal = [child for child in after if child.label in ("NP", "ADJP")]
    places = [
        child for child in after if child.label == "PP" or (child.label in ("ADVP", *ADVERBS) and _is_place(child))
    ]
    if candidates := nominal or places:
        candidates[0].functions.add("PRD")


def _is_place(adverb: Node) -> bool:
    return bool(adverb.trace) or any(word.text in _PLACES for word in adverb.words()[-1:])


def _mark_clauses(node: Node, tables: Tables) -> None:
    """Tell an embedded question from a free relative or an adverbial, and a purpose from a complement."""
    verb = _verb(node) if node.label == "VP" else None
    asks = verb is not None and verb.text in tables.forms("asking_verbs")
    takes_both = verb is not None and verb.text in tables.forms("object_control_verbs")
    for previous, clause in pairwise([node, *node.children]):
        if clause.functions - {"SBJ"} or not (words := clause.words()):
            continue
        follows_phrase = verb is not None and previous.label in ("NP", "PP", "S", ",") and not previous.trace
        if clause.label == "SBAR" and words[0].text == "for" and previous.label == ",":
            clause.functions.add("PRP")
        elif clause.label == "SBAR" and not asks and node.label in ("VP", "PP", "S"):
            if words[0].text in _FREE_RELATIVES or (node.label == "PP" and clause.child(*WH_PHRASES)):
                clause.functions.add("NOM")
            elif verb and (verb.text not in BE or follows_phrase) and words[0].text in _ADVERBIAL:
                clause.functions.add("ADV")
        elif clause.label == "S" and verb and not any(noun.label == "NP" and not noun.trace for noun in clause):
            is_selected = not follows_phrase and (verb.text in BE or verb.text in tables.forms("control_verbs"))
            if words[0].label == "TO" and not (is_selected or takes_both or clause.index):
                clause.functions.add("PRP")
            elif (words[0].label == "VBG" and not is_selected) or (
                previous.label == "," and words[0].label in _ABSOLUTE
            ):
                clause.functions.add("ADV")
        elif follows_phrase and (clause.label == "ADJP" if previous.label == "," else _is_reflexive(clause, previous)):
            clause.functions.add("ADV")


def _is_reflexive(phrase: Node, previous: Node) -> bool:
    """As in "did it herself"."""
    return phrase.label == previous.label == "NP" and phrase.text.endswith(("self", "selves"))
