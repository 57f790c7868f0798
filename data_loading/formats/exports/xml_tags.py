"""XML tags as text, since XML libraries recurse over a tree and refuse some characters."""

import re

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_ILLEGAL = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
# A reader would turn literal tabs and line breaks in an attribute into spaces.
_REFERENCES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)


def start_tag(element: str, /, **attributes: object) -> str:
    """Attributes that are None are left out, and a character that XML forbids reads back as text such as `&#7;`."""
    pairs = (f' {name}="{_text(value)}"' for name, value in attributes.items() if value is not None)
    return f"<{element}{''.join(pairs)}>"


def empty_tag(element: str, /, **attributes: object) -> str:
    return start_tag(element, **attributes).removesuffix(">") + "/>"


def _text(value: object) -> str:
    text = f"{value:.4f}" if isinstance(value, float) else str(value)
    return _ILLEGAL.sub(lambda match: f"&#{ord(match[0])};", text).translate(_REFERENCES)
