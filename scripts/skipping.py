"""`--skip_bad`, for the commands that read a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated

from typer import Option

from ccgformer.data_loading.sentences import Sentence
from ccgformer.modeling.word_spelling import natural_spelling

SkipBad = Annotated[bool, Option("--skip_bad", help="Skip the corpus's malformed entries, and list them.")]


def without_skipped(predictions: Iterable[Sentence], gold: Iterable[Sentence], skipped: int) -> Iterator[Sentence]:
    """Leave out one prediction that matches no gold sentence for each skipped entry. Any more are still a fault."""
    unmatched = Counter(map(_words, gold))
    for (_, words), readings in groupby(predictions, key=lambda sentence: (sentence.id, _words(sentence))):
        if skipped and unmatched[words] < 1 and words not in ((), ("FAILED",)):
            skipped -= 1
        else:
            unmatched[words] -= 1
            yield from readings


def _words(sentence: Sentence) -> tuple[str, ...]:
    return tuple(map(natural_spelling, sentence.tokens))
