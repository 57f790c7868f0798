"""The oracle's actions for a corpus. They take minutes to find, so `datasets` keeps them on disk for later runs."""

import hashlib
import json
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import datasets

from ...data_loading.files.caches import filling
from ...data_loading.formats.auto import parse_tree
from ...modeling.ccg.category import Category
from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.rules import Rule
from ...modeling.errors import InputError
from ...modeling.parser.system.oracle import OracleError, oracle
from ...modeling.parser.system.transitions import Action
from ...modeling.remote_code import source_files


class StoredReplay(NamedTuple):
    """As `Replay`, without the trees. If the oracle failed, there is only the `fault`."""

    actions: list[Action]
    results: set[Category]
    root: Category | None
    fault: str | None


def replays(dataset: datasets.Dataset) -> Iterator[StoredReplay]:
    dataset = dataset.select_columns([name for name in ("id", "tokens", "tree") if name in dataset.column_names])
    digest = hashlib.sha256()  # Of the trees, so that a further column changes nothing.
    for rows in dataset.select_columns(dataset.column_names[-1]).iter(1_000):
        digest.update(repr(rows).encode())
    for file in source_files():
        digest.update(file.read_bytes())
    with filling(datasets.config.HF_DATASETS_CACHE, "HF_DATASETS_CACHE"):
        stored = dataset.map(
            _as_text,
            with_indices=True,
            remove_columns=dataset.column_names,
            new_fingerprint=digest.hexdigest()[:32],
            desc="Replaying trees",
        )
    for rows in stored.iter(1_000):
        for actions, results, root, fault in zip(*map(rows.get, StoredReplay._fields), strict=True):
            categories = {*map(Category.parse, results.splitlines())}
            yield StoredReplay(
                [*map(_action, actions.splitlines())], categories, Category.parse(root) if root else None, fault or None
            )


def tree_of(row: dict[str, Any], index: int) -> Derivation:
    text = row.get("tree")
    if not (tree := parse_tree(text).tree if text and text.startswith("(<") else None):
        name = row.get("id", index + 1)
        raise InputError(f"sentence {name} has no CCG derivation, which a parser trains on; use an AUTO corpus")
    return tree


def _as_text(row: dict[str, Any], index: int) -> dict[str, str]:
    try:
        replay = oracle(tree_of(row, index))
    except OracleError as error:
        return {"actions": "", "results": "", "root": "", "fault": str(error)}
    actions, results = "\n".join(map(_line, replay.actions)), "\n".join(map(str, replay.results))
    return {"actions": actions, "results": results, "root": str(replay.root or ""), "fault": ""}


@cache
def _line(action: Action) -> str:
    kind, value = action
    return json.dumps([kind, value.to_json() if isinstance(value, Rule) else str(value) if kind == "TAG" else value])


@cache
def _action(line: str) -> Action:
    kind, value = json.loads(line)
    read: Any = {"TAG": Category.parse, "UNARY": Rule.from_json, "BINARY": Rule.from_json}.get(kind)
    return Action(kind, read(value) if read else value)
