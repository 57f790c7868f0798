"""A user's own trees for an experiment's words. They may split tokens and sentences differently from us."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ...data_loading.sentences import Sentence
from ...modeling.errors import InputError
from ...modeling.word_spelling import plain_spelling
from .rows import Stimuli


def aligned(sentences: Iterable[Sentence], path: Path, stimuli: Stimuli) -> Iterator[tuple[Sentence, list[int]]]:
    """The sentences of a file that spells the stimuli in order, each with how many tokens its words have."""
    table = stimuli.table.path
    words = ((word, f"{table}:{stimulus.row.line}") for stimulus in stimuli.distinct for word in stimulus.words)
    word, place = next(words)
    for sentence in sentences:
        tokens, sizes, start = sentence.tokens, [], 0
        while start < len(tokens):
            if not word:
                raise InputError(f"{sentence.name} goes on after the last word of {table}; remove what is extra")
            wanted, spelt, end = _spelling(word), _spelling(tokens[start]), start + 1
            while end < len(tokens) and len(spelt) < len(wanted):
                spelt, end = spelt + _spelling(tokens[end]), end + 1
            if spelt != wanted:
                raise InputError(
                    f"{sentence.name} has {' '.join(tokens[start:end])!r:.60} where {place} has {word!r:.60}; "
                    "give a tree for every sentence, in the table's order"
                )
            word, place = next(words, ("", ""))
            # After a final abbreviation, the Penn Treebank repeats the stop.
            end += wanted.endswith(".") and tokens[end:] == ["."] and not word.startswith(".")
            sizes.append(end - start)
            start = end
        yield sentence, sizes
    if word:
        raise InputError(f"{place}: {path} ends before the word {word!r:.60}; give a tree for every sentence")


def _spelling(text: str) -> str:
    """What is the same in typed text and in a treebank, whose double quotes are two single ones."""
    return plain_spelling(text).replace("`", "'").replace('"', "''")
