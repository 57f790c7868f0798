r"""Reading terms as people type them, with their types inferred.

The notation is NLTK's: `\x y. body`, `f(a, b)`, `-`, `&`, `|`, `->`, `<->`, `=`, `all x.(body)` and `exists x.(body)`.
A generalised quantifier is `most x.(restrictor, scope)`. The symbols that we print, such as `λ` and `∧`, also read.
Any other word that nothing binds is a constant. `WORD` and `OTHER` in its name stand for lemmas that come later.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, TypeAlias

from ...modeling.errors import InputError
from .terms import (
    PROPERTY,
    QUANTIFIER,
    TRUE,
    App,
    E,
    Kind,
    T,
    Term,
    Type,
    as_alternatives,
    binding,
    conjunction,
    disjunction,
    equality,
    fresh,
    implication,
    is_quantifier_name,
    negation,
    operands,
    type_text,
)
from .values import Value, lift, quantifier, reflect, top

_TOKEN = re.compile(r"\w+|<->|->|\S")
_SYMBOLS = {"λ": "\\", "¬": "-", "∧": "&", "∨": "|", "→": "->", "↔": "<->", "∀": " all ", "∃": " exists ", "⊤": "true"}
_VARIABLE = re.compile(r"[A-Za-z]\d*")
_Environment: TypeAlias = Mapping[str, Value]


class Schema(Protocol):
    def __call__(self, word: str, other: str = "", /) -> Value: ...


def _either(term: Term) -> Term:
    """What "Ann and Sue" says of one entity, if that is to be one of them: `x = ann | x = sue`."""
    if joined := operands(term, "and"):
        return disjunction(*map(_either, joined))
    return as_alternatives(term)


def _equivalence(first: Term, second: Term) -> Term:
    return conjunction(implication(first, second), implication(second, first))


# From the loosest to the tightest, with the type of their operands.
_INFIXES: list[tuple[str, Type, Callable[[Term, Term], Term]]] = [
    ("<->", T, _equivalence),
    ("->", T, implication),
    ("|", T, disjunction),
    ("&", T, conjunction),
    ("=", E, equality),
]
_BUILT_IN: dict[str, tuple[Type, Value]] = {
    "true": (T, TRUE),
    "top": (PROPERTY, top),
    "lift": ((E, QUANTIFIER), lift),
    "contrast": ((T, (T, T)), lambda first: lambda second: App("but", (first, second), "logic")),
    "either": ((T, T), _either),
}


class _Phrase(NamedTuple):
    type: Type  # A name such as "?3" is a type that is not known yet.
    value: Callable[[_Environment], Value]


def read_term(text: str, type: Type) -> Schema:
    """The term's value, given the lemmas. A term of any other type is refused."""
    reader = _Reader(text)
    try:
        phrase = reader.term({})
    except RecursionError:
        raise InputError("the term is too deeply nested") from None
    reader.expect("")
    found = type_text(reader.resolved(phrase.type))
    if not reader.unify(phrase.type, type):
        raise InputError(f"the term has the type {re.sub(r'[?][0-9]+', '?', found)}, but {type_text(type)} is needed")
    reader.settle_constants()
    return lambda word, other="": phrase.value({"": (word, other)})


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed(_TOKEN.findall(text.translate(str.maketrans(_SYMBOLS))))]
        self.solved: dict[str, Type] = {}
        self.unknowns = 0
        self.constants: list[tuple[str, Type]] = []

    def term(self, scope: dict[str, Type], level: int = 0) -> _Phrase:
        if level == len(_INFIXES):
            return self._prefixed(scope)
        left = self.term(scope, level + 1)
        symbol, type, join = _INFIXES[level]
        if not self._take(symbol):
            return left
        first, second = (self._as(side, type, f"'{symbol}'") for side in (left, self.term(scope, level)))
        return _Phrase(T, lambda given: join(first(given), second(given)))

    def _prefixed(self, scope: dict[str, Type]) -> _Phrase:
        if self._take("-"):
            negated = self._as(self._prefixed(scope), T, "'-'")
            return _Phrase(T, lambda given: negation(negated(given)))
        if self._take("("):
            phrase = self.term(scope)
            self.expect(")")
        elif self._take("\\"):
            return self._bound("\\", scope)
        elif (name := self._name()) not in scope and self.tokens[-1].isidentifier():
            return self._bound(name, scope)
        else:
            phrase = self._atom(name, scope)
        while self._take("("):
            phrase = self._application(phrase, self.term(scope))
            while self._take(","):
                phrase = self._application(phrase, self.term(scope))
            self.expect(")")
        return phrase

    def _bound(self, binder: str, scope: dict[str, Type]) -> _Phrase:
        name, type = self._name(), self._unknown() if binder == "\\" else E
        scope = scope | {name: type}
        if binder == "\\":
            body = self.term(scope) if self._take(".") else self._bound(binder, scope)
            return _Phrase((type, body.type), lambda given: lambda value: body.value({**given, name: value}))
        if binder in ("all", "exists"):
            claim = self._as(self._prefixed(scope) if self._take(".") else self._bound(binder, scope), T, binder)
            letter = "e" if name[0] == "e" else "x"
            return _Phrase(T, lambda given: binding(binder, x := fresh(E, letter), claim({**given, name: x})))
        if not is_quantifier_name(binder):
            raise InputError(f"'{binder}' is not a quantifier, so '{name}' cannot follow it")
        self.expect(".", "(")
        restrictor = self._as(self.term(scope), T, binder)
        self.expect(",")
        nucleus = self._as(self.term(scope), T, binder)
        self.expect(")")
        return _Phrase(
            T,
            lambda given: quantifier(
                binder, lambda x: restrictor({**given, name: x}), lambda x: nucleus({**given, name: x})
            ),
        )

    def _atom(self, name: str, scope: dict[str, Type]) -> _Phrase:
        if name in scope:
            return _Phrase(scope[name], lambda given: given[name])
        if name in _BUILT_IN:
            return _Phrase(_BUILT_IN[name][0], lambda _: _BUILT_IN[name][1])
        if _VARIABLE.fullmatch(name):
            raise InputError(f"nothing binds the variable {name}")
        index = len(self.constants)
        self.constants.append((name, self._unknown()))
        return _Phrase(self.constants[index][1], lambda given: _constant(*self.constants[index], *given[""]))

    def _application(self, function: _Phrase, argument: _Phrase) -> _Phrase:
        if not self.unify(function.type, (argument.type, result := self._unknown())):
            raise InputError("a function is given an argument of the wrong type, or one too many")
        return _Phrase(result, lambda given: function.value(given)(argument.value(given)))

    def _as(self, phrase: _Phrase, type: Type, user: str) -> Callable[[_Environment], Value]:
        if not self.unify(phrase.type, type):
            raise InputError(f"{user} needs {'a formula' if type == T else 'an entity'}; is an argument missing?")
        return phrase.value

    def settle_constants(self) -> None:
        """Fix each constant's type, and refuse one that first-order logic has no translation for."""
        for index, (name, type) in enumerate(self.constants):
            self.constants[index] = name, (type := self.resolved(type, default=E))
            result = type
            while isinstance(result, tuple) and result[0] in (E, T):
                result = result[1]
            if type != E and result != T and not (type == QUANTIFIER and is_quantifier_name(name)):
                raise InputError(
                    f"the constant '{name}' has the type {type_text(type)}; it must be a name, a known quantifier, "
                    "or a predicate of entities and formulas"
                )

    def _unknown(self) -> str:
        self.unknowns += 1
        return f"?{self.unknowns}"

    def resolved(self, type: Type, default: str = "") -> Type:
        if isinstance(type, tuple):
            return self.resolved(type[0], default), self.resolved(type[1], default)
        if type in self.solved:
            return self.resolved(self.solved[type], default)
        return default if default and type[0] == "?" else type

    def unify(self, first: Type, second: Type) -> bool:
        first, second = self.resolved(first), self.resolved(second)
        if isinstance(first, tuple) and isinstance(second, tuple):
            return self.unify(first[0], second[0]) and self.unify(first[1], second[1])
        for unknown, other in ((first, second), (second, first)):
            if isinstance(unknown, str) and unknown[0] == "?" and f"'{unknown}'" not in repr(other):
                self.solved[unknown] = other
                return True
        return first == second

    def _take(self, token: str) -> bool:
        return self.tokens[-1] == token and self.tokens.pop() == token

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if not self._take(token):
                raise self._unexpected(f"'{token}'" if token else "the end")

    def _name(self) -> str:
        if not re.fullmatch(r"\w+", self.tokens[-1]):
            raise self._unexpected("a name")
        return self.tokens.pop()

    def _unexpected(self, wanted: str) -> InputError:
        return InputError(f"expected {wanted}, but found {repr(self.tokens[-1]) if self.tokens[-1] else 'the end'}")


def _constant(name: str, type: Type, word: str, other: str) -> Value:
    name = name.replace("WORD", word).replace("OTHER", other).lower()
    kind: Kind = "name" if type == E else "quantifier" if type == QUANTIFIER else ""
    return reflect(name, type, "amount" if type == PROPERTY and is_quantifier_name(name) else kind)
