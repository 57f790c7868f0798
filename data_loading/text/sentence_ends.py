"""Where English sentences end, judged from the word at hand and the two after it."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import regex

from ...modeling.word_spelling import without_typography
from ..files.entries import check_parts
from .tokeniser import (
    CLOSERS,
    EMOTICON,
    LEADING_ABBREVIATIONS,
    ends_sentence,
    is_abbreviation,
    last_token,
    word_tokens,
)

BULLETS = frozenset("•◦▪‣●")
LIST_NUMBER = regex.compile(r"\d{1,2}(?:\.\d{1,2}){0,3}\.|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|[a-h]\.")

# With a capital, these words start a sentence far more often than they continue a name.
_OPENERS = frozenset(
    """A After All Also Although An And Are As At Because Before Both But By Can Could Did Do Does Each Even Every For
    From He Her Here His How However I If In Instead Is It Its Let Many Meanwhile Most My No Nobody Not Now On Once One
    Only Or Other Our Please She Since So Some Still Such Thank Thanks That The Their Then There Therefore These They
    This Those Though Thus To Today We What When Where Which While Who Why With Would Yet You Your""".split()  # noqa: SIM905
)
_BEFORE_NUMBERS = frozenset("no. nos. fig. figs. eq. p. ch. chap. sec. art. ref. ca. c. op. tab.".split())  # noqa: SIM905
_REPORTING = regex.compile(
    r"(?:said|says|ask(?:ed|s)|cried|replied|(?:answer|shout|whisper|exclaim|demand|[ei]nquir|yell|mutter)ed)\b"
)
_DIVIDER = regex.compile(rf"{EMOTICON}|([*=_-])\1{{3,}}")  # Before a capital, these stand for a stop.
_FIRST_WORD = regex.compile(r"[\"'`(\[«]*(\w*)")


class Word(NamedTuple):
    """What stands between two spaces, and where it starts. It may also be a token of another tool's."""

    text: str
    start: int


_NO_WORD = Word("", 0)


def sentences_of(words: Iterable[Word]) -> Iterator[list[Word]]:
    """Each sentence's tokens. The stop that ends a sentence is a token, even if it is also an abbreviation's."""
    tokens: list[Word] = []
    ended, quoting, before = False, False, ""
    for word, following, further in _with_next_two(words):
        plain = without_typography(word.text)
        quoting ^= plain.count('"') % 2 == 1
        if _is_one_token(plain, following, starts_sentence=not tokens, before=before):
            texts, ended = [word.text], False
        else:
            last = last_token(plain)
            ended = (ended and not last) or ends_sentence(plain) or _also_ends(last, following)
            ended = ended or (bool(tokens) and following[:1].isupper() and bool(_DIVIDER.fullmatch(plain)))
            texts = list(word_tokens(word.text, abbreviations=not ended))
        start, before = word.start, plain
        for text in texts:
            tokens.append(Word(text, start))
            start += len(text)
        check_parts(len(tokens))
        if not following or (ended and not _runs_on(plain, following, further, quoting)):
            yield tokens
            tokens, ended = [], False


def _with_next_two(words: Iterable[Word]) -> Iterator[tuple[Word, str, str]]:
    """The later two are in plain spelling, and empty past the end."""
    window: deque[Word] = deque(maxlen=3)
    for word in chain(words, [_NO_WORD] * 2):
        window.append(word)
        if len(window) == 3:
            yield window[0], without_typography(window[1].text), without_typography(window[2].text)


def _is_one_token(word: str, following: str, *, starts_sentence: bool, before: str) -> bool:
    """The number of a list's item, or an abbreviation such as `No.` that only a number after it tells from a word."""
    if word.lower() in _BEFORE_NUMBERS and following[:1].isdecimal():
        return True
    starts_item = starts_sentence or (before.endswith(":") and following[:1].isupper())
    return starts_item and bool(following and LIST_NUMBER.fullmatch(word))


def _also_ends(token: str, following: str) -> bool:
    """Whether an abbreviation or an ellipsis is the last of its sentence."""
    opens = _FIRST_WORD.findall(following)[0] in _OPENERS and not (len(following) == 2 and following[1] == ".")
    if token.endswith(("..", "…")):
        return opens
    if not (token.endswith(".") and is_abbreviation(token[:-1])):
        return False
    return not following or (opens and token[:-1] not in LEADING_ABBREVIATIONS)


def _runs_on(word: str, following: str, further: str, quoting: bool) -> bool:
    """Whether the sentence goes on after a word that could end it."""
    if following in ('"', "'"):  # By itself, it may as well open the next sentence.
        return not further or (quoting and following == '"')
    if not last_token(following) or not following.strip(".?!,;" + CLOSERS):
        return True
    # As in `"Stop!" he said.` and `"Why?" Ann asked.`
    reported = word.rstrip(CLOSERS).endswith(("?", "!")) and bool(_REPORTING.match(further))
    return word[-1] in "\"'»›)" and (following[0].islower() or reported)
