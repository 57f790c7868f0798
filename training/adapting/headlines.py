"""Copies of labelled sentences as headlines have them: in Title Case or capitals, and with no full stop.

A small model learns all that it knows of spelling from its training text, where a capital nearly always marks a name.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from ...data_loading.formats.jsonl import from_record
from ...data_loading.formats.rows import to_row
from ...data_loading.sentences import Analysis, Sentence
from ..rows import Row

_ONE_IN, _MOST_WORDS = 8, 20
_SMALL_WORD = 3  # Letters. One style leaves words as short as this alone.
_CLITICS = ("n't", "n’t")


def _start_case(word: str) -> str:
    return word if word in _CLITICS else word[:1].upper() + word[1:]


def _title_case(word: str) -> str:
    return _start_case(word) if len(word) > _SMALL_WORD else word


def headlines(rows: Sequence[Row]) -> Iterator[Row]:
    """For one short sentence in eight, with the styles in turn. The tags are those of the sentence as it was typed."""
    short = [row for row in rows if len(row["tokens"]) <= _MOST_WORDS]
    for row, style in zip(short[::_ONE_IN], cycle([_start_case, str.upper, _title_case])):
        if any(style(word) != word for word in row["tokens"]):
            yield to_row(_restyled(from_record(row, row["id"]), style))


def _restyled(sentence: Sentence, style: Callable[[str], str]) -> Sentence:
    words, tree = sentence.tokens, sentence.tree
    if len(words) > 1 and words[-1] == "." and (not tree or tree.children[0].end == len(words) - 1):
        words, tree = words[:-1], tree and tree.children[0]
    analysis = Analysis(sentence.tags[: len(words)], sentence.tagset, tree)
    return Sentence(sentence.id, [*map(style, words)], [analysis])
