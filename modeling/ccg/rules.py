"""The rules of CCG as values: what each makes of its children, and which one explains a treebank's node.

The combinators are fixed. Raising, type changing (`tc`) and special binary rules (`tc2`) carry categories, and come
from the nodes of a treebank that no combinator explains. Results never have `[nb]`.

Two unary rules serve coordination and extraction: `gap` (see `gapping`) and `mod` (see `late_attachment`).
"""

from functools import lru_cache
from typing import NamedTuple

from ..errors import InputError
from .category import Category
from .matching import (
    NP,
    VP,
    Features,
    S,
    is_adjunct,
    is_coordinator,
    is_determiner,
    is_modifier,
    is_plain_modifier,
    is_punctuation,
    is_raised,
    is_verbal,
    matches,
    seeks,
    sought_by_cluster,
    unify,
    with_features,
)

MAX_DEGREE = 2

RuleJson = str | list[str]


class Rule(NamedTuple):
    r"""A named rule.

    `categories` holds R and A for `>T` and `<T`, which raise anything that matches A to `R/(R\A)` and `R\(R/A)`.
    For `tc` and `tc2` it holds the children and then the result. Application, composition and substitution have a
    `direction`, which is the main functor's slash, and a `degree`, the number of arguments passed on.
    """

    name: str
    categories: tuple[Category, ...] = ()
    direction: str = ""
    degree: int = 0
    crossed: bool = False
    substitutes: bool = False

    @property
    def arity(self) -> int:
        return 0 if self.name == "lex" else 1 if self.name in (">T", "<T", "tc", "gap", "mod") else 2

    def to_json(self) -> RuleJson:
        return [self.name, *map(str, self.categories)] if self.categories else self.name

    @staticmethod
    def from_json(value: RuleJson) -> "Rule":
        match value:
            case str() if value in _FIXED:
                return _FIXED[value]
            case [">T" | "<T" | "tc", str(), str()] | ["tc2", str(), str(), str()]:
                return Rule(value[0], tuple(Category.parse(text).plain for text in value[1:]))
        raise InputError(f"{value!r} is not a rule; expected a name such as '>0' or a list such as ['tc', 'N', 'NP']")

    def __reduce__(self) -> tuple[object, tuple[RuleJson]]:
        return Rule.from_json, (self.to_json(),)  # A fixed rule stays the same object.

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.categories))})" if self.categories else self.name


def _composition(name: str) -> Rule:
    return Rule(name, (), "/" if name[0] == ">" else "\\", int(name[1]), name.endswith("x"))


# Application and harmonic composition, by degree.
FORWARD = tuple(map(_composition, (">0", ">1", ">2")))
BACKWARD = tuple(map(_composition, ("<0", "<1", "<2")))
CONJ, COORD, PUNCT_LEFT, PUNCT_RIGHT = Rule("conj"), Rule("coord"), Rule("punctL"), Rule("punctR")
SUBSTITUTION = Rule("<Sx", (), "\\", 1, crossed=True, substitutes=True)
GAP, MODIFIER = Rule("gap"), Rule("mod")
LEXICAL = Rule("lex")
GLUE = Rule("glue")  # Joins the fragments of a failed parse, under the left one's category.

# Where several rules explain a node, the first names it.
COMBINATORS = (
    *FORWARD,
    BACKWARD[0],
    COORD,
    _composition("<1x"),
    BACKWARD[1],
    _composition("<2x"),
    BACKWARD[2],
    CONJ,
    PUNCT_RIGHT,
    PUNCT_LEFT,
    _composition(">1x"),
    _composition(">2x"),
    Rule(">S", (), "/", 1, substitutes=True),
    SUBSTITUTION,
)
_FIXED = {rule.name: rule for rule in (*COMBINATORS, GAP, MODIFIER, LEXICAL, GLUE)}
_CLAUSE = Category.atom("S", "dcl")
_AFTER_VERB_PHRASE = Category.functor(VP, "\\", VP)
_WITH_PARASITIC_GAP = Category.functor(_AFTER_VERB_PHRASE, "/", NP)
_AFTER_TRANSITIVE_VERB = Category.parse(r"((S\NP)/NP)\((S\NP)/NP)")


@lru_cache(maxsize=2**18)
def combine(rule: Rule, *children: Category) -> Category | None:
    """What the rule makes of these categories, or None if it does not apply."""
    if len(children) != rule.arity or not children:
        return None
    left, right = children[0].plain, children[-1].plain
    match rule.name:
        case "tc" | "tc2":
            return rule.categories[-1] if (left, right)[: len(children)] == rule.categories[:-1] else None
        case ">T" | "<T":
            target, source = rule.categories
            if not matches(source, left):
                return None
            outer, inner = "/\\" if rule.name == ">T" else "\\/"
            return Category.functor(target, outer, Category.functor(target, inner, left))
        case "gap":
            return _CLAUSE if sought_by_cluster(left, S) is not None else None
        case "mod" if left.is_conjunct:
            return _AFTER_VERB_PHRASE if sought_by_cluster(left.conjoined, VP) else None
        case "mod":
            return _AFTER_TRANSITIVE_VERB if left is _WITH_PARASITIC_GAP else None
        case "conj":
            return Category.conjunct(right) if is_coordinator(left) and not right.is_conjunct else None
        case "coord":
            return left if right.is_conjunct and right.conjoined is left else None
        case "punctL":
            return right if is_punctuation(left) else None
        case "punctR":
            return left if is_punctuation(right) else None
        case "glue":
            return left
    return _compose(rule, left, right, restricted=True)


def slashes_allow(rule: Rule, *children: Category) -> bool:
    """A quick test that `combine` could give a result. It looks only at each child's two outermost slashes."""
    if len(children) != rule.arity:
        return False
    if rule in (CONJ, PUNCT_LEFT, COORD, PUNCT_RIGHT):  # A conjunction, a mark and a conjunct have no slash.
        return not children[rule in (COORD, PUNCT_RIGHT)].slash
    if not rule.direction:
        return rule.name not in (">T", "<T") or rule.categories[1].slash == children[0].slash
    functor, other = children if rule.direction == "/" else reversed(children)
    if rule.substitutes:
        return functor.is_functor and functor.slash == other.slash
    if rule.degree == 2 and other.slash:
        other = other.result
    fits = not rule.degree or (other.is_functor and seeks(other, rule.direction) != rule.crossed)
    return fits and seeks(functor, rule.direction)


def _compose(rule: Rule, left: Category, right: Category, *, restricted: bool) -> Category | None:
    """Application, composition and substitution. The restrictions keep composition from overgenerating."""
    functor, other = (left, right) if rule.direction == "/" else (right, left)
    passed: list[Category] = []  # The parts of `other` whose arguments the result takes over, outermost first.
    core = other
    for _ in range(rule.degree):
        if not core.slash:
            return None
        passed.append(core)
        core = core.result
    if passed and seeks(passed[-1], rule.direction) == rule.crossed:
        return None
    functor_gains: Features = {}
    other_gains: Features = {}
    if rule.substitutes:
        if functor.slash != other.slash or not unify(functor.argument, other.argument, functor_gains, other_gains):
            return None
        functor = functor.result
    if not seeks(functor, rule.direction) or not unify(functor.argument, core, functor_gains, other_gains):
        return None
    if restricted and passed:
        if rule.direction == "/" and matches(core, NP):
            return None
        if rule.direction == "\\" and rule.crossed and not is_verbal(core):
            return None
    if is_plain_modifier(functor):
        return other
    if rule is FORWARD[1] and is_plain_modifier(other):
        return functor
    result = with_features(functor.result, functor_gains)
    for part in reversed(passed):
        result = Category.functor(result, part.slash, with_features(part.argument, other_gains))
    return result


@lru_cache(maxsize=2**16)
def recognise(parent: Category, *children: Category) -> Rule:
    """The rule that derives `parent` from `children`. If no general one does, one made for just this node."""
    parent, children = parent.plain, tuple(child.plain for child in children)
    if not children:
        return LEXICAL
    if len(children) == 2:
        general = (rule for rule in COMBINATORS if combine(rule, *children) is parent)
        return next(general, Rule("tc2", (*children, parent)))
    if is_raised(parent) and parent.argument.argument is children[0]:
        source = Category.atom(children[0].name) if children[0].is_atom else children[0]
        return Rule(">T" if parent.slash == "/" else "<T", (parent.result, source))
    return next(
        (rule for rule in (GAP, MODIFIER) if combine(rule, *children) is parent), Rule("tc", (*children, parent))
    )


@lru_cache(maxsize=2**14)
def nearest_combinator(rule: Rule) -> Rule:
    """The combinator that a `tc2` rule would be but for a feature or a restriction; otherwise the rule itself."""
    if rule.name == "tc2":
        left, right, parent = rule.categories
        for combinator in COMBINATORS:
            result = _compose(combinator, left, right, restricted=False) if combinator.direction else None
            if result and _skeleton(result) == _skeleton(parent):
                return combinator
    return rule


def _skeleton(category: Category) -> object:
    if category.slash:
        return _skeleton(category.result), category.slash, _skeleton(category.argument)
    return category.name


@lru_cache(maxsize=2**16)
def adjunction(target: Category, adjunct: Category) -> Rule | None:
    """The rule by which a conjunct or a backward modifier attaches to `target` and leaves its category as it was."""
    if not attaches_leftwards(adjunct):
        return None
    rules = (rule for rule in COMBINATORS if rule is COORD or rule.direction == "\\")
    return next((rule for rule in rules if combine(rule, target, adjunct) is target.plain), None)


def attaches_leftwards(category: Category) -> bool:
    return category.is_conjunct or (seeks(category, "\\") and is_modifier(category))


@lru_cache(maxsize=2**16)
def head_child(rule: Rule, *children: Category) -> int:
    """The functor, unless it is an adjunct, a determiner or raised; the first conjunct; never punctuation."""
    if len(children) < 2:
        return 0
    if (combinator := nearest_combinator(rule)).direction:
        position = int(combinator.direction == "\\")
        functor = children[position].result if combinator.substitutes else children[position]
        return 1 - position if is_adjunct(functor) or is_determiner(functor) or is_raised(functor) else position
    if rule.name == "tc2":
        left, right, parent = rule.categories
        return int(is_punctuation(left) or is_coordinator(left) or (parent is right and parent is not left))
    return int(rule is CONJ or rule is PUNCT_LEFT)
