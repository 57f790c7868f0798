"""Sentences as the rows of a table, which is how `datasets` and Parquet hold them.

`--data` takes Parquet files, a folder from `save_to_disk`, or `hf:NAME`. `--token_column` and `--tag_column` name the
columns if they are not `tokens` and `tags`. `convert --to parquet` writes a folder with a file for each split, or one
file if the output ends in `.parquet`. PARG dependencies, lemmas and n-best lists are not kept.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...modeling.errors import InputError, did_you_mean
from ..files.entries import REFUSE, Faults
from ..files.text_files import located
from ..sentences import Analysis, Sentence
from .jsonl import from_record, to_record

Row = dict[str, Any]
Labels = Mapping[str, Sequence[str] | None]  # Every column, with the names of its classes if it holds class labels.

COLUMNS = ("id", "tokens", "tags", "tagset", "pos", "tree")

_TOKEN_COLUMNS = ("tokens", "words")
_TAG_COLUMNS = {
    "tag": ("tags", "supertags", "labels", "pos_tags", "upos", "xpos"),
    "supertag": ("supertags", "tags", "labels"),
    "pos": ("xpos", "pos", "pos_tags", "tags", "labels"),
    "upos": ("upos", "tags", "labels"),
}
_TAGSETS = {"xpos": "pos", "pos": "pos", "upos": "upos", "supertags": "supertag"}


def to_row(sentence: Sentence) -> Row:
    """`tree` is a derivation as AUTO text, or a phrase structure tree in Penn brackets."""
    record = to_record(replace(sentence, analyses=sentence.analyses[:1]))
    return {name: record.get(name) for name in COLUMNS} | {"tree": record.get("tree", sentence.brackets)}


@dataclass(frozen=True)
class RowReader:
    """Reads any table with a token and a tag column. None and negative labels mark untagged words."""

    token_column: str | None = None
    tag_column: str | None = None
    tagset: str | None = None

    def read(self, rows: Iterable[Row], labels: Labels, source: str, faults: Faults) -> Iterator[Sentence]:
        tokens = _column(labels, self.token_column, _TOKEN_COLUMNS, "token_column", source)
        tags = _column(labels, self.tag_column, _TAG_COLUMNS[self.tagset or "tag"], "tag_column", source)
        # Our `tagset` and `tree` describe the column `tags`, whatever it has since been called.
        is_ours = tags == "tags" or ("tags" not in labels and _TAGSETS.get(tags, "supertag") == "supertag")
        for number, row in enumerate(rows, 1):
            with faults.entry(), located(source, number):
                record = {"id": row.get("id"), "tokens": row[tokens], "tags": _named(row[tags], labels[tags])}
                record["tagset"] = (row.get("tagset") if is_ours else None) or _TAGSETS.get(tags)
                is_derivation = (tree := str(row.get("tree"))).startswith("(<")
                if is_ours if is_derivation else tree.startswith("("):
                    record["tree" if is_derivation else "brackets"] = tree
                if "tagset" in row or "tree" in record:
                    record["pos"] = _named(row.get("pos"), labels.get("pos"))
                sentence = from_record(record, str(number), f"{source}:{number}")
                yield sentence if tags == "tags" else _without_other_tree(sentence)

    def read_parquet(self, path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
        from pyarrow import ArrowException, parquet  # Slow to import.

        try:
            with parquet.ParquetFile(path) as file:
                schema = file.schema_arrow
                notes = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
                features = notes.get("info", {}).get("features", {})
                labels = {name: features.get(name, {}).get("feature", {}).get("names") for name in schema.names}
                rows = (row for batch in file.iter_batches(1_000) for row in batch.to_pylist())
                yield from self.read(rows, labels, str(path), faults)
        except (ArrowException, OSError) as error:
            raise InputError(f"{path}: cannot be read as Parquet: {error}") from None


def _column(labels: Labels, stated: str | None, usual: Sequence[str], option: str, source: str) -> str:
    for name in [stated] if stated else usual:
        if name in labels:
            return name
    hint = did_you_mean(stated or usual[0], labels)
    raise InputError(f"{source} has no column '{stated or usual[0]}'; state one with --{option}: {hint}")


def _named(tags: object, names: Sequence[str] | None) -> object:
    def name(tag: object) -> object:
        if not isinstance(tag, int):
            return tag
        if names and tag >= len(names):
            raise InputError(f"the label {tag} has no name; the column has {len(names)} classes")
        return None if tag < 0 else names[tag] if names else str(tag)

    return [name(tag) for tag in tags] if isinstance(tags, list) else tags


def _without_other_tree(sentence: Sentence) -> Sentence:
    """A column that has taken the place of ours may hold other tags than the derivation's."""
    if sentence.tree and [leaf.category.text for leaf in sentence.tree.leaves()] != sentence.tags:
        return replace(sentence, analyses=[Analysis(sentence.tags)])
    return sentence
