"""A word's meaning, from its entry or else from what its category makes: a clause, a noun, or a modifier.

So a category that was never seen before still gets a meaning.
"""

from functools import partial

from ...modeling.ccg.category import Category
from ...modeling.ccg.coindexation import SELF
from ..logic.terms import DUMMY, App, Term, Uninterpretable, conjunction, exists
from ..logic.values import Value, applied, curried, lift, quantifier
from .category_types import CONNECTIVE, arguments_of, final_result, type_for
from .clauses import clause
from .frames import NEVER_ASSERTED, Argument, Known, Use, bound, frame_of
from .lexicon import Sense, is_operator, uninverted
from .modifiers import one_of, operated_on, restricted


def meaning_of(sense: Sense) -> Value:
    category = sense.word.category.plain
    if plain := uninverted(category):
        value = meaning_of(sense._replace(word=sense.word._replace(category=plain)))
        return curried(len(arguments_of(category)), lambda given: applied(value, [*given[1:], given[0]]))
    if category.name == "NP" and (category.feature in ("expl", "thr") or "expletive" in sense.classes):
        return lift(DUMMY)
    if sense.category and final_result(sense.category).name != "PP":
        return _generalised(sense.category, category, sense.value)
    if "logical" in sense.classes and not sense.category:
        raise Uninterpretable(f"the lexicon has no entry for '{sense.word.lemma}' as {category}")
    frame = frame_of(category, sense.word.lemma)
    return curried(len(frame.arguments), lambda given: _saturated(Use(sense, frame, given)))


def _generalised(general: Category, category: Category, value: Value) -> Value:
    if is_operator(general):
        return lambda modified: operated_on(category.argument, value, modified)
    if general.slash:
        return lambda argument: _generalised(general.result, category.result, value(argument))
    return value


def _saturated(use: Use) -> Value:
    def condition(referent: Term, subject: Term | None = None) -> Term:
        if use.sense.category and use.sense.category.slash:
            return applied(use.sense.value, use.values)(referent)
        return bound(use.noun_phrases, {}, partial(_about, use, referent, subject))

    def fronted(modified: Value, rest: Value, known: Known) -> Term:
        return modified(lambda e: conjunction(_about(use, e, None, known), rest(e)))

    def noun_phrase(restriction: Value, scope: Value) -> Term:
        return quantifier("bare", lambda x: conjunction(condition(x), restriction(x)), scope)

    if use.result.text == "S/S" and not use.sense.category:  # "In every park, a dog barks" has "every" widest.
        return curried(2, lambda given: bound(use.noun_phrases, {}, partial(fronted, *given)))
    if use.modified:
        return lambda phrase: restricted(use.result.argument, phrase, condition)
    if use.result.name == "S":
        return partial(clause, use)
    if use.result.name == "NP":
        return curried(2, lambda given: noun_phrase(*given))
    return curried(2, lambda given: conjunction(*given)) if type_for(use.result) == CONNECTIVE else condition


def _about(use: Use, referent: Term, subject: Term | None, known: Known) -> Term:
    """What a noun, a preposition or a modifier says of its referent."""
    if use.modified and not known and [one.category.name for one in use.others] == ["N"]:  # "every day", "last year"
        noun = use.others[0].value
        return quantifier("bare", lambda x: conjunction(use.predicate(x), noun(x)), lambda x: App("rel", (referent, x)))
    is_nominal = final_result(use.result).name in ("N", "NP")
    said = [_related(use, referent, x) for x in known.values()]
    link = "purpose" if use.modified and any(one.form == "to" for one in use.clauses) else "content"
    is_preposition = not (use.is_empty or use.sense.category or use.result.name in ("N", "NP"))
    if is_preposition and len(use.clauses) == 1 and not use.implies(use.clauses[0]):  # "before she left"
        link = use.lemma
    elif is_preposition and is_nominal and not use.values and use.sense.word.kind == "noun":
        # A school bus is no school.
        said.append(exists(lambda y: conjunction(App(use.lemma, (y,), "noun"), App("rel", (referent, y)))))
    elif use.sense.category or not said:
        said.append(use.predicate(referent))
    known = known | {SELF: referent}
    if use.modified and is_nominal:
        known[use.modified.variable] = referent
    elif use.modified and subject:
        known |= {variable: subject for variable, _ in use.modified.gaps}

    def complement(one: Argument) -> Term:
        fillers = one.fillers(known, referent if use.is_empty and use.modified and is_nominal else None, subject)
        is_relative = is_nominal and referent in fillers and (use.is_empty or use.result.name == "NP")
        is_absolute = not is_nominal and use.is_empty and one.form != "b"  # "she left, smiling"
        claim = one.said_of(referent, fillers)
        is_asserted = (is_relative or is_absolute) and one.form not in NEVER_ASSERTED
        return claim if is_asserted else use.embedded(referent, one, claim, link)

    return conjunction(*said, *map(complement, use.others))


def _related(use: Use, referent: Term, x: Term) -> Term:
    if not use.sense.word.keys:  # The "than" of "more than two dogs" leaves the dogs as they are.
        return one_of(referent, x)
    return App("rel" if use.is_empty else use.lemma, (referent, x))
