"""Marks whose part in a sentence shows in its spacing, which a model cannot see.

An opening quotation mark touches the word after it, a closing one and a footnote mark the word before. A model is
shown such a mark in the form that treebanks have most of, and its supertag is fixed.

Quotation marks are `LQU` and `RQU`. A list's number or bullet is `LRB`, and a footnote mark `RRB`, so that neither
takes part in the meaning. The user's own pins come first, and a model that lacks these supertags decides for itself.

An emoji is `.` after the last word, `LRB` before the first and `RRB` between, unless it stands for a word.
"""

import regex

from ...modeling.word_spelling import without_typography
from ..sentences import Sentence
from .english import in_full
from .sentence_ends import BEFORE_PICTURED_WORDS, BULLETS, LIST_NUMBER
from .tokeniser import FACE, FOOTNOTE, RAISED_FOOTNOTE

SHOWN_AS = {"LQU": '"', "RQU": '"', "LRB": "(", "RRB": ")", ".": "."}

_QUOTES = {'"': '"', "``": '"', "''": '"', "«": '"', "»": '"', "'": "'", "`": "'", "‹": "'", "›": "'"}  # By family.
_BEFORE_OPENING = frozenset(["(", "[", "{", "-", "--", "–", "—", "/"])
_FOOTNOTE = regex.compile(f"{FOOTNOTE}|{RAISED_FOOTNOTE}")
_FACE = regex.compile(FACE)


def shown_words(sentence: Sentence) -> list[str]:
    """The words as a model is shown them: without typography and, in running text, with any dropped letters."""
    words = [without_typography(token) for token in sentence.tokens]
    if not (offsets := sentence.plain_offsets or sentence.offsets):
        return words
    for at, word in enumerate(words):
        if "'" in word:
            words[at] = in_full(word)
        elif word == "`" and at and words[at - 1].endswith("s") and offsets[at - 1][1] == offsets[at][0]:
            words[at] = "'"
    return words


def mark_categories(sentence: Sentence) -> dict[int, str]:
    """The category of each such mark, by position. A list's number and a footnote mark count as brackets."""
    if not (offsets := sentence.plain_offsets or sentence.offsets):
        return {}
    words = [without_typography(token) for token in sentence.tokens]
    # Whether each word touches the one before it. The last entry stands for the sentence's end.
    touches = [0 < at < len(words) and offsets[at - 1][1] == offsets[at][0] for at in range(len(words) + 1)]
    found = _quotation_marks(words, touches) | _faces(words)
    for at, word in enumerate(words):
        if touches[at] and (_FOOTNOTE.fullmatch(word) or (word.isdecimal() and words[at - 1] == ".")):
            found[at] = "RRB"
    if len(words) > 1 and (words[0] in BULLETS or words[0] == "*" or LIST_NUMBER.fullmatch(words[0])):
        found[0] = "LRB"
    return found


def _faces(words: list[str]) -> dict[int, str]:
    """Emoji and emoticons count as brackets, or at the end as stops, unless they stand for words or stand alone."""
    places = {at for at, word in enumerate(words) if not word.isalnum() and _FACE.fullmatch(word)}
    if not places or not any(map(str.isalnum, words)):
        return {}
    spelt = [at for at, word in enumerate(words) if at not in places and any(map(str.isalnum, word))]
    asides = (at for at in places if at == 0 or words[at - 1].lower() not in BEFORE_PICTURED_WORDS)
    return {at: "LRB" if at < spelt[0] else "RRB" if at < spelt[-1] else "." for at in asides}


def _quotation_marks(words: list[str], touches: list[bool]) -> dict[int, str]:
    found: dict[int, str] = {}
    unclosed: set[str] = set()
    doubtful = None  # An apostrophe after s, which closes the open quotation unless a later mark does.
    for at, word in enumerate(words):
        if not (family := _QUOTES.get(word)):
            continue
        before = words[at - 1] if touches[at] else ""
        after = words[at + 1] if touches[at + 1] else ""
        follows_opening = before in _BEFORE_OPENING and family not in unclosed and any(map(str.isalnum, after))
        if after and (not before or follows_opening or found.get(at - 1) == "LQU"):
            found[at] = "LQU"
            unclosed.add(family)
        elif before and family == "'" and before.lower().endswith("s"):  # As in dogs'.
            doubtful = at if family in unclosed else doubtful
        elif before and (family in unclosed or not before[-1].isdecimal()):  # Otherwise it is feet or inches.
            found[at] = "RQU"
            unclosed.discard(family)
    if doubtful is not None and "'" in unclosed:
        found[doubtful] = "RQU"
    return found
