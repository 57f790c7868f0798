"""One escape for the formats that have none of their own: `&#124;` is `|`, and `&#;` is the empty string."""

import re
import sys

_ESCAPE = re.compile(r"&#(\d{0,7});")


def escape(text: str, reserved: str, *, whole: str | None = None) -> str:
    """Escape line breaks, the `reserved` characters, and the text as a whole if it is the reserved word `whole`."""
    if not text:
        return "&#;"
    unsafe = {*reserved, "\n", "\r", "\0", "\ufeff"}
    at_risk = {match.start() for match in _ESCAPE.finditer(text)}
    at_risk |= {edge for edge in (0, len(text) - 1) if text[edge].isspace() or text == whole}
    return "".join(f"&#{ord(c)};" if c in unsafe or i in at_risk else c for i, c in enumerate(text))


def unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&#" in text else text


def _character(match: re.Match[str]) -> str:
    if not match[1]:
        return ""
    code = int(match[1])
    return chr(code) if code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else match[0]
