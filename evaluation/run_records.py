"""A run's scores and predictions in one small file that holds no corpus text, so that it can be shared."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..data_loading.files.text_files import read_lines
from ..data_loading.sentences import Analysis, Sentence
from ..modeling.ccg.category import Category
from ..modeling.ccg.dependencies import Dependency
from ..modeling.errors import InputError
from .dependency_scores import dependencies_of
from .scoring import Pair

RECORD_VERSION = 1
# How the names start of the settings that change no weight.
REPORTING_SETTINGS = (
    "push_to_hub",
    "hub_",
    "logging_",
    "report_to",
    "disable_tqdm",
    "run_name",
    "license",
    "language",
    "dataset_id",
)
_INCIDENTAL = ("seed", "data_seed", "format_version", *REPORTING_SETTINGS)


class Recorder:
    """Notes the predictions that pass through it. Each becomes a line of numbers that index `tags`."""

    def __init__(self) -> None:
        self.tags: dict[str | None, int] = {}
        self.predictions: list[dict[str, Any]] = []

    def watch(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        for predicted, gold in pairs:
            numbers = [self.tags.setdefault(tag, len(self.tags)) for tag in predicted.tags]
            entry: dict[str, Any] = {"id": gold.id, "tags": numbers}
            if predicted.analyses:
                best = predicted.analyses[0]
                entry |= {"steps": best.steps, "passes": best.passes} if best.steps else {}
                if best.status != "failed" and (links := dependencies_of(predicted)) is not None:
                    # Enough to score again: each link's predicate, slot, argument and reach.
                    entry["links"] = " ".join(f"{d.predicate},{d.slot},{d.argument},{d.reach}" for d in links)
                entry |= {"status": best.status} if best.status != "ok" else {}
            else:
                entry["status"] = "failed"
            self.predictions.append(entry)
            yield predicted, gold

    def text(self, **header: Any) -> str:
        """The header on the first line, then one line a sentence."""
        records = [{"run_record_version": RECORD_VERSION, **header, "tags": list(self.tags)}, *self.predictions]
        return "".join(json.dumps(record, separators=(",", ":"), ensure_ascii=False) + "\n" for record in records)


def is_record(path: Path) -> bool:
    return path.is_file() and next(read_lines(path), (0, ""))[1].startswith('{"run_record_version"')


def records_under(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("[!.]*.jsonl*")) if is_record(path)]


def read_header(path: Path) -> dict[str, Any]:
    with _reporting_damage(path):
        header = json.loads(next(read_lines(path))[1])
        if header["run_record_version"] > RECORD_VERSION:
            raise InputError(f"{path} was written by a newer ccgformer; upgrade to read it")
    return header


def defining_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The training settings that two runs must share to be seeds of one system."""
    return {name: value for name, value in settings.items() if not name.startswith(_INCIDENTAL)}


def read_record(path: Path, gold: Iterable[Sentence]) -> tuple[dict[str, Any], list[Pair]]:
    """The header, and the predictions with their words restored from the gold sentences."""
    header = read_header(path)
    with _reporting_damage(path):
        _, *entries = (json.loads(line) for _, line in read_lines(path) if line)
        remaining, pairs = iter(entries), []
        for truth in gold:
            # Entries are in corpus order. Those passed over are sentences that a length cut-off left out.
            entry = next((entry for entry in remaining if entry["id"] == truth.id), None)
            if entry is None or len(entry["tags"]) != len(truth.tokens):
                raise InputError(
                    f"{path} has no prediction for {truth.name}; it records {header['split']} of {header['data']}"
                )
            pairs.append((Sentence(truth.id, truth.tokens, [_analysis(entry, header["tags"], truth)]), truth))
    return header, pairs


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path}: the run record is damaged ({error}); write it again with --record") from None


def _analysis(entry: dict[str, Any], names: list[Any], truth: Sentence) -> Analysis:
    tags = [names[number] for number in entry["tags"]]
    links = None
    if "links" in entry:
        links = [
            Dependency(int(predicate), Category.parse(tags[int(predicate)]), int(slot), int(argument), reach)
            for predicate, slot, argument, reach in (link.split(",") for link in entry["links"].split())
        ]
    noted = {name: entry[name] for name in ("status", "steps", "passes") if name in entry}
    return Analysis(tags, truth.tagset, dependencies=links, **noted)
