"""Dependency F1, supertag accuracy and coverage as an `evaluate` module."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import datasets
import evaluate

from ccgformer.data_loading.formats.auto import parse_entry, write
from ccgformer.data_loading.model_results import analyses_from
from ccgformer.data_loading.sentences import Sentence
from ccgformer.evaluation import metric_inputs  # `evaluate.load` would take a class imported by name for the metric.
from ccgformer.evaluation.dependency_scores import DependencyScores
from ccgformer.evaluation.tag_scores import TagScores
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.parser.search.results import tree_to_nodes

_INPUTS = """
Args:
    predictions: Each sentence's derivation: a `Sentence`, a pipeline's result, the `tree` of either, or AUTO text
        with or without its header line. None or the empty string is a failure.
    references: The gold derivations, likewise.
    strict: Whether a labelled match also needs the same long-range flag.
Returns:
    Labelled and unlabelled F1, precision and recall, `accuracy` of the supertags and `coverage`, all in percent.
"""


class ParseScores(metric_inputs.ConvertingMetric):
    def _convert(self, prediction: Any, reference: Any) -> tuple[str, str]:
        gold = as_auto(reference)
        return as_auto(prediction, gold), gold

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="CCG parsing scores over the predicate-argument dependencies of Clark et al. (2002).",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=text, references=text),
        )

    def _compute(self, predictions: list[str], references: list[str], strict: bool = False) -> dict[str, Any]:
        return parse_scores(predictions, references, strict)


def parse_scores(predictions: list[str], references: list[str], strict: bool = False) -> dict[str, Any]:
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


def as_auto(parse: Any, reference: str = "") -> str:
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
        result = {name: value for name, value in parse.items() if name != "tokens"}
        parse = Sentence("1", words, analyses_from(result, "supertag"))
    if not isinstance(parse, Sentence):
        raise InputError(f"a parse must be AUTO text, a Sentence, a result or its tree, not {parse!r:.60}")
    return "".join(write([replace(parse, analyses=parse.analyses[:1])]))
