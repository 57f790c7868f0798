"""A study's tables and figures."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ccgformer.evaluation.search_plots import plot_beams, plot_reranking
from ccgformer.training.study_plan import Plan, Reading

_MEASURES = {"Tags": "accuracy", "UF": "unlabelled_f1", "LF": "labelled_f1", "Whole parses": "coverage"}


def write_report(plan: Plan, scores: dict[str, dict[str, Any]], folder: Path) -> Path:
    def f1(reading: Reading) -> float:
        return scores[reading.key]["labelled_f1"]

    def measures(readings: dict[str, Reading]) -> str:
        return _table(_MEASURES, {k: [scores[one.key][m] for m in _MEASURES.values()] for k, one in readings.items()})

    folder.mkdir(exist_ok=True)
    sections = {}
    if plan.test:
        sections["Test split"] = measures({label: plan.on_test(label) for label in plan.test})
    if plan.curves:
        curves = {label: [*map(f1, plan.curve(label))] for label in plan.curves}
        plot_beams(plan.beams, curves, {k: f1(one) for k, one in plan.ceilings.items()}, folder / "beams.png")
        sections["Validation LF by beam size"] = "![LF by beam size](beams.png)\n\n" + _table(plan.beams, curves)
    if plan.ceilings or plan.variants:
        sections["Other validation scores"] = measures(plan.ceilings | plan.variants)
    if plan.rerankers:
        chosen = {label: [*map(f1, plan.rerankings(label))] for label in plan.rerankers}
        drawn = scores[plan.rerankings(next(iter(chosen)))[0].key]
        plot_reranking(chosen, folder / "reranking.png")
        sections[f"Validation LF after reranking {plan.samples} samples"] = (
            f"![LF after reranking](reranking.png)\n\n{_table(['Best score', 'MBR'], chosen)}\nThe worst choices would "
            f"give {drawn['worst_sample_f1']:.1f}, and the best {drawn['best_sample_f1']:.1f}.\n"
        )
    (folder / "README.md").write_text("\n".join(f"## {title}\n\n{text}" for title, text in sections.items()), "utf-8")
    rounded = {key: {k: round(v, 2) for k, v in one.items() if isinstance(v, float)} for key, one in scores.items()}
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(one)}" for key, one in rounded.items())
    (folder / "scores.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")
    return folder


def _table(columns: Iterable[object], rows: Mapping[str, Sequence[Any]]) -> str:
    header = ["", *columns]
    lines: list[list[Any]] = [header, ["---"] * len(header), *([label, *values] for label, values in rows.items())]
    return "".join(
        f"| {' | '.join(f'{x:.1f}' if isinstance(x, float) else str(x) for x in line)} |\n" for line in lines
    )
