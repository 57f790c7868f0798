"""A spaCy `Doc` as sentences for a model. The models learnt treebank words, which spaCy's English tokeniser cuts up."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Span, Token

from ...data_loading.sentences import Sentence, tags_or_none
from ...data_loading.text.raw_text import split_document
from ...modeling.word_spelling import without_typography


class _Word(NamedTuple):
    start: int
    end: int
    text: str
    touches: bool  # Whether it follows the word before without a space, markup aside.


def sentences_of(doc: Doc, nlp: Language) -> Iterator[tuple[Span, Sentence]]:
    """Each sentence that has words. It has the `Doc`'s own Penn tags, lemmas and entities, for the exports."""
    is_stock = nlp.lang == "en" and type(nlp.tokenizer) is Tokenizer
    has_sentences = doc.has_annotation("SENT_START")
    ours = list(split_document(doc.text, paragraphs=True)) if is_stock or not has_sentences else []
    stock = set(map(_extent, nlp.make_doc(doc.text))) if is_stock else set()
    if not has_sentences:
        stock |= _set_sentence_starts(doc, ours, stock)
    words = _words(doc, [word for sentence in ours for word in _words_of(sentence)] if is_stock else [], stock)
    tokens, starts = {_extent(token): token for token in doc}, [word.start for word in words]
    entities = {token.idx: "-".join(filter(None, (token.ent_iob_, token.ent_type_))) or None for token in doc}
    number = 0
    for span in doc.sents if len(doc) else ():
        if own := words[bisect_left(starts, span.start_char) : bisect_left(starts, span.end_char)]:
            number += 1
            sentence = _sentence(str(number), own, [tokens.get(word[:2]) for word in own])
            yield span, replace(sentence, entities=tags_or_none([entities.get(word.start) for word in own]))


def _extent(token: Token) -> tuple[int, int]:
    return token.idx, token.idx + len(token)


def _as_word(token: Token) -> _Word:
    touches = token.i > 0 and not token.nbor(-1).text_with_ws[-1].isspace()
    return _Word(*_extent(token), token.text, touches)


def _words_of(sentence: Sentence) -> Iterator[_Word]:
    offsets = sentence.offsets or ()
    touches = [False, *(end == start for (_, end), (start, _) in pairwise(sentence.plain_offsets or offsets))]
    for (start, end), text, touches_last in zip(offsets, sentence.tokens, touches, strict=True):
        yield _Word(start, end, text, touches_last)


def _set_sentence_starts(doc: Doc, ours: Sequence[Sentence], stock: set[tuple[int, int]]) -> set[tuple[int, int]]:
    """A token of the stock tokeniser is cut where a sentence starts, as in `back!We`. The pieces are returned."""
    text, starts = doc.text, []
    for before, sentence in pairwise(one.offsets or () for one in ours):
        end, start = before[-1][1], sentence[0][0]
        starts.append(next((at for at in range(start, end, -1) if text[at - 1].isspace()), start))
    pieces: set[tuple[int, int]] = set()
    with doc.retokenize() as cutting:
        for token in doc:
            start, end = _extent(token)
            if (cuts := starts[bisect_right(starts, start) : bisect_left(starts, end)]) and (start, end) in stock:
                pieces.update(own := list(pairwise([start, *cuts, end])))
                cutting.split(token, [text[a:b] for a, b in own], heads=[(token, at) for at in range(len(own))])
    wanted = set(starts)
    for token in doc:
        token.is_sent_start = token.i == 0 or token.idx in wanted
    return pieces


def _words(doc: Doc, ours: list[_Word], stock: set[tuple[int, int]]) -> list[_Word]:
    """Our words, except where they overlap a sentence's end, or a token that someone made or merged on purpose."""
    theirs = {_as_word(token): token for token in doc if without_typography(token.text).strip()}
    found: list[_Word] = []
    for group in _overlapping([*((word, False) for word in ours), *((word, True) for word in theirs)]):
        tokens = [word for word, is_token in group if is_token]
        is_kept = any(word[:2] not in stock for word in tokens) or any(
            theirs[word].is_sent_start for word in tokens[1:]
        )
        found += [word for word, is_token in group if is_token == is_kept]
    return found


def _overlapping(words: list[tuple[_Word, bool]]) -> Iterator[list[tuple[_Word, bool]]]:
    group: list[tuple[_Word, bool]] = []
    end = 0
    for entry in sorted(words):
        if entry[0].start >= end:
            yield group
            group = []
        group.append(entry)
        end = max(end, entry[0].end)
    yield group


def _sentence(id: str, words: Sequence[_Word], tokens: Sequence[Token | None]) -> Sentence:
    plain, end = [], 0
    for word in words:
        plain.append((start := end + (not word.touches), end := start + len(word.text)))
    return Sentence(
        id,
        [word.text for word in words],
        pos=tags_or_none([(token and token.tag_) or None for token in tokens]),
        lemmas=tags_or_none([(token and token.lemma_) or None for token in tokens]),
        offsets=[(word.start, word.end) for word in words],
        plain_offsets=plain,
    )
