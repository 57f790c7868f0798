"""Scoring predicted sentences against gold ones, whoever predicted them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from ccgformer.data_loading.sentences import Sentence
from ccgformer.evaluation.tag_scores import TagScores
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.word_spelling import natural_spelling

Pair = tuple[Sentence, Sentence]  # Predicted, then gold.


def score_pairs(pairs: Iterable[Pair], training_counts: Mapping[str, int] | None = None) -> dict[str, Any]:
    tags, supertags, failed = TagScores(), True, 0
    passes = decoded = 0
    for predicted, gold in pairs:
        tags.add(predicted.tags, gold.tags)
        supertags &= not gold.tokens or {gold.tagset, predicted.tagset} == {"supertag"} or not predicted.analyses
        failed += not predicted.analyses or predicted.analyses[0].status == "failed"
        if predicted.analyses and predicted.analyses[0].passes is not None:
            passes, decoded = passes + predicted.analyses[0].passes, decoded + 1
    if not tags.sentences:
        raise InputError("there are no gold tags to score against; check --split, --tagset and --max_words")
    scores = tags.result(training_counts, supertags=supertags and gold.tagset == "supertag") | {"failed": failed}
    return scores | ({"passes_per_sentence": passes / decoded} if decoded else {})


def paired(predictions: Iterable[Sentence], gold: Iterable[Sentence]) -> Iterator[Pair]:
    """Match predictions to gold sentences by their words, since other tools number sentences in their own ways.

    A gold sentence with no prediction is a failure. Of several predictions with one id, the first counts.
    """
    waiting: dict[tuple[str, ...], deque[Sentence]] = defaultdict(deque)
    previous = None
    for sentence in predictions:
        key = sentence.id, _words(sentence)
        if sentence.tokens and key != previous:
            waiting[_words(sentence)].append(sentence)
        previous = key
    for truth in gold:
        if not (candidates := waiting.get(_words(truth))):
            yield Sentence(truth.id, truth.tokens), truth
            continue
        guess = candidates.popleft()
        yield guess if truth.tagset == "tag" else guess.with_tagset(truth.tagset), truth
    if stray := next(chain.from_iterable(waiting.values()), None):
        raise InputError(f"{stray.name} matches no gold sentence; check --split, and keep the corpus's tokenisation")


def _words(sentence: Sentence) -> tuple[str, ...]:
    return tuple(natural_spelling(word) for word in sentence.tokens)
