"""A user's own trees for an experiment's words. They may split tokens and sentences differently from us."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ccgformer.data_loading.formats import auto
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.stimuli.rows import Stimulus
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.word_spelling import natural_spelling

_STRAIGHT_QUOTES = str.maketrans("“”‘’`", "\"\"'''")


def read_trees(path: Path, stimuli: Sequence[Stimulus], table: Path) -> Iterator[tuple[Sentence, list[int]]]:
    """The sentences of an AUTO file that spells the stimuli in order, each with how many tokens its words have."""
    words = ((word, f"{table}:{stimulus.row.line}") for stimulus in stimuli for word in stimulus.words)
    for sentence in auto.read(path):
        sizes, start = [], 0
        while start < len(sentence.tokens):
            word, place = next(words, ("", ""))
            if not word:
                raise InputError(f"{sentence.name} goes on after the last word of {table}; remove what is extra")
            wanted, spelt, end = _spelling(word), "", start
            while end < len(sentence.tokens) and len(spelt) < len(wanted):
                spelt, end = spelt + _spelling(sentence.tokens[end]), end + 1
            if spelt != wanted:
                raise InputError(
                    f"{sentence.name} has {' '.join(sentence.tokens[start:end])!r:.60} where {place} has {word!r:.60}; "
                    "give a tree for every sentence, in the table's order"
                )
            sizes.append(end - start)
            start = end
        yield sentence, sizes
    for word, place in words:
        raise InputError(f"{place}: {path} ends before the word {word!r:.60}; give a tree for every sentence")


def _spelling(text: str) -> str:
    """What is the same in typed text and in a treebank, whose double quotes are two single ones."""
    return natural_spelling(text).translate(_STRAIGHT_QUOTES).replace('"', "''")
