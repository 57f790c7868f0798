"""A named model's card, from its recipe and run records. Of a starter's, only the metadata is generated."""

import json
from itertools import takewhile
from pathlib import Path

import yaml

from ...evaluation.run_records import read_header
from ...modeling.families import FAMILIES
from ..objectives import objective_for
from ..recipes import Recipe
from .model_card import CARD, RECIPE, RESULTS, CardFacts, front_matter

_DIFFERS = "# Differs: "
_METRICS = {"accuracy": "Accuracy", "labelled_f1": "Labelled F1"}
_FAMILIES = {
    "taginsert": ("a tagger for POS tags, supertags or any other labels", "[Taggers](../../docs/taggers.md)"),
    "constructive-supertagger": ("a supertagger that builds categories as trees", "[Taggers](../../docs/taggers.md)"),
    "incremental-ccg-parser": ("a transition-based CCG parser", "[Parser](../../docs/parser.md)"),
}


def card_of(folder: Path) -> str:
    return _starter_card(folder) if (folder / RESULTS).is_file() else _recipe_card(folder)


def _starter_card(folder: Path) -> str:
    _, stated, body = (folder / CARD).read_text("utf-8").split("---\n", 2)
    metadata, settings = yaml.safe_load(stated), json.loads((folder / "config.json").read_bytes())
    config = FAMILIES[settings["model_type"]].config_class.from_dict(settings)
    facts = CardFacts(license=metadata["license"], language=metadata["language"])
    return front_matter(folder.name, config, json.loads((folder / RESULTS).read_bytes()), facts) + body


def _recipe_card(folder: Path) -> str:
    recipe = Recipe.load(folder.name)
    objective = objective_for(recipe.model_config())
    kind, page = _FAMILIES[recipe.family]
    summary = f"This recipe trains {kind}, on the backbone `{recipe.model_config().backbone}`. No weights come with it."
    if recipe.name.endswith("-published"):
        summary += " It has the paper's own sizes and schedule, which need a GPU and the licensed corpora."
    start = " --init PARSER" * objective.needs_trained_model
    settings = yaml.safe_dump(recipe.settings, sort_keys=False)
    sections = [
        f"<!-- Written by `python -m ccgformer.scripts.write_cards`, from {RECIPE} and the run records. -->",
        f"# {recipe.name}",
        _opening_comment(folder),
        summary,
        f"```sh\nccgformer train {recipe.name} --data CORPUS --output DIR{start}\n```",
        f"{page} describes the model, and [Training](../../docs/training.md) the command.",
        f"## Settings\n\nAny of them can be changed with a flag.\n\n```yaml\n{settings}```",
        _differences(folder),
        "## Scores",
        _score_table(sorted(folder.glob("results/*.jsonl*")), objective.metrics[0]),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _opening_comment(folder: Path) -> str:
    lines = takewhile(lambda line: line.startswith("#"), (folder / RECIPE).read_text("utf-8").splitlines())
    return " ".join(line.removeprefix("#").strip() for line in lines)


def _differences(folder: Path) -> str:
    listed = "".join(f"\n- {text}" for text in _stated_differences(folder))
    return listed and f"## Differences from the paper and its code\n{listed}"


def _stated_differences(folder: Path) -> list[str]:
    """Those in the comments of the recipe, after those of the recipe that it extends."""
    text = (folder / RECIPE).read_text("utf-8")
    parent = yaml.safe_load(text).get("extends")
    own = [line.removeprefix(_DIFFERS) for line in text.splitlines() if line.startswith(_DIFFERS)]
    return [*(_stated_differences(folder.parent / parent) if parent else ()), *own]


def _score_table(records: list[Path], metric: str) -> str:
    if not records:
        return "No run of this recipe has been recorded."
    rows = "".join(
        f"\n| [{record.name.partition('.jsonl')[0]}](results/{record.name}) | {run['data']} | {run['split']} | "
        f"{run['scores'][metric]:.2f} |"
        for record, run in zip(records, map(read_header, records), strict=True)
    )
    return (
        "Each row is one run, whose record states its own settings. No score on these open corpora can be "
        "compared with a published CCGbank score. [Results](../../docs/results.md) describes them.\n\n"
        f"| Run record | Corpus | Split | {_METRICS[metric]} (%) |\n|---|---|---|---|{rows}"
    )
