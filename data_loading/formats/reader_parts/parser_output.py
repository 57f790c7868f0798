"""What parsers' files have in common, whatever their syntax: n-best lists, failures and stand-ins for missing tags.

- A header with no tree, or the lone `NP` `FAILED` (depccg) or `fail` (EasyCCG), is a sentence with the status `failed`.
- Trees in a row with one id and the same words are an n-best list, of which the first is scored.
- The tag `POS`, `XX`, `UNK`, `null`, `None` or `*` on every word, and the lemma `XX`, count as missing.
- Of C&C's `deps` or `grs`, the supertags in the `<c>` lines are read.

The tests read what depccg 3.0 itself writes. The formats of C&C, EasyCCG and Jigg are tested on imitations.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.normal_form import glue
from ....modeling.errors import InputError
from ...sentences import Analysis, Sentence, Tags, tags_or_none

_NO_POS = frozenset({"_", ""})
_NO_LEMMA = frozenset({"XX", "_", "*", ""})
# These count only where every word has them. Among other tags, POS marks a possessive and XX a word that has no class.
_UNTAGGED = frozenset({"POS", "XX", "UNK", "null", "None", "*"})
_POSSESSIVES = (("POS", "'s"), ("POS", "'"))
_FAILURE_WORDS = ("FAILED", "fail")  # depccg's and EasyCCG's, each written as a lone NP.


class Ranked(NamedTuple):
    """One analysis, as a sentence of its own, with its place in an n-best list if the file states that."""

    sentence: Sentence
    rank: int | None = None


def n_best_lists(entries: Iterable[Ranked]) -> Iterator[Sentence]:
    """Neighbours with one id and the same words are one sentence, unless the later is a first analysis once more."""
    best: Sentence | None = None
    analyses: list[Analysis] = []
    for sentence, rank in entries:
        is_same = best and (best.id, best.tokens) == (sentence.id, sentence.tokens)
        if not is_same or (rank == 1 and sentence.analyses[0] == analyses[0]):
            if best:
                yield replace(best, analyses=analyses)
            best, analyses = sentence, []
        analyses += sentence.analyses
    if best:
        yield replace(best, analyses=analyses)


def failure(id: str, place: str, words: Sequence[str] = (), pos: Tags = (), lemmas: Tags = ()) -> Sentence:
    analysis = Analysis([None] * len(words), "supertag", status="failed")
    return without_stand_ins(Sentence(id, list(words), [analysis], pos=pos, lemmas=lemmas, place=place))


def or_failure(sentence: Sentence) -> Sentence:
    """The sentence, unless it is the one-word derivation that a parser writes where it found none."""
    tree = sentence.tree
    if tree and not tree.children and tree.category.text == "NP" and sentence.tokens[0] in _FAILURE_WORDS:
        return failure(sentence.id, sentence.place)
    return sentence


def without_stand_ins(sentence: Sentence) -> Sentence:
    """The sentence without what a tool has written in place of the POS tags and lemmas that it lacked."""
    words, tags = sentence.tokens, sentence.pos or ()
    if len(set(tags)) == 1 and tags[0] in _UNTAGGED and (tags[0], *words) not in _POSSESSIVES:
        tags = ()
    pairs = zip(sentence.lemmas or (), words, strict=False)
    return replace(
        sentence,
        pos=tags_or_none([None if tag in _NO_POS else tag for tag in tags]),
        lemmas=tags_or_none([None if lemma in _NO_LEMMA and lemma != word else lemma for lemma, word in pairs]),
    )


def with_score(sentence: Sentence, score: object) -> Sentence:
    """`score` is a number or its text. Anything else, and any infinity, is no score."""
    with suppress(ValueError):
        if math.isfinite(number := float(str(score))):
            return replace(sentence, analyses=[replace(sentence.analyses[0], score=number)])
    return sentence


def in_fragments(sentence: Sentence, pieces: int) -> Sentence:
    """The sentence, with the top of its tree taken for the glue between so many pieces."""
    if pieces < 2 or not sentence.tree:
        return sentence
    analysis = replace(sentence.analyses[0], tree=restore_glue(sentence.tree, pieces), status="fragments")
    return replace(sentence, analyses=[analysis])


def restore_glue(tree: Derivation, pieces: int) -> Derivation:
    """Categories do not show the glue that joins a failed parse's pieces, so it is told by their number."""
    trees = []
    for _ in range(pieces - 1):
        if len(tree.children) != 2:
            raise InputError(f"the derivation does not consist of {pieces} fragments")
        left, tree = tree.children
        trees.append(left)
    return glue([*trees, tree])
