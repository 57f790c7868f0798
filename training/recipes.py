"""Recipes: flat YAML files of settings for the data, the model and the Trainer.

Each setting is also a flag of `train`, and a keyword in Python. A flag overrides the file, and the file overrides the
recipe that it `extends`. A misspelt or repeated setting is refused with its line. The fields of
`transformers.TrainingArguments` are settings too. Defaults here are those of a recipe that says nothing.
"""

import dataclasses
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import pydantic
import yaml
from transformers import PreTrainedConfig

from ..data_loading.sources import DataOptions
from ..evaluation.reports import Settings
from ..modeling.configuration_base import CcgformerConfig
from ..modeling.errors import InputError, did_you_mean, one_line
from ..modeling.families import FAMILIES
from .arguments import CcgformerArguments
from .yaml_files import read_with_lines, value_of

_Types = dict[str, Any]  # Each setting's annotation, which Python has no type for.

RECIPE_VERSION = 1

_TRAINER_DEFAULTS: Settings = {
    "eval_strategy": "epoch",
    "save_strategy": "epoch",
    "save_total_limit": 2,
    "load_best_model_at_end": True,
    "per_device_eval_batch_size": 32,
    "logging_steps": 100,
    "disable_tqdm": False,
}
# TrainingArguments that this Trainer sets itself or has no use for. Accepting them would be ignoring them.
_NOT_SETTINGS = {
    "output_dir", "remove_unused_columns", "label_smoothing_factor", "label_names", "train_sampling_strategy",
    "length_column_name", "resume_from_checkpoint", "hub_token", "do_train", "do_eval", "do_predict",
}  # fmt: skip


@dataclass(frozen=True)
class RunOptions:
    """Settings of the run as a whole.

    Args:
        max_words: Leave out training sentences longer than this.
        eval_max_words: The same for validation sentences.
        train_sentences: Train on at most so many sentences, evenly spread over the split.
        eval_sentences: The same for validation.
        tag_examples: Add to `train_sentences` until each tag is in so many sentences, or in all that have it.
        extra_data: Further corpora, whose training splits are added.
        bilstm_width: For `backbone: bilstm`, the width of each direction.
        bilstm_layers: Its layers.
        bilstm_words: How many words get an embedding of their own. The rest are known by their affixes and shape.
            If it is stated, the BiLSTM of an `init` learns new words up to this number.
    """

    max_words: int | None = None
    eval_max_words: int | None = None
    train_sentences: pydantic.PositiveInt | None = None
    eval_sentences: pydantic.PositiveInt | None = None
    tag_examples: pydantic.NonNegativeInt = 0
    extra_data: list[str] | None = None
    bilstm_width: pydantic.PositiveInt = 160
    bilstm_layers: pydantic.PositiveInt = 2
    bilstm_words: pydantic.NonNegativeInt = 20_000


@dataclass(frozen=True)
class Recipe:
    name: str
    family: str
    settings: Settings

    @classmethod
    def load(cls, source: str | Path, overrides: Mapping[str, object] | None = None) -> "Recipe":
        """A named recipe or a YAML file, with every setting checked. Overrides may be given as text."""
        stated, given = _read(str(source), Path(), ()), overrides or {}
        stated |= {key: (value, "the command line") for key, value in given.items()}
        family, place = stated.pop("family", (None, source))
        if not isinstance(family, str) or family not in FAMILIES:
            raise InputError(
                f"{place}: a recipe needs `extends: RECIPE` or `family:`; {did_you_mean(str(family), FAMILIES)}"
            )
        stored = {key: value for key, (value, _) in stated.items() if key not in given}
        values = FAMILIES[family].config_class.migrated(stored) | {key: given[key] for key in stated if key in given}
        types = _types(family)
        settings = {key: _checked(key, value, types, stated[key][1]) for key, value in values.items()}
        return cls(Path(source).stem if _is_file(str(source)) else str(source), family, settings)

    @classmethod
    def of_model(cls, name: str, config: CcgformerConfig, overrides: Mapping[str, object]) -> "Recipe":
        """A trained model's own settings, with overrides as for `load`."""
        types = _types(config.model_type)
        own = {key: getattr(config, key) for key in _groups(config.model_type)["model"]}
        stated = {key: _checked(key, value, types, "the command line") for key, value in overrides.items()}
        return cls(name, config.model_type, own | stated)

    def data_options(self) -> DataOptions:
        needed: Settings = {} if self.family == "taginsert" else {"tagset": "supertag"}
        return DataOptions(**needed | self._group("data"))

    def run_options(self) -> RunOptions:
        return RunOptions(**self._group("run"))

    def model_config(self, **derived: object) -> CcgformerConfig:
        fields: Settings = self._group("model") | derived
        return FAMILIES[self.family].config_class(**fields)

    def arguments(self, output: Path, **derived: object) -> CcgformerArguments:
        stated = self._group("trainer")
        if "save_steps" in stated or "eval_steps" in stated:
            every = stated.get("save_steps", stated.get("eval_steps"))
            strategies = {"save_strategy": "steps", "eval_strategy": "steps"}
            derived = strategies | {"save_steps": every, "eval_steps": every} | derived
        settings: Settings = _TRAINER_DEFAULTS | derived | stated
        if settings["save_total_limit"] == 1 and settings.get("metric_for_best_model"):
            # The best and the last are kept in any case. At 1, the last is deleted before the model is saved.
            settings["save_total_limit"] = 2
        try:
            return CcgformerArguments(output_dir=str(output), **settings)
        except ValueError as error:
            raise InputError(f"recipe {self.name}: {one_line(error)}") from None

    def to_yaml(self) -> str:
        return yaml.safe_dump(
            {"format_version": RECIPE_VERSION, "family": self.family, **self.settings}, sort_keys=False
        )

    def _group(self, name: str) -> Settings:
        known = _groups(self.family)[name]
        return {key: value for key, value in self.settings.items() if key in known}


def named_recipes() -> dict[str, Path]:
    """The file of each recipe that ships with the package. A starter keeps its own beside its weights."""
    cards = Path(str(files("ccgformer.model_cards")))
    of_starters = {path.parent.name: path for path in cards.glob("*/recipe.yaml")}
    return {path.stem: path for path in cards.glob("recipes/**/*.yaml")} | of_starters


def recipe_names() -> list[str]:
    return sorted(named_recipes())


def _is_file(source: str) -> bool:
    return source not in recipe_names()


def _read(source: str, beside: Path, chain: tuple[Path, ...]) -> dict[str, tuple[object, str]]:
    """Each setting with the file and line that state it, after following `extends`."""
    path = named_recipes().get(source, beside / source)
    if not path.is_file():
        place = f"{chain[-1]}: " if chain else ""
        raise InputError(
            f"{place}'{source}' is neither a recipe nor a file; {did_you_mean(source.lower(), recipe_names())}"
        )
    if path.resolve() in chain:
        raise InputError(f"{path}: the recipe extends itself")
    content, lines = read_with_lines(path)
    if not isinstance(content, dict):
        raise InputError(f"{path}: a recipe is a list of `setting: value` lines")
    if (version := value_of(str(content.pop("format_version", 0)))) not in range(RECIPE_VERSION + 1):
        raise InputError(
            f"{path}: the recipe has format_version {version}, but this ccgformer reads up to {RECIPE_VERSION}; "
            "upgrade ccgformer"
        )
    parent = content.pop("extends", None)
    inherited = _read(str(parent), path.parent, (*chain, path.resolve())) if parent else {}
    return inherited | {str(key): (value, f"{path}:{lines.get(str(key), 1)}") for key, value in content.items()}


def _groups(family: str) -> dict[str, _Types]:
    """The type of every setting, by what it configures."""

    def types(schema: type, without: Collection[str] = ()) -> _Types:
        return {
            field.name: field.type for field in dataclasses.fields(schema) if field.init and field.name not in without
        }

    config = FAMILIES[family].config_class
    return {
        "data": types(DataOptions),
        "run": types(RunOptions),
        "model": types(config, {*types(PreTrainedConfig), *config.derived_fields}),
        "trainer": types(CcgformerArguments, _NOT_SETTINGS),
    }


def _types(family: str) -> _Types:
    return {name: kind for group in _groups(family).values() for name, kind in group.items()}


def _checked(key: str, value: object, types: _Types, place: str) -> object:
    if key not in types:
        raise InputError(f"{place}: there is no setting '{key}'; {did_you_mean(key, types)}")
    adapter = pydantic.TypeAdapter(types[key], config=pydantic.ConfigDict(arbitrary_types_allowed=True))
    problem = "it needs a value, not true or false"
    for reading in _readings(value):
        try:
            checked = adapter.dump_python(adapter.validate_python(reading), mode="json")
        except pydantic.ValidationError as error:
            problem = error.errors()[0]["msg"].replace("Input", "it")
        else:
            if isinstance(reading, bool) and not isinstance(checked, bool):  # A bare --seed must not mean 1.
                continue
            return checked
    raise InputError(f"{place}: {key} cannot be {value!r}: {problem}")


def _readings(value: object) -> list[object]:
    """What a value may mean, the likeliest first."""
    if isinstance(value, os.PathLike):
        return [os.fspath(value)]
    if isinstance(value, str):  # As YAML, text would lose whatever follows a `#`.
        return [value, meaning] if isinstance(meaning := value_of(value), str) else [meaning, value]
    return [value, "no"] if value is False else [value]  # Some settings spell it "no".
