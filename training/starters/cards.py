"""What is generated in `model_cards`: the metadata above each starter's card, and the index."""

import json
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

import yaml

from ...inference.starters import MANIFEST
from ...modeling.errors import InputError
from ...modeling.families import FAMILIES
from ..hub.model_card import CARD, RESULTS, CardFacts, front_matter, summary

_INDEX = """<!-- Written by `ccgformer starter cards`, from the files that it links to. -->

# Models

## Starters

These come trained. Give a name as `--model`. Each folder holds a card, a recipe, weights and a run record.

{starters}

## Recipes

These are settings without weights: `ccgformer train NAME --data CORPUS --output DIR`. A flag changes any setting.
A `-published` recipe has its paper's own sizes and schedule, which need a GPU and the licensed corpora. It differs from
the paper and its code as the `# Differs:` lines say, in its own file and in those that it `extends`.

{recipes}

## Studies

`ccgformer study NAME --data CORPUS --output DIR` trains and scores a set of models. With `--reuse model_cards`, it
takes their predictions from the run records in `studies/records`, which has a folder for each study
that we ran. [The report](studies/reports/README.md) says what they found.

{studies}
"""


def current_cards(folder: Path) -> dict[Path, str]:
    """The text that each file with generated parts should have."""
    starters = sorted(path.parent / CARD for path in folder.glob(f"*/{MANIFEST}"))
    if not starters:
        raise InputError(f"{folder} holds no starter; run this in a clone, or give the path of its model_cards")

    def link(name: str, path: Path) -> str:
        return f"[{name}]({path.relative_to(folder).as_posix()})"

    def described(pattern: str) -> list[list[str]]:
        paths = sorted(folder.glob(pattern), key=lambda path: path.stem)
        return [[link(path.stem, path), _opening_comment(path)] for path in paths]

    index = _INDEX.format(
        starters=_table(
            ["Starter", "What it is"],
            ([link(one.parent.name, one), summary(one.read_text("utf-8"))] for one in starters),
        ),
        recipes=_table(["Recipe", "What it trains"], described("recipes/**/*.yaml")),
        studies=_table(["Study", "What it asks"], described("studies/*.yaml")),
    )
    return {card: _with_metadata(card) for card in starters} | {folder / CARD: index}


def _with_metadata(card: Path) -> str:
    _, stated, body = card.read_text("utf-8").split("---\n", 2)
    metadata, settings = yaml.safe_load(stated), json.loads(card.with_name("config.json").read_bytes())
    config = FAMILIES[settings["model_type"]].config_class.from_dict(settings)
    facts = CardFacts(license=metadata["license"], language=metadata["language"])
    return front_matter(card.parent.name, config, json.loads(card.with_name(RESULTS).read_bytes()), facts) + body


def _opening_comment(path: Path) -> str:
    lines = takewhile(lambda line: line.startswith("#"), path.read_text("utf-8").splitlines())
    return " ".join(line.removeprefix("#").strip() for line in lines)


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])
