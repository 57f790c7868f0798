"""Writing terms for people and for other programs."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from .terms import PROPERTY, TRUE, App, E, Lam, Quantified, T, Term, Var, operands

_NLTK_RESERVED = re.compile(r"[a-z]\d*|all|forall|exists?|some|and|or|not|iff|implies|iota")


def symbol(constant: App) -> str:
    """A name in ASCII that no constant with another number of arguments has, as provers require."""
    name = re.sub(r"[^a-z0-9_]", lambda other: f"u{ord(other[0]):04x}", str(constant.head))
    name = name if name[:1].isalpha() else f"n{name}"
    return name if len(constant.arguments) == 1 else f"{name}__{len(constant.arguments)}"


def _nltk_name(constant: App) -> str:
    return f"_{constant.head}" if _NLTK_RESERVED.fullmatch(str(constant.head)) else str(constant.head)


def _latex_name(constant: App) -> str:
    return r"\textrm{" + str(constant.head).replace("_", r"\_") + "}"


class _Style(NamedTuple):
    signs: dict[str, str]  # A binder's has a place for its variable.
    constant: Callable[[App], str]
    variable: Callable[[str], str] = str
    quantifier: str = ""  # What stands between one and its variable. Without it, one is written like any function.


def _signs(*signs: str) -> dict[str, str]:
    return dict(zip(("lambda", "all", "exists", "not", "and", "or", "implies", "equals", "true"), signs, strict=True))


READABLE = _Style(_signs("λ{}.", "∀{}.", "∃{}.", "¬", "∧", "∨", "→", "=", "⊤"), lambda app: str(app.head), str, " ")
NLTK = _Style(_signs("\\{}.", "all {}.", "exists {}.", "-", "&", "|", "->", "=", "(true = true)"), _nltk_name)
TPTP = _Style(_signs("", "! [{}] : ", "? [{}] : ", "~ ", "&", "|", "=>", "=", "$true"), symbol, str.upper)
LATEX = _Style(
    _signs(r"\lambda {}.", r"\forall {}.", r"\exists {}.", r"\neg ", r"\wedge", r"\vee", r"\rightarrow", "=", r"\top"),
    _latex_name,
    lambda name: re.sub(r"\d+", r"_{\g<0>}", name),
    r"\,",
)


class Writer:
    """Writes one term, naming its variables in order."""

    def __init__(self, style: _Style = READABLE) -> None:
        self._style, self._names, self._used = style, dict[Var, str](), Counter[str]()

    def text(self, term: Term) -> str:
        """With no brackets around the whole."""
        signs = self._style.signs
        if isinstance(term, Var):
            return self._names[term]
        if isinstance(term, Lam):
            return signs["lambda"].format(self._bind(term.variable)) + self._operand(term.body)
        if self._style.quantifier and (whole := Quantified.of(term)):
            opening = self._style.constant(term) + self._style.quantifier + self._bind(whole.variable)
            return f"{opening}.({self.text(whole.restrictor)}, {self.text(whole.scope)})"
        match term:
            case App(str(binder), (Lam(variable, body),), "logic"):
                return signs[binder].format(self._bind(variable)) + self._operand(body)
            case App(str(sign), arguments, "logic") if len(arguments) < 2:
                return signs[sign] + "".join(map(self._operand, arguments))
            case App(str(sign), arguments, "logic"):
                return f" {signs[sign]} ".join(map(self._operand, arguments))
        head = self._names[term.head] if isinstance(term.head, Var) else self._style.constant(term)
        return f"{head}({', '.join(map(self.text, term.arguments))})" if term.arguments else head

    def drs(self, term: Term) -> str:
        """A first-order formula as a discourse representation structure: `([referents], [conditions])`."""
        referents, conditions, pending = [], [], [term]
        while pending:
            match pending.pop():
                case App("exists", (Lam(variable, body),), "logic"):
                    referents.append(self._bind(variable))
                    pending.append(body)
                case App("and" | "true", joined, "logic"):
                    pending += reversed(joined)
                case condition:
                    conditions.append(self._condition(condition))
        return f"([{', '.join(referents)}], [{', '.join(conditions)}])"

    def _condition(self, term: Term) -> str:
        match term:
            case App("all", (Lam(variable, body),), "logic"):
                condition, consequence = operands(body, "implies") or (TRUE, body)
                opened = self.drs(App("exists", (Lam(variable, condition),), "logic"))
                return f"({opened} -> {self.drs(consequence)})"
            case App("not", (denied,), "logic"):
                return "-" + self.drs(denied)
            case App("or" | "implies" as sign, sides, "logic"):
                return "(" + f" {self._style.signs[sign]} ".join(map(self.drs, sides)) + ")"
        return self._operand(term)

    def _operand(self, term: Term) -> str:
        is_infix = isinstance(term, App) and term.kind == "logic" and len(term.arguments) > 1
        return f"({self.text(term)})" if is_infix else self.text(term)

    def _bind(self, variable: Var) -> str:
        letter = {E: variable.letter, T: "p", PROPERTY: "P"}.get(variable.type, "Q")
        self._used[letter] += 1
        self._names[variable] = self._style.variable(f"{letter}{self._used[letter]}")
        return self._names[variable]
