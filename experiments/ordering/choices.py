"""Which words each row of the ordering figures stands for. This depends on the gold sentences alone."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ...data_loading.sentences import Sentence
from ...evaluation.tag_scores import BANDS, band_of
from ...modeling.ccg.category import Category
from ...modeling.errors import InputError, did_you_mean

logger = logging.getLogger(__name__)

_Key = TypeVar("_Key")

DEFAULT_TAGS, DEFAULT_WORDS, TAGS_A_WORD = 12, 6, 2
DEEPEST_ROW, LARGEST_ROW = 6, 17  # Categories beyond these are too few for rows of their own.

_PENN = {
    "punctuation": ". , : `` '' \" ( ) -LRB- -RRB- LRB RRB LQU RQU ; HYPH NFP",
    "symbols": "$ # SYM",
    "numbers": "CD",
    "determiners": "DT PDT WDT",
    "pronouns": "PRP PRP$ WP WP$ EX",
    "prepositions and particles": "IN TO RP POS",
    "conjunctions": "CC",
    "nouns": "NN NNS NNP NNPS",
    "verbs": "VB VBD VBG VBN VBP VBZ MD",
    "adjectives": "JJ JJR JJS",
    "adverbs": "RB RBR RBS WRB",
}
_UPOS = {
    "punctuation": "PUNCT",
    "symbols": "SYM",
    "numbers": "NUM",
    "determiners": "DET",
    "pronouns": "PRON",
    "adpositions and particles": "ADP PART",
    "conjunctions": "CCONJ SCONJ",
    "nouns": "NOUN PROPN",
    "verbs": "VERB AUX",
    "adjectives": "ADJ",
    "adverbs": "ADV",
}
_LEAST_COVERAGE = 0.9  # Built-in groups apply if they hold this share of the words.


class Row(NamedTuple):
    """The words with one of these gold tags, or only the occurrences of one word among them."""

    label: str
    tags: Collection[str]
    word: str | None = None

    def holds(self, word: str, tag: str | None) -> bool:
        return self.word in (None, word) and tag in self.tags


@dataclass(frozen=True)
class Choices:
    """What to draw. Whatever is left empty is chosen from the data."""

    tags: Sequence[str] = ()
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    words: Sequence[str] = ()
    sentence: str | None = None

    def checked(self, gold: Sequence[Sentence]) -> "Choices":
        """These choices, spelt as the sentences spell them. Anything that they lack is refused."""
        lexicon = Lexicon(gold)
        if self.sentence is not None:
            _require("sentence", self.sentence, {sentence.id for sentence in gold})
        tags = [_require("tag", lexicon.spelt(tag), lexicon.tags) for tag in self.tags]
        words = [_require("word", word, lexicon.words) for word in self.words]
        groups = {}
        for name, members in self.groups.items():
            spelt = [lexicon.spelt(tag) for tag in members]
            groups[name] = [tag for tag in spelt if tag in lexicon.tags] or [_require("tag", spelt[0], lexicon.tags)]
            if absent := [tag for tag in spelt if tag not in lexicon.tags]:
                logger.warning("--group %s: no word of these sentences has %s", name, " or ".join(absent))
        return Choices([*dict.fromkeys(tags)], groups, [*dict.fromkeys(words)], self.sentence)


class Lexicon:
    """How often the gold sentences have each tag, and each word with each tag."""

    def __init__(self, gold: Iterable[Sentence]) -> None:
        self.tags: Counter[str] = Counter()
        self.words: dict[str, Counter[str]] = defaultdict(Counter)
        self.supertags = True
        for sentence in gold:
            for word, tag in zip(sentence.tokens, sentence.tags, strict=True):
                if tag is not None:
                    self.tags[tag] += 1
                    self.words[word][tag] += 1
                    self.supertags &= sentence.tagset == "supertag"

    def spelt(self, tag: str) -> str:
        return Category.parse(tag).text if self.supertags else tag

    def rows(self, choices: Choices, training_counts: Mapping[str, int] | None) -> dict[str, list[Row]]:
        """Each figure's rows. A figure that does not apply has none."""
        tags = choices.tags or [tag for tag, _ in self.tags.most_common(DEFAULT_TAGS)]
        words = choices.words or self._ambiguous_words()
        bands = self._tags_by(lambda tag: band_of(training_counts.get(tag, 0))) if training_counts else {}
        return {
            "tags": [Row(tag, {tag}) for tag in tags],
            "groups": [Row(name, set(members)) for name, members in (choices.groups or self._groups()).items()],
            "frequency": [Row(band, bands[band]) for band in BANDS if band in bands],
            "depth": self._by_size(lambda category: category.depth, DEEPEST_ROW),
            "nodes": self._by_size(lambda category: 2 * len([*category.atoms()]) - 1, LARGEST_ROW),
            "words": [Row(word, set(self.words[word]), word) for word in words],
            "words-with-tags": [row for word in words for row in self._readings(word)],
        }

    def _ambiguous_words(self) -> list[str]:
        """Those that most often lack their commonest tag, and so are frequent and ambiguous. Punctuation comes last."""

        def interest(word: str) -> tuple[bool, int, int]:
            tags = self.words[word]
            return any(map(str.isalnum, word)), tags.total() - max(tags.values()), tags.total()

        return sorted(self.words, key=interest, reverse=True)[:DEFAULT_WORDS]

    def _readings(self, word: str) -> Iterator[Row]:
        tags = [tag for tag, _ in self.words[word].most_common()]
        yield from (Row(tag, {tag}, word) for tag in tags[:TAGS_A_WORD])
        if rest := tags[TAGS_A_WORD:]:
            yield Row(rest[0] if len(rest) == 1 else f"{len(rest)} other tags", set(rest), word)

    def _groups(self) -> Mapping[str, Collection[str]]:
        if self.supertags:
            return self._tags_by(lambda tag: _shape(Category.parse(tag)))
        for scheme in (_PENN, _UPOS):
            names = {tag: name for name, tags in scheme.items() for tag in tags.split()}
            if sum(self.tags[tag] for tag in names) >= _LEAST_COVERAGE * self.tags.total():
                return {name or "other": tags for name, tags in self._tags_by(names.get).items()}
        return {}

    def _by_size(self, size: Callable[[Category], int], last: int) -> list[Row]:
        sizes = self._tags_by(lambda tag: min(size(Category.parse(tag)), last)) if self.supertags else {}
        return [Row(f"{value}{'+' * (value == last)}", sizes[value]) for value in sorted(sizes)]

    def _tags_by(self, key: Callable[[str], _Key]) -> dict[_Key, set[str]]:
        classes = defaultdict(set)
        for tag in self.tags:
            classes[key(tag)].add(tag)
        return classes


def _shape(category: Category) -> str:
    """A category's group, which assumes no language and no inventory of atoms."""
    if not category.is_functor:
        return "atoms"
    name = "modifiers"
    while category.is_functor:
        if category.result is category.argument:
            return name
        category, name = category.result, "modifiers with arguments"
    return "other functors"


def _require(kind: str, name: str, known: Collection[str]) -> str:
    if name not in known:
        raise InputError(f"these sentences have no {kind} '{name}'; {did_you_mean(name, known)}")
    return name
