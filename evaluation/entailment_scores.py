"""Scoring answers to entailment problems against their gold labels."""

from collections.abc import Sequence

from ..data_loading.problems import Problem


def entailment_scores(problems: Sequence[Problem], answers: Sequence[str]) -> dict[str, object]:
    """In percent, over the problems that have a label; and the accuracy of each section, if there are several.

    Precision and recall are of the answers that are not neutral. `two_way_accuracy` counts a contradiction as neutral,
    as sets with two labels do.
    """
    rows = [(one.section, one.label, answer) for one, answer in zip(problems, answers, strict=True) if one.label]
    right = [gold == answer for _, gold, answer in rows]
    scores: dict[str, object] = {
        "problems": len(rows),
        "accuracy": _percent(right),
        "two_way_accuracy": _percent([(gold == "entailment") == (answer == "entailment") for _, gold, answer in rows]),
        "precision": _percent([gold == answer for _, gold, answer in rows if answer != "neutral"]),
        "recall": _percent([gold == answer for _, gold, answer in rows if gold != "neutral"]),
    }
    sections: dict[str, list[bool]] = {}
    for (section, _, _), is_right in zip(rows, right, strict=True):
        sections.setdefault(section or "", []).append(is_right)
    return scores | (
        {"sections": {name: _percent(sections[name]) for name in sorted(sections)}} if len(sections) > 1 else {}
    )


def _percent(hits: Sequence[bool]) -> float | None:
    return round(100 * sum(hits) / len(hits), 2) if hits else None
