"""Finished hypotheses as plain data."""

from collections.abc import Iterable, Sequence

from ...ccg.category import Category
from ...ccg.dependencies import Dependency, dependencies
from ...ccg.derivation import Derivation
from ...ccg.normal_form import fragments, normal_form
from ...ccg.rules import GLUE, Rule
from ...ccg.spans import Span
from ...plain_results import DependencyJson, NodeJson, Result
from .histories import Hypothesis

_SHORT_OF_THE_LIMIT = 100  # So few words cannot have `MAX_DEPENDENCIES`, even if each fills every slot of each.


def tree_to_nodes(tree: Derivation) -> list[NodeJson]:
    """The nodes, children first. The list is flat because JSON cannot nest as deep as a tree can."""
    return [
        {
            "category": node.category.text,
            "rule": node.rule.to_json(),
            "start": node.start,
            "end": node.end,
            "children": len(node.children),
            "head": node.head,
        }
        for node in tree.nodes()
    ]


def tree_from_nodes(nodes: Iterable[NodeJson]) -> Derivation:
    built: list[Derivation] = []
    for node in nodes:
        first = len(built) - node["children"]
        category, rule = Category.parse(node["category"]), Rule.from_json(node["rule"])
        built[first:] = [Derivation(category, node["start"], node["end"], tuple(built[first:]), node["head"], "", rule)]
    return built[0]


def dependencies_to_json(links: Iterable[Dependency]) -> list[DependencyJson]:
    return [
        {"predicate": predicate, "category": category.text, "slot": slot, "argument": argument, "reach": reach}
        for predicate, category, slot, argument, reach in links
    ]


def describe(
    hypothesis: Hypothesis, words: Sequence[str], spans: Sequence[Span] = (), *, with_dependencies: bool = True
) -> Result:
    """A long sentence gets its dependencies regardless, so that passing their limit is an error now and not later."""
    tree = hypothesis.state.derivation()
    if spans:
        tree = normal_form(tree, spans)
    nodes = tree_to_nodes(tree)
    tags = [node["category"] for node in nodes if not node["children"]]
    result: Result = {"tags": tags, "status": "ok", "score": hypothesis.score, "tree": nodes}
    if with_dependencies or len(words) > _SHORT_OF_THE_LIMIT:
        result["dependencies"] = dependencies_to_json(dependencies(tree, words))
    if tree.rule is GLUE:
        result |= {"status": "fragments", "reason": f"{sum(1 for _ in fragments(tree))} pieces did not combine"}
    return result


def describe_all(hypotheses: Sequence[Hypothesis], words: Sequence[str]) -> list[Result]:
    """A hypothesis that is listed several times is described once."""
    described = {hypothesis: describe(hypothesis, words) for hypothesis in set(hypotheses)}
    return [described[hypothesis] for hypothesis in hypotheses]


def distinct_readings(
    hypotheses: Sequence[Hypothesis], words: Sequence[str], count: int, spans: Sequence[Span] = ()
) -> list[Result]:
    """The best hypothesis, then whole parses that differ in root, supertags or dependencies, up to `count` in all."""
    readings: dict[tuple, Result] = {}
    for hypothesis in hypotheses:
        if len(readings) == count:
            break
        if not readings or hypothesis.state.stack.depth == 1:
            result = describe(hypothesis, words, spans)
            links = frozenset((link["predicate"], link["slot"], link["argument"]) for link in result["dependencies"])
            readings.setdefault((hypothesis.state.stack.tree[0].category, *result["tags"], links), result)
    return list(readings.values())


def ranked(results: list[Result]) -> Result:
    return results[0] | {"alternatives": results[1:]} if len(results) > 1 else results[0]
