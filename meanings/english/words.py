"""What a word is, judged from its spelling, its category and a dictionary. No POS tagger is needed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...modeling.ccg.category import Category
from ...modeling.ccg.matching import is_adjunct
from ...modeling.word_spelling import plain_spelling
from ..logic.terms import Kind
from .category_types import own_result

_PLURAL_ONLY = frozenset({"pants", "trousers", "jeans", "shorts", "clothes", "goggles", "sunglasses", "pyjamas"})
_MODALS = frozenset({"could", "might", "should", "would", "'d"})
_AMOUNTS = frozenset({"most", "many", "few", "fewer", "more", "several", "only", "some", "other", "former", "even"})
_DIGITS = re.compile(r"\d{1,3}(,\d{3}){1,5}|\d{1,18}")
_YEAR = re.compile(r"(18|19|20)(?!00)\d\d")
_OPENING = frozenset({'"', "``", "`", "'", ":", "(", ".", "!", "?"})


class Word(NamedTuple):
    """`keys` are what the lexicon may call it: its spelling, a verb's lemma, and classes such as NUMBER."""

    lemma: str
    kind: Kind
    category: Category
    keys: frozenset[str] = frozenset()  # None, if the word is part of the name or number that the next one ends.


@lru_cache(maxsize=2**16)
def lemmas(word: str) -> Mapping[str, Sequence[str]]:
    """The dictionary's lemmas for a lower-case word, by part of speech."""
    from lemminflect import getAllLemmas  # Slow to import, above all beside spaCy.

    return getAllLemmas(word)


@lru_cache(maxsize=2**16)
def lemma_as(word: str, part: str) -> str:
    """The base form of a lower-case word as a NOUN or a VERB."""
    from lemminflect import getAllLemmasOOV

    known = lemmas(word).get(part, ())
    if word in (_PLURAL_ONLY if part == "NOUN" else _MODALS):
        return word
    if part == "NOUN" and word.endswith("ves"):  # The dictionary has "leave" before "leaf".
        known = sorted(known, key=lambda lemma: not lemma.endswith(("f", "fe")))
    if not known and re.search("[a-z][^su]s$|[a-z]ss?es$" if part == "NOUN" else "[a-z](s|ed|ing)$", word):
        known = getAllLemmasOOV(word, part).get(part, ())
    return next(iter(known), "") or word


def analysed(tokens: Sequence[str], categories: Sequence[Category], numbers: Mapping[str, int]) -> list[Word]:
    words: list[Word] = []
    spelt = [plain_spelling(token) for token in tokens]
    count: int | None = None
    for at, (token, category) in enumerate(zip(spelt, categories, strict=True)):
        word = _word(token, category, is_first=not at or spelt[at - 1] in _OPENING)
        follows_modifier = bool(at) and categories[at - 1].slash == "/" and is_adjunct(categories[at - 1])
        before, count = count if follows_modifier else None, _number(token.lower(), numbers)
        if count is not None:
            if before is not None and token.isalpha():
                count = before * count if count > before else before + count
                words[-1] = words[-1]._replace(keys=frozenset())
            is_count = category.slash != "\\" and not _is_date(token, "".join(spelt[at + 1 : at + 2]))
            keys = word.keys | {"NUMBER"} if is_count else word.keys
            word = Word(str(count), "proper" if token.isdigit() else "adjective", category, keys)
        elif follows_modifier and _continue_name(words[-1], spelt[at - 1], word, token):
            word = Word(f"{words[-1].lemma}_{_constant_name(token.lower())}", "proper", category, frozenset({"NAME"}))
            words[-1] = words[-1]._replace(keys=frozenset())
        words.append(word)
    return words


def _is_date(number: str, following: str) -> bool:
    return bool(_YEAR.fullmatch(number)) or (number.isdigit() and following.istitle() and not following.endswith("s"))


def _continue_name(before: Word, earlier: str, word: Word, token: str) -> bool:
    """Whether two words are one name, as "New York" is and "Most Tories" is not."""
    if not (earlier[:1].isupper() and token[:1].isupper()) or _is_plural_name(token):
        return False
    are_nominal = all(atom.name == "N" for one in (before, word) for atom in one.category.atoms())
    return are_nominal and (before.kind == "proper" or not ("NUMBER" in before.keys or earlier.lower() in _AMOUNTS))


@lru_cache(maxsize=2**16)
def _word(token: str, category: Category, is_first: bool) -> Word:
    lower = token.lower()
    known, keys = lemmas(lower), {lower}
    if all(unicodedata.category(sign)[0] == "P" and sign not in "%#@" for sign in token):
        keys.add("PUNCTUATION")
    result = own_result(category)
    kind: Kind
    if result.name == "S" and result.feature in ("dcl", "b", "ng", "pt", "pss", "q", "inv"):
        kind, lemma = "verb", lower if result.feature == "b" and lower in known.get("VERB", ()) else ""
        keys.add(lemma := lemma or lemma_as(lower, "VERB"))
        if result.feature == "dcl" and lower != lemma and not re.search("[^a]s$|^has$|^am$|^are$|'", lower):
            keys.add("PAST")
    elif result.name in ("N", "NP") and not (category.slash and category.argument.name == "N"):
        kind, lemma = "noun", lemma_as(lower, "NOUN")
        is_capital = token != lower and (not is_first or token[1:] != lower[1:] or _is_unlike_a_bare_noun(lower))
        if is_capital and (lemma == lower or _name_lemma(token) == token or not (known or _is_plural_name(token))):
            kind, lemma = "proper", lower
    else:
        is_capital = token != lower and not (is_first and known)
        is_noun = "NOUN" in known and not {"ADJ", "ADV"} & known.keys() and not lower.endswith("ing")
        kind = "proper" if is_capital else "noun" if is_noun else "adjective"
        lemma = lemma_as(lower, "NOUN") if kind == "noun" else lower
        if positive := [*known.get("ADJ", ()), *known.get("ADV", ())]:
            is_compared = lower not in positive and lower.endswith(("er", "worse"))
            keys |= {"COMPARATIVE"} if is_compared else {"ADJECTIVE"}
    return Word(_constant_name(lemma), kind, category, frozenset(keys))


def positive_form(comparative: str) -> str:
    known = lemmas(comparative)
    return (known.get("ADJ") or known.get("ADV") or [comparative])[0]


@lru_cache(maxsize=2**14)
def _name_lemma(word: str) -> str | None:
    from lemminflect import getAllLemmas

    return next(iter(getAllLemmas(word.title(), "PROPN").get("NOUN", ())), None)


def _is_plural_name(word: str) -> bool:
    """Such as "Italians", but not "Paris"."""
    return _name_lemma(word) not in (None, word.title())


def _is_unlike_a_bare_noun(word: str) -> bool:
    """With no determiner, a singular count noun such as "Bill" must be a name, but "Water" need not be."""
    from lemminflect import getAllInflections

    if "NOUN" not in lemmas(word):
        return not (lemmas(word) and word.endswith("ing"))
    return word not in getAllInflections(word, "NOUN").get("NNS", (word,))


def _number(word: str, numbers: Mapping[str, int]) -> int | None:
    if _DIGITS.fullmatch(word):
        return int(word.replace(",", ""))
    values = [numbers.get(part) for part in word.split("-")]
    return None if None in values else sum(filter(None, values))


def _constant_name(lemma: str) -> str:
    """Only letters, digits and underscores. A sign, such as "%", is spelt out."""
    if name := re.sub(r"\W+", "_", lemma).strip("_"):
        return name
    return re.sub(r"\W+", "_", unicodedata.name(lemma[:1] or " ", "sign").lower()).removesuffix("_sign")
