"""The meaning that users hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..modeling.ccg.category import Category
from ..modeling.ccg.derivation import Derivation
from ..modeling.ccg.normal_form import fragments
from ..modeling.errors import InputError, did_you_mean
from .composition import Composer
from .english.lexicon import Lexicon, english
from .logic import scope
from .logic.first_order import first_order
from .logic.notations import LATEX, NLTK, TPTP, Writer
from .logic.terms import T, Term, Uninterpretable, bounded, type_of, type_text

NOTATIONS = ("term", "fol", "nltk", "tptp", "drs", "latex")


@dataclass(frozen=True, repr=False)
class Meaning:
    """A typed lambda term, or the reason why there is none. Meanings are equal if only their variables' names differ.

    Attributes:
        status: "ok"; "partial" for a stream's prefix whose trees are not yet joined; "fragments" for a sentence with no
            whole parse; or "failed".
        parts: The term of each tree, if the status is "ok" or "partial".
    """

    parts: tuple[Term, ...] = ()
    status: Literal["ok", "partial", "fragments", "failed"] = "ok"
    reason: str | None = None

    @property
    def term(self) -> Term | None:
        return self.parts[0] if self.status == "ok" else None

    @property
    def type(self) -> str | None:
        """Such as "t" for a whole sentence, or "<e,t>" for a noun."""
        return type_text(type_of(self.term)) if self.term else None

    def readings(self) -> list["Meaning"]:
        """The meaning under each scope of its quantifiers, negations and modals. The surface scope is first."""
        return [Meaning((term,)) for term in scope.readings(self.term)] if self.term else []

    def to(self, notation: str) -> str:
        """Write it as "term", "latex" or "nltk", or if its type is "t" also as "fol", "tptp" or "drs"."""
        if notation not in NOTATIONS:
            raise InputError(f"there is no notation '{notation}'; {did_you_mean(notation, NOTATIONS)}")
        if not self.parts:
            raise InputError(f"there is no meaning to write: {self.reason}")
        if notation in ("term", "latex") or (notation == "nltk" and self.type != T):
            style = {"latex": [LATEX], "nltk": [NLTK]}.get(notation, [])
            return " ; ".join(Writer(*style).text(part) for part in self.parts)
        if self.type != T:
            raise InputError(f"only a whole clause can be written as {notation}, and this is a phrase; use 'term'")
        try:
            with bounded():
                formula = first_order(self.parts[0])
                if notation == "tptp":
                    return f"fof(sentence, axiom, {Writer(TPTP).text(formula)})."
                if notation == "drs":
                    return Writer(NLTK).drs(formula)
                return (Writer(NLTK) if notation == "nltk" else Writer()).text(formula)
        except Uninterpretable as error:
            raise InputError(f"the meaning cannot be written as {notation}: {error}") from None

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return self.to("term") if self.parts else f"no meaning: {self.reason}"

    def __repr__(self) -> str:
        return f"<Meaning {self}>"


NO_TREE = Meaning((), "failed", "there is no derivation")


@dataclass(frozen=True)
class Interpreter:
    """Gives the meaning of any node in one analysis. The supertags, if they are known, are the node's context."""

    tokens: Sequence[str]
    supertags: Sequence[str | None] = ()

    def __call__(self, node: Derivation, lexicon: Lexicon | None = None, unfinished: bool = False) -> Meaning:
        """If more words may come, each fragment has a term."""
        pieces = list(fragments(node))
        if pieces[1:] and not unfinished:
            return Meaning((), "fragments", f"the parse is in {len(pieces)} fragments")
        categories = {leaf.start: leaf.category for leaf in node.leaves()}
        tags = self.supertags or [None] * len(self.tokens)
        context = [categories.get(at) or Category.parse(tag or "unknown") for at, tag in enumerate(tags)]
        try:
            composer = Composer(self.tokens, context, lexicon or english())
            return Meaning(tuple(map(composer.term, pieces)), "partial" if pieces[1:] else "ok")
        except Uninterpretable as error:
            return Meaning((), "failed", str(error))
