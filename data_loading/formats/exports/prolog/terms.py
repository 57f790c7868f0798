r"""Words and categories as Prolog terms, in both directions: `'O\'Neil'`, `(s:dcl\np)/np`."""

import re
import sys
from functools import lru_cache

from .....modeling.ccg.category import MAX_LENGTH, Category
from .....modeling.errors import InputError

QUOTED = r"'(?:[^'\\]++|\\.|'')*+'"  # Possessive, or a run of quotation marks takes exponential time.

_PUNCTUATION = {"comma": ",", "period": ".", "colon": ":", "semi": ";", "semicolon": ";", "conj": "conj"}
_PUNCTUATION_NAMES = {mark: name for name, mark in _PUNCTUATION.items() if name != "semicolon"}
_SURROGATES = range(0xD800, 0xE000)
_SPACE_OR_QUOTED = re.compile(rf"({QUOTED})|\s++")
_CATEGORY_ATOM = re.compile(rf"([^\W\d]\w*|{QUOTED})(?::(\w+|{QUOTED}))?")
_IN_CCGBANK_NOTATION = re.compile(r"'(?=.*[\[/\\])[^\s']++'")
_PLAIN_ATOM = re.compile(r"[a-z][a-z0-9_]*")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}
# Any other backslash is text: depccg does not escape the one in the Penn Treebank's `1\/2`.
_ESCAPE = re.compile(r"""\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{1,6}\\|[nrt\\'"`])|'(')""")


def unquoted(atom: str) -> str:
    return _ESCAPE.sub(_escaped_character, atom[1:-1]) if atom.startswith("'") else atom


def _escaped_character(match: re.Match[str]) -> str:
    escape = match[1] or match[2]
    if len(escape) == 1:
        return _CONTROLS.get(escape, escape)
    if (code := int(escape[1:].rstrip("\\"), 16)) > sys.maxunicode or code in _SURROGATES:
        raise InputError(f"{match[0]} is not a character")
    return chr(code)


def quoted(text: str) -> str:
    is_plain = text.isprintable() and "\\" not in text and "'" not in text
    return f"'{text if is_plain else ''.join(map(_in_quotes, text))}'"


def _in_quotes(character: str) -> str:
    if character.isprintable():
        return f"\\{character}" if character in "\\'" else character
    code = ord(character)
    if code in _SURROGATES:  # Neither UTF-8 nor Prolog can hold one.
        return f"&#{code};"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


@lru_cache(maxsize=2**12)
def prolog_category(term: str) -> Category:
    r"""Boxer's `s:dcl\np`, or C&C's `'S[dcl]\NP'`. Feature variables are dropped."""

    def respell(atom: re.Match[str]) -> str:
        name, feature = unquoted(atom[1]), atom[2] or ""
        if name == atom[1] or _PLAIN_ATOM.fullmatch(name):
            name = _PUNCTUATION.get(name, name.upper())
        is_variable = feature in ("", "'X'") or feature[0].isupper() or feature[0] == "_"
        return name + ("" if is_variable else f"[{unquoted(feature)}]")

    if len(term) > 10 * MAX_LENGTH:  # It is refused, without the cost of respelling it.
        return Category.parse(term)
    if _IN_CCGBANK_NOTATION.fullmatch(term):
        return Category.parse(term[1:-1].replace("\\\\", "\\").replace("[X]", ""))
    return Category.parse(_CATEGORY_ATOM.sub(respell, _SPACE_OR_QUOTED.sub(r"\1", term)))


@lru_cache(maxsize=2**12)
def category_term(category: Category, bracketed: bool = False) -> str:
    if category.slash:
        slash = category.slash[0]
        text = category_term(category.result, True) + slash + category_term(category.argument, True)
        return f"({text})" if bracketed or slash == "|" else text  # Prolog's `|` binds less tightly than a comma.
    name, feature = category.name, category.feature
    if name in _PUNCTUATION_NAMES:
        name = _PUNCTUATION_NAMES[name]
    else:
        name = name.lower() if name.isupper() and _PLAIN_ATOM.fullmatch(name.lower()) else quoted(name)
    if not feature:
        return name
    return f"{name}:{feature if _PLAIN_ATOM.fullmatch(feature) else quoted(feature)}"
