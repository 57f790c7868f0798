"""Bring derivations that follow the Groningen Meaning Bank's conventions into line with the converter's.

Words are retagged, and the tree is derived again by the same rules. A tree that uses a rule which the converter
would not is refused, since in a parser's output such rules are mostly mistakes.
"""

from dataclasses import replace

from ...modeling.ccg.category import Category
from ...modeling.ccg.dependencies import dependencies
from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.matching import NP, VP, S, matches
from ...modeling.ccg.normal_form import normal_form
from ...modeling.ccg.rules import GLUE
from ..sentences import Analysis, Sentence
from .bracketing.noun_phrases import THERE
from .bracketing.numbers import ADJECTIVE, CURRENCIES, NUMBER, SUPERLATIVE, SUPERLATIVES
from .categories.phrase_categories import PP, N, featureless, modifier
from .categories.pieces import leaf_at, over
from .checks import check
from .misplaced_bounds import with_bound_on_number
from .nodes import Unconvertible, refusing_surprises
from .repairs.comparisons import bounds
from .repairs.verb_forms import BE
from .tables import Tables

_IMPERATIVE = Category.parse(r"S[b]\NP")
_BEFORE_VERB, _BEFORE_SENTENCE = modifier(VP, "/"), modifier(S, "/")
_AFTER_VERB = modifier(VP, "\\")


@refusing_surprises()
def harmonise(sentence: Sentence, tables: Tables) -> Sentence:
    """Raises `Unconvertible`."""
    if not sentence.tree or sentence.tree.rule is GLUE:
        raise Unconvertible("the sentence has no whole derivation")
    words = [token.lower() for token in sentence.tokens]
    pos = list(sentence.pos or [None] * len(words))
    tree = normal_form(sentence.tree)
    _refuse_extraposition(tree, words)
    tags = _marks(tree, words) | _existentials(tree, words, pos) | _imperative_adjuncts(tree)
    tags |= _where_questions(tree, words)

    def rebuild(node: Derivation, children: list[Derivation]) -> Derivation:
        if not children:
            return leaf_at(tags.get(node.start, node.category), node.start)
        return _quantity(node, words, pos, tables) or _rederived(node, children)

    tree = tree.fold(rebuild).rewrite(lambda node: _selected_preposition(node, words, tables))
    for bound in bounds(words, pos):
        tree = with_bound_on_number(tree, bound, words, pos)
    tree = normal_form(tree)
    check(tree, tables)
    return replace(sentence, analyses=[Analysis([leaf.category.text for leaf in tree.leaves()], "supertag", tree)])


def _rederived(node: Derivation, children: list[Derivation]) -> Derivation:
    rule = node.rule
    if rule.name in (">T", "<T"):
        rule = rule._replace(categories=(featureless(rule.categories[0]), rule.categories[1]))
    if derived := Derivation.derive(rule, *children):
        return derived
    if children[0].category is _BEFORE_SENTENCE and children[-1].category is _IMPERATIVE:
        return over(_IMPERATIVE, *children)
    raise Unconvertible("the corrected categories do not combine")


def _marks(tree: Derivation, words: list[str]) -> dict[int, Category]:
    """A comma is never `conj`, and quotation marks open and close in turn."""
    tags, is_open = {}, False
    for leaf in tree.leaves():
        word = words[leaf.start]
        if word in (",", ";") and leaf.category.name == "conj":
            tags[leaf.start] = Category.atom(word)
        elif word == '"' and leaf.category.name in ("LQU", "RQU"):
            is_open = not is_open and leaf.end < len(words)
            tags[leaf.start] = Category.atom("LQU" if is_open else "RQU")
    return tags


def _existentials(tree: Derivation, words: list[str], pos: list[str | None]) -> dict[int, Category]:
    """Existential "there" is `NP[thr]`, and its verb asks for that."""
    leaves, tags = tree.leaves(), {}
    for link in dependencies(tree, words):
        if pos[link.argument] == "EX" and leaves[link.argument].category is NP and not link.reach:
            tags[link.argument] = THERE
            tags[link.predicate] = _with_argument(link.category, link.slot, THERE)
    return tags


def _with_argument(category: Category, slot: int, argument: Category) -> Category:
    arity, result = 0, category
    while result.slash:
        arity, result = arity + 1, result.result
    if slot == arity:
        return Category.functor(category.result, category.slash, argument)
    return Category.functor(_with_argument(category.result, slot, argument), category.slash, category.argument)


def _imperative_adjuncts(tree: Derivation) -> dict[int, Category]:
    """What starts an imperative modifies the sentence, as it does in a statement."""
    while tree.rule.name == "punctR":
        tree = tree.children[0]
    if tree.category is not _IMPERATIVE or not tree.children or tree.children[0].category is not _BEFORE_VERB:
        return {}
    old, new = _BEFORE_VERB.text, _BEFORE_SENTENCE.text
    return {leaf.start: Category.parse(leaf.category.text.replace(old, new)) for leaf in tree.children[0].leaves()}


def _where_questions(tree: Derivation, words: list[str]) -> dict[int, Category]:
    """In "where is it" the verb is as in "what is it"."""
    tags = [leaf.category.text for leaf in tree.leaves()[:2]]
    if words[0] not in ("where", "when") or tags != ["S[wq]/(S[q]/PP)", "(S[q]/PP)/NP"]:
        return {}
    return {position: Category.parse(tag.replace("PP", "NP")) for position, tag in enumerate(tags)}


def _refuse_extraposition(tree: Derivation, words: list[str]) -> None:
    """In "it is clear that ...", the clause hangs from the wrong word, and the tree cannot say if "it" refers."""
    for leaf in tree.leaves():
        category = leaf.category
        takes_clause = category.slash == "/" and next(category.argument.atoms()).feature in ("em", "qem", "to", "for")
        before = words[max(0, leaf.start - 4) : leaf.start]
        if takes_clause and category.result is ADJECTIVE and "it" in before and BE.intersection(before):
            raise Unconvertible('"it" may be an expletive')


def _quantity(node: Derivation, words: list[str], pos: list[str | None], tables: Tables) -> Derivation | None:
    """Money, dates and "at least", where they are constituents."""
    first, rest = words[node.start], range(node.start + 1, node.end)
    if len(node.children) != 2 or node.children[0].children or node.category.is_conjunct or not rest:
        return None
    if first == "at" and len(rest) == 1 and words[rest[0]] in SUPERLATIVES:
        argument = leaf_at(SUPERLATIVE, rest[0])
    elif (first in CURRENCIES or (first in tables.months and len(rest) == 1)) and all(pos[i] == "CD" for i in rest):
        argument = leaf_at(NUMBER, rest[-1])
        for position in reversed(rest[:-1]):
            argument = over(NUMBER, leaf_at(modifier(N, "/"), position), argument)
    else:
        return None
    return over(node.category, leaf_at(Category.functor(node.category, "/", argument.category), node.start), argument)


def _selected_preposition(node: Derivation, words: list[str], tables: Tables) -> Derivation | None:
    """Make an adjunct the complement of the verb just before it, if the table has the pair."""
    if len(node.children) != 2 or not matches(node.category, VP):
        return None
    verb, phrase = node.children
    if verb.children or verb.category is not node.category or phrase.category is not _AFTER_VERB:
        return None
    if phrase.rule.name != ">0" or phrase.children[0].children or phrase.children[1].category.plain is not NP:
        return None
    if words[verb.start] in BE or not tables.selects(words[verb.start], words[phrase.start]):
        return None
    complement = over(PP, leaf_at(Category.functor(PP, "/", NP), phrase.start), phrase.children[1])
    return over(node.category, leaf_at(Category.functor(node.category, "/", PP), verb.start), complement)
