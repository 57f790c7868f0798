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

from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.data_loading.text_files import located, read_lines
from ccgformer.modeling.ccg_category import Category
from ccgformer.modeling.ccg_coindexation import Reach
from ccgformer.modeling.ccg_dependencies import Dependency, dependencies
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.word_spelling import BRACKET_ESCAPES

UNKNOWN_WORD = "_"

_HEADER = re.compile(r'<s id="([^"]*)">\s*(-1|[0-9]{1,6})?')
_LINE = re.compile(
    r"([0-9]{1,6})[ \t]+([0-9]{1,6})[ \t]+(\S+)[ \t]+([0-9]{1,3})[ \t]+([^ \t]+)[ \t]+([^ \t]+)(?:[ \t]+<X([BU])>)?"
)
_FOOTER = "<\\s>"
_REACHES: dict[str | None, Reach] = {None: "", "B": "B", "U": "U"}


def read(path: Path) -> Iterator[Sentence]:
    """Words that the file does not give are `UNKNOWN_WORD`, and only predicates have tags."""
    id: str | None = None
    opened = 0
    for number, line in read_lines(path):
        line = line.strip(" \t\r")
        if not line:
            continue
        if id is None:
            if not (header := _HEADER.fullmatch(line)):
                raise InputError(f"{path}:{number}: expected '<s id=\"...\">' but found '{line[:40]}'; is this PARG?")
            id, opened = header[1], number
            tokens = [UNKNOWN_WORD] * (int(header[2] or -1) + 1)
            tags: list[str | None] = [None] * len(tokens)
            found: list[Dependency] = []
        elif line == _FOOTER:
            yield Sentence(id, tokens, [Analysis(tags, "supertag", dependencies=found)], place=f"{path}:{opened}")
            id = None
        else:
            with located(path, number):
                dependency, argument, predicate = _read_line(line, len(tokens))
            found.append(dependency)
            tokens[dependency.argument], tokens[dependency.predicate] = argument, predicate
            tags[dependency.predicate] = dependency.category.text
    if id is not None:
        raise InputError(f"{path}:{opened}: sentence {id} is never closed by '{_FOOTER}'; is the file cut short?")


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


def attach(sentences: Iterable[Sentence], entries: Iterable[Sentence]) -> Iterator[Sentence]:
    """Give each sentence's best analysis the dependencies of the PARG entry with its id.

    Both sides stream if they are in the same order. A sentence without an entry stays as it is.
    """
    entries = iter(entries)
    ahead: dict[str, Sentence] = {}
    for sentence in sentences:
        while sentence.id not in ahead and (upcoming := next(entries, None)):
            ahead[upcoming.id] = upcoming
        entry = ahead.pop(sentence.id, None)
        if entry is None or not sentence.analyses:
            yield sentence
            continue
        found = entry.analyses[0].dependencies
        if found and len(entry.tokens) != len(sentence.tokens):
            raise InputError(
                f"{entry.name} has {len(entry.tokens)} words but {sentence.name} has {len(sentence.tokens)}; "
                "use the PARG files that were made from these derivations"
            )
        yield replace(sentence, analyses=[replace(sentence.analyses[0], dependencies=found), *sentence.analyses[1:]])


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """The best analysis's own dependencies or, if it has none, those of its derivation."""
    for sentence in sentences:
        if re.search(r'["\r\n]', sentence.id):
            raise InputError(f"{sentence.name}: PARG cannot hold an id with a quotation mark or a line break in it")
        lines = [_write_line(dependency, sentence) for dependency in _dependencies_of(sentence)]
        yield f'<s id="{sentence.id}"> {len(sentence.tokens) - 1}\n{"".join(lines)}{_FOOTER} \n'


def _dependencies_of(sentence: Sentence) -> Sequence[Dependency]:
    if sentence.analyses and sentence.analyses[0].dependencies is not None:
        return sentence.analyses[0].dependencies
    if sentence.tree:
        return dependencies(sentence.tree, sentence.tokens)
    if sentence.tokens and not (sentence.analyses and sentence.analyses[0].status == "failed"):
        raise InputError(f"{sentence.name} has no CCG derivation or dependencies, which PARG needs; try jsonl")
    return ()


def _write_line(dependency: Dependency, sentence: Sentence) -> str:
    words = []
    for position in (dependency.argument, dependency.predicate):
        word = sentence.tokens[position]
        if not word or re.search(r"[ \t\r\n]", word):
            raise InputError(
                f"{sentence.name}: PARG cannot hold word {position + 1}, {word!r}, as it is empty or has a space in it"
            )
        words.append(BRACKET_ESCAPES.get(word, word))
    columns = (dependency.argument, dependency.predicate, dependency.category, dependency.slot, " ".join(words))
    return " \t ".join(map(str, columns)) + (f" <X{dependency.reach}>\n" if dependency.reach else "\n")
