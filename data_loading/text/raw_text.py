"""Users' text as sentences, with the tokens that its plainly typed twin would have and offsets into the text itself.

`paragraphs` says what a line break does. With True, sentences run over line ends up to a blank line. With False, each
line break ends one. With None, they run on only where the text is hard-wrapped.

Time grows in step with the text, and the sentences of a long line or paragraph stream.

Output keeps the user's own characters, apart from markup, entities and hyphens at line ends. A sentence's id, and the
place from which its offsets count, depend on the input:

| Input | Id | Offsets count from |
|---|---|---|
| lines of text | the number of its first line: `3`, or `3.1` and `3.2` | the start of that line |
| with `--paragraphs` | the same | the start of the text |
| a document | its number, after any id of the document: `notes.2` | the start of the document |

With `--input_format jsonl`, a line such as `{"id": "notes", "text": "..."}` is a document. `jsonl`, `conllu` and `jigg`
write documents' ids and offsets. In a file of text, a line that starts with `# ` is a comment, unless a number follows.
"""

import logging
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, groupby, islice
from operator import itemgetter

import regex

from ...modeling.errors import InputError
from ...modeling.word_spelling import without_typography
from ..files.entries import MAX_PARTS, check_parts
from ..files.text_files import NumberedLine
from ..sentences import Sentence
from .line_breaks import Line, in_paragraphs, unwrapped
from .markup import BREAK, Cleaner
from .sentence_ends import NO_WORD, Word, sentences_of
from .tokeniser import FOOTNOTE

logger = logging.getLogger(__name__)

_PIECE = 200  # How many lines of a passage are cleaned together.

_COMMENT = regex.compile(r"#(?: +[^\s\d,;|]|\s*$)")  # Before a number, the Penn Treebank's # is the pound sign.
_TYPED_WORD = regex.compile(rf"(?:[^\s\x1c-\x1f\[]++|{FOOTNOTE}|\[)++|{BREAK}")

_Spans = list[tuple[int, int]]
_Tokens = tuple[list[str], _Spans, _Spans | None]  # With their offsets and, if those differ, their plain offsets.


def read_text(
    lines: Iterable[NumberedLine | None], *, tokenized: bool, keep_blank: bool = False, paragraphs: bool | None = None
) -> Iterator[Sentence]:
    """The sentences of a file, without its comments. None among the lines stands for a pause in a pipe.

    A sentence's id is the number of its passage's first line: 3, or 3.1 and 3.2 if there are several. Offsets count
    characters from the start of that line or, with `paragraphs`, of the text. A line break is one character.
    """
    has_warned = False
    for first, passage in _passages(_without_comments(lines), tokenized, paragraphs):
        if isinstance(passage, list) and len(passage) > 1 and not has_warned:
            logger.warning(
                "line %d: hard-wrapped, so its sentence runs on; --lines ends one at every line", first.number
            )
            has_warned = True
        found = _sentences(passage, first.start if paragraphs else 0, tokenized, f"line {first.number}")
        start = list(islice(found, 2))
        if keep_blank and not start:
            yield Sentence(str(first.number), [])
        for part, (tokens, offsets, plain) in enumerate(chain(start, found), 1):
            id = f"{first.number}.{part}" if len(start) > 1 else str(first.number)
            yield Sentence(id, tokens, offsets=offsets, plain_offsets=plain)


def split_document(
    text: str, id: str | None = None, *, tokenized: bool = False, paragraphs: bool | None = None
) -> Iterator[Sentence]:
    """The sentences of a string, with offsets into it. Their ids count from 1, after the document's id and a dot."""
    place, prefix = ("", "") if id is None else (f"document {id}, ", f"{id}.")
    starts = accumulate(map(len, text.splitlines(keepends=True)), initial=0)
    passages = _passages(map(Line, range(1, len(text) + 1), text.splitlines(), starts), tokenized, paragraphs)
    found = (_sentences(lines, first.start, tokenized, f"{place}line {first.number}") for first, lines in passages)
    for number, (tokens, offsets, plain) in enumerate(chain.from_iterable(found), 1):
        yield Sentence(f"{prefix}{number}", tokens, offsets=offsets, plain_offsets=plain, document=id)


def as_one_sentence(text: str, id: str) -> Sentence:
    """For a caller who has said that the text is one sentence."""
    cleaner = Cleaner(0)
    found = sentences_of(_typed_words(cleaner.add(text), 0))
    tokens, offsets, plain = _placed([token for sentence in found for token in sentence], cleaner)
    return Sentence(id, tokens, offsets=offsets, plain_offsets=plain)


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def _without_comments(lines: Iterable[NumberedLine | None]) -> Iterator[Line | None]:
    """A comment becomes a blank line."""
    has_warned, start = False, 0
    for numbered in lines:
        if numbered is None:
            yield None
            continue
        number, line = numbered
        if is_comment(line) and not has_warned:
            logger.warning(
                "line %d: comments, which start with '# ', are left out; indent such a line to keep it", number
            )
            has_warned = True
        yield Line(number, "" if is_comment(line) else line, start)
        start += len(line) + 1


def _passages(
    lines: Iterable[Line | None], tokenized: bool, paragraphs: bool | None
) -> Iterator[tuple[Line, Iterable[Line]]]:
    """Each stretch that no sentence crosses, as its first line and all of its lines."""
    if tokenized and paragraphs:
        raise InputError("tokenized text has one sentence a line, so it cannot be read as paragraphs; drop one of them")
    if paragraphs:
        for _, group in groupby(in_paragraphs(filter(None, lines)), key=itemgetter(0)):
            own = map(itemgetter(1), group)
            yield (first := next(own)), chain([first], own)
    elif tokenized or paragraphs is False:
        yield from ((line, [line]) for line in lines if line)
    else:
        yield from ((passage[0], passage) for passage in unwrapped(lines))


def _sentences(lines: Iterable[Line], start: int, tokenized: bool, place: str) -> Iterator[_Tokens]:
    """Those of one passage, whose offsets count from `start`."""
    cleaner = Cleaner(start)

    def plain_words() -> Iterator[Word]:
        for piece in _pieces(lines):
            plain_start = cleaner.length
            yield from _typed_words(cleaner.add(piece), plain_start)

    try:
        for tokens in _given_tokens(next(iter(lines)), start) if tokenized else sentences_of(plain_words()):
            yield _placed(tokens, cleaner)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _pieces(lines: Iterable[Line]) -> Iterator[str]:
    """A passage's text, in parts that cut no hyphenated word. Spaces make up for a line break of two characters."""
    parts: list[str] = []
    end = None
    for line in lines:
        if end is not None:
            parts.append("\n".rjust(line.start - end))
        if len(parts) > 2 * _PIECE and not parts[-2].rstrip().endswith(("-", "‐", "\xad")):
            yield "".join(parts)
            parts = []
        parts.append(line.text)
        end = line.start + len(line.text)
    yield "".join(parts)


def _typed_words(text: str, start: int) -> Iterator[Word]:
    """What stands between white space, except that a footnote mark may hold a space. Invisible words are left out."""
    for word in _TYPED_WORD.finditer(text):
        if (typed := word[0]).isascii() or without_typography(typed):
            yield NO_WORD if typed == BREAK else Word(typed, start + word.start())


def _placed(tokens: list[Word], cleaner: Cleaner) -> _Tokens:
    plain = [(start, start + len(text)) for text, start in tokens]
    typed = cleaner.typed_spans(plain)
    return [text for text, _ in tokens], typed, None if typed == plain else plain


def _given_tokens(line: Line, start: int) -> Iterator[list[Word]]:
    """A no-break space stays within its token, as in `10 000`."""
    if without_typography(line.text).strip():
        found = islice(regex.finditer(r"[^ \t]+", line.text), MAX_PARTS + 1)
        tokens = [Word(match[0], start + match.start()) for match in found if without_typography(match[0])]
        check_parts(len(tokens))
        if len(tokens) == 1 and len(line.text.split(maxsplit=1)) > 1:
            logger.warning("line %d is one token, since --tokenized splits only at tabs and plain spaces", line.number)
        yield tokens
