"""What a study trains and measures, as its YAML file states it."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, Self

import pydantic

from ccgformer.modeling.errors import InputError, did_you_mean
from ccgformer.training.recipes import read_yaml

_SHIPPED = Path(str(files("ccgformer.model_cards") / "studies"))


class _Strict(pydantic.BaseModel, extra="forbid"):
    pass


class Run(_Strict):
    recipe: str | None = None  # By default the run's name.
    init: str | None = None  # An earlier run.
    settings: dict[str, Any] = {}


class Reading(_Strict):
    """One score of one model: by its own search, or by reranking the study's samples."""

    model: str
    options: dict[str, Any] = {}
    config: dict[str, float] = {}  # Weights in the model's config to change, to see what they are worth.
    rerank: Literal["score", "mbr"] | None = None
    split: Literal["validation", "test"] = "validation"

    @property
    def key(self) -> str:
        options = (f"{name}={value}" for name, value in sorted((self.options | self.config).items()))
        return "_".join([self.model, self.split, *options, *([f"rerank={self.rerank}"] if self.rerank else [])])


class Plan(_Strict):
    """Each mapping but `models` goes from a label in the report to what it shows."""

    models: dict[str, Run] = pydantic.Field(min_length=1)
    beams: list[int] = []
    curves: dict[str, Reading] = {}
    ceilings: dict[str, Reading] = {}
    variants: dict[str, Reading] = {}
    sampler: str | None = None
    samples: int = 100
    rerankers: dict[str, str] = {}
    test: dict[str, Reading] = {}

    @classmethod
    def load(cls, name: str) -> Self:
        shipped = {path.stem: path for path in _SHIPPED.glob("*.yaml")}
        path = shipped.get(name, Path(name))
        if not path.is_file():
            raise InputError(f"'{name}' is neither a study nor a file; {did_you_mean(name, shipped)}")
        try:
            plan = cls.model_validate(read_yaml(path))
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{path}: {'.'.join(map(str, first['loc'])) or 'the study'}: {first['msg']}") from None
        named = [reading.model for reading in plan.readings()] + [run.init for run in plan.models.values() if run.init]
        named += [str(plan.sampler) for reading in plan.readings() if reading.rerank]
        for unknown in set(named) - plan.models.keys():
            raise InputError(
                f"{path}: there is no model '{unknown}' under `models`; {did_you_mean(unknown, plan.models)}"
            )
        return plan

    def curve(self, label: str) -> list[Reading]:
        base = self.curves[label]
        return [base.model_copy(update={"options": base.options | {"beam": beam}}) for beam in self.beams]

    def rerankings(self, label: str) -> list[Reading]:
        return [
            Reading(model=self.rerankers[label], rerank="score"),
            Reading(model=self.rerankers[label], rerank="mbr"),
        ]

    def on_test(self, label: str) -> Reading:
        return self.test[label].model_copy(update={"split": "test"})

    def readings(self) -> Iterator[Reading]:
        yield from (*self.ceilings.values(), *self.variants.values(), *map(self.on_test, self.test))
        for label in self.curves:
            yield from self.curve(label)
        for label in self.rerankers:
            yield from self.rerankings(label)
