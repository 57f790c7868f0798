r"""Words in the formats that have no escape of their own.

Tag files write `|` as `&#124;` and the empty string as `&#;`. AUTO and PARG, which other tools must read, have only
the treebank's bracket names, and refuse what they cannot hold.

Every format that is both written and read gives back any Unicode word, with these exceptions:

- `auto` and `parg` write `( ) { }` as `-LRB- -RRB- -LCB- -RCB-`, which stay so when read. They refuse an empty word,
  and one with a space, tab, line break or NUL. `auto` also refuses one that ends like the entity tag `|B-PERSON`.
- `penn` writes those four brackets alike in a derivation, and any other bracket or space by its code point.
- `candc` and `jigg` cannot hold most control characters, which read back as text such as `&#7;`.

Models read `-LRB-` as `(`, and `1\/2` as `1/2`. `conllu` and `stagged` are for programs, so they leave a formula such
as `=1+1` as it is.
"""

import re
import sys
from functools import cache

from ...modeling.errors import InputError
from ...modeling.word_spelling import BRACKET_ESCAPES

NOT_IN_A_LINE = r"\n\r\0\ud800-\udfff"  # For a character class.

_ESCAPE = re.compile(r"&#(\d{0,7});")
_NOT_IN_A_FIELD = re.compile(rf"[ \t{NOT_IN_A_LINE}]|^\Z")


def escape(text: str, reserved: str, *, whole: str | None = None) -> str:
    """Escape line breaks, the `reserved` characters, and the text as a whole if it is the reserved word `whole`."""
    at_risk = _at_risk(reserved + text[:1] if text == whole else reserved)
    return at_risk.sub(lambda match: f"&#{ord(match[0])};", text) or "&#;"


@cache
def _at_risk(reserved: str) -> re.Pattern[str]:
    return re.compile(rf"[{re.escape(reserved)}{NOT_IN_A_LINE}\ufeff]|^\s|\s\Z|&(?=#\d{{0,7}};)")


def unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&#" in text else text


def _character(match: re.Match[str]) -> str:
    if not match[1]:
        return ""
    code = int(match[1])
    return chr(code) if code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else match[0]


def as_field(text: str, format: str, what: str) -> str:
    """The text as one field between spaces."""
    if _NOT_IN_A_FIELD.search(text):
        raise InputError(
            f"{format} cannot hold {what}, {text!r:.60}, as it is empty or has a space or control character; try jsonl"
        )
    return text


def treebank_word(word: str, position: int, format: str) -> str:
    return BRACKET_ESCAPES.get(word) or as_field(word, format, f"word {position + 1}")


def nearest_field(text: str) -> str:
    """What `as_field` accepts, where the exact text is kept elsewhere."""
    return _NOT_IN_A_FIELD.sub("_", "_".join(text.split()))
