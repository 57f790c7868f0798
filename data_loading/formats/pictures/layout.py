"""What every picture of an analysis shares: its caption and its rows of cells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ....meanings.english.lexicon import Lexicon
from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.drawing import Cell, Rows, one_a_word, tree_rows, visible
from ....modeling.ccg.normal_form import fragments
from ....modeling.errors import InputError
from ...sentences import Analysis, Sentence, tags_or_none

_MOST_WORDS_WITH_TERMS = 100  # Such a picture grows with the square of its length.
_DOUBTFUL = 0.5  # Below it, an analysis is more likely wrong somewhere than right throughout.


class Picture(NamedTuple):
    caption: str
    rows: Rows
    analysis: Analysis


def pictures(sentence: Sentence, lexicon: Lexicon | None = None) -> Iterator[Picture]:
    """One for each analysis. Fragments stand side by side, and a failed sentence keeps its words."""
    for rank, analysis in enumerate(sentence.analyses or [Analysis(sentence.tags)], 1):
        if analysis.tree:
            rows = derivation_rows([*fragments(analysis.tree)], sentence.tokens, lexicon)
        else:
            columns = (sentence.tokens, tags_or_none(analysis.tags))
            rows = [one_a_word(column) for column in columns if column]
        yield Picture(caption(sentence, analysis, rank), rows, analysis)


def derivation_rows(trees: Sequence[Derivation], tokens: Sequence[str], lexicon: Lexicon | None) -> Rows:
    """With a lexicon, a row of terms follows each row of categories."""
    words, *categories = tree_rows(trees, tokens)
    if not lexicon or len(tokens) > _MOST_WORDS_WITH_TERMS:
        return [words, *categories]
    terms: Rows = [[] for _ in categories]

    def place(node: Derivation, below: list[int]) -> int:
        terms[height := max(below, default=-1) + 1].append(Cell(*node.span, visible(str(node.interpreted(lexicon)))))
        return height

    for tree in trees:
        tree.fold(place)
    return [words, *chain.from_iterable(zip(categories, terms, strict=True))]


def checked_pictures(sentences: Iterable[Sentence], lexicon: Lexicon | None = None) -> Iterator[Picture]:
    """Every sentence's pictures. Bare words are refused, unless a status says why they are bare."""
    for sentence in sentences:
        for picture in pictures(sentence, lexicon):
            if len(picture.rows) == 1 and picture.analysis.status == "ok":
                raise InputError(f"{sentence.name} has no derivation or tags to draw; try jsonl")
            yield picture


def caption(sentence: Sentence, analysis: Analysis, rank: int) -> str:
    """The id, with any rank, score, doubt and failure."""
    notes = [sentence.id]
    if len(sentence.analyses) > 1:
        notes.append(f"rank {rank}")
    if analysis.score is not None:
        notes.append(f"score {analysis.score:.3f}")
    if analysis.confidence is not None and analysis.confidence < _DOUBTFUL and analysis.status == "ok":
        notes.append(f"doubtful: confidence {analysis.confidence:.2f}")
    if analysis.status != "ok":
        notes.append(f"{analysis.status}: {analysis.reason}" if analysis.reason else analysis.status)
    return visible(", ".join(notes))
