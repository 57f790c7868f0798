"""The model card, written from the recipe and results that lie beside the model."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from ccgformer.training.scratch_backbone import SCRATCH

CARD, RECIPE, RESULTS = "README.md", "recipe.yaml", "results.json"

_HUB_ID = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)  # The Hub refuses a card with any other base model.

_USAGE = """## Use

With `transformers` alone. The input is already tokenised, and `MODEL` is this model's folder or Hub id.

```python
from transformers import pipeline

run = pipeline("{task}", model=MODEL, trust_remote_code=True)
run([["Otters", "crack", "shells", "."]])
```

With ccgformer installed: `ccgformer {command} "Otters crack shells." --model MODEL`.
"""


def write_model_card(folder: Path, config: Any) -> None:
    task = next(iter(config.custom_pipelines))
    results = json.loads((folder / RESULTS).read_bytes()) if (folder / RESULTS).is_file() else {}
    metadata = {"library_name": "transformers", "tags": ["ccgformer", config.model_type, task]}
    if config.backbone != SCRATCH and _HUB_ID.fullmatch(config.backbone) and not Path(config.backbone).exists():
        metadata["base_model"] = config.backbone
    sections = [
        f"---\n{yaml.safe_dump(metadata)}---\n",
        f"# {_code(results.get('recipe', config.model_type))}\n",
        f"A ccgformer model for {task} on the backbone {_code(config.backbone)}. "
        f"It was trained on {len(config.tags):,} tags of the kind {_code(config.tagset)}.\n",
        _USAGE.format(task=task, command="tag" if task == "tagging" else "parse"),
    ]
    if results:
        sections += [_data_section(results["data"]), _score_section(results)]
    if (folder / RECIPE).is_file():
        settings = "".join(f"    {line}\n" for line in (folder / RECIPE).read_text("utf-8").splitlines())
        start = f" It started from the model {_code(results['init'])}." if results.get("init") else ""
        sections.append(
            f"## Settings\n\nThese are in `{RECIPE}`, which `ccgformer train` accepts.{start}\n\n{settings}"
        )
    (folder / CARD).write_text("\n".join(sections), "utf-8", "backslashreplace")  # A file name may not be UTF-8.


def _data_section(data: dict[str, Any]) -> str:
    rows = "".join(
        f"| {split} | {counts['sentences']:,} | {counts['tokens']:,} | {counts['left_out']:,} |\n"
        for split, counts in data["splits"].items()
    )
    extras = "".join(
        f" Training includes {count:,} sentences of {_code(name)}."
        for name, count in data.get("extra_sentences", {}).items()
    )
    return (
        f"## Data\n\nThe corpus {_code(data['name'])}, whose licence may bind this model too.{extras}\n\n"
        f"| Split | Sentences | Tokens | Sentences left out |\n|---|---|---|---|\n{rows}"
    )


def _score_section(results: dict[str, Any]) -> str:
    if not results["validation"]:
        return "## Scores\n\nThe corpus has no validation split, so this is the last epoch, and it was not scored.\n"
    rows = "".join(
        f"| {name.replace('_', ' ')} | {value:.2f} |\n"
        for name, value in results["validation"].items()
        if isinstance(value, float)
    )
    return (
        "## Scores\n\nOn the validation split, which also chose the epoch. Rates are in percent.\n\n"
        f"| Measure | Value |\n|---|---|\n{rows}"
    )


def _code(text: str) -> str:
    """Text as a code span, in which Markdown and HTML mean nothing."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    line = " ".join(text.split())
    return f"{fence} {line} {fence}" if "`" in text else f"`{line}`"
