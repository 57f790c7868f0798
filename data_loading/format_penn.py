"""Penn Treebank brackets, as in `.mrg` files. Traces are removed, with the phrases that they leave empty."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.data_loading.text_files import file_stem, read_lines
from ccgformer.modeling.errors import InputError

_TOKEN = re.compile(r"[()]|[^() \t]+")
_TRACE = "-NONE-"


@dataclass
class _Phrase:
    line: int
    atoms: list[str] = field(default_factory=list)  # The label, then the word if this is a leaf.
    children: list[str] = field(default_factory=list)  # As bracket text; empty where only traces were.


def read(path: Path) -> Iterator[Sentence]:
    open_phrases: list[_Phrase] = []
    leaves: list[list[str]] = []
    count = 0
    for number, line in read_lines(path):
        if not open_phrases and line.lstrip().startswith(("*x*", "#", ";;")):
            continue
        for token in _TOKEN.findall(line):
            if token == "(":
                if open_phrases and not open_phrases[-1].atoms and len(open_phrases) > 1:
                    raise InputError(f"{path}:{open_phrases[0].line}: the tree is still open at line {number}; add ')'")
                open_phrases.append(_Phrase(number))
            elif not open_phrases:
                raise InputError(f"{path}:{number}: '{token[:40]}' stands outside any tree; check the brackets")
            elif token != ")":
                phrase = open_phrases[-1]
                if phrase.children or len(phrase.atoms) == 2:
                    raise InputError(f"{path}:{number}: '{token[:40]}' has no tag; a leaf is written (TAG word)")
                phrase.atoms.append(token)
            else:
                phrase = open_phrases.pop()
                text = _close(phrase, leaves, f"{path}:{number}")
                if open_phrases:
                    open_phrases[-1].children.append(text)
                    continue
                count += 1
                tags, words = [tag for tag, _ in leaves], [word for _, word in leaves]
                name, place = f"{file_stem(path)}.{count}", f"{path}:{phrase.line}"
                yield Sentence(name, words, [Analysis(tags, "pos")], pos=tags, brackets=text, place=place)
                leaves = []
    if open_phrases:
        raise InputError(f"{path}:{open_phrases[0].line}: the tree that starts here is never closed; add ')'")


def _close(phrase: _Phrase, leaves: list[list[str]], place: str) -> str:
    if phrase.children and len(phrase.atoms) < 2:
        kept = " ".join(filter(None, phrase.children))
        return f"({''.join(phrase.atoms)} {kept})" if kept else ""
    if phrase.children or len(phrase.atoms) < 2:
        raise InputError(f"{place}: ({' '.join(phrase.atoms)} ...) is neither a phrase nor a leaf such as (TAG word)")
    if phrase.atoms[0] == _TRACE:
        return ""
    leaves.append(phrase.atoms)
    return f"({' '.join(phrase.atoms)})"


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        if sentence.brackets is None:
            raise InputError(f"{sentence.name} has no phrase structure tree, which penn needs; try columns")
        yield sentence.brackets + "\n"
