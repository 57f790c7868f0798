"""Putting tokenised text together again, since a language model has learnt from text as it is typed."""

import re
from collections import Counter
from collections.abc import Sequence

from ...modeling.word_spelling import natural_spelling

_JOINS_LEFT = re.compile(r"n['’]t\W*|['’](s|m|d|re|ve|ll)\W*|[.,;:?!…%)\]}”’][.,;:?!…%)\]}”’\"']*|''", re.IGNORECASE)
_JOINS_RIGHT = ("(", "[", "{", "“", "‘", "``", "`", "$", "£")
_TREEBANK_QUOTES = {"``": '"', "''": '"', "`": "'"}


def typed_words(words: Sequence[str]) -> list[list[str]]:
    """A sentence's words, grouped where no space would stand between them. No choice depends on a later word."""
    groups, joins, quotes = list[list[str]](), False, Counter[str]()
    for word in map(natural_spelling, words):
        closes = bool(_JOINS_LEFT.fullmatch(word))
        if word in ('"', "'"):
            closes = quotes[word] % 2 == 1 or (word == "'" and bool(groups) and groups[-1][-1].endswith("s"))
            quotes[word] += quotes[word] % 2 or not closes
        else:
            quotes['"'] += word.count('"')
        if not (groups and (joins or closes)):
            groups.append([])
        groups[-1].append(_TREEBANK_QUOTES.get(word, word))
        joins = word in _JOINS_RIGHT or (word in ('"', "'") and not closes)
    return groups
