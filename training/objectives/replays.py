"""The oracle's actions for a corpus. They take minutes to find, so `datasets` keeps them on disk for later runs."""

import hashlib
import json
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from ...data_loading.files.caches import datasets_cache
from ...data_loading.formats.auto import parse_tree
from ...modeling.ccg.category import Category
from ...modeling.ccg.derivation import Derivation
from ...modeling.errors import InputError
from ...modeling.parser.search.trace import action_from_json, action_to_json
from ...modeling.parser.system.oracle import OracleError, oracle
from ...modeling.parser.system.transitions import Action
from ...modeling.remote_code import source_files
from ..rows import Row, Rows, is_dataset

if TYPE_CHECKING:
    from datasets import Dataset


class StoredReplay(NamedTuple):
    """As `Replay`, without the trees. If the oracle failed, there is only the `fault`."""

    actions: list[Action]
    results: set[Category]
    root: Category | None
    fault: str | None


def replays(rows: Rows) -> Iterator[StoredReplay]:
    for text in _cached(rows) if is_dataset(rows) else map(_as_text, rows, count()):
        actions, results, root, fault = (text[name] for name in StoredReplay._fields)
        categories = {*map(Category.parse, results.splitlines())}
        yield StoredReplay(
            [*map(_action, actions.splitlines())], categories, Category.parse(root) if root else None, fault or None
        )


def _cached(dataset: "Dataset") -> Iterator[dict[str, str]]:
    dataset = dataset.select_columns([name for name in ("id", "tokens", "tree") if name in dataset.column_names])
    digest = hashlib.sha256()  # Of the trees, so that a further column changes nothing.
    for rows in dataset.select_columns(dataset.column_names[-1]).iter(1_000):
        digest.update(repr(rows).encode())
    for file in source_files():
        digest.update(file.read_bytes())
    with datasets_cache():
        stored = dataset.map(
            _as_text,
            with_indices=True,
            remove_columns=dataset.column_names,
            new_fingerprint=digest.hexdigest()[:32],
            desc="Replaying trees",
        )
    for rows in stored.iter(1_000):
        yield from (dict(zip(rows, values, strict=True)) for values in zip(*rows.values(), strict=True))


def tree_of(row: Row, index: int) -> Derivation:
    text = row.get("tree")
    if not (tree := parse_tree(text).tree if text and text.startswith("(<") else None):
        name = row.get("id", index + 1)
        raise InputError(f"sentence {name} has no CCG derivation, which a parser trains on; use an AUTO corpus")
    return tree


def _as_text(row: Row, index: int) -> dict[str, str]:
    try:
        replay = oracle(tree_of(row, index))
    except OracleError as error:
        return {"actions": "", "results": "", "root": "", "fault": str(error)}
    actions, results = "\n".join(map(_line, replay.actions)), "\n".join(map(str, replay.results))
    return {"actions": actions, "results": results, "root": str(replay.root or ""), "fault": ""}


@cache
def _line(action: Action) -> str:
    return json.dumps(action_to_json(action))


@cache
def _action(line: str) -> Action:
    return action_from_json(json.loads(line))
