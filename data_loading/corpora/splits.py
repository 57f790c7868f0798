"""Which files of a corpus belong to which split: by treebank section, or by a word in the name."""

import re
from collections.abc import Sequence
from pathlib import Path

from ccgformer.modeling.errors import InputError

SPLITS = ("train", "validation", "test")
WHOLE = "all"

# Sections for training, validation and test.
SECTION_SCHEMES = {
    "ccgbank": "02-21/00/23",
    "thesis": "01-22/00/23",  # Bais (2024) on the Penn Treebank.
    "wsj": "00-18/19-21/22-24",  # The usual split for POS tagging.
}
_SPLIT_WORDS = {
    "train": "train",
    "training": "train",
    "dev": "validation",
    "devel": "validation",
    "development": "validation",
    "val": "validation",
    "valid": "validation",
    "validation": "validation",
    "test": "test",
    "testing": "test",
}


def split_name(word: str) -> str:
    return _SPLIT_WORDS.get(word.lower(), word)


def parse_sections(text: str) -> set[int] | None:
    """The sections in "02-21" or "00,22-24"; None for other text."""
    if not re.fullmatch(r"\d\d?(-\d\d?)?(,\d\d?(-\d\d?)?)*", text):
        return None
    ranges = [[int(end) for end in part.split("-")] for part in text.split(",")]
    return {section for ends in ranges for section in range(ends[0], ends[-1] + 1)}


def section_of(file: Path) -> int | None:
    """From a name such as `wsj_2301.mrg`, or else from a two-digit folder."""
    match = re.match(r"wsj_(\d\d)\d\d\.", file.name, re.IGNORECASE) or re.fullmatch(r"(\d\d)", file.parent.name)
    return int(match[1]) if match else None


def split_named_in(file: Path, root: Path) -> str | None:
    words = re.findall(r"[a-z]+", str(file.relative_to(root)).lower())
    return next((_SPLIT_WORDS[word] for word in reversed(words) if word in _SPLIT_WORDS), None)


def split_by_name(files: Sequence[Path], root: Path) -> dict[str, list[Path]]:
    groups: dict[str, list[Path]] = {split: [] for split in SPLITS}
    for file in files:
        if split := split_named_in(file, root):
            groups[split].append(file)
    return {split: members for split, members in groups.items() if members}


def split_by_section(files: Sequence[Path], scheme: str) -> dict[str, list[Path]]:
    parts = [parse_sections(part) for part in SECTION_SCHEMES.get(scheme, scheme).split("/")]
    sections = [part for part in parts if part]
    if len(parts) != len(SPLITS) or len(sections) != len(SPLITS):
        names = ", ".join(SECTION_SCHEMES)
        raise InputError(f"'{scheme}' is not a division of sections; use {names} or ranges such as 02-21/00/23")
    if sum(map(len, sections)) != len(set().union(*sections)):
        raise InputError(f"the sections of '{scheme}' overlap; a section may be in one split only")
    groups = {split: [f for f in files if section_of(f) in part] for split, part in zip(SPLITS, sections, strict=True)}
    return {split: members for split, members in groups.items() if members}
