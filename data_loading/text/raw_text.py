"""Users' text as sentences. A line break always ends a sentence, and a sentence's id is its line's number.

Each typed word is tokenised by itself, so time grows in step with the line, and a long line's sentences stream.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice
from typing import Any

from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.text_files import NumberedLine
from ccgformer.modeling.limits import MAX_WORD_LENGTH

logger = logging.getLogger(__name__)

Spans = list[tuple[int, int]]

_ABBREVIATIONS = (
    "mr mrs messrs ms dr prof st mt jr sr gen col lt sgt capt sen rep gov rev inc ltd co corp vs etc e.g i.e cf "
    "fig u.s u.k u.n a.m p.m jan feb aug sept oct nov dec"
)
_INITIALS = re.compile(r"[A-HJ-Z]|(?:[^\W\d_]{1,2}\.)+[^\W\d_]")  # J, U.S.A and Ph.D, but not the pronoun I.
_CLOSERS = "\"'”’»)]}"
_AFTER_STOP = re.compile(r"(?:[.?!”’»)\]}]|'')+")  # A straight quote by itself may as well open the next sentence.
_COMMENT = re.compile(r"#(?: +[^\s\d,;|]|\s*$)")  # Before a number, the Penn Treebank's # is the pound sign.
# Swaps of equal length, so that offsets hold. The tokeniser knows only the straight apostrophe, rewrites straight
# double quotes, and leaves an ellipsis on its word.
_FOR_TOKENISER = str.maketrans('’"…', "'”;")
# It would also rewrite the treebanks' closing quote of two apostrophes, and leave the stop on its word in `swim.?`.
_SPLIT_FIRST = re.compile(r"('{2,})|(?<=\.)(?=[?!])")


def read_text(lines: Iterable[NumberedLine], *, tokenized: bool, keep_blank: bool = False) -> Iterator[Sentence]:
    """Offsets count characters from the start of the line. A line with several sentences gives ids 3.1, 3.2, ..."""
    for number, line in _comments_blanked(lines):
        if not line.strip():
            if keep_blank:
                yield Sentence(str(number), [])
            continue
        found = iter([_given_tokens(number, line)]) if tokenized else _sentences(line)
        first = list(islice(found, 2))
        for part, spans in enumerate(chain(first, found), 1):
            name = f"{number}.{part}" if len(first) > 1 else str(number)
            yield Sentence(name, [line[start:end] for start, end in spans], offsets=spans)


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


@lru_cache(maxsize=2**13)
def word_tokens(word: str, *, abbreviations: bool = True) -> tuple[str, ...]:
    """The treebank tokens of one typed word, whatever stands around it. An abbreviation keeps its stop."""
    if len(word) > MAX_WORD_LENGTH:  # It stays whole, and its sentence is flagged.
        return (word,)
    tokens: list[str] = []
    characters = iter(word)
    for piece in filter(None, _SPLIT_FIRST.split(word.translate(_FOR_TOKENISER))):
        for swapped in [piece] if piece.startswith("''") else _tokeniser().tokenize(piece):
            token = "".join(islice(characters, len(swapped)))
            if abbreviations and token == "." and tokens and _is_abbreviation(tokens[-1]):
                tokens[-1] += token
            else:
                tokens.append(token)
    return tuple(tokens)


def ends_sentence(word: str) -> bool:
    """Whether the word has a full stop, question mark or exclamation mark with only closing marks after it."""
    bare = word.rstrip(_CLOSERS)[-MAX_WORD_LENGTH:]
    return bare.endswith(("?", "!")) or (bare.endswith(".") and word_tokens(bare)[-1] == ".")


def _is_abbreviation(token: str) -> bool:
    if token in ("fig", "rep", "rev", "gen", "col"):  # In lower case these are words.
        return False
    return token.lower() in _ABBREVIATIONS.split() or bool(_INITIALS.fullmatch(token))


def _comments_blanked(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    warned = False
    for number, line in lines:
        if is_comment(line) and not warned:
            logger.warning(
                "line %d: comments, which start with '# ', are left out; indent such a line to keep it", number
            )
            warned = True
        yield number, "" if is_comment(line) else line


def _given_tokens(number: int, line: str) -> Spans:
    """A no-break space stays within its token, as in `10 000`."""
    spans = [match.span() for match in re.finditer(r"[^ \t]+", line)]
    if len(spans) == 1 and len(line.split(maxsplit=1)) > 1:
        logger.warning("line %d is one token, since --tokenized splits only at tabs and plain spaces", number)
    return spans


def _sentences(line: str) -> Iterator[Spans]:
    """Each sentence's tokens. The stop that ends the line is a token, even if it is also an abbreviation's."""
    spans: Spans = []
    ended, before, line = False, "", line.rstrip()
    for match in re.finditer(r"\S+", line):
        word, start = match[0], match.start()
        closing = _AFTER_STOP.fullmatch(word) or (match.end() == len(line) and not word.strip(_CLOSERS))
        # As in `"Stop!" he said.`
        runs_on = ended and word[0].islower() and before[-1] in _CLOSERS
        if ended and not closing and not runs_on:
            yield spans
            spans = []
        for token in word_tokens(word, abbreviations=match.end() < len(line)):
            spans.append((start, start + len(token)))
            start += len(token)
        ended, before = ends_sentence(word) or bool(ended and closing), word
    yield spans


@cache
def _tokeniser() -> Any:
    """NLTK's rules, which need no downloaded data."""
    from nltk.tokenize import NLTKWordTokenizer

    return NLTKWordTokenizer()
