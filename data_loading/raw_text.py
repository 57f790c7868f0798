"""Users' text as sentences. A line break always ends a sentence, and a sentence's id is its line's number."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.text_files import NumberedLine

_ABBREVIATIONS = (
    "mr mrs ms dr prof st mt jr sr gen col lt sgt capt sen rep gov rev inc ltd co corp vs etc e.g i.e cf fig "
    "u.s u.k u.n a.m p.m jan feb aug sept oct nov dec"
)
# Swaps of equal length, so that offsets hold. The tokeniser knows only the straight apostrophe, and rewrites
# straight double quotes.
_FOR_TOKENISER = str.maketrans('’"', "'”")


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


def _spans(line: str) -> list[list[tuple[int, int]]]:
    splitter, tokeniser = _tools()
    text = line.translate(_FOR_TOKENISER).replace("''", "``")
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
