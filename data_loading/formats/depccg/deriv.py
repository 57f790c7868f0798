r"""depccg's `deriv`: categories over words, and then each node as a ruled line over its category.

     NP  S[dcl]\NP
     We    swim
    ---------------<
        S[dcl]

A word's column is two wider than the longer of the word and its category.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ....modeling.errors import InputError
from ...files.entries import REFUSE, Block, Faults, split_fields
from ...sentences import Sentence
from ..reader_parts.parser_trees import category_of, inner, leaf, sentence_of
from .headers import read_headed

_RULED = re.compile(r"( *+)(-++)\S*+[ \t]*+")


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    return read_headed(path, faults, _sentence)


def _sentence(block: Block, id: str, place: str) -> Sentence:
    while block[2:] and block[-1][1].startswith("#"):  # Comments before the next header.
        block.pop()
    if len(block) % 2:
        raise InputError("expected categories, words, and then two lines for each node; is a line missing?")
    tags, words = split_fields(block[0][1]), split_fields(block[1][1])
    if len(tags) != len(words):
        raise InputError(f"there are {len(tags)} categories over {len(words)} words")

    starting_at, start = {}, 0  # For a column, the widest node that starts there, and where that ends.
    for tag, word in zip(tags, words, strict=True):
        end = start + 2 + max(len(tag), len(word))
        starting_at[start], start = (leaf(category_of(tag), word), end), end
    for (number, line), (_, label) in zip(block[2::2], block[3::2], strict=True):
        start, end = ruled.span(2) if (ruled := _RULED.fullmatch(line)) else (-1, -1)
        children, reached = [], start
        while reached < end and reached in starting_at:
            child, reached = starting_at.pop(reached)
            children.append(child)
        if not children or reached != end:
            raise InputError(f"line {number} is not ruled from the edge of one constituent to that of another")
        starting_at[start] = inner(category_of(label.strip()), children), end
    if len(starting_at) != 1:
        raise InputError(f"the derivation stops in {len(starting_at)} pieces; is the file cut short?")
    return sentence_of(starting_at[0][0], id, place)
