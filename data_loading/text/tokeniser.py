"""English words as the Penn Treebank and CCGbank split them.

Each typed word is tokenised by itself, because reading measures may not look ahead. The rules are our own: NLTK's cut
addresses apart, spaCy's are less accurate at a far larger install, and SoMaJo's are under the GPL.
"""

from functools import lru_cache
from itertools import accumulate, pairwise

import regex

from ...modeling.limits import MAX_WORD_LENGTH
from ...modeling.word_spelling import INVISIBLE, without_typography

CLOSERS = "\"'»›)]}"
# What follows these belongs with them, so they never end a sentence.
LEADING_ABBREVIATIONS = frozenset(
    """Mr Mrs Ms Messrs Mme Mlle Dr Drs Prof Mt Ft Gen Col Lt Sgt Capt Cpl Maj Adm Cmdr Sen Sens Rep Reps Gov Pres Rev
    Hon Fr mr mrs dr prof vs Vs v cf Cf viz e.g E.g i.e I.e eg ie approx Approx P.S p.s PS incl esp
    Fig Figs Eq Eqs""".split()  # noqa: SIM905
)
# Those that are also words, such as "Sat" and "Mass", are left out.
_ABBREVIATIONS = LEADING_ABBREVIATIONS | frozenset(
    """St Jr Sr Esq Inc Ltd Co Cos Corp Bros Dept Univ Assn Ave Blvd Rd Hwy Ste Tel Ext Vol Vols Jan Feb Mar Apr Jun
    Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Thu Thur Thurs Fri Ala Ariz Calif Colo Conn Fla Ga Kan Ky Md Mich Minn
    Neb Nev Okla Tenn Tex Va Vt Wis Wyo st jr sr inc ltd co corp dept govt etc ect al ibid Ibid pp vol vols eds ext
    sp spp""".split()  # noqa: SIM905
)
_INITIALS = regex.compile(r"(?!I$)\p{Lu}|(?:\p{L}\.)+\p{L}|(?:\p{Lu}\p{Ll}?\.)+\p{Lu}\p{Ll}?")  # J, a.m and Ph.D

FOOTNOTE = r"\[(?:\d{1,4}(?:[,–-]\ ?\d{1,4}){0,20}|[a-z*]|(?:note|nb|n)\ \d{1,3}|\p{Ll}{1,20}\ needed)\]"
RAISED_FOOTNOTE = r"[⁰¹²³⁴⁵⁶⁷⁸⁹†‡]+"
EMOTICON = r"(?:[:;=]-?(?:\)+|\(+|[DP])|<3)(?![\w(])"
_WEB_ADDRESS = (
    r"(?:(?i:(?:https?|ftp|file)://|www\.|mailto:)|(?:[\w-]{1,63}\.){1,4}(?:com|org|net|edu|gov|io)/)"
    r"""(?:[^()<>\[\]"—]|\([^()]{0,200}\))*(?<![.,;:!?'…»])"""  # It may hold brackets, but ends in no punctuation.
)
_EMAIL_ADDRESS = r"\w(?:[\w'+%/-]|\.{1,3}(?!\.)){0,63}@\w[\w-]*(?:\.\w[\w-]*)*"
_WORD = r"""
    (?:(?<![^(\[=])[-−+]?\.?(?=\d))?                               # -5 and .5
    \w[\w²³]*
    (?:
      (?: [-‐‑/\\&'*·] | \.-                                       # well-known, and/or, AT&T and U.S.-based
        | (?<=\d)[,:](?=\d) | –(?=[\d\p{Lu}])                      # 1,000, 9:30 and 10–12
        | (?!(?<=\p{Ll}{3})\.(?:(?!Com\b)\p{Lu}\p{Ll}|\d\d?$))\.   # 3.5 and notes.txt, but not swam.They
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
            EMOTICON,
            r"-[LR][RCS]B-",
            r"\p{Lu}{1,3}\$(?!\p{L}) | [A-Z](?:\+\+|\#)(?![\w+]) | (?i:w/)(?!\w)",  # US$, C++ and w/
            r"(?i:'(?:s|m|d|re|ve|ll|em|til|n'?|\d\ds|\d\d(?!'))(?![\w-]) | 't(?=is\b|was\b))",  # Clitics and elisions.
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
    | (?<=^(?:do|does|did|is|are|was|were|has|have|had|could|would|should|ca))(?=nt$)
    | (?<=^i)(?=m$|ve$) | (?<=^(?:that|what))(?=s$) | (?<=^(?:you|they))(?=re$|ve$)
    | (?<=^[\d:]{1,5})(?=[ap]\.?m$)""",
    regex.VERBOSE | regex.IGNORECASE,
)
_AFTER_STOP = regex.compile(rf"[{regex.escape(CLOSERS)}]+|{FOOTNOTE}|{RAISED_FOOTNOTE}|{EMOTICON}")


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
    return next((token for token in reversed(tokens) if not _AFTER_STOP.fullmatch(token)), "")


def is_abbreviation(token: str) -> bool:
    """Whether a stop after this token is part of it."""
    token = token.rpartition("-")[2]  # As in anti-U.S.
    known = token in _ABBREVIATIONS or (len(token) > 2 and token.isupper() and token.title() in _ABBREVIATIONS)
    return known or token in ("MR", "DR", "ST") or bool(_INITIALS.fullmatch(token))


def _plain_tokens(word: str, abbreviations: bool) -> list[str]:
    tokens: list[str] = []
    for match in _TOKEN.finditer(word):
        is_final = not word[match.end() :].strip(CLOSERS)
        if match[0] == "." and tokens and is_abbreviation(tokens[-1]) and (abbreviations or not is_final):
            tokens[-1] += "."
        elif match[0] == ".." and tokens and is_abbreviation(tokens[-1]):  # Its own stop, and the sentence's.
            tokens[-1:] = [tokens[-1] + ".", "."]
        else:
            tokens += _SEAM.split(match[0]) if match["word"] else [match[0]]
    return tokens
