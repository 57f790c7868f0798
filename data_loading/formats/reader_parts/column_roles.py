"""Telling from their content what the fields of tagged text hold, since such files seldom say."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ....modeling.ccg.category import Category
from ....modeling.errors import InputError
from ...sentences import Analysis, Sentence, Tags, Tagset, tags_or_none
from ..escapes import unescape
from ..exports.prolog.terms import prolog_category
from .parser_output import without_stand_ins

# "boxer" is a supertag as in `s:dcl\np`, and "span" marks chunks or named entities, as `B-LOC` does.
Kind = Literal["supertag", "boxer", "pos", "upos", "span"]

SAMPLE_LINES = 1_000
UNTAGGED = "_"

_PENN = """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN
    VBP VBZ WDT WP WP$ WRB -LRB- -RRB- LRB RRB LQU RQU HYPH NFP ADD AFX GW"""
_UNIVERSAL = "ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_INVENTORIES: dict[Kind, set[str]] = {"pos": set(_PENN.split()), "upos": set(_UNIVERSAL.split())}
_SPAN = re.compile(r"O|[BIESLU]-\w[\w:-]*")
_ATOM = r"(?:S|NP|N|PP|PR|conj)(?:\[[^\]]++\])?"
_FUNCTOR = re.compile(rf"\(*+{_ATOM}\)*+[/\\|]|S\[")
_ONLY_ATOM = re.compile(_ATOM)
_BOXER_FUNCTOR = re.compile(r"\(*+(?:s|np|n|pp)(?::\w++)?\)*+[/\\]")
_STAND_INS = ("_", "XX", "POS", "")


def kind_of(tags: Iterable[str | None], functors: float = 0.1) -> Kind | None:
    """What most of these tags plainly are, if anything. Punctuation's tags are alike everywhere, and do not count.

    Args:
        functors: The share of functors above which they are supertags.
    """
    telling = [tag for tag in tags if tag and tag not in _STAND_INS and any(map(str.isalpha, tag))]

    def most(matches: Iterable[object], share: float = 0.5) -> bool:
        return sum(map(bool, matches)) > share * len(telling)

    # In any CCG derivation, at least about half of the words are functors.
    if most(map(_FUNCTOR.match, telling), functors) or most("\\" in tag and tag[:1].isupper() for tag in telling):
        return "supertag"
    if most(map(_BOXER_FUNCTOR.match, telling), functors):
        return "boxer"
    for kind, inventory in _INVENTORIES.items():
        if most(tag in inventory for tag in telling):
            return kind
    return "span" if most(map(_SPAN.fullmatch, telling)) else None


def are_atoms(tags: Iterable[str | None]) -> bool:
    """Whether most of these tags, though they show no slash, could be CCGbank's categories."""
    fit = [bool(_ONLY_ATOM.fullmatch(tag)) for tag in tags if tag and any(map(str.isalpha, tag))]
    return 2 * sum(fit) > len(fit) or not fit


@dataclass(frozen=True)
class Roles:
    """Which field holds what, counting from 0."""

    kinds: Sequence[Kind | None]  # Of every field.
    lemma: int | None

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], word: int = 0) -> "Roles":
        columns = list(zip(*rows, strict=True))
        kinds = [None if index == word else kind_of(column) for index, column in enumerate(columns)]
        pairs = [(row[word], row[word + 1]) for row in rows if row[word + 1 :] and row[word].isalpha()]
        alike = sum(form.casefold()[:2] == other.casefold()[:2] for form, other in pairs)
        is_lemma = 2 * alike > len(pairs) and any(form != other for form, other in pairs) and not kinds[word + 1]
        return cls(kinds, word + 1 if is_lemma else None)

    def first(self, *kinds: Kind) -> int | None:
        return next((index for index, kind in enumerate(self.kinds) if kind in kinds), None)


@dataclass(frozen=True)
class Layout:
    """Which fields of a word's row are read as what, counting from 0."""

    width: int = 2
    tag: int = 1
    tagset: Tagset = "tag"
    kind: Kind | None = None  # Of the tags.
    word: int = 0
    pos: int | None = None
    upos: int | None = None
    lemma: int | None = None

    def sentence(self, rows: Sequence[Sequence[str]], id: str, place: str) -> Sentence:
        def column(index: int | None) -> Tags:
            return [None if row[index] in (UNTAGGED, "") else row[index] for row in rows] if index is not None else []

        def unescaped(fields: Tags | None) -> list[str | None]:
            return [field and unescape(field) for field in fields or ()]

        written = Sentence(id, [row[self.word] for row in rows], pos=column(self.pos), lemmas=column(self.lemma))
        written = written if self.width == 2 else without_stand_ins(written)  # An escaped tag is no stand-in.
        tags = unescaped(column(self.tag))
        if self.tagset == "supertag":
            tags = [tag and (prolog_category if self.kind == "boxer" else Category.parse)(tag).text for tag in tags]
        pos, upos, lemmas = (tags_or_none(unescaped(one)) for one in (written.pos, column(self.upos), written.lemmas))
        words = [*map(unescape, written.tokens)]
        return Sentence(id, words, [Analysis(tags, self.tagset)], pos, upos, lemmas, place=place)


def stated_column(stated: str, header: Sequence[str], width: int, option: str) -> int:
    """The column that a user has given by its number, from 1, or by its name in the header."""
    if stated.isdecimal() and len(stated) < 4 and 1 <= int(stated) <= width:
        return int(stated) - 1
    names = [name.casefold() for name in header]
    if stated.casefold() in names:
        return names.index(stated.casefold())
    choices = f"a number from 1 to {width}" + f", or one of {', '.join(header)}" * bool(header)
    raise InputError(f"there is no column '{stated}'; for --{option} give {choices}")
