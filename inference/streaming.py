"""Parsing words as they arrive."""

from collections.abc import Sequence

from ..data_loading.formats.pictures.layout import pictures
from ..data_loading.formats.pictures.svg import draw, scrolling
from ..data_loading.model_results import analyses_from
from ..meanings.meaning import NO_TREE, Meaning
from ..modeling.errors import InputError
from ..modeling.parser.search.results import describe, ranked
from ..modeling.parser.search.stream import Step, WordStream
from .results import Sentence


class Prefix:
    """The words so far, and the parser's beam. It never changes, and builds trees only when asked."""

    def __init__(self, tokens: Sequence[str], step: Step, is_last: bool = False) -> None:
        self.tokens, self._step, self._is_last = tokens, step, is_last

    @property
    def stack(self) -> list[str]:
        """The categories of the best hypothesis's trees, from left to right."""
        return [tree[0].category.text for tree in self._step.hypotheses[0].state.trees()]

    @property
    def log_probability(self) -> float | None:
        """A generative model's natural log-probability of the words, summed over the beam. Otherwise None."""
        return self._step.log_probability

    @property
    def meaning(self) -> Meaning:
        """The best hypothesis's term. While its trees are not yet joined, `meaning.parts` has a term for each."""
        tree = self.sentence().tree
        return tree.interpreted(unfinished=not self._is_last) if tree else NO_TREE

    def sentence(self, nbest: int = 1) -> Sentence:
        """The words with their best analyses. One whose stack holds several trees has the status `fragments`."""
        if nbest < 1:
            raise InputError(f"nbest must be at least 1, not {nbest}")
        results = [describe(hypothesis, self.tokens) for hypothesis in self._step.hypotheses[:nbest]]
        return Sentence("1", list(self.tokens), analyses_from(ranked(results), "supertag"))

    def __repr__(self) -> str:
        return f"<Prefix {' '.join(self.tokens)!r}: {' '.join(self.stack)}>"

    def _repr_svg_(self) -> str:
        """The best hypothesis's trees, side by side. In mid-sentence, several are no failure."""
        (picture,) = pictures(self.sentence())
        return draw([picture._replace(caption=f"after word {len(self.tokens)}, score {picture.analysis.score:.3f}")])

    def _repr_html_(self) -> str:
        return scrolling(self._repr_svg_())


class Stream:
    """One sentence, word by word. `Predictor.stream` makes one."""

    def __init__(self, words: WordStream) -> None:
        self._words = words

    def feed(self, word: str, *, last: bool = False) -> Prefix:
        """Read one token. With `last`, the sentence ends here, and whole parses are preferred to fragments."""
        step = self._words.feed(word, last=last)
        return Prefix(self._words.words, step, last)

    def fork(self) -> "Stream":
        """A copy that goes on by itself."""
        return Stream(self._words.fork())
