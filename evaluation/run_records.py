"""A run's scores and predictions in one small file that holds no corpus text, so that it can be shared.

A parse is kept as its tree, so that its dependencies and the gold tree's are always read by the same release.

It is JSON Lines. The first line is a header with the settings, the scores and `run_record_version`. Each further line
has a sentence's `id`, its `tags` as indices into the header's, and any steps, passes, status and tree.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..data_loading.files.json_lines import JsonObject
from ..data_loading.files.text_files import read_lines
from ..data_loading.sentences import Analysis, Sentence, Tags
from ..modeling.ccg.category import Category
from ..modeling.ccg.dependencies import Dependency, dependencies
from ..modeling.ccg.derivation import Derivation
from ..modeling.ccg.rules import Rule
from ..modeling.errors import InputError
from .dependency_scores import dependencies_of
from .reports import Header
from .scoring import Pair

_Node = tuple[str, Rule, int, int]  # A category, its rule, the number of children, and the head's place.

RECORD_VERSION = 2  # The first had no trees.
_LEAF = "."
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
    """Notes the predictions that pass through it. Each becomes a line of numbers that index `tags` and `nodes`."""

    def __init__(self) -> None:
        self.tags: dict[str | None, int] = {}
        self.nodes: dict[_Node, int] = {}
        self.predictions: list[JsonObject] = []

    def watch(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        for predicted, gold in pairs:
            numbers = [self.tags.setdefault(tag, len(self.tags)) for tag in predicted.tags]
            entry: JsonObject = {"id": gold.id, "tags": numbers}
            if predicted.analyses:
                best = predicted.analyses[0]
                entry |= {"steps": best.steps, "passes": best.passes} if best.steps else {}
                if best.status != "failed" and (links := dependencies_of(predicted)) is not None:
                    entry |= self._parse(best, links, gold)
                entry |= {"status": best.status} if best.status != "ok" else {}
            else:
                entry["status"] = "failed"
            self.predictions.append(entry)
            yield predicted, gold

    def _parse(self, best: Analysis, links: Sequence[Dependency], gold: Sentence) -> dict[str, str]:
        """The tree's nodes, children first, or the links if they are more than its categories and rules give."""
        if best.tree:
            tree = " ".join(self._number(node) if node.children else _LEAF for node in best.tree.nodes())
            if dependencies(_tree(tree, best.tags, list(self.nodes)), gold.tokens) == list(links):
                return {"tree": tree}
        return {"links": " ".join(f"{d.predicate},{d.slot},{d.argument},{d.reach}" for d in links)}

    def _number(self, node: Derivation) -> str:
        kind = node.category.text, node.rule, len(node.children), node.head
        return str(self.nodes.setdefault(kind, len(self.nodes)))

    def text(self, **header: object) -> str:
        """The header on the first line, then one line a sentence."""
        if any("tree" in entry for entry in self.predictions):
            header["nodes"] = [(category, rule.to_json(), *rest) for category, rule, *rest in self.nodes]
        records = [{"run_record_version": RECORD_VERSION, **header, "tags": list(self.tags)}, *self.predictions]
        return "".join(json.dumps(record, separators=(",", ":"), ensure_ascii=False) + "\n" for record in records)


def is_record(path: Path) -> bool:
    return path.is_file() and next(read_lines(path), (0, ""))[1].startswith('{"run_record_version"')


def records_under(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("[!.]*.jsonl*")) if is_record(path)]


def read_header(path: Path) -> Header:
    with _reporting_damage(path):
        header = json.loads(next(read_lines(path))[1])
        if header["run_record_version"] > RECORD_VERSION:
            raise InputError(f"{path} was written by a newer ccgformer; upgrade to read it")
    return header


def defining_settings(settings: Mapping[str, object]) -> dict[str, object]:
    """The training settings that two runs must share to be seeds of one system."""
    return {name: value for name, value in settings.items() if not name.startswith(_INCIDENTAL)}


def read_record(path: Path, gold: Iterable[Sentence]) -> tuple[Header, list[Pair]]:
    """The header, and the predictions with their words restored from the gold sentences."""
    header = read_header(path)
    with _reporting_damage(path):
        _, *entries = (json.loads(line) for _, line in read_lines(path) if line)
        nodes = [
            (category, Rule.from_json(rule), count, head) for category, rule, count, head in header.get("nodes", ())
        ]
        remaining, pairs = iter(entries), []
        for truth in gold:
            # Entries are in corpus order. Those passed over are sentences that a length cut-off left out.
            entry = next((entry for entry in remaining if entry["id"] == truth.id), None)
            if entry is None or len(entry["tags"]) != len(truth.tokens):
                raise InputError(
                    f"{path} has no prediction for {truth.name}; it records {header['split']} of {header['data']}, "
                    "so give that corpus as it was then"
                )
            pairs.append((Sentence(truth.id, truth.tokens, [_analysis(entry, header["tags"], nodes, truth)]), truth))
    return header, pairs


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path}: the run record is damaged ({error}); write it again with --record") from None


def _analysis(entry: JsonObject, names: Tags, nodes: Sequence[_Node], truth: Sentence) -> Analysis:
    tags = [names[number] for number in entry["tags"]]
    tree = _tree(entry["tree"], tags, nodes) if "tree" in entry else None
    links = dependencies(tree, truth.tokens) if tree else None
    if "links" in entry:
        links = [
            Dependency(int(predicate), Category.parse(str(tags[int(predicate)])), int(slot), int(argument), reach)
            for predicate, slot, argument, reach in (link.split(",") for link in entry["links"].split())
        ]
    noted = {name: entry[name] for name in ("status", "steps", "passes") if name in entry}
    return Analysis(tags, truth.tagset, tree, dependencies=links, **noted)


def _tree(text: str, tags: Tags, nodes: Sequence[_Node]) -> Derivation:
    built: list[Derivation] = []
    for step in text.split():
        if step == _LEAF:
            start = built[-1].end if built else 0
            built.append(Derivation(Category.parse(str(tags[start])), start, start + 1))
        else:
            category, rule, count, head = nodes[int(step)]
            parts = tuple(built[-count:])
            built[-count:] = [
                Derivation(Category.parse(category), parts[0].start, parts[-1].end, parts, head, rule=rule)
            ]
    (tree,) = built
    return tree
