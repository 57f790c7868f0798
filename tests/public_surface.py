"""The public surface, one fact a line. `python tests/public_surface.py` lists new facts, and drops none."""

import dataclasses
import inspect
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer
from transformers import PreTrainedConfig, PreTrainedModel, Trainer, TrainingArguments

import ccgformer
from ccgformer.data_loading.formats import READABLE, WRITABLE
from ccgformer.inference.predictor import Predictor
from ccgformer.inference.starters import starter_names
from ccgformer.inference.streaming import Prefix, Stream
from ccgformer.modeling.families import FAMILIES
from ccgformer.scripts.cli import app
from ccgformer.training import recipes

LISTING = Path(__file__).with_suffix(".txt")
RETURNED = [Predictor, Stream, Prefix]  # Public functions return these.
# The other members of models, configs and the Trainer serve our own modules, and may change.
FOR_USERS = {"from_backbone", "from_pretrained", "predict", "pipeline", "train", "push_to_hub"}


def listed():
    return set(LISTING.read_text("utf-8").splitlines()) if LISTING.exists() else set()


def surface():
    facts = [*commands(), *settings(), *names()]
    for name in ccgformer.__all__:
        value = getattr(ccgformer, name)
        facts += members(value) if inspect.isclass(value) else arguments(name, value)
    return {*facts, *(fact for kind in RETURNED for fact in members(kind, made_by_users=False))}


def arguments(name, function):
    """The first fact names the required arguments, so that a new one of those is a change and no addition."""
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    bare = [one.replace(annotation=one.empty) for one in parameters]
    yield f"python {name}({', '.join(str(one) for one in bare if str(one) == one.name)})"
    for position, one in enumerate(bare, 1):
        how = f"argument {position}" if one.kind <= one.POSITIONAL_OR_KEYWORD else "takes"
        yield f"python {name} {how} {one}"


def members(kind, made_by_users=True):
    name = kind.__name__
    ours = [base for base in kind.__mro__ if base.__module__.startswith("ccgformer")]
    yield f"python {name} derives from {next(base for base in kind.__mro__ if base not in ours).__name__}"
    if issubclass(kind, PreTrainedConfig | TrainingArguments):
        for field in own_fields(kind):
            yield f"python {name} takes {field.name}={default(field)!r}"
        return
    own = {member for base in ours for member in vars(base)}
    if made_by_users and "__init__" in own:
        yield from arguments(name, kind.__init__)
    public = {member for member in own if not member.startswith("_") or member == "__call__"}
    for member in public & FOR_USERS if issubclass(kind, PreTrainedModel | Trainer) else public:
        value = getattr(kind, member)
        if inspect.isroutine(value) and not isinstance(value, cached_property):
            yield from arguments(f"{name}.{member}", value)
        else:
            yield f"python {name}.{member}"


def own_fields(kind):
    inherited = {field.name for base in (PreTrainedConfig, TrainingArguments) for field in dataclasses.fields(base)}
    return [field for field in dataclasses.fields(kind) if field.name not in inherited]


def default(field):
    return field.default_factory() if field.default is dataclasses.MISSING else field.default


def commands():
    for name, command in typer.main.get_command(app).commands.items():
        required = [one.opts[0] for one in command.params if one.required]
        yield " ".join(["command", name, *required])
        for position, one in enumerate([one for one in command.params if one.param_type_name == "argument"], 1):
            yield f"command {name} argument {position} {one.name}={one.default!r}"
        for one in (one for one in command.params if one.param_type_name == "option"):
            kind = "switch" if one.is_flag else "values" if one.multiple else "value"
            for flag in one.opts + one.secondary_opts:
                yield f"command {name} {flag.replace('_', '-')} {kind}, default {one.default!r}"


def settings():
    """Model settings have their defaults with the config classes. The Trainer's own belong to transformers."""
    theirs = {field.name for field in dataclasses.fields(TrainingArguments) if field.init}
    for family in FAMILIES:
        groups = recipes._groups(family)
        yield f"setting any of TrainingArguments but {', '.join(sorted(theirs - groups['trainer'].keys()))}"
        for group, types in groups.items():
            for name in types.keys() - theirs:
                yield (label := f"setting {family if group == 'model' else group} {name}")
                yield from (f"{label} may be {choice}" for choice in choices(types[name]))
    for name, value in recipes._TRAINER_DEFAULTS.items():
        yield f"setting trainer {name}, default {value!r}"


def choices(kind):
    return get_args(kind) if get_origin(kind) is Literal else [one for part in get_args(kind) for one in choices(part)]


def names():
    studies = [Path(path.name).stem for path in (files("ccgformer.model_cards") / "studies").iterdir()]
    kinds = {"recipe": recipes.recipe_names(), "starter": starter_names(), "study": studies, "family": FAMILIES}
    kinds |= {"format read": READABLE, "format written": WRITABLE}
    return [f"{kind} {name}" for kind, known in kinds.items() for name in known]


if __name__ == "__main__":
    before, now = listed(), surface()
    LISTING.write_text("".join(f"{fact}\n" for fact in sorted(before | now)), "utf-8")
    print(*(f"added: {fact}" for fact in sorted(now - before)), sep="\n")
    print(*(f"BROKEN: {fact}" for fact in sorted(before - now)), sep="\n")
