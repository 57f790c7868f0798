"""Scoring predicted sentences against gold ones, whoever predicted them.

They are matched by their words, so neither order nor ids matter, nor the spelling of quotation marks, brackets and
dashes. A gold sentence with no prediction counts as a failure, and a prediction with no gold sentence is refused.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import cast

from ..data_loading.same_words import comparable
from ..data_loading.sentences import Sentence
from ..modeling.errors import InputError
from .dependency_scores import DependencyScores
from .reports import Scores
from .reranking import extremes
from .tag_scores import TagScores

Pair = tuple[Sentence, Sentence]  # Predicted, then gold.

NO_GOLD_TAGS = "there are no gold tags to score against; check --split, --tagset and --max_words"


def score_pairs(
    pairs: Iterable[Pair],
    training_counts: Mapping[str, int] | None = None,
    *,
    parses: bool = False,
    samples: bool = False,
) -> Scores:
    """Tag scores, and with `parses` dependency scores too. With `samples`, also what the luckiest choice would get."""
    tags, links = TagScores(), DependencyScores()
    bounds: dict[str, DependencyScores] = defaultdict(DependencyScores)
    supertags, failed, passes = True, 0, Counter[int]()
    for predicted, gold in pairs:
        tags.add(predicted.tags, gold.tags)
        if parses:
            links.add(predicted, gold)
        if samples:
            for name, chosen in extremes(predicted, gold).items():
                bounds[name].add(chosen, gold)
        best = predicted.analyses[0] if predicted.analyses else None
        supertags &= gold.tagset == "supertag" and (best is None or best.tagset == "supertag")
        failed += best is None or best.status == "failed"
        if best and best.passes is not None:
            passes[best.passes] += 1
    if not tags.sentences:
        raise InputError(NO_GOLD_TAGS)
    scores = tags.result(training_counts, supertags=supertags) | {"failed": failed, "tagset": gold.tagset}
    if passes:
        scores["passes_per_sentence"] = sum(passes.elements()) / passes.total()
    if links.counts["sentences"]:
        limits = cast(Scores, {f"{name}_sample_f1": bound.result()["labelled_f1"] for name, bound in bounds.items()})
        return links.result() | limits | {"gold_dependencies": links.gold_source()} | scores
    return scores


def paired(predictions: Iterable[Sentence], gold: Iterable[Sentence], skipped: int = 0) -> Iterator[Pair]:
    """Match predictions to gold sentences by their words, since other tools number sentences in their own ways.

    A gold sentence with no prediction is a failure. Of several predictions with one id, the first counts.
    For each `skipped` entry of the corpus, one prediction may be left over.
    """
    waiting: dict[tuple[str, ...], deque[Sentence]] = defaultdict(deque)
    previous = None
    for sentence in predictions:
        key = sentence.id, _words(sentence)
        # depccg's word for a failure may have come through another tool's conversion.
        if list(sentence.tokens) not in ([], ["FAILED"]) and key != previous:
            waiting[_words(sentence)].append(sentence)
        previous = key
    for truth in gold:
        if not (candidates := waiting.get(_words(truth))):
            yield Sentence(truth.id, truth.tokens), truth
            continue
        guess = candidates.popleft()
        if guess.tagset != truth.tagset and "tag" not in (guess.tagset, truth.tagset):
            raise InputError(
                f"{guess.name} has {guess.tagset} tags, but the gold ones are {truth.tagset}; check --tagset"
            )
        yield guess.with_tagset(truth.tagset), truth
    if stray := next(islice(chain.from_iterable(waiting.values()), skipped, None), None):
        raise InputError(f"{stray.name} matches no gold sentence; check --split, and keep the corpus's tokenisation")


def _words(sentence: Sentence) -> tuple[str, ...]:
    return comparable(sentence.tokens)
