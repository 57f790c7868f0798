"""Users' text as sentences. A line break always ends a sentence, and a sentence's id is its line's number."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.text_files import NumberedLine

_ABBREVIATIONS = (
    "mr mrs messrs ms dr prof st mt jr sr gen col lt sgt capt sen rep gov rev inc ltd co corp vs etc e.g i.e cf "
    "fig u.s u.k u.n a.m p.m jan feb aug sept oct nov dec"
)
# Swaps of equal length, so that offsets hold. The tokeniser knows only the straight apostrophe, and rewrites
# straight double quotes.
_FOR_TOKENISER = str.maketrans('’"', "'”")
_INITIALS = re.compile(r"[A-HJ-Z]|(?:[^\W\d_]{1,2}\.)+[^\W\d_]")  # J, U.S.A and Ph.D, but not the pronoun I.


def read_text(lines: Iterable[NumberedLine], *, tokenized: bool, keep_blank: bool = False) -> Iterator[Sentence]:
    """Offsets count characters from the start of the line. A line with several sentences gives ids 3.1, 3.2, ..."""
    for number, line in lines:
        if not line.strip():
            if keep_blank:
                yield Sentence(str(number), [])
            continue
        found = [[match.span() for match in re.finditer(r"[^ \t]+", line)]] if tokenized else _spans(line)
        for part, spans in enumerate(found, 1):
            name = f"{number}.{part}" if len(found) > 1 else str(number)
            yield Sentence(name, [line[start:end] for start, end in spans], offsets=spans)


def word_tokens(word: str) -> list[str]:
    """The treebank tokens of one typed word, whatever stands around it. An abbreviation keeps its stop."""
    tokens: list[str] = []
    for start, end in _tools()[1].span_tokenize(_for_tokeniser(word)):
        if word[start:end] == "." and tokens and _is_abbreviation(tokens[-1]):
            tokens[-1] += "."
        else:
            tokens.append(word[start:end])
    return tokens


def ends_sentence(word: str) -> bool:
    """Whether the word has a full stop, question mark or exclamation mark with only closing marks after it."""
    bare = word.rstrip("\"'”’»)]}")
    return bare.endswith(("?", "!")) or (bare.endswith(".") and word_tokens(bare)[-1] == ".")


def _is_abbreviation(token: str) -> bool:
    if token in ("fig", "rep", "rev", "gen", "col"):  # In lower case these are words.
        return False
    return token.lower() in _ABBREVIATIONS.split() or bool(_INITIALS.fullmatch(token))


def _for_tokeniser(text: str) -> str:
    return text.translate(_FOR_TOKENISER).replace("''", "``")


def _spans(line: str) -> list[list[tuple[int, int]]]:
    splitter, tokeniser = _tools()
    text = _for_tokeniser(line)
    return [
        [(first + start, first + end) for start, end in tokeniser.span_tokenize(text[first:last])]
        for first, last in splitter.span_tokenize(line)
    ]


@cache
def _tools() -> tuple[Any, Any]:
    """NLTK's rule-based tools, which need no downloaded data."""
    from nltk.tokenize import NLTKWordTokenizer
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    return PunktSentenceTokenizer(parameters), NLTKWordTokenizer()
