"""Users' text as sentences. A sentence ends at the latest with its line or, in paragraph mode, with its paragraph.

Time grows in step with the text, and the sentences of a long line or paragraph stream.
"""

import logging
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, groupby, islice
from typing import NamedTuple

import regex

from ...modeling.errors import InputError
from ...modeling.word_spelling import without_typography
from ..files.entries import MAX_PARTS, check_parts
from ..files.text_files import NumberedLine, prefixed
from ..sentences import Sentence
from .sentence_ends import BULLETS, LIST_NUMBER, Word, sentences_of
from .tokeniser import FOOTNOTE
from .tokeniser import ends_sentence as ends_sentence
from .tokeniser import word_tokens as word_tokens

logger = logging.getLogger(__name__)

_WRAPPED_WIDTH = 30  # A shorter line was more likely broken on purpose.

_COMMENT = regex.compile(r"#(?: +[^\s\d,;|]|\s*$)")  # Before a number, the Penn Treebank's # is the pound sign.
_TYPED_WORD = regex.compile(rf"(?:[^\s\x1c-\x1f\[]++|{FOOTNOTE}|\[)++")
_LIST_ITEM = regex.compile(rf"\s*(?:{LIST_NUMBER.pattern}|[-*{''.join(sorted(BULLETS))}])\s")


class _Line(NamedTuple):
    number: int
    text: str
    start: int  # What its offsets count from.


def read_text(
    lines: Iterable[NumberedLine], *, tokenized: bool, keep_blank: bool = False, paragraphs: bool = False
) -> Iterator[Sentence]:
    """The sentences of a file, without its comments.

    A sentence's id is the number of its line, or of its paragraph's first line: 3, or 3.1 and 3.2 if there are
    several. Offsets count characters from the start of the line. With `paragraphs` they count from the start of the
    text, in which a line break is one character.
    """
    _check_mode(tokenized, paragraphs)
    placed = _placed(lines, run_on=paragraphs)
    if not (paragraphs or tokenized):
        placed = _noting_wraps(placed, "", "--paragraphs")
    for number, sentences in _passages(placed, tokenized, paragraphs):
        found = _naming(f"line {number}", sentences)
        first = list(islice(found, 2))
        if keep_blank and not first:
            yield Sentence(str(number), [])
        for part, tokens in enumerate(chain(first, found), 1):
            yield _sentence(f"{number}.{part}" if len(first) > 1 else str(number), tokens)


def split_document(
    text: str, id: str | None = None, *, tokenized: bool = False, paragraphs: bool = False
) -> Iterator[Sentence]:
    """The sentences of a string, with offsets into it. Their ids count from 1, after the document's id and a dot."""
    _check_mode(tokenized, paragraphs)
    place = "" if id is None else f"document {id}, "
    starts = accumulate(map(len, text.splitlines(keepends=True)), initial=0)
    lines: Iterable[_Line] = map(_Line, range(1, len(text) + 1), text.splitlines(), starts)
    if not (paragraphs or tokenized):
        lines = _noting_wraps(lines, place, "paragraphs=True")
    passages = _passages(lines, tokenized, paragraphs)
    found = chain.from_iterable(_naming(f"{place}line {number}", sentences) for number, sentences in passages)
    for number, tokens in enumerate(found, 1):
        yield _sentence(str(number) if id is None else f"{id}.{number}", tokens, id)


def typed_words(text: str, start: int = 0) -> Iterator[Word]:
    """What stands between white space, except that a footnote mark may hold a space. Invisible words are left out."""
    return (Word(word[0], start + word.start()) for word in _TYPED_WORD.finditer(text) if without_typography(word[0]))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def _check_mode(tokenized: bool, paragraphs: bool) -> None:
    if tokenized and paragraphs:
        raise InputError("tokenized text has one sentence a line, so it cannot be read as paragraphs; drop one of them")


def _naming(place: str, sentences: Iterator[list[Word]]) -> Iterator[list[Word]]:
    with prefixed(place):
        yield from sentences


def _sentence(id: str, tokens: list[Word], document: str | None = None) -> Sentence:
    offsets = [(start, start + len(text)) for text, start in tokens]
    return Sentence(id, [text for text, _ in tokens], offsets=offsets, document=document)


def _placed(lines: Iterable[NumberedLine], *, run_on: bool) -> Iterator[_Line]:
    """A file's lines, with its comments blanked."""
    warned, start = False, 0
    for number, line in lines:
        if is_comment(line) and not warned:
            logger.warning(
                "line %d: comments, which start with '# ', are left out; indent such a line to keep it", number
            )
            warned = True
        yield _Line(number, "" if is_comment(line) else line, start)
        start += (len(line) + 1) * run_on


def _passages(lines: Iterable[_Line], tokenized: bool, paragraphs: bool) -> Iterator[tuple[int, Iterator[list[Word]]]]:
    """Each stretch that no sentence crosses, as the number of its first line and its sentences' tokens."""
    if not paragraphs:
        for line in lines:
            yield line.number, _given_tokens(line) if tokenized else sentences_of(typed_words(line.text, line.start))
        return
    for number, group in groupby(_in_paragraphs(lines), key=lambda pair: pair[0]):
        yield number, sentences_of(word for _, line in group for word in typed_words(line.text, line.start))


def _in_paragraphs(lines: Iterable[_Line]) -> Iterator[tuple[int, _Line]]:
    """Each line with its paragraph's first line number. A blank line stands alone, and so does a list's item."""
    first, before, in_list = 0, "", False
    for line in lines:
        text = without_typography(line.text).strip()
        may_start_list = in_list or not before or before.endswith(":") or ends_sentence(before.split()[-1])
        is_item = may_start_list and bool(_LIST_ITEM.match(text))
        if is_item or not (text and before):
            first, in_list = line.number, is_item
        yield first, line
        before = text


def _noting_wraps(lines: Iterable[_Line], place: str, remedy: str) -> Iterator[_Line]:
    """Warn at the first long line that stops in mid-sentence, if lower case follows it and a stop comes later."""
    before, broken_at, lines = "", 0, iter(lines)
    for line in lines:
        text = without_typography(line.text).strip()
        if len(before) >= _WRAPPED_WIDTH and text[:1].islower() and not ends_sentence(before.rsplit(maxsplit=1)[-1]):
            broken_at = broken_at or line.number - 1
        before, broken_at = text, broken_at if text else 0
        if broken_at and any(ends_sentence(word.text) for word in typed_words(text)):
            message = "%sline %d: the text looks hard-wrapped, but each line end also ends a sentence; pass %s"
            logger.warning(message, place, broken_at, remedy)
            yield line
            break
        yield line
    yield from lines


def _given_tokens(line: _Line) -> Iterator[list[Word]]:
    """A no-break space stays within its token, as in `10 000`."""
    if without_typography(line.text).strip():
        found = islice(regex.finditer(r"[^ \t]+", line.text), MAX_PARTS + 1)
        tokens = [Word(match[0], line.start + match.start()) for match in found if without_typography(match[0])]
        check_parts(len(tokens))
        if len(tokens) == 1 and len(line.text.split(maxsplit=1)) > 1:
            logger.warning("line %d is one token, since --tokenized splits only at tabs and plain spaces", line.number)
        yield tokens
