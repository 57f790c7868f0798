"""Predicate-argument dependencies (Clark, Hockenmaier and Steedman, 2002), read off a derivation.

Every part of a category has a head variable, and each slot of a word waits on one. The combinators unify variables,
and a slot gives a dependency for each word that its variable comes to hold.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import InputError
from .category import Category
from .coindexation import SELF, Part, Reach, from_markup, from_shape
from .derivation import Derivation
from .gapping import with_gaps_filled
from .matching import VP, is_adjunct, is_modifier, is_punctuation, matches
from .rules import CONJ, COORD, GLUE, PUNCT_LEFT, PUNCT_RIGHT, Rule, nearest_combinator

# Each conjunct gets its own, so their number can be the square of the length. 2,000 words give up to half of this.
MAX_DEPENDENCIES = 1_000_000


class _Positions(NamedTuple):
    predicate: int
    category: Category
    slot: int
    argument: int
    reach: Reach = ""


class Dependency(_Positions):
    """The word at `argument` fills a slot of the word at `predicate`. Slot 1 is the category's innermost argument.

    It is a tuple of `predicate`, `category`, `slot`, `argument` and `reach`. The `Sentence` that holds it adds the two
    words, which take no part in comparisons.
    """

    predicate_word: str | None = None
    argument_word: str | None = None

    def with_words(self, tokens: Sequence[str]) -> "Dependency":
        if max(self.predicate, self.argument) >= len(tokens):  # Scoring needs no words, so a caller may give none.
            return self
        words = tokens[self.predicate], tokens[self.argument]
        if words == (self.predicate_word, self.argument_word):
            return self
        named = Dependency(*self)
        named.predicate_word, named.argument_word = words
        return named

    def __repr__(self) -> str:
        if self.predicate_word is None:
            return super().__repr__()
        predicate, argument = f"{self.predicate_word}_{self.predicate}", f"{self.argument_word}_{self.argument}"
        return (
            f"Dependency({predicate}, {self.category}, slot {self.slot}, {argument}{self.reach and ', ' + self.reach})"
        )

    @property
    def labelled(self) -> tuple[int, Category, int, int]:
        """What labelled scores compare: everything but `[nb]` and the reach."""
        return self.predicate, self.category.plain, self.slot, self.argument

    @property
    def unlabelled(self) -> tuple[int, int]:
        """What unlabelled scores compare: the two positions, in no direction."""
        return min(self.predicate, self.argument), max(self.predicate, self.argument)


def dependencies(
    tree: Derivation,
    tokens: Sequence[str] = (),
    *,
    use_markup: bool = False,
    table: Mapping[str, str] | None = None,
) -> list[Dependency]:
    """The tree's dependencies, ordered by argument and then by predicate.

    A leaf's co-indexation is the first of these: the markup that `table` has under "word category" (the word in lower
    case) or under the category; the leaf's own markup, with `use_markup`; what follows from the category's shape.
    """
    extractor = _Extractor()

    def visit(node: Derivation, children: list[_Sign]) -> _Sign:
        if children:
            return extractor.inner(node, children)
        word = tokens[node.start] if tokens else ""
        markup = table and (table.get(f"{word.lower()} {node.category}") or table.get(node.category.text))
        markup = markup or (node.markup if use_markup else "")
        if node.category.is_conjunct:
            part = from_shape(node.category.conjoined, word)
        else:
            part = from_markup(markup, node.category) if markup else from_shape(node.category, word)
        return _instantiate(part, {SELF: _Variable((node.start,))}, node)

    with_gaps_filled(tree).fold(visit)
    return sorted(extractor.found.values(), key=lambda found: (found.argument, found.predicate, found.slot))


class _Variable:
    """The words that head a part or, until they are known, the slots that wait for them."""

    __slots__ = ("at_least_bounded", "merged_into", "unbounded", "waiting", "words")

    def __init__(self, words: tuple[int, ...] = ()) -> None:
        self.words = words
        self.waiting: list[tuple[Derivation, int, Reach]] = []
        self.merged_into: _Variable | None = None
        self.at_least_bounded = self.unbounded = 0  # How many of the first waiting slots are known to be so.

    def find(self) -> "_Variable":
        variable = self
        while variable.merged_into:
            variable = variable.merged_into
        if variable is not self:
            self.merged_into = variable
        return variable

    def stretch(self, reach: Reach) -> None:
        """Note that the waiting slots are filled through a long-range link."""
        if reach and self.waiting:
            done = self.unbounded if reach == "U" else self.at_least_bounded
            self.waiting[done:] = [(word, slot, max(old, reach)) for word, slot, old in self.waiting[done:]]
            self.at_least_bounded = len(self.waiting)
            if reach == "U":
                self.unbounded = len(self.waiting)


class _Sign(NamedTuple):
    """A category's variables, in the category's shape. A conjunct has the shape of what it conjoins."""

    variable: _Variable
    reach: Reach = ""
    children: tuple["_Sign", ...] = ()
    conjoined: bool = False  # A conjunction came with it, though its category may not say so.

    @property
    def head(self) -> _Variable:
        return self.variable.find()


def _instantiate(part: Part, variables: dict[str, _Variable], word: Derivation | None = None) -> _Sign:
    variable = variables.get(part.variable) or variables.setdefault(part.variable, _Variable())
    if part.slot and word:
        variable.waiting.append((word, part.slot, ""))
    return _Sign(variable, part.reach, tuple([_instantiate(child, variables, word) for child in part.children]))


def _fresh(category: Category) -> _Sign:
    return _Sign(_Variable(), "", (_fresh(category.result), _fresh(category.argument)) if category.slash else ())


def _unconjoined(category: Category) -> Category:
    return (category.conjoined if category.is_conjunct else category).plain


def _is_irregular_coordination(node: Derivation, right: _Sign) -> bool:
    """Coordination of unlike categories, or by `conj X => X` and then `X X => X`."""
    first, second = (child.category for child in node.children)
    if node.rule.name != "tc2" or node.category.is_conjunct or first.name == "conj" or is_punctuation(first):
        return False
    return second.is_conjunct or (right.conjoined and matches(first, second))


class _Extractor:
    """Combines signs as the rules combine categories, and collects the dependencies that this completes."""

    def __init__(self) -> None:
        self.found: dict[tuple[int, int, int], Dependency] = {}

    def inner(self, node: Derivation, signs: list[_Sign]) -> _Sign:
        rule, category = node.rule, _unconjoined(node.category)
        categories = [_unconjoined(child.category) for child in node.children]
        if rule.name in (">T", "<T"):
            result = _fresh(category.result)
            return _Sign(signs[0].head, "", (result, _Sign(_Variable(), "", (result, signs[0]))))
        if len(signs) == 1:
            return self.change(signs[0], categories[0], category)
        left, right = signs
        if rule is PUNCT_RIGHT or rule is GLUE:
            return left
        if rule is PUNCT_LEFT or rule is CONJ:
            return right
        if rule is COORD or _is_irregular_coordination(node, right):
            left, right = self.change(left, categories[0], category), self.change(right, categories[1], category)
            return self.coordinate(left, right, category, {})._replace(conjoined=right.conjoined)
        if (rule := nearest_combinator(rule)).direction:
            main = int(rule.direction == "\\")
            functor = categories[main].result if rule.substitutes else categories[main]
            return self.compose(rule, signs[main], signs[1 - main], is_adjunct(functor))
        if categories[0].name == "conj":
            return self.change(right, categories[1], category)._replace(conjoined=not node.category.is_conjunct)
        # Nothing combines the two, so one child's heads and slots go on alone.
        right_is_minor = is_punctuation(categories[1]) or is_modifier(categories[1])
        kept = int(is_punctuation(categories[0]) or node.category.is_conjunct or not right_is_minor)
        return self.change(signs[kept], categories[kept], category)

    def compose(self, rule: Rule, functor: _Sign, other: _Sign, functor_is_adjunct: bool) -> _Sign:
        core, passed = other, []
        for _ in range(rule.degree):
            core, argument = core.children
            passed.append(argument)
        if rule.substitutes:
            functor, argument = functor.children
            self.unify(argument, passed[0])
        result, argument = functor.children
        self.unify(argument, core)
        head = other.head if functor_is_adjunct else result.head
        for argument in reversed(passed):
            result = _Sign(head, "", (result, argument))
        return result

    def unify(self, first: _Sign, second: _Sign) -> None:
        one, another = first.head, second.head
        if one is not another:
            one.stretch(second.reach)
            another.stretch(first.reach)
            self.merge(one, another)
        for pair in zip(first.children, second.children, strict=False):
            self.unify(*pair)

    def merge(self, one: _Variable, another: _Variable) -> None:
        if one is another or (one.words and another.words):
            return
        if another.words or (not one.words and len(another.waiting) > len(one.waiting)):
            one, another = another, one
        another.merged_into = one
        one.waiting += another.waiting
        if one.words:
            if len(self.found) + len(one.waiting) * len(one.words) > MAX_DEPENDENCIES:
                raise InputError(f"the derivation has more than {MAX_DEPENDENCIES:,} dependencies")
            for word, slot, reach in one.waiting:
                for argument in one.words:
                    found = Dependency(word.start, word.category, slot, argument, reach)
                    self.found.setdefault((word.start, slot, argument), found)
            one.waiting, one.at_least_bounded, one.unbounded = [], 0, 0

    def coordinate(
        self, left: _Sign, right: _Sign, category: Category, joined: dict[tuple[_Variable, _Variable], _Variable]
    ) -> _Sign:
        """Both conjuncts' heads and slots. An argument is far from the conjunct that does not stand next to it."""
        one, another = left.head, right.head
        if one.words and another.words:
            variable = joined.setdefault((one, another), _Variable(one.words + another.words))
        else:
            self.merge(variable := one, another)
        if not (left.children and right.children and category.slash):
            return _Sign(variable, left.reach, left.children)
        (left if category.slash == "/" else right).children[1].head.stretch("U")
        argument = self.coordinate(left.children[1], right.children[1], category.argument, joined)
        result = self.coordinate(left.children[0], right.children[0], category.result, joined)
        return _Sign(variable, left.reach, (result, argument))

    def change(self, sign: _Sign, old: Category, new: Category) -> _Sign:
        """Type changing keeps the head. A clause that becomes an adjunct finds its missing NP in what it modifies."""
        if matches(old, new):
            return sign
        changed = _instantiate(from_shape(new), {SELF: sign.head})
        if new.slash == "/" and new.argument.slash == "/" and matches(new.argument.argument, old):  # Topicalisation.
            result = _fresh(new.result)
            return _Sign(sign.head, "", (result, _Sign(_Variable(), "", (result, sign._replace(reach="U")))))
        if not (old.slash and new.slash):
            return changed
        form = old.result.feature if matches(old, VP) else None
        filler, sought = changed.children[1], new.argument
        fits = matches(old.argument, sought) or {old.argument.name, sought.name} == {"N", "NP"}
        if form is not None and is_modifier(new) and matches(sought, VP):
            filler = filler.children[1]
        elif not fits or form in ("dcl", "b") or (form == "to" and sought.name == "NP"):
            return changed
        self.unify(filler._replace(reach="B" if old.slash == "\\" else "U"), sign.children[1])
        return changed
