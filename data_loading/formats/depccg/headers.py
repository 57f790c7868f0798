"""Derivations that each stand under a header, as in `ID=1, log probability=-0.5`."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from ...files.entries import Block, Faults, blocks
from ...files.text_files import NumberedLine, located, read_lines
from ...sentences import Sentence
from ..reader_parts.parser_output import Ranked, failure, n_best_lists, or_failure, with_score

Parse = Callable[[Block, str, str], Sentence]  # From a derivation's lines, its id and its place.

_HEADER = re.compile(r"[ \t]*+(?:# ?)?ID=([^\s,]++)(?:, log probability=(\S++))?[ \t]*+")
_SCORE = re.compile(r"[ \t]*+# ?log probability=(\S++)[ \t]*+")


def read_headed(
    path: Path,
    faults: Faults,
    parse: Parse,
    starts: Callable[[str], object] | None = None,
    *,
    has_stand_ins: bool = True,
) -> Iterator[Sentence]:
    """A header with nothing under it is a failure, and derivations without one are numbered.

    Args:
        starts: Tells a derivation's first line. Without it, only a header starts a derivation, and lines that open
            with `#` after it are no comments.
        has_stand_ins: Whether a lone FAILED stands for a failure.
    """

    def is_header(line: NumberedLine) -> bool:
        return bool(_HEADER.fullmatch(line[1]) or _SCORE.fullmatch(line[1]))

    def divides(last: NumberedLine, this: NumberedLine) -> bool:
        return bool(_HEADER.fullmatch(this[1]) or (starts and starts(this[1]) and not is_header(last)))

    def content() -> Iterator[NumberedLine]:
        has_begun = False
        for line in read_lines(path):
            is_comment = line[1].startswith("#") and (starts or not has_begun) and not is_header(line)
            if line[1].strip() and not is_comment:
                has_begun = True
                yield line

    def entries() -> Iterator[Ranked]:
        for count, block in enumerate(blocks(content(), path, divides), 1):
            id, score = str(count), None
            if header := _HEADER.fullmatch(block[0][1]):
                id, score = header.groups()
            body = block[bool(header) :]
            if body and (noted := _SCORE.fullmatch(body[0][1])):
                score, body = noted[1], body[1:]
            number = (body or block)[0][0]
            with faults.entry(), located(path, number):
                place = f"{path}:{number}"
                sentence = with_score(parse(body, id, place), score) if body else failure(id, place)
                yield Ranked(or_failure(sentence) if has_stand_ins else sentence)

    return n_best_lists(entries())
