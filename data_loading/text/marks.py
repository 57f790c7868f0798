"""Marks whose part in a sentence shows in its spacing, which a model cannot see.

An opening quotation mark touches the word after it, a closing one and a footnote mark the word before. A model is
shown such a mark in the form that treebanks have most of, and its supertag is fixed.
"""

import regex

from ...modeling.word_spelling import without_typography
from ..sentences import Sentence
from .sentence_ends import BULLETS, LIST_NUMBER
from .tokeniser import FOOTNOTE, RAISED_FOOTNOTE

SHOWN_AS = {"LQU": '"', "RQU": '"', "LRB": "(", "RRB": ")"}

_QUOTES = {'"': '"', "``": '"', "''": '"', "«": '"', "»": '"', "'": "'", "`": "'", "‹": "'", "›": "'"}  # By family.
_BEFORE_OPENING = frozenset(["(", "[", "{", "-", "--", "–", "—", "/"])
_FOOTNOTE = regex.compile(f"{FOOTNOTE}|{RAISED_FOOTNOTE}")


def mark_categories(sentence: Sentence) -> dict[int, str]:
    """The category of each such mark, by position. A list's number and a footnote mark count as brackets."""
    if not sentence.offsets:
        return {}
    words, offsets = [without_typography(token) for token in sentence.tokens], sentence.offsets
    # Whether each word touches the one before it. The last entry stands for the sentence's end.
    touches = [0 < at < len(words) and offsets[at - 1][1] == offsets[at][0] for at in range(len(words) + 1)]
    found = _quotation_marks(words, touches)
    for at, word in enumerate(words):
        if touches[at] and (_FOOTNOTE.fullmatch(word) or (word.isdecimal() and words[at - 1] == ".")):
            found[at] = "RRB"
    if len(words) > 1 and (words[0] in BULLETS or LIST_NUMBER.fullmatch(words[0])):
        found[0] = "LRB"
    return found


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
        elif before and family == "'" and before.lower().endswith(("s", "in")):  # As in dogs' and goin'.
            doubtful = at if family in unclosed else doubtful
        elif before and (family in unclosed or not before[-1].isdecimal()):  # Otherwise it is feet or inches.
            found[at] = "RQU"
            unclosed.discard(family)
    if doubtful is not None and "'" in unclosed:
        found[doubtful] = "RQU"
    return found
