"""What a proof may assume about words: WordNet's relations, a few postulates, and the user's own axioms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import permutations

from ...modeling.errors import InputError
from ..english.lexicon import without_comments
from ..english.words import lemma_as
from ..logic.syntax import Schema, read_term
from ..logic.terms import App, T, Term, canonical, subterms
from . import wordnet

_PARTS = {"noun": "n", "proper": "n", "": "n", "verb": "v", "adjective": "ar"}
_COMPARISON = re.compile(r"(?:more|as)_(\w+)")
_DEGREES = [
    "all x y.(more_WORD(x, y) -> as_WORD(x, y) & -as_WORD(y, x))",
    "all x y z.(more_WORD(x, y) & as_WORD(y, z) | as_WORD(x, y) & more_WORD(y, z) -> more_WORD(x, z))",
    "all x y.(as_WORD(x, y) & WORD(y) -> WORD(x))",
    "all x y.(WORD(x) & -WORD(y) -> more_WORD(x, y))",
]


def read_axioms(name: str, lines: Iterable[tuple[int, str]]) -> list[Term]:
    """One formula a line. After `a, b :` it stands for one about each of these words, which it calls WORD."""
    axioms = []
    for number, line in without_comments(lines):
        words, _, formula = line.rpartition(":")
        try:
            axioms += [canonical(read_term(formula, T)(word.strip())) for word in words.split(",")]
        except InputError as error:
            raise InputError(f"{name}:{number}: {error}") from None
    return axioms


def lexical_axioms(formulas: Sequence[Term], own: Sequence[Term] = ()) -> list[Term]:
    """Those that link the formulas' words. A user's own axioms may bring in further words."""
    chosen = _relevant(own, {constant.head for constant in _constants(formulas)})
    constants = _constants([*formulas, *chosen])
    vocabulary = {(constant.head, len(constant.arguments)) for constant in constants}
    postulates = [axiom for axiom, needed in _postulates() if needed <= vocabulary]
    return list(dict.fromkeys([*chosen, *postulates, *_between_words(constants)]))


def _constants(terms: Iterable[Term]) -> list[App]:
    found = (part for term in terms for part in subterms(term) if isinstance(part, App))
    return [part for part in found if part.kind not in ("logic", "quantifier")]


def _relevant(axioms: Sequence[Term], names: set[object]) -> list[Term]:
    waiting = {axiom: {constant.head for constant in _constants([axiom])} for axiom in axioms}
    chosen: list[Term] = []
    while linked := [axiom for axiom, own in waiting.items() if own & names]:
        names = names.union(*map(waiting.pop, linked))
        chosen += linked
    return chosen


@cache
def _postulates() -> list[tuple[Term, set[tuple[object, int]]]]:
    lines = enumerate((files(__package__) / "postulates.txt").read_text("utf-8").splitlines(), 1)
    axioms = read_axioms("postulates.txt", lines)
    return [(axiom, {(one.head, len(one.arguments)) for one in _constants([axiom])}) for axiom in axioms]


def _between_words(constants: Sequence[App]) -> Iterator[Term]:
    words = dict.fromkeys((str(one.head), _PARTS.get(one.kind, "")) for one in constants if len(one.arguments) == 1)
    names = {one.head for one in constants if one.kind == "name"}
    compared = dict.fromkeys(found[1] for one in constants if (found := _COMPARISON.fullmatch(str(one.head))))
    for word in compared:
        yield from (_about(formula, word) for formula in _DEGREES)
        words[word, "ar"] = None
    for word, parts in words:
        if word in names:
            yield _about("WORD(WORD)", word)
        if parts != "v" and (verb := lemma_as(word, "VERB")) != word and (verb, "v") in words:
            role = "agent" if word.endswith("ing") else "theme"
            yield _about(f"all x.(WORD(x) <-> exists e.(OTHER(e) & {role}(e, x)))", word, verb)
    for (word, parts), (other, others) in permutations(words, 2):
        if word == other or parts != others:
            continue
        if wordnet.implied(word, parts) & wordnet.senses(other, parts):
            yield _about("all x.(WORD(x) -> OTHER(x))", word, other)
        elif parts == "ar" and word < other and wordnet.opposites(word, parts) & wordnet.senses(other, parts):
            yield _about("all x.(WORD(x) -> -OTHER(x))", word, other)
            if word in compared or other in compared:
                yield _about("all x y.(more_WORD(x, y) <-> more_OTHER(y, x))", word, other)


def _about(formula: str, word: str, other: str = "") -> Term:
    return canonical(_schema(formula)(word, other))


@cache
def _schema(formula: str) -> Schema:
    return read_term(formula, T)
