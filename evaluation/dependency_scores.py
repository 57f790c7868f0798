"""Parsing scores over predicate-argument dependencies (Clark et al. 2002), with counts added up over the corpus.

A labelled match needs the same predicate, category, slot and argument, and an unlabelled one only the same two words.
Coverage is the share of sentences with a whole parse. The gold dependencies are the corpus's PARG files if it has them,
and otherwise are read off its trees. A failed or missing sentence keeps them, and so lowers recall. These are not the
C&C parser's dependencies, and the two kinds of F1 cannot be compared.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Set
from typing import cast

from ..data_loading.sentences import Sentence
from ..modeling.ccg.dependencies import Dependency, dependencies
from .reports import Scores
from .tag_scores import percent


def dependencies_of(sentence: Sentence) -> Sequence[Dependency] | None:
    """The best analysis's stated dependencies, or else those of its tree."""
    if sentence.analyses and sentence.analyses[0].dependencies is not None:
        return sentence.analyses[0].dependencies
    return dependencies(sentence.tree, sentence.tokens) if sentence.tree else None


def labelled(links: Iterable[Dependency]) -> set[Hashable]:
    return {link.labelled for link in links}


def labelled_f1(first: Set[Hashable], second: Set[Hashable]) -> float:
    """Between 0 and 1, for two sets of `labelled` dependencies of one sentence."""
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1.0


def is_all_right(predicted: Sentence, gold: Sentence) -> bool:
    """By labelled dependencies where both have them, and otherwise by the gold tags that there are."""
    if (guess := dependencies_of(predicted)) is not None and (truth := dependencies_of(gold)) is not None:
        return labelled(guess) == labelled(truth)
    return all(wanted in (None, tag) for tag, wanted in zip(predicted.tags, gold.tags, strict=True))


class DependencyScores:
    """Running counts. A failed sentence keeps all its gold dependencies, so it lowers recall.

    Args:
        strict: A labelled match also needs the same long-range flag.
    """

    def __init__(self, *, strict: bool = False) -> None:
        self.strict = strict
        self.counts: Counter[str] = Counter()

    def add(self, predicted: Sentence, gold: Sentence) -> None:
        if (truth := dependencies_of(gold)) is None:
            return
        guess = dependencies_of(predicted)
        for kind, guessed, wanted in zip(
            ("labelled", "unlabelled"), self._keys(guess or ()), self._keys(truth), strict=True
        ):
            self.counts.update(
                {kind: (guessed & wanted).total(), f"{kind} predicted": guessed.total(), f"{kind} gold": wanted.total()}
            )
        self.counts.update(
            sentences=1,
            whole=guess is not None and predicted.analyses[0].status == "ok",
            stated_gold=gold.analyses[0].dependencies is not None,
        )

    def result(self) -> Scores:
        """In percent. `coverage` is the share of sentences with a whole parse, not fragments."""
        counts = self.counts
        scores: dict[str, float | None] = {}
        for kind in ("labelled", "unlabelled"):
            matched, predicted, gold = counts[kind], counts[f"{kind} predicted"], counts[f"{kind} gold"]
            scores[f"{kind}_f1"] = percent(2 * matched, predicted + gold) or 0.0
            scores[f"{kind}_precision"] = percent(matched, predicted)
            scores[f"{kind}_recall"] = percent(matched, gold)
        return cast(Scores, scores | {"coverage": percent(counts["whole"], counts["sentences"])})

    def gold_source(self) -> str:
        stated, sentences = self.counts["stated_gold"], self.counts["sentences"]
        if stated in (0, sentences):
            return "the corpus's own (PARG)" if stated else "extracted from the gold trees"
        return (
            f"the corpus's own (PARG) for {stated} of {sentences} sentences, and extracted from the trees for the rest"
        )

    def _keys(self, links: Sequence[Dependency]) -> tuple[Counter, Counter]:
        distinct = {link.labelled: link for link in links}.values()
        with_labels = Counter((link.labelled, self.strict and link.reach) for link in distinct)
        return with_labels, Counter(link.unlabelled for link in distinct)
