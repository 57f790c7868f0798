"""Composing a derivation's meaning. Each combinatory rule has one meaning, whatever the words."""

from collections.abc import Iterator, Sequence

from ..modeling.ccg.category import Category
from ..modeling.ccg.derivation import Derivation
from ..modeling.ccg.gapping import with_gaps_filled
from ..modeling.ccg.matching import S, is_coordinator, is_punctuation
from ..modeling.ccg.rules import CONJ, COORD, GAP, PUNCT_LEFT, PUNCT_RIGHT, Rule, nearest_combinator
from .english.category_types import type_for
from .english.lexicon import Lexicon
from .english.modifiers import pointwise
from .english.settling import settled
from .english.templates import meaning_of
from .english.words import analysed
from .logic.terms import App, T, Term, Uninterpretable, both, bounded, conjunction, free_variables, type_of
from .logic.values import Value, applied, curried, reify, top

_STATEMENT = Category.parse("S[dcl]")
_IMPERATIVE = Category.parse(r"S[b]\NP")


class Composer:
    """The terms of a sentence's nodes. A word's sense may depend on the other words, as in "at most three"."""

    def __init__(self, tokens: Sequence[str], supertags: Sequence[Category], lexicon: Lexicon) -> None:
        self._tokens, self._lexicon = tokens, lexicon
        self._senses = lexicon.senses(analysed(tokens, supertags, lexicon.numbers))

    def term(self, node: Derivation) -> Term:
        """A clause that spans the whole sentence is closed into a formula. Raises `Uninterpretable`."""
        category = node.category.plain
        is_sentence = node.span == (0, len(self._tokens)) and (category.name == "S" or category is _IMPERATIVE)
        if is_sentence and category is S:
            raise Uninterpretable("its clause has no feature, and the lexicon is for CCGbank's categories")
        with bounded():
            filled = with_gaps_filled(node)
            self._lists = dict(_list_conjunctions(filled))
            value, type = filled.fold(self._value), type_for(category)
            if is_sentence:
                value, type = self._changed(value, category, _STATEMENT)(top), T
                if _is_asked(self._tokens) and value[0] != "question":
                    value = App("question", (value,))
            term = settled(reify(value, type), self._lexicon)
            if type_of(term) != type or free_variables(term):
                raise Uninterpretable(f"it gives no closed term of the type of {category}")
            return term

    def _value(self, node: Derivation, values: list[Value]) -> Value:
        if not values and node.category.is_conjunct:
            raise Uninterpretable(f"'{node.text}' is marked as a conjunct, but has no conjunction")
        if not values:
            return meaning_of(self._senses[node.start])
        rule, categories = nearest_combinator(node.rule), [child.category.plain for child in node.children]
        result = node.category.plain
        if rule.direction:
            return _combined(rule, *(values if rule.direction == "/" else reversed(values)))
        if rule is GAP:
            raise Uninterpretable(f"no clause supplies the verb for '{node.text}'")
        if len(values) == 1:
            return self._changed(values[0], categories[0], result)
        if rule is PUNCT_LEFT or rule is PUNCT_RIGHT:
            return values[rule is PUNCT_LEFT]
        if result.is_conjunct and is_coordinator(categories[0]):
            word = self._lists.get(id(node))
            connective = meaning_of(self._senses[word.start]) if word else values[0]
            if categories[1].is_conjunct:
                return values[1]
            return _conjunct(result.conjoined, connective, self._changed(values[1], categories[1], result.conjoined))
        if categories[1].is_conjunct and not categories[0].is_conjunct:
            joined = values[1](self._changed(values[0], categories[0], categories[1].conjoined))
            return self._changed(joined, categories[1].conjoined, result)
        for mark, other in ((0, 1), (1, 0)):
            if is_punctuation(categories[mark]):
                return self._changed(values[other], categories[other], result)
        raise Uninterpretable(f"no meaning is known for the rule {categories[0]} {categories[1]} => {result}")

    def _changed(self, value: Value, old: Category, new: Category) -> Value:
        if old is new:
            return value
        if old.is_conjunct or new.is_conjunct:
            raise Uninterpretable(f"no meaning is known for the rule {old} => {new}")
        if new.slash and type_for(new.argument) == (type_for(old), type_for(new.result)):
            return lambda function: function(value)
        sense = self._lexicon.type_change(Category.functor(new, "\\", old))
        is_same = type_for(old) == type_for(new) and old.name == new.name
        return value if is_same and not sense.category else meaning_of(sense)(value)


def _is_asked(tokens: Sequence[str]) -> bool:
    """Whether a question mark ends the whole, and not only a quotation within it."""
    is_quoted = not any(map(str.isalnum, tokens[0]))
    return "?" in tokens[-2:] if is_quoted else tokens[-1] == "?"


def _combined(rule: Rule, functor: Value, other: Value) -> Value:
    if rule.substitutes:
        return lambda shared: functor(shared)(other(shared))
    return curried(rule.degree, lambda passed: functor(applied(other, passed)))


def _conjunct(category: Category, connective: Value, right: Value) -> Value:
    def join(first: Term, second: Term) -> Term:
        joined = connective(first)(second)
        return both(first, second) if category.name == "N" and joined == conjunction(first, second) else joined

    return lambda left: pointwise(category, join, left, right)


def _list_conjunctions(tree: Derivation) -> Iterator[tuple[int, Derivation]]:
    """The comma of "Ann, Sue or Kim" means "or". Gives the id of each comma's node, with its list's conjunction."""
    for node in tree.nodes():
        if node.rule is not COORD:
            continue
        commas, pending = list[Derivation](), [node]
        while pending:
            part = pending.pop()
            if part.rule is PUNCT_LEFT or part.rule is PUNCT_RIGHT:
                pending.append(part.children[part.rule is PUNCT_LEFT])
            elif part.rule is COORD:
                pending += reversed(part.children)
            elif part.rule is CONJ and (word := part.children[0]).category.name == "conj" and not word.children:
                yield from ((id(comma), word) for comma in commas)
                break
            elif part.rule is CONJ:
                commas.append(part)
                pending.append(part.children[1])
