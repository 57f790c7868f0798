"""Penn Treebank brackets, as in `.mrg` files. Traces are removed, with the phrases that they leave empty.

Four slips of hand-edited treebanks are read as what was meant: no-break spaces as indentation, a spare unlabelled
bracket inside a tree, a trace without its own brackets, as in `(NP -NONE- *)`, and a bracket as a word that is not
escaped, as in `(-LRB- ()`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.rules import GLUE
from ...modeling.errors import InputError
from ...modeling.word_spelling import BRACKET_ESCAPES
from ..files.entries import REFUSE, Block, Faults, blocks, check_parts
from ..files.text_files import NumberedLine, file_stem, located, read_lines
from ..sentences import Analysis, Sentence
from .escapes import escape, unescape

_TOKEN = re.compile(r"[()]|[^() \t]+")
_OPENING = re.compile(r"([ \t]*)\([ \t]*([^() \t]*)")
_COMMENTS = ("*x*", "#", ";;")
_ROOTS = ("", "ROOT", "TOP")  # These never stand inside a tree.
_TRACE = "-NONE-"
_BARE_TRACE = re.compile(r"(?<=[^( \t])[ \t]+(-NONE-[ \t]+[^() \t]+)")
_BRACKET_LEAF = re.compile(r"\((?!ROOT|TOP)([()]|[^() \t]+) ([()])\)")
_INDENTATION = re.compile(r"^\s+(?=[()])")
_OURS = "(CCG "  # The root over a derivation. Only there are words escaped; a treebank's stay as they are.
_ANGLED = str.maketrans("()", "<>")
_SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))  # NLTK splits at any of them.


@dataclass
class _Phrase:
    line: int
    first_piece: int
    first_leaf: int
    atoms: list[str] = field(default_factory=list)  # The label, then the word if this is a leaf.
    has_children: bool = False


def read(path: Path, faults: Faults = REFUSE, *, traces: bool = False) -> Iterator[Sentence]:
    """With `traces`, each sentence's `brackets` keeps its empty categories. They are never among its tokens."""
    count, stem = 0, file_stem(path)
    for block in _entries(path, faults):
        trees = []
        # All or nothing, since a ')' too many makes the parts of one tree look like several.
        with faults.entry():
            trees = list(_trees(block, path, traces))
        for number, (line, leaves, text) in enumerate(trees, count + 1):
            tags, words = [tag for tag, _ in leaves], [word for _, word in leaves]
            if text.startswith(_OURS):
                words = list(map(unescape, words))
            analyses = [Analysis(tags, "pos")]
            yield Sentence(f"{stem}.{number}", words, analyses, pos=tags, brackets=text, place=f"{path}:{line}")
        count += len(trees) or block[0][1].lstrip().startswith("(")


def _entries(path: Path, faults: Faults) -> Iterator[Block]:
    """A tree starts at a bracket that is no further in than the first tree's, once the one before has ended."""
    # To go on past a missing ')', the layout has to be trusted over the brackets.
    trust_layout = faults.skip and sum(_opened(line) for _, line in _content(path)) != 0
    first: re.Match[str] | None = None
    depth = 0

    def divides(last: NumberedLine, this: NumberedLine) -> bool:
        nonlocal first, depth
        depth += _opened(last[1])
        first, opening = first or _OPENING.match(last[1]), _OPENING.match(this[1])
        if not opening or (first and len(opening[1]) > len(first[1])):
            return False
        is_root = not first or (opening[2] == first[2] if first[2] in _ROOTS else trust_layout)
        if depth > 0 and not is_root:
            return False
        depth = 0
        return True

    return blocks(_content(path), path, divides)


def _content(path: Path) -> Iterator[NumberedLine]:
    """The lines other than comments. Where a line ends with a tag, the next one starts with a word, such as `#`."""
    last = ")"
    for number, line in read_lines(path):
        line = _INDENTATION.sub(lambda spaces: spaces[0].replace("\xa0", " "), line)
        line = _BRACKET_LEAF.sub(_escaped_leaf, line) if " ()" in line or " ))" in line else line
        bare = line.strip(" \t")
        if bare and not (bare.startswith(_COMMENTS) and last.endswith(")")):
            last = bare
            yield number, line


def _escaped_leaf(leaf: re.Match[str]) -> str:
    tag, word = leaf.groups()
    if tag in BRACKET_ESCAPES and tag != word:
        return leaf[0]
    return f"({BRACKET_ESCAPES.get(tag, tag)} {BRACKET_ESCAPES[word]})"


def _opened(line: str) -> int:
    return line.count("(") - line.count(")")


def _trees(block: Block, path: Path, traces: bool) -> Iterator[tuple[int, list[list[str]], str]]:
    """Each tree's first line, its leaves as tag and word, and its text."""
    open_phrases: list[_Phrase] = []
    leaves: list[list[str]] = []
    pieces: list[str] = []
    unclosed = sum(_opened(line) for _, line in block) > 0
    for number, token in _tokens(block, path):
        if token == "(":
            if unclosed and len(open_phrases) > 1 and not open_phrases[-1].atoms:
                raise InputError(f"{path}:{open_phrases[0].line}: the tree is still open at line {number}; add ')'")
            open_phrases.append(_Phrase(number, len(pieces), len(leaves)))
            pieces.append("")  # For the opening, once the label is known.
        elif not open_phrases:
            raise InputError(f"{path}:{number}: '{token[:40]}' stands outside any tree; check the brackets")
        elif token != ")":
            phrase = open_phrases[-1]
            if phrase.has_children or len(phrase.atoms) == 2:
                raise InputError(f"{path}:{number}: '{token[:40]}' has no tag; a leaf is written (TAG word)")
            phrase.atoms.append(token)
        else:
            phrase = open_phrases.pop()
            _close(phrase, leaves, pieces, f"{path}:{number}", traces, is_root=not open_phrases)
            if open_phrases:
                open_phrases[-1].has_children = True
            else:
                yield phrase.line, leaves, "".join(pieces)[1:]
                leaves, pieces = [], []
    if open_phrases:
        raise InputError(f"{path}:{open_phrases[0].line}: the tree that starts here is never closed; add ')'")


def _tokens(block: Block, path: Path) -> Iterator[tuple[int, str]]:
    with located(path, block[0][0]):
        check_parts(sum(line.count("(") for _, line in block))
    lines = ((number, _BARE_TRACE.sub(r" (\1)", line) if _TRACE in line else line) for number, line in block)
    return ((number, match[0]) for number, line in lines for match in _TOKEN.finditer(line))


def _close(
    phrase: _Phrase, leaves: list[list[str]], pieces: list[str], place: str, traces: bool, is_root: bool
) -> None:
    atoms = " ".join(phrase.atoms)
    if phrase.has_children == (len(phrase.atoms) == 2):
        raise InputError(f"{place}: ({atoms[:80]} ...) is neither a phrase nor a leaf such as (TAG word)")
    if not phrase.has_children and phrase.atoms[0] != _TRACE:
        leaves.append(phrase.atoms)
    if len(leaves) == phrase.first_leaf and not traces:
        del pieces[phrase.first_piece :]
    elif atoms or is_root:
        pieces[phrase.first_piece] = f" ({atoms}"
        pieces.append(")")


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Each sentence's phrase structure tree or, failing that, its CCG derivation."""
    for sentence in sentences:
        brackets = f"{_OURS}{_derivation_text(sentence)})" if sentence.brackets is None else sentence.brackets
        yield brackets + "\n"


def _derivation_text(sentence: Sentence) -> str:
    r"""Categories take angle brackets, as in `<S\NP>/NP`, since round ones delimit the tree."""
    words = [BRACKET_ESCAPES.get(word) or escape(word, "()" + _SPACES) for word in sentence.tokens]
    if sentence.tree is None:
        if not words or not sentence.analyses or sentence.analyses[0].status != "failed":
            raise InputError(f"{sentence.name} has no phrase structure tree or CCG derivation for penn; try columns")
        return f"(FAILED {' '.join(f'(X {word})' for word in words)})"

    def opening(node: Derivation) -> str:
        label = "GLUE" if node.rule is GLUE else node.category.text.translate(_ANGLED)
        return f" ({label}" if node.children else f" ({label} {words[node.start]}"

    return "".join(opening(node) if opens else ")" for node, opens in sentence.tree.walk())[1:]
