"""A study's tables and figures."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...data_loading.corpora.leaks import Overlap
from ...data_loading.sentences import Sentence
from ...evaluation.reports import Header, Scores, rates
from ...evaluation.rescoring import rescored
from ...evaluation.run_records import read_header, read_record
from ...evaluation.scoring import Pair
from ...evaluation.significance import TESTS
from ...evaluation.tallies import tallies
from ..comparison import Summary, compare, comparison_text, mean_and_spread, summary
from ..comparison_plot import plot_comparison
from ..markdown import escaped, table
from ..ordering.report import write_ordering
from .plan import Evaluation, Plan
from .search_plots import plot_beams, plot_reranking

_MEASURES = {"Tags": "accuracy", "UF": "unlabelled_f1", "LF": "labelled_f1", "Whole parses": "coverage"}

Section = tuple[str, str]  # A title and its Markdown.


@dataclass(frozen=True)
class Findings:
    plan: Plan
    records: Mapping[tuple[str, int | None], Path]  # By the evaluation's key and the seed.
    gold: Callable[[str], list[Sentence]]
    overlap: Callable[[str], Overlap]
    training_counts: Mapping[str, int]

    @cached_property
    def scores(self) -> dict[tuple[str, int | None], Scores]:
        """Every record is scored again, since an earlier one may have had other gold sentences or rules."""
        scores = {}
        for evaluation, seed in self.plan.scorings():
            header, pairs = read_record(path := self.records[evaluation.key, seed], self.gold(evaluation.split))
            scores[evaluation.key, seed] = header["scores"] | rescored(
                path, header, pairs, self.overlap(evaluation.split)
            )
        return scores

    def headers(self, evaluation: Evaluation) -> list[Header]:
        keys = [(evaluation.key, seed) for seed in self.plan.seeds_of(evaluation.model)]
        return [read_header(self.records[key]) | {"scores": self.scores[key]} for key in keys]

    def pairs(self, evaluation: Evaluation, seed: int | None) -> list[Pair]:
        _, pairs = read_record(self.records[evaluation.key, seed], self.gold(evaluation.split))
        return list(self.overlap(evaluation.split).unseen(pairs))

    def mean(self, evaluation: Evaluation) -> float:
        return self.summary(evaluation, "labelled_f1")["mean"]

    def cell(self, evaluation: Evaluation, measure: str = "labelled_f1") -> str:
        if measure not in self.headers(evaluation)[0]["scores"]:
            return ""
        return mean_and_spread(self.summary(evaluation, measure), digits=1)

    def summary(self, evaluation: Evaluation, measure: str) -> Summary:
        return summary([rates(header["scores"])[measure] for header in self.headers(evaluation)])


def write_report(findings: Findings, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    sections = [*_comparisons(findings, folder), *_orders(findings, folder), *_searches(findings, folder)]
    sections += _overlaps(findings)
    text = "\n".join(f"## {escaped(title)}\n\n{body}" for title, body in sections)
    (folder / "README.md").write_text(text, "utf-8")
    lines = []
    for (key, seed), every in findings.scores.items():
        scores = {name: round(x, 2) for name, x in rates(every).items()}
        lines.append(f"{json.dumps(key if seed is None else f'{key}_seed={seed}')}: {json.dumps(scores)}")
    (folder / "scores.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    return folder


def _comparisons(findings: Findings, folder: Path) -> Iterator[Section]:
    for number, (title, comparison) in enumerate(findings.plan.comparisons.items(), 1):
        systems = {}
        for label, evaluation in comparison.systems().items():
            parses = "labelled_f1" in findings.headers(evaluation)[0]["scores"]
            runs = (findings.pairs(evaluation, seed) for seed in findings.plan.seeds_of(evaluation.model))
            systems[label] = [tallies(pairs, findings.training_counts, parses=parses) for pairs in runs]
        result, name = compare(systems, list(TESTS)), f"comparison-{number}"
        plot_comparison(result, folder / f"{name}.png")
        (folder / f"{name}.json").write_text(json.dumps(result, ensure_ascii=False) + "\n", "utf-8")
        yield f"{title} ({comparison.split} split)", f"![Scores and leads]({name}.png)\n\n{comparison_text(result)}"
    if findings.plan.comparisons:
        yield "Training", _training_table(findings)


def _training_table(findings: Findings) -> str:
    evaluations = {one.model: one for each in findings.plan.comparisons.values() for one in each.systems().values()}
    rows = []
    for model, evaluation in evaluations.items():
        runs = [header["training"] for header in findings.headers(evaluation)]
        scores = [run["validation"].get("labelled_f1", run["validation"].get("accuracy")) for run in runs]
        validation = "" if None in scores else mean_and_spread(summary([one or 0.0 for one in scores]))
        rows.append([model, ", ".join(str(run["seed"]) for run in runs), f"{runs[0]['steps']:,}", validation])
    return table(["Model", "Seeds", "Updates", "Validation, best epoch"], rows)


def _overlaps(findings: Findings) -> Iterator[Section]:
    overlaps = {evaluation.split: findings.overlap(evaluation.split) for evaluation, _ in findings.plan.scorings()}
    if rows := [[split, *one.noted["also_in_training"].values()] for split, one in overlaps.items() if one.sentences]:
        yield "Sentences that also occur in training", table(["Split", "Sentences", "Left out of the scores"], rows)


def _orders(findings: Findings, folder: Path) -> Iterator[Section]:
    plan = findings.plan
    if runs := {model: findings.pairs(plan.serial(model), plan.seeds_of(model)[-1]) for model in plan.ordering}:
        write_ordering(runs, findings.training_counts, folder / "ordering")
        yield "Insertion order", "See [the figures](ordering/README.md).\n"


def _searches(findings: Findings, folder: Path) -> Iterator[Section]:
    """Figures 1 and 2 and Table 1 of Stanojević and Steedman (2020)."""
    plan = findings.plan

    def measures(evaluations: dict[str, Evaluation]) -> str:
        rows = ([label, *(findings.cell(one, m) for m in _MEASURES.values())] for label, one in evaluations.items())
        return table(["", *_MEASURES], rows)

    def means(rows: dict[str, list[Evaluation]]) -> dict[str, list[float]]:
        return {label: [*map(findings.mean, row)] for label, row in rows.items()}

    def f1_table(columns: Sequence[object], rows: dict[str, list[Evaluation]]) -> str:
        return table(["", *columns], ([label, *map(findings.cell, row)] for label, row in rows.items()))

    if plan.test:
        yield "Test split", measures({label: plan.on_test(label) for label in plan.test})
    if curves := {label: plan.curve(label) for label in plan.curves}:
        ceilings = {label: findings.mean(evaluation) for label, evaluation in plan.ceilings.items()}
        plot_beams(plan.beams, means(curves), ceilings, folder / "beams.png")
        yield "Validation LF by beam size", f"![LF by beam size](beams.png)\n\n{f1_table(plan.beams, curves)}"
    if plan.ceilings or plan.variants:
        yield "Other validation scores", measures(plan.ceilings | plan.variants)
    if chosen := {label: plan.rerankings(label) for label in plan.rerankers}:
        worst, best = (findings.cell(next(iter(chosen.values()))[0], f"{end}_sample_f1") for end in ("worst", "best"))
        plot_reranking(means(chosen), folder / "reranking.png")
        yield (
            f"Validation LF after reranking {plan.samples} samples",
            f"![LF after reranking](reranking.png)\n\n{f1_table(['Best score', 'MBR'], chosen)}\n"
            f"The worst choices would give {worst}, and the best {best}.\n",
        )
