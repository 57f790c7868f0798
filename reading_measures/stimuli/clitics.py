"""Putting tokenised text together again, since a language model has learnt from text as it is typed.

The rows `did` and `n't` are read as "didn't", and `fish` and `.` as "fish.". The first row keeps the value that it has
as a whole word, since it cannot know what follows, and the second gets what it adds. That can be negative, so analyse
the sum. Opening brackets and quotation marks join the word after them in the same way.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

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


def with_double_quotes(words: Iterable[Sequence[str]]) -> list[str]:
    """A sentence's tokens, given word by word, with `"` for each single quotation mark. No later word is used.

    Treebanks nearly always quote so, and a parser takes a lone `'` for a closing mark or a possessive.
    """
    tokens, is_open = list[str](), False
    for word in words:
        for place, token in enumerate(word):
            is_mark = token in ("'", "‘", "’") and len(word) > 1
            opens = is_mark and place < len(word) - 1 and not any(map(str.isalnum, "".join(word[:place])))
            if closes := is_mark and place > 0 and not opens:
                before, is_quoted_alone = word[place - 1], word[0] in ("'", "‘")
                closes = not before[-1].isalnum() or is_quoted_alone or (is_open and not before.endswith("s"))
            is_open = opens or (is_open and not closes)
            tokens.append('"' if opens or closes else token)
    return tokens
