"""A user's own trees for an experiment's words. They may split tokens and sentences differently from us.

The file must spell the table's words in order, and with `--position` each item once. Derivations are put in normal form
before they are counted. Any quotation mark matches any other, and a sentence with a typo goes without counts.
"""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from ...data_loading.sentences import Sentence
from ...modeling.errors import InputError
from ...modeling.word_spelling import plain_spelling
from ..columns import Measures
from .rows import Stimuli

logger = logging.getLogger(__name__)

_QUOTES = re.compile("[`'\"]+")
_LEAST_LIKENESS = 0.8  # Of a tree's letters and its words'. Below it, the tree is some other sentence's.
_SLACK = 3  # How many words a typo may add to a sentence, or take from it.


def counts_from(
    sentences: Iterable[Sentence], path: Path, stimuli: Stimuli, count: Callable[[Sentence, list[int]], list[Measures]]
) -> list[Measures]:
    """Each word's counts, from a file that spells the stimuli in order. A misspelt sentence goes without.

    `count` is given a sentence, and how many tokens each of its words has.
    """
    table = stimuli.table.path
    words = [word for stimulus in stimuli.distinct for word in stimulus.words]
    lines = [stimulus.row.line for stimulus in stimuli.distinct for _ in stimulus.words]
    counts: list[Measures] = []
    for sentence in sentences:
        start, tokens = len(counts), sentence.tokens
        nearby = words[start : start + 2 * len(tokens) + _SLACK]
        sizes = _sizes(tokens, nearby)
        if sum(sizes) == len(tokens):
            counts += count(sentence, sizes)
            continue
        if (at := start + len(sizes)) == len(words):
            raise InputError(f"{sentence.name} goes on after the last word of {table}; remove what is extra")
        fault = f"{sentence.name} has {tokens[sum(sizes)]!r:.60} where {table}:{lines[at]} has {words[at]!r:.60}"
        if not (length := _misspelt_length(tokens, nearby)):
            raise InputError(f"{fault}; give a tree for every sentence, in the table's order")
        logger.warning("%s, so this sentence gets no counts from its tree", fault)
        counts += [{} for _ in range(length)]
    if (at := len(counts)) < len(words):
        raise InputError(
            f"{table}:{lines[at]}: {path} ends before the word {words[at]!r:.60}; give a tree for every sentence"
        )
    return counts


def _sizes(tokens: Sequence[str], words: Sequence[str]) -> list[int]:
    """How many tokens each word has, for as long as the tokens spell the words."""
    sizes, start = list[int](), 0
    for word, following in zip(words, [*words[1:], ""], strict=False):
        wanted, end = _spelling([word]), start + 1
        while end < len(tokens) and len(_spelling(tokens[start:end])) < len(wanted):
            end += 1
        if start == len(tokens) or _spelling(tokens[start:end]) != wanted:
            break
        plain = plain_spelling(word)
        for _ in range(len(plain) - len(plain.rstrip("'\"")) - 1):  # Quotations within quotations close together.
            end += end < len(tokens) and not plain_spelling(tokens[end]).strip("'\"")
        # After a final abbreviation, the Penn Treebank repeats the stop.
        end += wanted.endswith(".") and list(tokens[end:]) == ["."] and not following.startswith(".")
        sizes.append(end - start)
        start = end
    return sizes


def _misspelt_length(tokens: Sequence[str], words: Sequence[str]) -> int:
    """How many of the words a tree stands for that does not quite spell them, or 0 if it is too unlike them."""
    spelt, lengths = _spelling(tokens), range(1, len(words) + 1)
    nearest = min(lengths, key=lambda length: abs(len(_spelling(words[:length])) - len(spelt)))
    likeness = {
        length: SequenceMatcher(None, spelt, _spelling(words[:length]), autojunk=False).ratio()
        for length in lengths
        if abs(length - nearest) <= _SLACK
    }
    alike = [length for length, ratio in likeness.items() if ratio >= _LEAST_LIKENESS]
    ending_alike = [length for length in alike if words[length - 1][-1].isalnum() == spelt[-1:].isalnum()]
    return max(ending_alike or alike, key=likeness.__getitem__, default=0)


def _spelling(parts: Sequence[str]) -> str:
    """What is the same in typed text and in a treebank, whichever marks each has for quotations and dashes."""
    return re.sub("[-–—]+", "-", _QUOTES.sub("'", "".join(map(plain_spelling, parts))))
