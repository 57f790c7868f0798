"""Telling a file's format from its name and its first lines.

An extension in the table of formats decides, in any letter case and with or without `.gz`. Otherwise the first lines
do. If that fails, state the format with `--data_format`. Of several formats in a folder, the first in the table is
read.
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ...modeling.errors import InputError
from ..files.text_files import first_lines
from .reader_parts.column_roles import kind_of
from .registry import FORMATS, READABLE

Look = Callable[[Sequence[str]], object]  # Whether the first lines other than comments and blanks are of a format.

_LINES = 200
_COMMENT = re.compile(r"[#%](?![|\t/_])")  # Before a separator, these signs are words.
_SCORED = r"(?:ID=.*\n)*+"  # Headers, of which a failure has nothing else.
_XML = r"(?:<[?!][^>]*+>\s*+)*+"
_BARRED = re.compile(r"(?:(?=\S+\|\S)\S++ *+)++")
_AFTER_DEPENDENCIES = re.compile(r"<c> [^\s|]++\|")
_JOINED = [re.compile(rf"(?:(?=\S+{sign}[^\s{sign}]++(?!\S))\S++ *+)++") for sign in "/_"]


def _starts(pattern: str) -> Look:
    compiled = re.compile(pattern, re.MULTILINE)
    return lambda lines: compiled.match("\n".join(lines))


def _is_tagged(lines: Sequence[str]) -> bool:
    """Nearly every line is of `word/TAG` or of `word_TAG`. A list of paths or names has no known tags."""
    for sign, joined in zip("/_", _JOINED, strict=True):
        items = [line.split() for line in lines if joined.fullmatch(line)]
        tags = [item.rpartition(sign)[2] for line in items for item in line]
        if len(items) > 0.8 * len(lines) and (len(tags) > len(items) or kind_of(tags)):
            return True
    return False


def _is_columns(lines: Sequence[str]) -> bool:
    """Two columns may hold any tags. More than two are told from prose by tabs, or by tags of a known kind."""
    if re.fullmatch(r"[^\t]+(?:\t+[^\t]+)+|\S+ +\S+", lines[0]):
        return True
    rows = [line.split() for line in lines]
    alike = [row for row in rows if len(row) == len(rows[-1 if len(rows) < 3 else -2])]
    return len(alike) > 0.8 * len(rows) and any(map(kind_of, [*zip(*alike, strict=True)][1:]))


# In the order in which they are tried.
_LOOKS: dict[str, Look] = {
    "depccg-conll": _starts(r"1(?:\t[^\t\n]*){8}\t\(<[TL] "),
    "depccg-ptb": _starts(rf"(?=ID=){_SCORED}\(ROOT |\(ROOT \((?:S\[|.*\(\(*(?:S|NP|N|PP)(?:\[\w+\])?[/\\])"),
    "depccg-ja": _starts(rf"{_SCORED}\{{[^\s\"{{}}]\S* \S+(?: \{{|\}}$)"),
    "depccg-deriv": _starts(r"ID=\S+ log probability=.*\n(?!ID=|\(<).+\n(?!ID=|\(<)."),
    "depccg-html": _starts(r"(?i:<!doctype html>)(?s:.*)<p>ID="),
    "depccg-json": _starts(r'\{\s*"\d+"\s*:\s*\[\s*[{\]]'),
    "auto": _starts(r"ID=\S|\(<[TL] "),
    "prolog": _starts(r":- |ccg(?:_analysis)?\(|w\(\d+, ?\d+,|/\*"),
    "gmb": _starts(rf"{_XML}<xdrs-output\b"),
    "candc": _starts(rf"{_XML}<(?:candc|ccg)\b"),
    "jigg": _starts(rf"{_XML}<(?:root|document|sentences)\b"),
    "penn": _starts(r"\*x\*|\($|\( *\(|\([^\s()|]+(?: *\(|$)"),
    "conllu": _starts(r"\d[\d.-]*(?:\t[^\t\n]*){9}$"),
    "lambeq": _starts(r'\[?\s*(?:null[\s,]*)*+\{(?!.*"tokens")(?s:(?=.*"type"\s*:).*"(?:rule|children)"\s*:)'),
    "jsonl": _starts(r'\{\s*"'),
    "parg": _starts(r'<s id="'),
    "stagged": lambda lines: _BARRED.fullmatch(lines[0]) or any(map(_AFTER_DEPENDENCIES.match, lines)),
    "tagged": _is_tagged,
    "columns": _is_columns,
}
# Formats that tools save under another one's extension.
_LOOKALIKES = {"penn": "depccg-ptb", "conllu": "depccg-conll", "jsonl": "lambeq"}
_PICTURE = re.compile(r"(?:.*\n){2}-{2,}[^\s-]+(?: |$)|(?:<\?xml.*\n)?<svg|(?i:<!doctype html>)|\\documentclass", re.M)


def detect_format(path: Path) -> str:
    name = format_by_suffix(path) or format_by_content(path)
    if name:
        return name
    lines = first_lines(path, _LINES)
    if len(lines) < _LINES and not _content(lines):
        raise InputError(f"{path} holds no sentences; is it the right file?")
    if _PICTURE.match("\n".join(_content(lines))):
        raise InputError(f"{path}:1: this is a picture, which is not read back; write the parses with --format auto")
    raise InputError(f"{path}:1: cannot tell the format; state it with --data_format ({', '.join(READABLE)})")


def format_by_suffix(path: Path) -> str | None:
    file_name = path.name.lower().removesuffix(".gz")
    name = next((name for name, format in FORMATS.items() if file_name.endswith(format.suffixes)), None)
    if name in _LOOKALIKES and _LOOKS[_LOOKALIKES[name]](_content(first_lines(path, 20))):
        return _LOOKALIKES[name]
    return name


def format_by_content(path: Path) -> str | None:
    return format_of_lines(first_lines(path, _LINES, strict=True))


def format_of_lines(lines: Sequence[str]) -> str | None:
    content = _content(lines)
    name = next((name for name, look in _LOOKS.items() if look(content)), None) if content else None
    return None if name == "columns" and _PICTURE.match("\n".join(content)) else name


def _content(lines: Sequence[str]) -> list[str]:
    stripped = (line.strip() for line in lines)
    return [line for line in stripped if line and not _COMMENT.match(line)]
