"""The phrases that start questions and relative clauses. The wh-word heads them, and takes the rest as arguments."""

from ....modeling.ccg.category import Category
from ....modeling.ccg.matching import NP
from ..nodes import WH_PHRASES, WH_WORDS, Node, Role, Unconvertible
from ..repairs.traces import EXTRACTED
from .numbers import ADJECTIVE

NOUN_PHRASE_MODIFIER = Category.parse(r"NP\NP")
_QUANTITY = Category.parse("NP/N")
_OBJECT_QUESTION = Category.parse("S[wq]/(S[q]/NP)")
_PLAIN = {"WHNP": "NP", "WHPP": "PP", "WHADVP": "ADVP", "WHADJP": "ADJP"}


def bracket_wh_phrase(node: Node, *, in_question: bool) -> None:
    content = node.content
    if len(content) == 1 or node.is_settled:
        return
    first = content[0]
    if node.label == "WHPP" and in_question:  # "in which city"
        first.role, content[-1].role, content[-1].category = Role.HEAD, Role.COMPLEMENT, _OBJECT_QUESTION
    elif node.label == "WHPP" or (not _has_wh_word(first) and any(map(_has_wh_word, _prepositional(node)))):
        _pied_pipe(node)
    elif head := next((child for child in content if _has_wh_word(child)), None):
        rest = content[content.index(head) + 1 :]
        if rest and head.text in ("how", "however"):
            _degree(node, head, rest)
        elif rest and node.label == "WHNP":
            _determiner(node, head, rest)
        else:
            head.role = Role.HEAD


def _has_wh_word(node: Node) -> bool:
    return node.label in WH_PHRASES - {"WHPP"} or any(word.label in WH_WORDS for word in node.words()[:2])


def _prepositional(node: Node) -> list[Node]:
    return [child for child in node.walk() if child.label in ("WHPP", "PP")]


def _pied_pipe(node: Node) -> None:
    """In "some of which", "which" takes "some of", a phrase with a gap."""
    words = node.words()
    holder = next((p for p in reversed(_prepositional(node)) if _has_wh_word(p.children[-1])), None)
    if not holder or holder.words()[-1] is not words[-1]:
        raise Unconvertible("pied-piping of more than what precedes the wh-word")
    wh = holder.children[-1]
    holder.children[-1] = Node("NP", index="piped", trace=EXTRACTED)
    carrier = Node(_PLAIN[node.label], node.children, binds="piped", role=Role.COMPLEMENT)
    carrier.category = NOUN_PHRASE_MODIFIER if node.label == "WHPP" else NP
    for phrase in carrier.walk():
        phrase.label = _PLAIN.get(phrase.label, phrase.label)
    wh.role, wh.label = Role.HEAD, "WHNP" if wh.children else wh.label
    node.children = [carrier, wh]


def _degree(node: Node, how: Node, rest: list[Node]) -> None:
    if node.label == "WHNP" and len(rest) > 1 and rest[0].text in ("many", "much"):
        _determiner(node, node.group(how, rest[0], "WHADJP"), rest[1:])
        return
    how.role = Role.HEAD
    degree = node.group(rest[0], rest[-1], "NP" if node.label == "WHNP" else "ADJP", Role.COMPLEMENT)
    degree.category = NP if node.label == "WHNP" else _QUANTITY if "DETERMINER" in node.functions else ADJECTIVE


def _determiner(node: Node, head: Node, rest: list[Node]) -> None:
    if rest[0].label not in ("PP", "SBAR", "VP", "RB", "ADVP", "PRN", "WHPP", "RRC") and not rest[0].role:
        head.role = Role.HEAD
        head.functions.add("DETERMINER")
        noun = node.group(rest[0], rest[-1], "N", Role.COMPLEMENT)
        for child in list(noun):
            if child.label == "NP" and child is noun.children[0]:
                noun.lift(child)
    elif head.label == "WHNP" and len(head.content) > 1 and head.content[-1].label.startswith("N"):
        node.lift(head)  # What follows "which dog" modifies "dog".
        bracket_wh_phrase(node, in_question=False)
    else:
        head.role = Role.HEAD
        if rest[0].label == "PP":  # "which of them"
            rest[0].role, rest[0].category = Role.COMPLEMENT, NOUN_PHRASE_MODIFIER
