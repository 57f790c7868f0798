r"""depccg's `ja`, one derivation a line: `{< S {NP word/word/POS/inflection} {S\NP word/word/POS/inflection}}`."""

import re
from collections.abc import Iterator
from pathlib import Path

from ....modeling.errors import InputError
from ...files.entries import REFUSE, Block, Faults, split_fields
from ...sentences import Sentence
from ..reader_parts.parser_trees import TreeBuilder, category_of, leaf, sentence_of
from .headers import read_headed

_RULE = re.compile(r"[<>].*|SSEQ|AD[NV]\w+|OTHER")


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    return read_headed(path, faults, _sentence, lambda line: True)


def _sentence(block: Block, id: str, place: str) -> Sentence:
    fields, tree = split_fields(block[0][1]), TreeBuilder()
    for opening, rest in zip(fields[::2], [*fields[1::2], ""], strict=False):
        if not opening.startswith("{") or not rest:
            raise InputError(f"expected '{{', a rule or category, and then one more field, at '{opening[:40]}'")
        if _RULE.fullmatch(opening, 1):
            tree.open(category_of(rest))
            continue
        token = rest.rstrip("}")
        if token == rest or token.count("/") < 3:
            raise InputError(f"expected 'word/word/POS/inflection}}' but found '{rest[:40]}'")
        twice, pos, _ = token.rsplit("/", 2)
        half = twice[: len(twice) // 2]  # The word may hold a slash.
        word, _, lemma = (half, "", "") if twice == f"{half}/{half}" else twice.partition("/")
        tree.add(leaf(category_of(opening[1:]), word, pos, lemma))
        tree.close(len(rest) - len(token) - 1)
    return sentence_of(tree.root(), id, place)
