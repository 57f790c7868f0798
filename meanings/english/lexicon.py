"""Reading a lexicon, and finding the entries that a sentence's words have. `lexicon.txt` describes the format."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from ...modeling.ccg.category import Category
from ...modeling.ccg.matching import is_adjunct
from ...modeling.errors import InputError, did_you_mean
from ..logic.syntax import read_term
from ..logic.values import Value
from .category_types import final_result, own_result, type_for
from .words import Word, positive_form

CLASSES = (
    "empty",
    "expletive",
    "logical",
    "factive",
    "implicative",
    "perceptive",
    "negative",
    "intensional",
    "over_negation",
    "over_indefinites",
)
_LINE = re.compile(r"(?P<phrases>.+?)\s*(?::\s*(?P<category>[^\s=]+)\s*)?=\s*(?P<meaning>.+)")
_WORD_CLASSES = frozenset({"NUMBER", "COMPARATIVE", "ADJECTIVE", "PAST", "PUNCTUATION"})
_GAP = frozenset({"..."})


class Slot(NamedTuple):
    keys: frozenset[str]
    is_context: bool  # If not, the word gives up its own meaning to the phrase.


class Entry(NamedTuple):
    order: int
    before: tuple[Slot, ...]  # The nearest first.
    after: tuple[Slot, ...]
    category: Category | None
    meaning: Callable[[str], Value] | str  # A term, or one of the classes.


class Sense(NamedTuple):
    """All that the lexicon says of one word in its sentence."""

    word: Word
    classes: frozenset[str] = frozenset()
    category: Category | None = None  # The entry's, which may be more general than the word's.
    value: Value = None


class Lexicon:
    """Entries by word. Of those that fit, the earliest counts, and a user's come before ours."""

    def __init__(self, *sources: tuple[str, Iterable[tuple[int, str]]]) -> None:
        """Each source is a file's name with its numbered lines."""
        self.numbers: dict[str, int] = {}
        self._entries: dict[str, list[Entry]] = {}
        self._count = 0
        for name, lines in (*sources, _own_lines()):
            for number, line in without_comments(lines):
                try:
                    self._add(line)
                except InputError as error:
                    raise InputError(f"{name}:{number}: {error}") from None

    def _add(self, line: str) -> None:
        if not (parsed := _LINE.fullmatch(line)):
            raise InputError("expected 'WORDS : CATEGORY = TERM' or 'WORDS = CLASS'")
        phrases, meaning = [phrase.split() for phrase in parsed["phrases"].split(",")], parsed["meaning"]
        category = Category.parse(parsed["category"]).plain if parsed["category"] else None
        if not category and meaning.isdecimal():
            self.numbers = {" ".join(phrase).lower(): int(meaning) for phrase in phrases} | self.numbers
            return
        if not category and meaning not in CLASSES:
            raise InputError(f"a term needs a category, and '{meaning}' is no class; {did_you_mean(meaning, CLASSES)}")
        if category and category.is_conjunct:
            raise InputError(f"no word has the category {category}")
        term = read_term(meaning, type_for(category)) if category else meaning
        for phrase in filter(None, phrases):
            marked = [at for at, word in enumerate(phrase) if word.startswith("[")] or [len(phrase) - 1]
            slots = [Slot(_keys(word.strip("~[]")), word.startswith("~")) for word in phrase]
            self._count += 1
            entry = Entry(self._count, (*reversed(slots[: marked[0]]),), (*slots[marked[0] + 1 :],), category, term)
            for key in slots[marked[0]].keys:
                self._entries.setdefault(key, []).append(entry)

    def has_class(self, word: str, name: str) -> bool:
        return any(entry.meaning == name for entry in self._entries.get(word, ()))

    def senses(self, words: Sequence[Word]) -> list[Sense]:
        visible = [at for at, word in enumerate(words) if word.keys]
        found = {at: self._sense([words[other] for other in visible], index) for index, at in enumerate(visible)}
        senses = [found[at][0] if at in found else empty(word.category) for at, word in enumerate(words)]
        for at in sorted(found, key=lambda at: -len(found[at][1])):  # The longest phrase first.
            if senses[at] is found[at][0]:
                for index in found[at][1]:
                    senses[visible[index]] = empty(words[visible[index]].category)
        return senses

    def type_change(self, category: Category) -> Sense:
        """A type-changing rule is a silent word, `_`, that takes the old phrase and gives the new."""
        sense, _ = self._sense([Word("", "", category, frozenset({"_"}))], 0, any_word=False)
        return sense._replace(classes=frozenset({"empty", "silent"}))

    def _sense(self, words: Sequence[Word], at: int, any_word: bool = True) -> tuple[Sense, list[int]]:
        """The word's sense, and the positions of the other words that it speaks for."""
        word, classes, taken = words[at], set(), []
        keys = word.keys - {"_"} | {"*"} if any_word else word.keys
        for entry in sorted(entry for key in keys for entry in self._entries.get(key, ())):
            if entry.category and not fits(entry.category, word.category):
                continue
            before, after = _matched(entry.before, words, at, -1), _matched(entry.after, words, at, 1)
            if before is None or after is None:
                continue
            taken += [index for index, slot in before + after if not slot.is_context]
            if isinstance(entry.meaning, str):
                classes.add(entry.meaning)
                if entry.meaning == "empty":
                    break
                continue
            named = [words[index] for index, slot in before + after if slot.keys & {"COMPARATIVE", "ADJECTIVE"}]
            lemma = positive_form(named[0].lemma) if named else word.lemma
            return Sense(word, frozenset(classes), entry.category, entry.meaning(lemma)), taken
        return Sense(word, frozenset(classes)), taken


@cache
def english() -> Lexicon:
    return Lexicon()


def empty(category: Category) -> Sense:
    return Sense(Word("", "", category), frozenset({"empty"}))


def without_comments(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines that say something, with their numbers."""
    return ((number, text) for number, line in lines if (text := line.partition("#")[0].strip()))


def _own_lines() -> tuple[str, Iterable[tuple[int, str]]]:
    return "lexicon.txt", enumerate((files(__package__) / "lexicon.txt").read_text("utf-8").splitlines(), 1)


def _keys(slot: str) -> frozenset[str]:
    return frozenset(key if key in _WORD_CLASSES else key.lower().replace("’", "'") for key in slot.split("/"))


def _matched(slots: Sequence[Slot], words: Sequence[Word], at: int, step: int) -> list[tuple[int, Slot]] | None:
    """Where each slot's word is, going one way from a position. None if one is missing."""
    found, may_skip = list[tuple[int, Slot]](), False
    for slot in slots:
        if slot.keys == _GAP:
            may_skip = True
            continue
        at += step
        while may_skip and 0 <= at < len(words) and not slot.keys & words[at].keys:
            at += step
        if not (0 <= at < len(words) and slot.keys & words[at].keys):
            return None
        found, may_skip = [*found, (at, slot)], False
    return found


@lru_cache(maxsize=2**16)
def fits(general: Category, category: Category) -> bool:
    """Whether an entry for the first category serves a word of the second. Slashes may lean either way."""
    category = uninverted(category) or category
    if general.name == "PP":
        result = own_result(category)
        return result.name not in ("S", "conj") or result.feature in ("adj", "asup")
    while general.slash and not is_operator(general):
        if not category.slash or not _is_like(general.argument, category.argument):
            return False
        general, category = general.result, category.result
    if is_operator(general):
        takes_its_like = category.is_functor and type_for(category.result) == type_for(category.argument)
        return takes_its_like and (general.result.name == "X" or final_result(category).name == "S")
    return _is_like(general, category) or (general.name == "PP" and is_adjunct(category))


def is_operator(category: Category) -> bool:
    return category.is_functor and category.result.name in ("X", "V") and category.argument is category.result


def _is_like(general: Category, category: Category) -> bool:
    if general.slash and category.slash:
        return _is_like(general.result, category.result) and _is_like(general.argument, category.argument)
    return general.name == category.name and general.feature in ("", category.feature)


@lru_cache(maxsize=2**14)
def uninverted(category: Category) -> Category | None:
    r"""If the word takes its subject first, as `(S[q]/VP)/NP` does: the category that takes it last."""
    if category.slash != "/" or category.argument.name != "NP":
        return None

    def with_subject(rest: Category) -> Category | None:
        if not rest.slash:
            return Category.functor(rest, "\\", category.argument) if rest.name == "S" else None
        is_subject = rest.slash == "\\" and rest.argument.name == "NP"
        result = None if is_subject or is_adjunct(rest) else with_subject(rest.result)
        return result and Category.functor(result, rest.slash, rest.argument)

    return with_subject(category.result)
