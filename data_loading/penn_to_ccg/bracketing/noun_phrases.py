r"""Give a flat noun phrase CCGbank's three levels: a noun with its premodifiers, a determiner, and postmodifiers."""

from itertools import pairwise

from ....modeling.ccg.category import Category
from ..nodes import ADJECTIVES, ADVERBS, NOUNS, VERBS, Node, Role
from ..tables import Tables
from .coordination import CONJUNCTIONS, bracket_coordination
from .numbers import bracket_numbers, is_number

THERE = Category.parse("NP[thr]")
PRONOUNS = frozenset({"PRP", "EX", "DT", "WP", "WDT", "PRP$", "PDT"})
_DETERMINERS = frozenset({"DT", "PRP$", "WDT", "WP$"})
_NOMINAL = NOUNS | {"N", "CD", "QP", "$"}
_ADVERBIAL = ADVERBS | {"ADVP"}
_BEFORE_CORE = _ADVERBIAL | {"PDT", "DT", "LST", *CONJUNCTIONS}
_POSTMODIFIERS = frozenset({"PP", "SBAR", "S", "VP", "RRC", "NP", "SQ", "SBARQ", "FRAG"})
_APPROXIMATIONS = frozenset({"about", "almost", "around", "exactly", "nearly", "over", "under"})
_PRECONJUNCTIONS = frozenset({"both", "either", "neither"})


def bracket_noun_phrase(node: Node) -> None:
    if node.is_settled:
        return
    content = node.content
    if content[0].label == "EX" and len(content) == 1:
        node.category = THERE
    if _bracket_possessor(node) or _bracket_partitive(node):
        return
    if _coordinates_noun_phrases(content):
        bracket_coordination(node)
        if node.with_role(Role.CONJUNCT):
            return
    core = next((child for child in node.content if child.label not in _BEFORE_CORE), None)
    if core and _is_whole(core) and not _is_followed_by_noun(node, core):
        _close_up(node, core)
        if node.role is Role.ADJUNCT:
            _lower_postmodifiers(node, core)
    else:
        _bracket_base(node)


def is_possessive(node: Node) -> bool:
    return node.label in ("NP", "N") and bool(words := node.words()) and words[-1].label == "POS"


def _is_whole(node: Node) -> bool:
    return node.label in ("NP", "UCP", "SBAR", "S") and not is_possessive(node)


def _is_followed_by_noun(node: Node, core: Node) -> bool:
    last = [child for child in node.content if child.label not in _POSTMODIFIERS and not child.role]
    return bool(last) and last[-1].label in NOUNS | {"N"} and node.children.index(last[-1]) > node.children.index(core)


def _bracket_possessor(node: Node) -> bool:
    """The clitic heads its phrase, and takes the possessor as a whole noun phrase."""
    content = node.content
    clitic = node.child("POS")
    if not clitic or clitic is content[0]:
        return False
    if clitic is not content[-1]:
        node.group(content[0], clitic, "NP")
        return False
    clitic.role = Role.HEAD
    node.group(content[0], content[-2], "NP", Role.COMPLEMENT)
    return True


def _bracket_partitive(node: Node) -> bool:
    """Turn "[many of] the dogs" into "many [of the dogs]"."""
    quantity, *rest = node.content
    if quantity.label != "QP" or len(quantity.children) < 2 or quantity.children[-1].text != "of" or not rest:
        return False
    whole = node.group(rest[0], rest[-1], "NP")
    node.children.insert(1, preposition := quantity.children.pop())
    node.group(preposition, whole, "PP")
    node.group(quantity, quantity, "NP", Role.HEAD)
    return True


def _coordinates_noun_phrases(content: list[Node]) -> bool:
    """Rather than nouns or their premodifiers."""
    return (
        any(
            conjunction.label in CONJUNCTIONS
            and any(side.label in PRONOUNS | {"NP", "SBAR"} for side in (before, after))
            for before, conjunction, after in zip(content, content[1:], content[2:], strict=False)
        )
        or sum(_is_whole(child) and child.label == "NP" for child in content) > 1
    )


def _close_up(node: Node, head: Node) -> None:
    """Bring a name in close apposition, or a noun's own clause, down beside the noun."""
    following = node.after(head)
    is_flat = head.label == "NP" and not head.role and head.children and head.children[-1].label in NOUNS
    if is_flat and following and not following.role and not head.child("NP", *CONJUNCTIONS):
        is_name = following.label == "NP" and all(child.label in _NOMINAL for child in following)
        if is_name and following.children and not following.functions:
            node.children.remove(following)
            head.children += following.children
        elif _is_noun_complement(following):
            node.children.remove(following)
            head.children.append(following)
    head.role = head.role or Role.HEAD


def _lower_postmodifiers(node: Node, head: Node) -> None:
    """In an adverbial such as "every time he wins", the determiner is the adjunct, and the rest is its noun."""
    words = head.content
    if head is node.content[-1] or head.role is not Role.HEAD or len(words) < 2 or words[0].label != "DT":
        return
    node.lift(head)
    noun = node.group(words[1], words[-1], "N", Role.HEAD)
    node.group(noun, node.content[-1], "N", Role.COMPLEMENT)
    words[0].role = Role.HEAD


def _is_noun_complement(node: Node) -> bool:
    if node.label == "SBAR":
        return not node.functions and [child.label for child in node.content[:1] if child.text == "that"] == ["IN"]
    return node.label == "S" and not node.functions and node.words()[0].form == "to"


def _bracket_base(node: Node) -> None:
    first = node.children[0]
    if first.child("CC") and first.children[0].text in _PRECONJUNCTIONS:  # "[both red and white] wines"
        node.children.insert(0, first.children.pop(0))
        node.children[0].role = Role.ADJUNCT
    content = node.content
    if content[0].text in _PRECONJUNCTIONS and any(child.label == "CC" for child in content[1:]):
        content[0].role = Role.ADJUNCT
    free = [child for child in content if not child.role]
    last = _last_of_noun(free)
    if last is None:
        return
    words = free[: free.index(last) + 1]
    determiner = _determiner(words)
    if not determiner and last.label in PRONOUNS:
        last.role = Role.HEAD
        return
    if words[0].label == "PRP" and not determiner and last.label not in NOUNS:  # "we two"
        words[0].role = Role.HEAD
        return
    start = words.index(determiner) + 1 if determiner else 0
    while not determiner and start < len(words) - 1 and _modifies_whole(words[start], words[start + 1]):
        start += 1
    following = node.after(last)
    if following and not following.role and _is_noun_complement(following):
        following.role = Role.COMPLEMENT if following.label == "SBAR" else Role.ADJUNCT
        last = following
    node.group(words[start], last, "N", Role.COMPLEMENT if determiner else Role.HEAD)
    if determiner:
        determiner.role = Role.HEAD


def _last_of_noun(words: list[Node]) -> Node | None:
    nouns = [child for child in words if child.label in _NOMINAL]
    if nouns:
        last = nouns[-1]
        following = next(iter(words[words.index(last) + 1 :]), None)
        is_mistagged = following and following.label in VERBS | {"SYM", "LS"}
        return following if is_mistagged or (following and is_number(last) and following.label == "JJ") else last
    if pronoun := next((child for child in words if child.label in ("PRP", "EX", "WP")), None):
        return pronoun
    before: list[Node] = []
    for child in words:
        if before and (child.label in _POSTMODIFIERS or (child.label in _ADVERBIAL and child is words[-1])):
            break
        before.append(child)
    return before[-1] if before else None


def _determiner(words: list[Node]) -> Node | None:
    found = None
    for child in words[:-1]:
        if child.label in _DETERMINERS or (is_possessive(child) and not (found and found.text not in ("all", "both"))):
            found = child
        elif child.label in NOUNS | {"N"} and child.text != "half":
            break
    return found


def _modifies_whole(word: Node, following: Node) -> bool:
    is_adverb = word.label in _ADVERBIAL and following.label not in ADJECTIVES | _ADVERBIAL | VERBS | {"CD"}
    return is_adverb or word.label in ("PDT", *CONJUNCTIONS)


def bracket_noun(node: Node, tables: Tables) -> None:
    """Premodifiers are flat, as in the original treebank, unless they have some structure other than a compound's."""
    if node.is_settled or _bracket_possessor(node):
        return
    while len(node.children) == 1 and node.children[0].label == "N" and not node.children[0].category:
        node.children = node.children[0].children
    if node.is_settled:
        return
    bracket_numbers(node, tables)
    bracket_coordination(node)
    if node.is_settled:
        return
    for child in list(node):
        if child.label == "N" and not child.role and _is_compound(child):
            node.lift(child)
        elif child.label in ("VP", "S") and not child.role and child.words()[-1].form in ("ng", "pss"):
            child.label = "ADJP"
    for adverb, adjective in pairwise(node.content[:-1]):
        is_bound = adverb.text in _APPROXIMATIONS and adjective.label == "CD"
        if (
            is_bound or (adverb.label in ADVERBS and adjective.label in ADJECTIVES | VERBS | {"CD"})
        ) and not adverb.role:
            node.group(adverb, adjective, "ADJP")
    free = [child for child in node.content if not child.role]
    if len(free) > 1 and _is_numbered(free[-2], free[-1]):
        free[-2].role = Role.HEAD


def _is_compound(node: Node) -> bool:
    return all(child.label in NOUNS | ADJECTIVES | {"N"} for child in node) and not is_possessive(node)


def _is_numbered(noun: Node, number: Node) -> bool:
    """As in "chapter 3" and "May 5, 1990"."""
    return (noun.label in NOUNS or "DATE" in noun.functions) and (number.label == "CD" or number.word.isdigit())
