"""What a study trains and measures, as its YAML file states it."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, Self

import pydantic

from ...inference.starters import starter_names
from ...modeling.errors import InputError, did_you_mean
from ...training.yaml_files import read_with_lines

_SHIPPED = Path(str(files("ccgformer.model_cards") / "studies"))


class _Strict(pydantic.BaseModel, extra="forbid"):
    pass


class Run(_Strict):
    """One of the study's `models`."""

    recipe: str | None = None  # By default the run's name.
    init: str | None = None  # An earlier run, or else a starter.
    settings: dict[str, Any] = {}  # Its own, beside the study's.
    seeds: list[int] = []  # By default the study's.


class Evaluation(_Strict):
    """One score of one model: by its own decoding, or by reranking the study's samples."""

    model: str
    options: dict[str, Any] = {}  # For decoding, such as `beam` or `threshold`.
    rerank: Literal["score", "mbr"] | None = None
    split: Literal["validation", "test"] = "validation"

    @property
    def key(self) -> str:
        options = (f"{name}={value}" for name, value in sorted(self.options.items()))
        return "_".join([self.model, self.split, *options, *([f"rerank={self.rerank}"] if self.rerank else [])])


class Comparison(_Strict):
    """Models and variants set against the first of them, with significance tests."""

    models: list[str] = []
    variants: dict[str, Evaluation] = {}
    split: Literal["validation", "test"] = "test"

    @pydantic.model_validator(mode="after")
    def _has_baseline(self) -> Self:
        if not self.models and not self.variants:
            raise ValueError("a comparison needs `models` or `variants`")
        return self

    def systems(self) -> dict[str, Evaluation]:
        evaluations = {name: Evaluation(model=name) for name in self.models} | self.variants
        return {label: evaluation.model_copy(update={"split": self.split}) for label, evaluation in evaluations.items()}


class Plan(_Strict):
    """The keys of a study's file. Each mapping after `models` goes from a label in the report to what it shows."""

    settings: dict[str, Any] = {}  # For every model.
    seeds: list[int] = []
    max_words: int | None = None  # Longer sentences are not scored.
    validation_sentences: pydantic.PositiveInt | None = None  # Score at most so many of those, evenly spread.
    models: dict[str, Run] = pydantic.Field(min_length=1)
    comparisons: dict[str, Comparison] = {}
    ordering: list[str] = []  # The models whose insertion order is drawn.
    beams: list[int] = []
    curves: dict[str, Evaluation] = {}  # Parsers that are scored at each of the `beams`, and drawn.
    ceilings: dict[str, Evaluation] = {}  # Scores that are drawn as level lines beside the curves.
    variants: dict[str, Evaluation] = {}  # Further scores on validation data.
    sampler: str | None = None  # The parser that draws `samples` derivations of each sentence.
    samples: int = 100
    rerankers: dict[str, str] = {}  # The parsers that choose among those.
    test: dict[str, Evaluation] = {}  # Scores on the test split.

    @classmethod
    def load(cls, name: str) -> Self:
        shipped = {path.stem: path for path in _SHIPPED.glob("*.yaml")}
        path = shipped.get(name, Path(name))
        if not path.is_file():
            raise InputError(f"'{name}' is neither a study nor a file; {did_you_mean(name, shipped)}")
        try:
            plan = cls.model_validate(read_with_lines(path)[0])
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{path}: {'.'.join(map(str, first['loc'])) or 'the study'}: {first['msg']}") from None
        named = [evaluation.model for evaluation in plan.evaluations()]
        named += [run.init for run in plan.models.values() if run.init and run.init not in starter_names()]
        named += [str(plan.sampler) for evaluation in plan.evaluations() if evaluation.rerank] + plan.ordering
        for unknown in set(named) - plan.models.keys():
            raise InputError(
                f"{path}: there is no model '{unknown}' under `models`; {did_you_mean(unknown, plan.models)}"
            )
        return plan

    def seeds_of(self, model: str) -> list[int | None]:
        """None stands for the recipe's own seed."""
        return [*dict.fromkeys(self.models[model].seeds or self.seeds)] or [None]

    def runs(self, only: Sequence[str] = ()) -> list[tuple[str, int | None]]:
        """Every model, or `only` some, with each of its seeds."""
        for name in set(only) - self.models.keys():
            raise InputError(f"the study has no model '{name}'; {did_you_mean(name, self.models)}")
        return [(name, seed) for name in only or self.models for seed in self.seeds_of(name)]

    def with_seeds(self, seeds: list[int]) -> Self:
        models = {name: run.model_copy(update={"seeds": []}) for name, run in self.models.items()}
        return self.model_copy(update={"seeds": seeds, "models": models})

    def serial(self, model: str) -> Evaluation:
        """One slot a pass, which shows the order best."""
        return Evaluation(model=model, options={"threshold": 1.0}, split="test")

    def scorings(self) -> list[tuple[Evaluation, int | None]]:
        """Every evaluation with each seed that it needs. Orders are drawn from the last seed alone."""
        ordered = [(self.serial(model), self.seeds_of(model)[-1]) for model in self.ordering]
        wanted = [(one, seed) for one in self.evaluations() for seed in self.seeds_of(one.model)] + ordered
        return list({(evaluation.key, seed): (evaluation, seed) for evaluation, seed in wanted}.values())

    def curve(self, label: str) -> list[Evaluation]:
        base = self.curves[label]
        return [base.model_copy(update={"options": base.options | {"beam": beam}}) for beam in self.beams]

    def rerankings(self, label: str) -> list[Evaluation]:
        return [
            Evaluation(model=self.rerankers[label], rerank="score"),
            Evaluation(model=self.rerankers[label], rerank="mbr"),
        ]

    def on_test(self, label: str) -> Evaluation:
        return self.test[label].model_copy(update={"split": "test"})

    def evaluations(self) -> Iterator[Evaluation]:
        yield from (*self.ceilings.values(), *self.variants.values(), *map(self.on_test, self.test))
        for comparison in self.comparisons.values():
            yield from comparison.systems().values()
        for label in self.curves:
            yield from self.curve(label)
        for label in self.rerankers:
            yield from self.rerankings(label)
