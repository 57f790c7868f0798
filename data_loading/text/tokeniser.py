"""English words as the Penn Treebank and CCGbank split them.

Each typed word is tokenised by itself, because reading measures may not look ahead. The rules are our own: NLTK's cut
addresses apart, spaCy's are less accurate at a far larger install, and SoMaJo's are under the GPL.

- These are split: `do n't`, `Smith 's`, `can not`, `£ 5`, `12 %`, `otter — a`.
- These stay whole: `well-known`, `and/or`, `1,000.50`, `AT&T`, `Ph.D.`, and web and e-mail addresses.
- A list's `1.` is one token, and so is a footnote mark such as `[4]`, `[note 2]` or `¹`.

Models read curly quotation marks as straight ones, and see no soft hyphen, zero-width space or mark of direction.
"""

from functools import lru_cache
from itertools import accumulate, pairwise

import regex

from ...modeling.limits import MAX_WORD_LENGTH
from ...modeling.word_spelling import INVISIBLE, without_typography
from .english import ABBREVIATIONS, CLIPPED, ELIDED, OPENERS, is_word

CLOSERS = "\"'»›)]}"
_INITIALS = regex.compile(r"(?!I$)\p{Lu}|(?:\p{L}\.)+\p{L}|(?:\p{Lu}\p{Ll}?\.)+\p{Lu}\p{Ll}?")  # J, a.m and Ph.D

FOOTNOTE = r"\[(?:\d{1,4}(?:[,–-]\ ?\d{1,4}){0,20}|[a-z*]|(?:note|nb|n)\ \d{1,3}|\p{Ll}{1,20}\ needed)\]"
RAISED_FOOTNOTE = r"[⁰¹²³⁴⁵⁶⁷⁸⁹†‡]+"
EMOJI = r"(?=\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f|(?=\p{Extended_Pictographic})[☀-➿🌀-🫿])\X"
FACE = rf"(?:(?:[:;=]-?(?:\)+|\(+|[DP])|<3|\^_*\^|-_+-)(?![\w(])|{EMOJI})"  # An emoticon or any emoji.
_WEB_ADDRESS = (
    r"(?:(?i:(?:https?|ftp|file)://|www\.|mailto:)|(?:[\w-]{1,63}\.){1,4}(?:com|org|net|edu|gov|io)/)"
    r"""(?:[^()<>\[\]"—]|\([^()]{0,200}\))*(?<![.,;:!?'…»])"""  # It may hold brackets, but ends in no punctuation.
)
_EMAIL_ADDRESS = r"\w(?:[\w'+%/-]|\.{1,3}(?!\.)){0,63}@\w[\w-]*(?:\.\w[\w-]*)*"
_OPENER = rf"(?:{'|'.join(sorted(OPENERS))})(?![\w-]|\.\w)"
_NEXT_SENTENCE = rf"""(?<=\p{{Ll}}{{2}}|\d|\b(?:Mr|Ms|Dr))\.(?!Com\b)\p{{Lu}}\p{{Ll}}
    | (?<=\w\w)\.{_OPENER} | \.(?=\w\w){_OPENER} | (?<=\p{{Ll}}{{3}})\.\d\d?$"""
_WORD = rf"""
    (?:(?<![^(\[=])[-−+]?\.?(?=\d))?                               # -5 and .5
    \w[\w²³]*
    (?:
      (?: [-‐‑/\\&'*·] | \.-                                       # well-known, and/or, AT&T and U.S.-based
        | (?<=\d)[,:](?=\d) | –(?=[\d\p{{Lu}}])                    # 1,000, 9:30 and 10–12
        | (?!{_NEXT_SENTENCE})\.                                   # 3.5 and notes.txt, but not swam.They
      )\w[\w²³]*
    )*
"""
# At each place, the first of these that fits.
_TOKEN = regex.compile(
    "|".join(
        [
            _WEB_ADDRESS,
            _EMAIL_ADDRESS,
            r"(?<!\w)[@\#]\p{L}\w*",  # @keeper and #otters
            FOOTNOTE,
            RAISED_FOOTNOTE,
            FACE,
            r"-[LR][RCS]B-",
            r"\p{Lu}{1,3}\$(?!\p{L}) | [A-Z](?:\+\+|\#)(?![\w+]) | (?i:w/)(?!\w)",  # US$, C++ and w/
            r"(?i:'(?:s|m|d|re|ve|ll|em|til|n'?|\d\ds|\d\d(?!'))(?![\w-]) | 't(?=is\b|was\b))",  # Clitics and elisions.
            rf"(?<!\w)(?i:{'|'.join([*ELIDED, *CLIPPED])})(?![\w-])",
            f"(?P<word>{_WORD})",
            r"[?!]+ | (?P<mark>[-.*=_~+<>\#$/`'^])(?P=mark)*",  # ?!, -- and ...
            r"\X",
        ]
    ),
    regex.VERBOSE,
)
# Where a word falls apart: before a clitic, within a fused form, and between a time and its half of the day.
_SEAM = regex.compile(
    r"""(?<=\w)(?=(?:n't|'s|'m|'d|'re|'ve|'ll){1,3}$)
    | (?<=^can)(?=not$) | (?<=^(?:gon|wan))(?=na$) | (?<=^got)(?=ta$) | (?<=^(?:lem|gim))(?=me$)
    | (?<=^(?:do|does|did|is|are|was|were|has|have|had|could|would|should|ca|ai))(?=nt$)
    | (?<=^i)(?=m$|ve$) | (?<=^(?:that|what|there|he|she))(?=s$) | (?<=^(?:you|they))(?=re$|ve$)
    | (?<=^[\d:]{1,5})(?=[ap]\.?m$)""",
    regex.VERBOSE | regex.IGNORECASE,
)
AFTER_STOP = regex.compile(rf"[{regex.escape(CLOSERS)}]+|{FOOTNOTE}|{RAISED_FOOTNOTE}|{FACE}")


@lru_cache(maxsize=2**13)
def word_tokens(word: str, *, abbreviations: bool = True) -> tuple[str, ...]:
    """The treebank tokens of one typed word, in its own characters. An abbreviation keeps its stop."""
    plain = without_typography(word)
    if len(word) > MAX_WORD_LENGTH or not plain:  # A word past the limit stays whole, and its sentence is flagged.
        return (word,)
    starts = [*accumulate(map(len, _plain_tokens(plain, abbreviations)))][:-1]
    if len(plain) < len(word):  # An invisible character stays with the token before it.
        places = [place for place, character in enumerate(word) if character not in INVISIBLE]
        starts = [places[start] for start in starts]
    return tuple(word[start:end] for start, end in pairwise([0, *starts, len(word)]))


def ends_sentence(word: str) -> bool:
    """Whether the word has a full stop, question mark or exclamation mark with only closing marks after it."""
    last = last_token(word)
    return last == "." or last.endswith(("?", "!"))


@lru_cache(maxsize=2**13)
def last_token(word: str) -> str:
    """The word's last token, in plain spelling, apart from closing marks. It is empty if the word has only those."""
    tokens = list(word_tokens(without_typography(word)[-MAX_WORD_LENGTH:]))
    if len(tokens) > 2 and tokens[-2] == "." and tokens[-1].isdecimal():  # A footnote's number, no longer raised.
        tokens.pop()
    return next((token for token in reversed(tokens) if not AFTER_STOP.fullmatch(token)), "")


def is_abbreviation(token: str) -> bool:
    """Whether a stop after this token is part of it."""
    token = token.rpartition("-")[2]  # As in anti-U.S.
    known = token in ABBREVIATIONS or (len(token) > 2 and token.isupper() and token.title() in ABBREVIATIONS)
    return known or token in ("MR", "DR", "ST") or bool(_INITIALS.fullmatch(token))


def _plain_tokens(word: str, abbreviations: bool) -> list[str]:
    tokens: list[str] = []
    for match in _TOKEN.finditer(word):
        is_final = not word[match.end() :].strip(CLOSERS)
        if match[0] == "." and tokens and is_abbreviation(tokens[-1]) and (abbreviations or not is_final):
            tokens[-1] += "."
        elif match[0] == ".." and tokens and is_abbreviation(tokens[-1]):  # Its own stop, and the sentence's.
            tokens[-1:] = [tokens[-1] + ".", "."]
        elif match[0] == "'" and tokens and "'" not in tokens and _drops_its_g(tokens[-1]):
            tokens[-1] += "'"
        else:
            tokens += _SEAM.split(match[0]) if match["word"] else [match[0]]
    return tokens


def _drops_its_g(word: str) -> bool:
    """As in `singin'`. After `cabin` or `Martin`, an apostrophe closes a quotation."""
    return word.lower().endswith("in") and not is_word(word) and (word.islower() or is_word(word + "g"))
