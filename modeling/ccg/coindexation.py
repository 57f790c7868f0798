r"""Which parts of a lexical category share a head, and which of its arguments are dependencies.

A part is named by its path from the whole category: "r" steps to the result and "a" to the argument. In
`(S\NP)/PP` the PP is "a" and the NP is "ra". Co-indexation follows from a category's shape, or is read from markup.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from ..errors import InputError
from ..word_spelling import without_typography
from .category import Category
from .matching import VP, is_adjunct, is_determiner, matches

Reach = Literal["", "B", "U"]  # Local, bounded or unbounded. They sort in this order.

SELF = "_"  # The variable whose value is the word itself.

# The words that the shape of an English category misleads about.
_SUBJECT_CONTROL = frozenset({"promise", "promises", "promised", "promising", "promisin'"})
_AUXILIARIES = frozenset({"be", "been", "have", "going", "goin'"})
_INFINITIVAL_TO = Category.parse(r"(S[to]\NP)/(S[b]\NP)")
_OBJECT_GAP = Category.parse(r"(S[to]\NP)/NP")
_ADJECTIVE = Category.parse(r"S[adj]\NP")

_MARKUP_TOKEN = re.compile(
    r"_(?P<index>\d+)(?::(?P<reach>[BU]))?|\{(?P<variable>[^{}*]*)(?P<star>\*)?[^{}]*\}|(?P<slot><\d+>)"
    r"|(?P<slash>[/\\|](?:\.,)?)|[()]|@[^()/\\|]*$|(?P<atom>(?:(?!_\d)[^()/\\|\[{<@])+(?:\[[^\]]*\])?)"
)


class Part(NamedTuple):
    """A part of a lexical category: its head variable, the reach of the link through it, and its slot (0 if none)."""

    variable: str
    reach: Reach
    slot: int
    children: tuple["Part", ...]  # A functor's result and argument.


class _Argument(NamedTuple):
    path: str
    category: Category
    slash: str
    result: Category


def from_shape(category: Category, word: str = "") -> Part:
    """The co-indexation that CCGbank gives categories of this shape."""
    word = without_typography(word).lower()
    return _from_shape(category.plain, word in _SUBJECT_CONTROL, word in _AUXILIARIES)


@lru_cache(maxsize=2**13)
def _from_shape(category: Category, subject_control: bool, auxiliary: bool) -> Part:
    variables: dict[str, str] = {}
    reaches: dict[str, Reach] = {}
    arguments = list(_arguments(category))
    for path, argument, slash, result in arguments:
        functor = Category.functor(result, slash, argument)
        if is_adjunct(functor):
            variables |= {f"{path[:-1]}r{inner}": path + inner for inner in _paths(argument)}
        elif is_determiner(functor):
            variables[path[:-1] + "r"] = path
    for argument_of_word in arguments:
        if link := _link(argument_of_word, arguments, subject_control):
            gap, filler, reaches[link[0]] = link
            variables[gap] = filler
    for before, clause in pairwise(arguments):
        if before.category.name == "NP" and before.slash == "/" and clause.category is _OBJECT_GAP:
            variables[clause.path + "ra"], reaches[clause.path + "ra"] = before.path, "B"  # "for us to find"
    slots = {argument.path for argument in arguments}
    if _has_no_subject(category, auxiliary):
        slots.remove("ra")
    return _assemble(category, variables, reaches, slots)


def _arguments(category: Category) -> Iterator[_Argument]:
    """The word's own arguments, outermost first. Those inside an adjunct's result belong to what it modifies."""
    path = ""
    while category.slash:
        yield _Argument(path + "a", category.argument, category.slash, category.result)
        if is_adjunct(category):
            return
        path, category = path + "r", category.result


def _paths(category: Category, path: str = "") -> Iterator[str]:
    yield path
    if category.slash:
        yield from _paths(category.result, path + "r")
        yield from _paths(category.argument, path + "a")


def _has_no_subject(category: Category, auxiliary: bool) -> bool:
    if not (category.slash == "/" and matches(category.result, VP) and matches(category.argument, VP)):
        return False
    finite = category.result.result.feature == "dcl"
    return category is _INFINITIVAL_TO or (auxiliary and not finite and not is_adjunct(category))


def _link(clause: _Argument, arguments: list[_Argument], subject_control: bool) -> tuple[str, str, Reach] | None:
    """If the argument is a clause that lacks an NP: the path of that gap, the variable that fills it, and the reach."""
    path, category, slash, result = clause
    if not category.slash or category.argument.name != "NP" or category.argument.feature in ("expl", "thr"):
        return None
    if is_adjunct(Category.functor(result, slash, category)):
        return None
    gap, innermost = path + "a", arguments[-1]
    has_subject = innermost.slash == "\\" and innermost.category.name == "NP" and innermost.result.name == "S"
    has_subject = has_subject and innermost.category.feature not in ("expl", "thr")
    reach: Reach = "B" if category.slash == "\\" else "U"
    position = arguments.index(clause)
    before = arguments[position - 1] if position else None
    if filler := _wh_filler(clause, before, innermost):
        return gap, filler, reach
    is_adjective = has_subject and innermost.result.feature == "adj"
    if category.slash == "/" and (matches(category.result, VP) or category.result.feature == "for"):
        if is_adjective:  # "easy to please", "easy for us to please"
            return gap, innermost.path, "U"
        if is_adjunct(result) and result.argument is _ADJECTIVE:  # "ripe enough to pick"
            return gap, innermost.path + "a", "U"
        if category.result.slash:
            return None
    if is_adjective and category is _ADJECTIVE and result.slash == "/":  # "too" takes "hot", and then "to drink".
        return gap, innermost.path, "B"
    if category.result.name == "PP" and has_subject and innermost.result.feature == "pss":  # "was laughed at"
        return gap, innermost.path, "B"
    form = category.result.feature
    if category.result.name != "S" or form == "asup":
        return None

    if before and before.category.name == "N" and form not in ("adj", "ng", "to"):  # "whose shell we cracked"
        return gap, before.path, reach
    if reach == "B" and not (subject_control and has_subject):
        if before and before.category.name == "NP" and before.slash == "/":  # "ask her to swim", "did she swim"
            return gap, before.path, "B"
        objects = [other for other in arguments if other.category.name == "NP" and other.slash == "/"]
        if objects and has_subject:  # "who we think swims"
            return gap, objects[0].path, "U" if form == "dcl" else "B"
    if is_adjunct(result) and result.argument.name in ("NP", "N"):  # "the shell that we cracked"
        return None if form in ("adj", "ng") else (gap, innermost.path, reach)
    if result.name == "NP":  # "what we cracked"
        return (gap, SELF, reach) if form == "dcl" else None
    if reach == "B" and is_adjunct(result) and matches(result.argument, VP):  # "swim without breathing"
        return gap, innermost.path + "a", "B"
    if reach == "B" and has_subject and innermost.result.feature != "adj":  # "will swim", "try to swim"
        return gap, innermost.path, "B"
    return None


def _wh_filler(clause: _Argument, before: _Argument | None, innermost: _Argument) -> str | None:
    """What fills the clause's gap in a question, a cleft or a pied-piped relative."""
    category, taken = clause.category, before.category if before else None
    is_relative = innermost.slash == "\\" and innermost.category.name == innermost.result.name == "NP"
    if clause.result.feature in ("wq", "qem") and (category.result.feature in ("q", "dcl") or category.result.slash):
        return before.path if before and before.category.name == "N" else SELF  # "which shell", "what"
    if innermost.category.feature == "expl" and before and before.category.name == "NP":  # "it was she who swam"
        return before.path if is_adjunct(category) or category.result.feature == "dcl" else None
    if is_relative and clause.slash == "\\" and category.slash == "/":  # "in which", "some of which"
        return innermost.path
    if is_relative and before and before.slash == "\\" and taken and is_adjunct(taken):  # "some of which swam"
        return before.path + "r"
    return None


@lru_cache(maxsize=2**13)
def from_markup(markup: str, category: Category) -> Part:
    r"""Read CCGbank's `(S[dcl]\NP_1)/(S[b]_2\NP_1:B)_2` or C&C's `((S[dcl]{_}\NP{Y}<1>){_}/NP{Z}<2>){_}`."""
    if Category.parse(markup).plain is not category.plain:
        raise InputError(f"the co-indexation '{markup}' is not of the category {category}")
    variables: dict[str, str] = {}
    reaches: dict[str, Reach] = {}
    slots: set[str] = set()
    for path, mark in [] if ")(" in category.text else _marks(markup):  # UD-CCG's doubled tag is one atom.
        if mark["slot"]:
            slots.add(path.rstrip("r"))  # C&C numbers a complex argument on its innermost result.
        else:
            variables[path] = mark["index"] or mark["variable"] or SELF
            reaches[path] = "B" if mark["reach"] == "B" else "U" if mark["reach"] or mark["star"] else ""
    if not slots:
        slots = {argument.path for argument in _arguments(category)}
        if category.plain is _INFINITIVAL_TO:
            slots.remove("ra")
    return _assemble(category, variables, reaches, slots)


def _marks(markup: str) -> list[tuple[str, re.Match[str]]]:
    """Each index, variable and slot with the path of the part that it follows. The markup is well-formed."""
    levels: list[list[list[tuple[str, re.Match[str]]]]] = [[]]  # The operands at each open bracket, with their marks.

    def close() -> list[tuple[str, re.Match[str]]]:
        marks, *arguments = levels.pop()
        for argument in arguments:
            marks = [("r" + path, mark) for path, mark in marks] + [("a" + path, mark) for path, mark in argument]
        return marks

    for token in _MARKUP_TOKEN.finditer(markup):
        if token[0] == "(":
            levels.append([])
        elif token[0] == ")":
            operand = close()
            levels[-1].append(operand)
        elif token["atom"]:
            levels[-1].append([])
        elif token[0][0] in "_{<" and levels[-1]:
            levels[-1][-1].append(("", token))
    return close()


def _assemble(category: Category, variables: dict[str, str], reaches: dict[str, Reach], slots: set[str]) -> Part:
    """By default the word heads the category and its results, and every other part has a variable of its own."""
    arity, result = 0, category
    while result.slash:
        arity, result = arity + 1, result.result

    def build(part: Category, path: str) -> Part:
        variable = variables.get(path, path if "a" in path else SELF)
        slot = arity + 1 - len(path) if path in slots and path.lstrip("r") == "a" else 0
        children = (build(part.result, path + "r"), build(part.argument, path + "a")) if part.slash else ()
        return Part(variable, reaches.get(path, ""), slot, children)

    return build(category, "")
