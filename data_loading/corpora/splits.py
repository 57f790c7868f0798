"""Which files of a corpus belong to which split: by treebank section, or by a word in the name.

A split's name may be a file's or a folder's, as in `train.auto`, `en-dev.conllu`, `test/a.mrg` or `eng.testa`. Sections
are named as in `wsj_2301.mrg`, `wsj02-21.stagged`, `sec23/a.auto` or `AUTO/02/a.auto`, and divided by a scheme:

| `--sections` | Train / validation / test | Default for |
|---|---|---|
| `ccgbank` | 02-21 / 00 / 23 | CCG banks |
| `wsj` | 00-18 / 19-21 / 22-24 | the Penn Treebank |
| `thesis` | 01-22 / 00 / 23 | |

A lone file or section is taken whole. A file that belongs to two splits, such as `train+dev.auto`, is refused. One that
belongs to none is read only by `--split all`, since a guess could put test sentences into training.
"""

import logging
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from ...modeling.errors import InputError

logger = logging.getLogger(__name__)

SPLITS = ("train", "validation", "test")
WHOLE = "all"

Groups = dict[str, list[Path]]
Sections = Mapping[Path, range]  # For each file whose name or folder says so, the sections that it holds.

# Sections for training, validation and test.
SECTION_SCHEMES = {
    "ccgbank": "02-21/00/23",
    "thesis": "01-22/00/23",  # Bais (2024) on the Penn Treebank.
    "wsj": "00-18/19-21/22-24",  # The usual split for POS tagging.
}
_SPLIT_WORDS = {
    **dict.fromkeys(("train", "training", "trn"), "train"),
    # The CoNLL shared tasks call their validation set testa.
    **dict.fromkeys(("dev", "devel", "development", "val", "valid", "validation", "testa"), "validation"),
    **dict.fromkeys(("test", "testing", "tst", "testb"), "test"),
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WORD_ENDING = re.compile(r"(?:set|data|split)$")

_NUMBERS = r"(\d\d?)(?:(?:[-_–]|[-_]?to[-_]?)(\d\d))?(?![-_.]?\d)"
_DOCUMENT = re.compile(r"wsj[-_]?(\d\d)\d\d(?!\d)", re.IGNORECASE)
_NAMED = re.compile(rf"(?<![a-z])(?:wsj|ptb|(?:ccg)?(?:re)?bank|sec|sect|sections?)[-_. ]?{_NUMBERS}", re.IGNORECASE)
_UNNAMED = re.compile(rf"(?<!\d)(?<!\d[-_.]){_NUMBERS}")
_USUAL_TRAINING = {range(2, 22), range(2, 23), range(1, 23), range(19)}
_USUAL_HELD_OUT = {range(1), range(22, 23), range(23, 24), range(24, 25), range(19, 22), range(22, 25)}


def split_name(word: str) -> str:
    return _SPLIT_WORDS.get(word.lower(), word)


def parse_sections(text: str) -> set[int] | None:
    """The sections in "02-21" or "00,22-24"; None for other text."""
    if not re.fullmatch(r"\d\d?(-\d\d?)?(,\d\d?(-\d\d?)?)*", text):
        return None
    ranges = [[int(end) for end in part.split("-")] for part in text.split(",")]
    return {section for ends in ranges for section in range(ends[0], ends[-1] + 1)}


def sections_of(files: Sequence[Path], *, expected: bool = False) -> Sections:
    """From names such as `wsj_2301.mrg`, `23/a.auto`, `wsj02-21.stagged` or `sec00/a.auto`.

    A number with no such word before it, as in `23.auto`, might number a shard. It counts where the user has said to
    expect sections, or where the numbers are those of a usual division.
    """
    found = {file: held for file in files if (held := _certain_sections(file))}
    others = {file: held for file in files if file not in found and (held := _named_by(_UNNAMED, file))}
    numbers = {*found.values(), *others.values()}
    has_test = range(23, 24) in numbers and (len(numbers) < 20 or all(file.name[0].isdigit() for file in others))
    each = [section for held in numbers for section in held]
    could_be_sections = len(each) == len(set(each)) and max(each, default=0) < 25
    is_usual = (has_test or numbers & _USUAL_TRAINING) and could_be_sections
    # A held-out file vouches for those that are named like it but for their numbers, whatever else lies beside them.
    series = {file: _UNNAMED.sub("", str(file)) for file in others}
    with_held_out = {series[file] for file, held in others.items() if held in _USUAL_HELD_OUT}
    vouched = (held for file, held in others.items() if series[file] in with_held_out)
    return found | others if expected or is_usual or _USUAL_TRAINING & {*found.values(), *vouched} else found


def is_whole_sections(file: Path) -> bool:
    """Whether the file's own name is that of sections, and not that of a document in one."""
    return not _DOCUMENT.search(file.name) and not _is_section_folder(file.parent) and bool(_NAMED.search(file.name))


def is_bank_document(file: Path) -> bool:
    """Whether the file lies where CCGbank keeps its documents, as in `AUTO/02/`. Its name is then only a name."""
    return _is_section_folder(file.parent) and file.absolute().parent.parent.name.upper() in ("AUTO", "PARG")


def _certain_sections(file: Path) -> range | None:
    if document := _DOCUMENT.search(file.name):
        return range(int(document[1]), int(document[1]) + 1)
    if _is_section_folder(file.parent):
        return range(int(file.parent.name), int(file.parent.name) + 1)
    return _named_by(_NAMED, file)


def _is_section_folder(folder: Path) -> bool:
    return bool(re.fullmatch(r"\d\d", folder.name))


def _named_by(pattern: re.Pattern[str], file: Path) -> range | None:
    match = pattern.search(file.name) or pattern.fullmatch(file.parent.name)
    return range(int(match[1]), int(match[2] or match[1]) + 1) or None if match else None


def _split_words(part: str) -> list[str | None]:
    return [_SPLIT_WORDS.get(_WORD_ENDING.sub("", word.lower())) for word in _WORD.findall(part)]


def split_named_in(file: Path, root: Path) -> str | None:
    return next(filter(None, reversed(_split_words(str(file.relative_to(root))))), None)


def divide(files: Sequence[Path], root: Path, sections: Sections, scheme: str, *, by_name: bool) -> Groups:
    """The files of each split that has any. A split's name counts before a section's number."""
    is_numbered = len(set(sections.values())) > 1
    names = _named_splits(files, root, is_numbered) if by_name else dict.fromkeys(files)
    if is_numbered or (sections and any(names.values())):
        names |= _by_section({file: held for file, held in sections.items() if not names[file]}, scheme)
    groups = {split: members for split in SPLITS if (members := [file for file in files if names[file] == split])}
    # A scheme leaves some sections out on purpose.
    if groups and (left_out := [file for file in files if not names[file] and file not in sections]):
        logger.warning("%d file(s) are in no split, such as %s", len(left_out), left_out[0])
    return groups


def _named_splits(files: Sequence[Path], root: Path, is_numbered: bool) -> dict[Path, str | None]:
    """In a bank laid out in sections, a document may happen to be called `driving-test`, and that names no split.

    The folders above the sections can still name splits, as in `train/00` beside `test/00`.
    """
    names = {file: split_named_in(file, root) for file in files}
    in_sections = {file for file in files if _is_section_folder(file.parent)}
    if not any(map(is_bank_document, in_sections)) and (not is_numbered or all(map(names.get, in_sections))):
        in_sections = set()  # Numbered folds or shards, as with `01/train.tsv` and `01/test.tsv`.
    above = {file: split_named_in(file.parent, root) for file in in_sections}
    names |= above if len(set(above.values())) > 1 else dict.fromkeys(above)
    for file in files:
        if names[file] and file not in in_sections:
            _refuse_two_names(file)
    return names


def _refuse_two_names(file: Path) -> None:
    if any(first and second and first != second for first, second in pairwise(_split_words(file.name))):
        raise InputError(f"{file} is named for two splits; give it one name of train, dev and test, or move it away")


def _by_section(sections: Sections, scheme: str) -> dict[Path, str | None]:
    stated = [parse_sections(part) for part in SECTION_SCHEMES.get(scheme, scheme).split("/")]
    parts = [part for part in stated if part]
    if len(stated) != len(SPLITS) or len(parts) != len(SPLITS):
        names = ", ".join(SECTION_SCHEMES)
        raise InputError(f"'{scheme}' is not a division of sections; use {names} or ranges such as 02-21/00/23")
    if sum(map(len, parts)) != len(set().union(*parts)):
        raise InputError(f"the sections of '{scheme}' overlap; a section may be in one split only")
    return {file: split for split, part in zip(SPLITS, parts, strict=True) for file in files_within(sections, part)}


def files_within(sections: Sections, wanted: set[int]) -> list[Path]:
    """The files that hold these sections. A file cannot be divided."""
    files = [file for file, held in sections.items() if wanted.intersection(held)]
    for file in files:
        if not wanted.issuperset(held := sections[file]):
            raise InputError(
                f"{file} holds sections {held[0]:02}-{held[-1]:02}, of which only some belong together here; "
                "state a division that keeps it whole, as in --sections 02-21/22/23"
            )
    return sorted(files)
