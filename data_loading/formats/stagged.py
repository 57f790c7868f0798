"""C&C's tagged lines: one sentence a line, each word as `word|POS|category`, or as `word|tag`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ccgformer.data_loading.entries import REFUSE, Faults, split_fields
from ccgformer.data_loading.formats.escapes import escape, unescape
from ccgformer.data_loading.sentences import Analysis, Sentence, tags_or_none
from ccgformer.data_loading.text_files import located, read_lines
from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.errors import InputError

_UNTAGGED = "_"


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    """A sentence's id is its line number. The first sentence decides whether the file has two fields or three."""
    settled = 0
    for number, line in read_lines(path):
        with faults.entry(), located(path, number):
            items = split_fields(line)
            # "#" is also a word, but as a word it is followed by its tags.
            if items and ("|" in items[0] or not items[0].startswith("#")):
                width = settled or min(3, max(2, min(item.count("|") for item in items) + 1))
                yield _sentence(items, width, str(number), f"{path}:{number}")
                settled = width


def _sentence(items: list[str], width: int, id: str, place: str) -> Sentence:
    words, *columns = zip(*(_fields(item, width) for item in items), strict=True)
    tags = [[None if tag == _UNTAGGED else unescape(tag) for tag in column] for column in columns]
    if width == 3:
        analysis = Analysis([tag and Category.parse(tag).text for tag in tags[1]], "supertag")
    else:
        analysis = Analysis(tags[0], "pos")
    return Sentence(id, [unescape(word) for word in words], [analysis], pos=tags_or_none(tags[0]), place=place)


def _fields(item: str, width: int) -> list[str]:
    fields = item.split("|", width + 1)
    if len(fields) == width + 1 and not fields[0] and not fields[1]:
        fields[:2] = ["|"]
    if len(fields) != width or not all(fields):
        shape = "word|POS|category" if width == 3 else "word|tag"
        raise InputError(f"expected {shape} but found '{item[:60]}'; write a | inside a field as &#124;")
    return fields


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        columns = [sentence.tags]
        if sentence.tagset == "supertag":
            columns.insert(0, sentence.pos or sentence.upos or [None] * len(sentence.tokens))
        items = (
            [
                escape(word, "| \t"),
                *(_UNTAGGED if tag is None else escape(tag, "| \t", whole=_UNTAGGED) for tag in tags),
            ]
            for word, *tags in zip(sentence.tokens, *columns, strict=True)
        )
        yield " ".join("|".join(item) for item in items) + "\n"
