r"""CCG derivations in Penn brackets: ours, under the root `CCG`, and depccg's `ptb`, under `ROOT`.

    (CCG (S[dcl] (NP We) (S[dcl]\NP (<S[dcl]\NP>/NP crack) (NP (N shells)))))

depccg keeps the round brackets of its categories and words, so the text is split at spaces and not at brackets.

We write `GLUE` over fragments and `FAILED` over a failure.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...modeling.ccg.category import Category
from ...modeling.errors import InputError
from ..files.entries import REFUSE, Block, Faults, split_fields
from ..files.text_files import first_lines
from ..sentences import Sentence
from .depccg.headers import read_headed
from .escapes import unescape
from .reader_parts.parser_output import failure, or_failure
from .reader_parts.parser_trees import AS_LABELLED, TreeBuilder, category_of, leaf, sentence_of

_START = re.compile(r"[ \t]*+\((?:CCG|ROOT|TOP)(?!\S)")
_ROUNDED = str.maketrans("<>", "()")
_ENDS_WITH_ITS_OWN = re.compile(r"[:;]-|\d|[^\W\d_]")  # As the words ":-)", "1)" and "a)" do.


@dataclass(slots=True)
class _Opening:
    """An opening bracket. A leaf's is followed by its word, and by closing brackets of which the first is its own."""

    label: str
    word: str | None = None
    closers: int = 0

    def extend_word(self, count: int) -> None:
        self.word, self.closers = f"{self.word}{')' * count}", self.closers - count


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    return read_headed(path, faults, _sentence, _START.match, has_stand_ins=False)


def is_ours(path: Path) -> bool:
    """Whether a file of Penn brackets holds derivations that we wrote."""
    trees = (line.split()[0] for line in first_lines(path, 200) if line.lstrip().startswith("("))
    return next(trees, "") == "(CCG"


def _sentence(block: Block, id: str, place: str) -> Sentence:
    top, *openings = _openings(split_fields(" ".join(line for _, line in block)))
    if not _START.match(f"({top.label}") or top.word is not None or not openings:
        raise InputError(f"expected '(CCG' or '(ROOT' over a derivation but found '({top.label[:40]}'")
    is_ours = top.label == "CCG"
    _balance(openings)
    words = [unescape(one.word) if is_ours else one.word for one in openings if one.word is not None]
    if openings[0].label == "FAILED":
        return failure(id, place, words)

    tree, remaining = TreeBuilder(), iter(words)
    for opening in openings:
        category = Category.parse(opening.label.translate(_ROUNDED)) if is_ours else category_of(opening.label)
        if opening.word is None:
            tree.open(category, "glue" if opening.label == "GLUE" else AS_LABELLED * is_ours)
        else:
            tree.add(leaf(category, next(remaining)))
            tree.close(opening.closers - 1 - (opening is openings[-1]))
    sentence = sentence_of(tree.root(), id, place)
    return sentence if is_ours else or_failure(sentence)


def _openings(fields: list[str]) -> list[_Opening]:
    openings: list[_Opening] = []
    for field in fields:
        last = openings[-1] if openings else None
        bare = field.rstrip(")")
        if last and last.closers and not bare:
            last.closers += len(field)
        elif field.startswith("(") and field.count("(") == field.count(")") + 1 and len(field) > 1:
            openings.append(_Opening(field[1:]))
        elif last and last.word is None:
            last.word, last.closers = bare, len(field) - len(bare)
            if not bare:
                last.extend_word(1)
        elif last and not bare:
            last.closers = len(field)
        else:
            raise InputError(f"'{field[:40]}' has no category; a leaf is written (CATEGORY word)")
    return openings


def _balance(openings: list[_Opening]) -> None:
    """Give closing brackets that the tree does not need back to the words that they seem to end."""
    leaves = [opening for opening in openings if opening.word is not None]
    spare = sum(one.closers for one in leaves) - len(openings) - 1
    for one in leaves:
        word = one.word or ""
        wanted = word.count("(") - word.count(")") if word != "(" else 0
        if (count := min(spare, wanted, one.closers - 1)) > 0:
            one.extend_word(count)
            spare -= count
    suspects = [one for one in leaves if one.closers > 1 and _ENDS_WITH_ITS_OWN.fullmatch(one.word or "")]
    if spare and spare == len(suspects):
        for one in suspects:
            one.extend_word(1)
    elif spare < 0 or not all(one.closers for one in leaves) or openings[-1].closers < 2:
        raise InputError("the tree that starts here is never closed; add ')'")
    elif spare:
        raise InputError(f"the tree has {spare} ')' too many; if a word ends in one, use a format such as AUTO")
