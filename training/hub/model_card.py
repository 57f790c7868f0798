"""The model card, written from the recipe and results that lie beside the model."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import yaml

from ...evaluation.reports import DataSummary, Scores, TrainingResults, rates
from ...modeling.configuration_base import CcgformerConfig
from ..own_backbones import OWN_BACKBONES

CARD, RECIPE, RESULTS = "README.md", "recipe.yaml", "results.json"

_HUB_ID = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)  # The Hub refuses a card with any other base model.
_HUB_TASK = "token-classification"  # The Hub files parsing under it too.
_LISTED = ("labelled_f1", "unlabelled_f1", "accuracy", "sentence_accuracy")

_USAGE = """## Use

With `transformers` alone. The input is already tokenised.

```python
from transformers import pipeline

run = pipeline("{task}", model="{model}", trust_remote_code=True)
run([["Otters", "crack", "shells", "."]])
```

With ccgformer installed: `ccgformer {command} "Otters crack shells." --model {model}`.
"""


@dataclass(frozen=True)
class CardFacts:
    """What a card says that neither the config nor results.json does. A licence or language may be unknown."""

    license: str | None = None
    language: str | list[str] | None = None
    datasets: list[str] | None = None
    tags: list[str] = field(default_factory=list)
    scores: Scores = field(default_factory=Scores)  # On validation data, where there is no results.json.


def language_of(sentences: Iterable[Sequence[str]]) -> str | None:
    """English is known by its article, which is 3% or more of most English text. No other language is guessed."""
    words = [word.lower() for sentence in islice(sentences, 5_000) for word in sentence]
    return "en" if 100 * words.count("the") > len(words) else None


def without_path(name: str) -> str:
    """A backbone or corpus as other people may see it: a local one keeps only its last name."""
    is_local = not _HUB_ID.fullmatch(name.removeprefix("hf:").partition("@")[0]) or Path(name).exists()
    return f"/path/to/{Path(name).name}" if is_local and name not in OWN_BACKBONES else name


def recipe_without_paths(text: str) -> str:
    settings = yaml.safe_load(text)
    paths = {name: without_path(settings[name]) for name in ("backbone", "logging_dir") if settings.get(name)}
    extras = {"extra_data": [*map(without_path, settings["extra_data"])]} if settings.get("extra_data") else {}
    cleaned = settings | paths | extras
    return text if cleaned == settings else yaml.safe_dump(cleaned, sort_keys=False)


def front_matter(name: str, config: CcgformerConfig, results: TrainingResults, facts: CardFacts) -> str:
    """The metadata by which the Hub lists a model."""
    data, scores = results.get("data", {}), rates(results.get("validation") or facts.scores)
    own = [data.get("hub_id") or re.sub(r"[^\w.-]+", "-", data["name"], flags=re.ASCII)] if data else []
    corpora, backbone = facts.datasets or own, without_path(config.backbone)
    kind = "ccg-parsing" if config.model_type == "incremental-ccg-parser" else "tagging"
    metadata: dict[str, object] = {
        "language": facts.language or "und",
        "license": facts.license or "unknown",
        "library_name": "transformers",
        "pipeline_tag": _HUB_TASK,
        "tags": list(dict.fromkeys(["ccgformer", config.model_type, kind, *facts.tags])),
        **({"base_model": backbone} if backbone not in OWN_BACKBONES and _HUB_ID.fullmatch(backbone) else {}),
        **({"datasets": corpora} if corpora else {}),
    }
    if metrics := [{"type": key, "value": round(scores[key], 2)} for key in _LISTED if key in scores]:
        corpus = corpora[0] if corpora else "unknown"
        dataset = {"type": corpus, "name": corpus, "split": "validation"}
        result = {"task": {"type": _HUB_TASK}, "dataset": dataset, "metrics": metrics}
        metadata["model-index"] = [{"name": name, "results": [result]}]
    return f"---\n{yaml.safe_dump(metadata, sort_keys=False)}---\n"


def write_model_card(folder: Path, config: CcgformerConfig, facts: CardFacts | None = None) -> None:
    task = next(iter(config.custom_pipelines))
    results: TrainingResults = json.loads((folder / RESULTS).read_bytes()) if (folder / RESULTS).is_file() else {}
    name, backbone = results.get("recipe", config.model_type), without_path(config.backbone)
    sections = [
        front_matter(name, config, results, facts or CardFacts()),
        f"# {_code(name)}\n",
        f"A ccgformer model for {task} on the backbone {_code(backbone)}. "
        f"It was trained on {len(config.tags):,} tags of the kind {_code(config.tagset)}.\n",
        usage(task, "MODEL") + "\n`MODEL` stands for this model's folder or Hub id.\n",
    ]
    if results:
        sections += [_data_section(results["data"]), _score_section(results)]
    if (folder / RECIPE).is_file():
        settings = "".join(
            f"    {line}\n" for line in recipe_without_paths((folder / RECIPE).read_text("utf-8")).splitlines()
        )
        start = f" It started from the model {_code(init)}." if (init := results.get("init")) else ""
        start += f" Its teacher was {_code(results['teacher'])}." if results.get("teacher") else ""
        sections.append(
            f"## Settings\n\nThese are in `{RECIPE}`, which `ccgformer train` accepts.{start}\n\n{settings}"
        )
    (folder / CARD).write_text("\n".join(sections), "utf-8", "backslashreplace")  # A file name may not be UTF-8.


def usage(task: str, model: str) -> str:
    return _USAGE.format(task=task, model=model, command="tag" if task == "tagging" else "parse")


def summary(card: str) -> str:
    """The paragraph under the title."""
    return " ".join(card.partition("\n# ")[2].split("\n\n")[1].split())


def _data_section(data: DataSummary) -> str:
    rows = "".join(
        f"| {split} | {counts['sentences']:,} | {counts['tokens']:,} | {counts['left_out']:,} |\n"
        for split, counts in data["splits"].items()
    )
    extras = "".join(
        f" Training includes {count:,} sentences of {_code(name)}."
        for name, count in data.get("extra_sentences", {}).items()
    )
    extras += "".join(
        f" Of the {split} sentences, {counts['sentences']:,} also occur in training, "
        + ("so scores leave them out." if counts["left_out"] else "which flatters their score.")
        for split, counts in data.get("also_in_training", {}).items()
    )
    return (
        f"## Data\n\nThe corpus {_code(data['name'])}, whose licence may bind this model too.{extras}\n\n"
        f"| Split | Sentences | Tokens | Sentences left out |\n|---|---|---|---|\n{rows}"
    )


def _score_section(results: TrainingResults) -> str:
    if not results["validation"]:
        return "## Scores\n\nThe corpus has no validation split, so this is the last epoch, and it was not scored.\n"
    rows = "".join(
        f"| {name.replace('_', ' ')} | {rate:.2f} |\n" for name, rate in rates(results["validation"]).items()
    )
    chose = ", which also chose the epoch" if results.get("best_step") else ""
    return (
        f"## Scores\n\nOn the validation split{chose}. Rates are in percent.\n\n| Measure | Value |\n|---|---|\n{rows}"
    )


def _code(text: str) -> str:
    """Text as a code span, in which Markdown and HTML mean nothing."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    line = " ".join(text.split())
    return f"{fence} {line} {fence}" if "`" in text else f"`{line}`"
