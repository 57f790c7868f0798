"""A model's plain results as analyses."""

from collections.abc import Iterable, Sequence
from typing import cast

from ..modeling.ccg.category import Category
from ..modeling.ccg.dependencies import Dependency
from ..modeling.parser.search.results import dependencies_to_json, ranked, tree_from_nodes, tree_to_nodes
from ..modeling.plain_results import Result
from .files.json_lines import JsonObject
from .sentences import Analysis, Tagset


def analyses_from(result: Result, tagset: Tagset) -> list[Analysis]:
    entries, analyses = (result, *result.get("alternatives", ())), {}
    for entry in {id(entry): entry for entry in entries}.values():  # Samples repeat.
        fields: JsonObject = {name: value for name, value in entry.items() if name != "alternatives"}
        if fields.get("tree"):
            fields["tree"] = tree_from_nodes(fields["tree"])
        if "dependencies" in fields:
            fields["dependencies"] = dependencies_from(fields["dependencies"])
        analysis = analyses[id(entry)] = Analysis(tagset=tagset, **fields)
        if analysis.tree and "dependencies" not in fields:
            del vars(analysis)["dependencies"]  # They are then read off the tree, if anyone asks for them.
    return [analyses[id(entry)] for entry in entries]


def as_result(analyses: Sequence[Analysis]) -> Result:
    """The inverse of `analyses_from`."""
    entries = []
    for analysis in analyses:
        entry = {name: value for name, value in vars(analysis).items() if value is not None and name != "tagset"}
        if analysis.tree:
            entry["tree"] = tree_to_nodes(analysis.tree)
        if links := entry.get("dependencies"):  # Those that are put off stay so.
            entry["dependencies"] = dependencies_to_json(links)
        entries.append(cast(Result, entry))
    return ranked(entries)


def dependencies_from(records: Iterable[JsonObject]) -> list[Dependency]:
    return [Dependency(**record)._replace(category=Category.parse(record["category"])) for record in records]
