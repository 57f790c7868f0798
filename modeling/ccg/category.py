r"""CCG categories: one immutable, interned type, and its notation.

A category is an atom (`NP`, `S[dcl]`, `NP[case=ga,mod=nm]`), a functor (`X/Y`, `X\Y`, `X|Y`; the result comes
first) or CCGbank's conjunct `X[conj]`. No inventory is built in: an atom is whatever lies between brackets and slashes.

UD-CCG has two oddities in a few coordinations. The slash `\.,` is read as a slash of its own kind, and a conjunction
tagged with its conjunct's category twice, as in `S/NP)(S/NP`, is read as one atom.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import ClassVar, NoReturn
from weakref import WeakValueDictionary

from ..errors import InputError

MAX_DEPTH = 32
MAX_LENGTH = 100_000  # In characters, since each level of depth can double a category.

_CONJ = "[conj]"
_TOKEN = re.compile(
    r"[()]|(?P<slash>[/\\|](?:\.,)?)|(?P<name>[^()/\\|\[\]{}<>\s]+)(?:\[(?P<feature>[^\[\]()/\\|\s]+)\])?"
)
# Co-indexation: CCGbank's `_1:B`, or C&C's `{Y*}` and `<1>`, and the rebanking library's `@role` suffix.
_MARKUP = re.compile(r"_\d+(?::[BU])?|\{[^{}]*\}|<\d+>|@[^()/\\|]{0,200}$")
_MISSPELT_IN_CCGBANK = {r"((S[b]\NP)/NP)/": r"(S[b]\NP)/NP"}


class Category:
    """A CCG category. Equal categories are the same object, so the grammar compares them with `is`.

    A category also equals its standard spelling, `text`, and has that string's hash. It equals no other spelling.

    Build one with `parse`, `atom`, `functor` or `conjunct`. An atom has `name` and `feature`; a functor has
    `result`, `slash` and `argument`; a conjunct `X[conj]` has `conjoined`, which is X. Text attributes that do not
    apply are empty, and category attributes that do not apply are unset.

    `NP[nb]` and `NP` are different supertags but the same to the grammar, which works on `plain`.
    """

    __slots__ = (
        "__hash__", "__weakref__", "argument", "conjoined", "depth", "feature", "is_conjunct", "name", "plain",
        "result", "slash", "text",
    )  # fmt: skip
    _interned: ClassVar["WeakValueDictionary[str, Category]"] = WeakValueDictionary()

    __hash__: Callable[[], int]  # The text's own method, so that a search's many look-ups run no Python.
    text: str
    name: str
    feature: str
    slash: str
    result: "Category"
    argument: "Category"
    is_conjunct: bool
    conjoined: "Category"
    depth: int  # Slashes on the longest path to an atom.
    plain: "Category"  # The same category without `[nb]`.

    @classmethod
    def atom(cls, name: str, feature: str = "") -> "Category":
        plain = cls.atom(name) if feature == "nb" else None
        return cls._intern(f"{name}[{feature}]" if feature else name, plain, name=name, feature=feature)

    @classmethod
    def functor(cls, result: "Category", slash: str, argument: "Category") -> "Category":
        text = result._operand() + slash + argument._operand()
        if known := cls._interned.get(text):
            return known
        is_plain = result.plain is result and argument.plain is argument
        plain = None if is_plain else cls.functor(result.plain, slash, argument.plain)
        depth = 1 + max(result.depth, argument.depth)
        return cls._intern(text, plain, result=result, slash=slash, argument=argument, depth=depth)

    @classmethod
    def conjunct(cls, conjoined: "Category") -> "Category":
        """`X[conj]`: a conjunction with its right conjunct. A conjunct of a conjunct is that conjunct."""
        if conjoined.is_conjunct:
            return conjoined
        plain = None if conjoined.plain is conjoined else cls.conjunct(conjoined.plain)
        return cls._intern(conjoined.text + _CONJ, plain, conjoined=conjoined, is_conjunct=True, depth=conjoined.depth)

    @staticmethod
    def parse(text: str) -> "Category":
        """Read a category. Slashes associate to the left; spare brackets and co-indexation are dropped."""
        return _parse(text)

    @property
    def is_atom(self) -> bool:
        return bool(self.name)

    @property
    def is_functor(self) -> bool:
        return bool(self.slash)

    def atoms(self) -> Iterator["Category"]:
        """The atoms from left to right."""
        if self.is_conjunct:
            yield from self.conjoined.atoms()
        elif self.slash:
            yield from self.result.atoms()
            yield from self.argument.atoms()
        else:
            yield self

    def within_limits(self) -> "Category":
        """This category, which input has shaped, unless it is too large to work with."""
        if self.depth > MAX_DEPTH:
            raise InputError(f"the category is more than {MAX_DEPTH} slashes deep")
        _check_length(self.text)
        return self

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, str) and other == self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Category.parse({self.text!r})"

    def __reduce__(self) -> tuple[Callable[[str], "Category"], tuple[str]]:
        return Category.parse, (self.text,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("categories are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("categories are immutable")

    def _operand(self) -> str:
        return self.text if self.name else f"({self.text})"

    @classmethod
    def _intern(cls, text: str, plain: "Category | None", **parts: object) -> "Category":
        if known := cls._interned.get(text):
            return known
        category = cls()
        blank = {"name": "", "feature": "", "slash": "", "is_conjunct": False, "depth": 0}
        own = {"text": text, "plain": plain or category, "__hash__": text.__hash__}
        for attribute, value in (blank | parts | own).items():
            object.__setattr__(category, attribute, value)
        return cls._interned.setdefault(text, category)


@lru_cache(maxsize=2**14)
def _parse(text: str) -> Category:
    _check_length(text)
    body = _MARKUP.sub("", _MISSPELT_IN_CCGBANK.get(text, text))
    bare = body
    while bare.endswith(_CONJ):
        bare = bare.removesuffix(_CONJ)
    try:
        category = Category.atom(bare) if _is_doubled(bare) else _parse_brackets(bare)
        if stray := _MARKUP.search(category.text):  # Or the category would not read back as itself.
            raise InputError(f"'{stray[0]}' is out of place")
    except InputError as error:
        shown = text if len(text) <= 80 else text[:77] + "..."
        raise InputError(f"'{shown}' is not a category: {error}") from None
    return category if bare == body else Category.conjunct(category)


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the category '{text[:40]}...' has more than {MAX_LENGTH:,} characters")


def _is_doubled(text: str) -> bool:
    half = text[: len(text) // 2 - 1]
    return text == f"{half})({half}" and _parse_brackets(half).is_functor


def _parse_brackets(text: str) -> Category:
    # What has been read at this bracket level, and the slash that waits for its argument.
    left: Category | None = None
    slash = ""
    outer: list[tuple[Category | None, str]] = []
    for match in _tokens(text):
        token = match[0]
        if match["slash"]:
            if left is None or slash:
                raise InputError(f"'{token}' has no result before it")
            slash = token
            continue
        if token != ")" and left is not None and not slash:
            raise InputError(f"a slash is missing before '{token}'")
        if token == "(":
            outer.append((left, slash))
            left, slash = None, ""
            continue
        if token == ")":
            if not outer:
                raise InputError("a ')' closes nothing")
            operand = _complete(left, slash)
            left, slash = outer.pop()
        elif match["feature"] == "conj":
            raise InputError("[conj] may only end the whole category")
        else:
            operand = Category.atom(match["name"], match["feature"] or "")
        left, slash = (operand if left is None else Category.functor(left, slash, operand)), ""
        left.within_limits()
    if outer:
        raise InputError("a '(' is never closed")
    return _complete(left, slash)


def _tokens(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if not match:
            raise InputError(f"unexpected {text[position]!r}")
        yield match
        position = match.end()


def _complete(category: Category | None, slash: str) -> Category:
    if slash:
        raise InputError(f"'{slash}' has no argument after it")
    if category is None:
        raise InputError("an atom is missing")
    return category
