"""Where English sentences end, judged from the sentence so far and the next two words.

A sentence ends at a full stop, question mark or exclamation mark, with any closing marks and footnote marks after it.
It runs on after a quotation or bracket if lower case follows, or a speaker: `"Why?" Ann asked.` Most abbreviations
end it only before a word that is likely to open one: `in the U.S. They left`, but not `the U.S. Army`. The stop is then
a token of its own.

A sentence can also end with no space after its stop, after a label such as `vitamin C.`, after `p.m.`, `etc.` or an
emoji, and around a message's time stamp.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import regex

from ...modeling.word_spelling import without_typography
from ..files.entries import check_parts
from .english import (
    AFTER_TIMES,
    BEFORE_NUMBERS,
    DANGLING,
    ELIDED,
    LEADING_ABBREVIATIONS,
    LETTERED,
    OPENERS,
    is_inflected,
    words,
)
from .tokeniser import AFTER_STOP, CLOSERS, FACE, ends_sentence, is_abbreviation, last_token, word_tokens

BULLETS = frozenset("•◦▪‣●")
LIST_NUMBER = regex.compile(r"\d{1,2}(?:\.\d{1,2}){0,3}\.|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|[a-h]\.")
BEFORE_PICTURED_WORDS = DANGLING | {"i", "we"}  # After these an emoji is a word, as in `I ❤️ York` and `eat a 🍕`.

_REPORTING = regex.compile(
    r"(?:said|says|ask(?:ed|s)|cried|replied|(?:answer|shout|whisper|exclaim|demand|[ei]nquir|yell|mutter)ed)\b"
)
_DIVIDER = regex.compile(rf"(?:{FACE}|([*=_-])\1{{3,}}|>>)$")  # Before a capital, these stand for a stop.
_FIRST_WORD = regex.compile(r"[\"'`(\[«]*(\w*)")
_INNER_CAPITAL = regex.compile(r"(?:[.?!…]|\p{So})\S{0,12}?\p{Lu}")
_CAPITALISED = regex.compile(r"\p{Lu}\p{Ll}+(?:-\p{L}+)*")
_CLITIC = regex.compile(r"(?:s|m|d|re|ve|ll|em)$", regex.IGNORECASE)
_TIME_OF_DAY = regex.compile(r"[ap]\.m\.", regex.IGNORECASE)
_BEFORE_TIMES = words("at by around about after before from until since on between")
# Unlike the other openers, these hardly ever start a title or a quotation within a sentence.
_SURE_OPENERS = words("She It We They This These There Here If Please Thanks Thank However")
_SIGN_OFF = regex.compile(r"(?:(?:best|kind|kindest|warm) )?(?:regards|sincerely|cordially|respectfully|best|wishes),")
_ADDRESS = regex.compile(r"<?(?:https?://|www\.)|\S{0,64}\w@\w\S{0,64}\.\w")
_DATE, _CLOCK = regex.compile(r"\d\d?/\d\d?/\d\d(?:\d\d)?,?"), regex.compile(r"\d\d?:\d\d(?::\d\d)?")


class Word(NamedTuple):
    """What stands between two spaces, and where it starts."""

    text: str
    start: int


NO_WORD = Word("", 0)  # No sentence runs past it.


def sentences_of(typed: Iterable[Word]) -> Iterator[list[Word]]:
    """Each sentence's tokens. The stop that ends a sentence is a token, even if it is also an abbreviation's."""
    tokens: list[Word] = []
    so_far: list[str] = []  # The sentence's words, in plain spelling.
    ended, quoting = False, False
    for word, following, further in _with_next_two(_cut_at_inner_stops(typed)):
        so_far.append(plain := without_typography(word.text))
        quoting ^= plain.count('"') % 2 == 1
        if plain.isalpha() and following[:1].islower():  # Most words are like this, and no rule applies to them.
            texts, ended = word_tokens(word.text), False
        elif _is_one_token(so_far, following):
            texts, ended = (word.text,), False
        else:
            ended = (ended and not last_token(plain)) or _ends(so_far, following, further)
            texts = word_tokens(word.text, abbreviations=not ended)
        start = word.start
        for text in texts:
            tokens.append(Word(text, start))
            start += len(text)
        check_parts(len(tokens))
        if not following or (ended and not _runs_on(plain, following, further, quoting)):
            yield _with_quotations_opened(tokens)
            tokens, so_far, ended = [], [], False


def _cut_at_inner_stops(typed: Iterable[Word]) -> Iterator[Word]:
    """A word such as `noon.The` is two, as if the space had been typed."""
    quoting = False
    for word in typed:
        if word.text.isalpha():
            yield word
            continue
        done = 0
        for cut in _inner_starts(word.text, quoting) if _INNER_CAPITAL.search(word.text) else ():
            yield Word(word.text[done:cut], word.start + done)
            done = cut
        yield Word(word.text[done:], word.start + done) if done else word
        quoting ^= without_typography(word.text).count('"') % 2 == 1


def _inner_starts(word: str, quoting: bool) -> Iterator[int]:
    """Where a capital follows a stop and its closing marks. A name in a program, as in `System.Out.Write`, has none."""
    typed = word_tokens(word)
    tokens, after_stop = [*map(without_typography, typed)], False
    has_dots = any("." in token.strip(".") and not is_abbreviation(token.rstrip(".")) for token in tokens)
    for at, (token, start) in enumerate(zip(tokens, accumulate(map(len, typed), initial=0), strict=False)):
        opens = token == "(" or (token == '"' and not quoting)
        first = "".join(tokens[at + opens : at + opens + 1])
        is_name = has_dots or (tokens[0][:1].isupper() and tokens[at + 1 : at + 2] == ["."] and len(tokens) > at + 2)
        if after_stop and (first in OPENERS or (_CAPITALISED.fullmatch(first) and not is_name)):
            yield start
        quoting ^= token == '"'
        is_stop = token.endswith((".", "?", "!", "…")) or bool(_DIVIDER.search(token[-20:]))
        after_stop = is_stop or (after_stop and not opens and bool(AFTER_STOP.fullmatch(token)))


def _with_next_two(typed: Iterable[Word]) -> Iterator[tuple[Word, str, str]]:
    """The later two are in plain spelling, and empty past the end."""
    window: deque[Word] = deque(maxlen=3)
    for word in chain(typed, [NO_WORD] * 2):
        window.append(word)
        if len(window) == 3 and window[0].text:
            yield window[0], without_typography(window[1].text), without_typography(window[1].text and window[2].text)


def _is_one_token(so_far: Sequence[str], following: str) -> bool:
    """The number of a list's item, or an abbreviation such as `No.` that only a number after it tells from a word."""
    word = so_far[-1]
    if word.lower() in BEFORE_NUMBERS and following[:1].isdecimal():
        return True
    starts_item = len(so_far) == 1 or (so_far[-2].endswith(":") and following[:1].isupper())
    return starts_item and bool(following and LIST_NUMBER.fullmatch(word))


def _ends(so_far: Sequence[str], following: str, further: str) -> bool:
    word = so_far[-1]
    if ends_sentence(word):
        return True
    if last_token(word).endswith((".", "…")):
        return _also_ends(so_far, following)
    if "://" in following and "://" in word:  # A list of addresses is no sentence.
        return word[-1] not in ",;"
    return not following[:1].islower() and _ends_without_stop(so_far, following, further)


def _also_ends(so_far: Sequence[str], following: str) -> bool:
    """Whether an abbreviation or an ellipsis is the last of its sentence."""
    token, first = last_token(so_far[-1]), _FIRST_WORD.findall(following)[0]
    is_capitalised = first[:1].isupper() and not (len(following) == 2 and following[1] == ".")
    opens = is_capitalised and first in OPENERS
    if token.endswith(("..", "…")):
        return opens or (is_capitalised and len(so_far) > 1 and so_far[-2].lower() not in DANGLING)
    if not is_abbreviation(token[:-1]) or not following:
        return is_abbreviation(token[:-1])
    if _TIME_OF_DAY.fullmatch(token):
        is_fronted = len(so_far) <= 5 and so_far[0].lower() in _BEFORE_TIMES and first[:1].isupper()
        return is_capitalised and first not in AFTER_TIMES and not (is_fronted and (first == "I" or not opens))
    before = so_far[-1].removesuffix(token) or "".join(so_far[-2:-1])
    if token in ("etc.", "ect.") or (len(token) == 2 and (before.lower() in LETTERED or before.endswith("°"))):
        return is_capitalised
    if token[0].isupper() and len(token) == 2 and before.islower() and is_capitalised and is_inflected(first):
        return True
    return opens and token[:-1] not in LEADING_ABBREVIATIONS


def _ends_without_stop(so_far: Sequence[str], following: str, further: str) -> bool:
    """After an emoji or a rule, around the time stamp of a message, and where a heading or a signature is run in."""
    word, before, first = so_far[-1], "".join(so_far[-2:-1]), _FIRST_WORD.findall(following)[0]
    if _DATE.fullmatch(following) and _CLOCK.fullmatch(further):
        return word[-1] not in ",:-" and word.lower() not in DANGLING and not (word.isalpha() and word.islower())
    if not first[:1].isupper():
        return False
    if divider := _DIVIDER.search(word, max(len(word) - 20, 0)):
        before = word[: divider.start()] or before
        return any(map(str.isalnum, "".join(so_far[-4:]))) and before.lower() not in BEFORE_PICTURED_WORDS
    if word in ("AM", "PM") and len(so_far) > 2 and _DATE.fullmatch(so_far[-3]):
        return first not in AFTER_TIMES
    if len(so_far) <= 2 and _SIGN_OFF.fullmatch(" ".join(so_far).lower()):
        return True
    if first in OPENERS and first != "I" and _ADDRESS.match(word) and word[-1] not in ",;:":
        return True
    is_unquoted = following.startswith(first) and word[-1].isalnum() and not _REPORTING.match(word)
    return first in _SURE_OPENERS and further[:1].islower() and is_unquoted and word.lower() not in DANGLING


def _runs_on(word: str, following: str, further: str, quoting: bool) -> bool:
    """Whether the sentence goes on after a word that could end it."""
    if following in ('"', "'"):  # By itself, it may as well open the next sentence.
        return not further or (quoting and following == '"')
    if not last_token(following) or not following.strip(".?!,;" + CLOSERS):
        return True
    # As in `"Stop!" he said.` and `"Why?" Ann asked.`
    reported = word.rstrip(CLOSERS).endswith(("?", "!")) and bool(_REPORTING.match(further))
    return word[-1] in "\"'»›)" and (following[0].islower() or reported)


def _with_quotations_opened(tokens: list[Word]) -> list[Word]:
    """In `'cause and effect'`, only the closing mark shows that the first is no apostrophe."""
    marks = [at for at, token in enumerate(tokens) if token.text[0] in "'‘’" and not _CLITIC.match(token.text, 1)]
    if len(marks) != 2 or without_typography(tokens[marks[0]].text).lower() not in ELIDED:
        return tokens
    opening, closing = marks
    if len(tokens[closing].text) > 1 or tokens[closing - 1].text.endswith("s"):
        return tokens
    text, start = tokens[opening]
    return [*tokens[:opening], Word(text[0], start), Word(text[1:], start + 1), *tokens[opening + 1 :]]
