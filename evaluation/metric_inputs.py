"""Scoring tags and parses in any of the forms that models, pipelines and datasets give them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from ..data_loading.formats.auto import parse_entry, write
from ..data_loading.model_results import analyses_from
from ..data_loading.sentences import Sentence
from ..modeling.ccg.derivation import Derivation
from ..modeling.errors import InputError
from ..modeling.parser.search.results import tree_to_nodes
from ..modeling.plain_results import Result
from .dependency_scores import DependencyScores
from .reports import Scores
from .tag_scores import TagScores

_NO_TAG = (None, "", -100, -1)  # The Trainer's mark, and ClassLabel's.


def tag_accuracy(
    predictions: Iterable[object],
    references: Iterable[object],
    training_counts: Mapping[str, int] | None,
    supertags: bool,
) -> Scores:
    scores = TagScores()
    for number, pair in enumerate(zip(predictions, references, strict=True), 1):
        guess, truth = as_tags(*pair)
        if len(guess) != len(truth):
            raise InputError(f"prediction {number} has {len(guess)} tags but its reference has {len(truth)}")
        scores.add([tag or None for tag in guess], [tag or None for tag in truth])
    if not scores.sentences:
        raise InputError("no reference has a tag, so there is nothing to score")
    return scores.result(training_counts, supertags=supertags)


def as_tags(prediction: object, reference: object) -> tuple[list[str], list[str]]:
    """Both as text, in which the empty string stands for no tag. A failed parse has none."""
    truth = _tags(reference)
    has_failed = isinstance(prediction, str | None) and not prediction
    guess = [None] * len(truth) if has_failed else _tags(prediction)
    if len({isinstance(tag, str) for tag in (*guess, *truth) if tag not in _NO_TAG}) > 1:
        raise InputError(
            "tags cannot be compared with label ids; name the ids, as with dataset.features['tags'].feature.int2str"
        )
    return _as_text(guess), _as_text(truth)


def _tags(sentence: object) -> list:
    tags = sentence.get("tags") if isinstance(sentence, Mapping) else getattr(sentence, "tags", sentence)
    is_nodes = isinstance(tags, list) and tags and isinstance(tags[0], Mapping)
    if is_nodes or isinstance(tags, Derivation) or (isinstance(tags, str) and "(<L " in tags):
        return list(parse_entry(as_auto(tags)).tags)
    if isinstance(tags, str) or not isinstance(tags, Iterable):
        raise InputError(f"each sentence must be a list of tags, not {tags!r:.60}")
    listed = tags.tolist() if hasattr(tags, "tolist") else list(tags)
    if any(isinstance(tag, float | list | dict) for tag in listed):
        raise InputError("a tag must be text or a label id; of logits, give the argmax")
    return listed


def _as_text(tags: Iterable[object]) -> list[str]:
    return ["" if tag in _NO_TAG else str(tag) for tag in tags]


def parse_scores(predictions: Sequence[str], references: Sequence[str], strict: bool = False) -> Scores:
    if not references:
        raise InputError("there is no reference, so there is nothing to score")
    links, tags = DependencyScores(strict=strict), TagScores()
    for number, (guess, truth) in enumerate(zip(predictions, references, strict=True), 1):
        gold = parse_entry(truth)
        predicted = parse_entry(guess) if guess else Sentence(gold.id, gold.tokens)
        if len(predicted.tokens) != len(gold.tokens):
            raise InputError(
                f"prediction {number} has {len(predicted.tokens)} words but its reference has {len(gold.tokens)}"
            )
        links.add(predicted, gold)
        tags.add(predicted.tags, gold.tags)
    return links.result() | tags.result()


def as_auto(parse: object, reference: str = "") -> str:
    """Any form of a parse as AUTO. One that lacks its words has those of the `reference`, which is AUTO."""
    if parse is None or isinstance(parse, str):
        return parse or ""
    if isinstance(parse, Derivation):
        parse = tree_to_nodes(parse)
    if isinstance(parse, list):
        parse = {"tree": parse, "tags": [node["category"] for node in parse if not node["children"]]}
    if isinstance(parse, Mapping) and "tree" in parse:
        if isinstance(parse["tree"], str):  # A row of a dataset.
            return parse["tree"]
        words = parse.get("tokens") or (parse_entry(reference).tokens if reference else [])
        words = words if len(words) == len(parse["tags"]) else ["_"] * len(parse["tags"])
        result = cast(Result, {name: value for name, value in parse.items() if name != "tokens"})
        parse = Sentence("1", words, analyses_from(result, "supertag"))
    if not isinstance(parse, Sentence):
        raise InputError(f"a parse must be AUTO text, a Sentence, a result or its tree, not {parse!r:.60}")
    return "".join(write([replace(parse, analyses=parse.analyses[:1])]))
