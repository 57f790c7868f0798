r"""CCGbank's PARG format: predicate-argument dependencies, one a line.

    <s id="name"> last-position
    argument  predicate  category  slot  argument-word  predicate-word  [<XB> or <XU>]
    <\s>

Positions count from 0. A word that is in no dependency is not in the file, so `attach` joins PARG to its AUTO file.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...modeling.ccg.category import Category
from ...modeling.ccg.coindexation import Reach
from ...modeling.ccg.dependencies import Dependency
from ...modeling.errors import InputError
from ..files.entries import REFUSE, Block, Faults, blocks, content_lines
from ..files.text_files import located, prefixed, read_lines
from ..sentences import Analysis, Sentence
from .escapes import NOT_IN_A_LINE, treebank_word

_UNKNOWN_WORD = "_"
_MAX_LENGTH = 100_000  # A header costs nothing to write, but its words take memory.
_HEADER = re.compile(r'<s id="([^"]*)">\s*(-1|[0-9]{1,18})?')
_LINE = re.compile(
    r"([0-9]{1,6})[ \t]+([0-9]{1,6})[ \t]+(\S+)[ \t]+([0-9]{1,3})[ \t]+([^ \t]+)[ \t]+([^ \t]+)(?:[ \t]+<X([BU])>)?"
)
_FOOTER = "<\\s>"
_REACHES: dict[str | None, Reach] = {None: "", "B": "B", "U": "U"}


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    """Words that the file does not give are `_`, and only predicates have tags."""
    for header, block in _entries(path, faults):
        with faults.entry():
            yield _sentence(header, block, path)


def _entries(path: Path, faults: Faults) -> Iterator[tuple[re.Match[str], Block]]:
    lines = content_lines(read_lines(path))
    for block in blocks(lines, path, lambda last, this: last[1] == _FOOTER or this[1].startswith("<s ")):
        number, line = block[0]
        if header := _HEADER.fullmatch(line):
            yield header, block
        else:
            faults.add(f"{path}:{number}: expected '<s id=\"...\">' but found '{line[:40]}'; is this PARG?")


def _sentence(header: re.Match[str], block: Block, path: Path) -> Sentence:
    id, length, place = header[1], int(header[2] or -1) + 1, f"{path}:{block[0][0]}"
    if length > _MAX_LENGTH:
        raise InputError(f"{place}: the header announces {length:,} words; it should give the last one's position")
    tokens = [_UNKNOWN_WORD] * length
    tags: list[str | None] = [None] * length
    found: list[Dependency] = []
    for number, line in block[1:]:
        if line == _FOOTER:
            return Sentence(id, tokens, [Analysis(tags, "supertag", dependencies=found)], place=place)
        with located(path, number):
            dependency, argument, predicate = _read_line(line, length)
        found.append(dependency)
        tokens[dependency.argument], tokens[dependency.predicate] = argument, predicate
        tags[dependency.predicate] = dependency.category.text
    raise InputError(f"{place}: sentence {id[:80]} is never closed by '{_FOOTER}'; is the file cut short?")


def _read_line(line: str, length: int) -> tuple[Dependency, str, str]:
    if not (match := _LINE.fullmatch(line)):
        raise InputError(
            f"expected two positions, a category, a slot and two words, or '{_FOOTER}', but found '{line[:80]}'"
        )
    argument, predicate = int(match[1]), int(match[2])
    if max(argument, predicate) >= length:
        raise InputError(f"position {max(argument, predicate)} is past the last one in the header, {length - 1}")
    dependency = Dependency(predicate, Category.parse(match[3]), int(match[4]), argument, _REACHES[match[7]])
    return dependency, match[5], match[6]


def attach(sentences: Iterable[Sentence], path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    """Give each sentence's best analysis the dependencies of the file's entry with its id.

    Both sides stream if they are in the same order. A sentence without an entry stays as it is, and one whose entry
    is skipped goes with it.
    """
    entries = _entries(path, faults)
    ahead: dict[str, tuple[re.Match[str], Block]] = {}
    for sentence in sentences:
        while sentence.id not in ahead and (upcoming := next(entries, None)):
            ahead[upcoming[0][1]] = upcoming
        entry = ahead.pop(sentence.id, None)
        with faults.entry():
            yield _joined(sentence, _sentence(*entry, path)) if entry and sentence.analyses else sentence


def _joined(sentence: Sentence, entry: Sentence) -> Sentence:
    found = entry.analyses[0].dependencies
    if found and len(entry.tokens) != len(sentence.tokens):
        raise InputError(
            f"{entry.name} has {len(entry.tokens)} words but {sentence.name} has {len(sentence.tokens)}; "
            "use the PARG files that were made from these derivations"
        )
    return replace(sentence, analyses=[replace(sentence.analyses[0], dependencies=found), *sentence.analyses[1:]])


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """The best analysis's own dependencies or, if it has none, those of its derivation."""
    for sentence in sentences:
        if re.search(f'["{NOT_IN_A_LINE}]', sentence.id):
            raise InputError(f"{sentence.name}: PARG cannot hold an id with a quotation mark or a line break in it")
        found = _dependencies_of(sentence)
        with prefixed(sentence.name):
            linked = sorted({position for link in found for position in (link.argument, link.predicate)})
            words = {position: treebank_word(sentence.tokens[position], position, "PARG") for position in linked}
        yield f'<s id="{sentence.id}"> {len(sentence.tokens) - 1}\n'
        yield from (_write_line(link, words) for link in found)
        yield f"{_FOOTER} \n"


def _dependencies_of(sentence: Sentence) -> Sequence[Dependency]:
    is_given = sentence.analyses and sentence.analyses[0].dependencies is not None
    if sentence.tokens and not (is_given or sentence.tree or sentence.status == "failed"):
        raise InputError(f"{sentence.name} has no CCG derivation or dependencies, which PARG needs; try jsonl")
    with prefixed(sentence.name):
        return sentence.dependencies


def _write_line(link: Dependency, words: dict[int, str]) -> str:
    pair = f"{words[link.argument]} {words[link.predicate]}"
    columns = (link.argument, link.predicate, link.category, link.slot, pair)
    return " \t ".join(map(str, columns)) + (f" <X{link.reach}>\n" if link.reach else "\n")
