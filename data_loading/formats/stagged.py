"""C&C's tagged lines: one sentence a line, each word as `word|POS|category`, or as `word|tag`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..files.entries import REFUSE, Faults
from ..sentences import Sentence
from .escapes import escape
from .reader_parts.tagged_lines import UNTAGGED, read_tagged_lines


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    return read_tagged_lines(path, faults, "|")


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        columns = [sentence.tags]
        if sentence.tagset == "supertag":
            columns.insert(0, sentence.pos or sentence.upos or [None] * len(sentence.tokens))
        items = (
            [
                escape(word, "| \t"),
                *(UNTAGGED if tag is None else escape(tag, "| \t", whole=UNTAGGED) for tag in tags),
            ]
            for word, *tags in zip(sentence.tokens, *columns, strict=True)
        )
        yield " ".join("|".join(item) for item in items) + "\n"
