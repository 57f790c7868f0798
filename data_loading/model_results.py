"""A model's plain results as analyses."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..modeling.ccg.category import Category
from ..modeling.ccg.dependencies import Dependency
from ..modeling.parser.search.results import tree_from_nodes, tree_to_nodes
from .sentences import Analysis, Tagset


def analyses_from(result: dict[str, Any], tagset: Tagset) -> list[Analysis]:
    entries, analyses = (result, *result.get("alternatives", ())), {}
    for entry in {id(entry): entry for entry in entries}.values():  # Samples repeat.
        fields = {name: value for name, value in entry.items() if name != "alternatives"}
        if fields.get("tree"):
            fields["tree"] = tree_from_nodes(fields["tree"])
        if "dependencies" in fields:
            fields["dependencies"] = dependencies_from(fields["dependencies"])
        analyses[id(entry)] = Analysis(tagset=tagset, **fields)
    return [analyses[id(entry)] for entry in entries]


def as_result(analyses: Sequence[Analysis]) -> dict[str, object]:
    """The inverse of `analyses_from`."""
    entries = []
    for analysis in analyses:
        entry = {name: value for name, value in vars(analysis).items() if value is not None and name != "tagset"}
        if analysis.tree:
            entry["tree"] = tree_to_nodes(analysis.tree)
        if analysis.dependencies:
            entry["dependencies"] = [
                link._asdict() | {"category": link.category.text} for link in analysis.dependencies
            ]
        entries.append(entry)
    return entries[0] | ({"alternatives": entries[1:]} if entries[1:] else {})


def dependencies_from(records: Iterable[dict[str, Any]]) -> list[Dependency]:
    return [Dependency(**record)._replace(category=Category.parse(record["category"])) for record in records]
