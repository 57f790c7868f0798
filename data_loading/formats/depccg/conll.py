"""depccg's `conll`: ten columns a word, of which the last holds that word's stretch of the AUTO derivation."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ....modeling.errors import InputError
from ...files.entries import REFUSE, Block, Faults
from ...sentences import Sentence
from ..auto import parse_tree
from ..reader_parts.parser_dialect import in_ccgbank_notation
from ..reader_parts.parser_output import without_stand_ins
from .headers import read_headed

_COLUMNS = 10


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    return read_headed(path, faults, _sentence, lambda line: line.split(maxsplit=1)[0] == "1")


def _sentence(block: Block, id: str, place: str) -> Sentence:
    rows = [line.strip(" \t").split("\t", _COLUMNS) for _, line in block]
    for (number, _), row in zip(block, rows, strict=True):
        if len(row) != _COLUMNS:
            raise InputError(f"expected {_COLUMNS} tab-separated columns in line {number} but found {len(row)}")
    sentence = parse_tree(" ".join(row[-1] for row in rows), id, place)
    if len(sentence.tokens) != len(rows):
        raise InputError(f"the derivation in the last column has {len(sentence.tokens)} words, in {len(rows)} rows")
    return without_stand_ins(replace(in_ccgbank_notation(sentence), lemmas=[row[2].strip(" ") for row in rows]))
