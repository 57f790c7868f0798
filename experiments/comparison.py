"""Several systems side by side: mean and spread over seeds, and each one's lead over the first."""

from collections.abc import Mapping, Sequence
from typing import TypedDict, cast

import numpy as np

from ..data_loading.corpora.leaks import Noted
from ..evaluation.significance import TESTS, Outcome
from ..evaluation.tallies import Tally
from .markdown import table

TITLES = {"labelled_f1": "Labelled F1", "unlabelled_f1": "Unlabelled F1", "accuracy": "Accuracy", "unseen": "Unseen"}

Seeds = Sequence[Mapping[str, Tally]]  # One system's runs, each with its tallies by measure.


class Summary(TypedDict):
    mean: float
    deviation: float | None  # With two runs or more.
    runs: list[float]


class Lead(TypedDict, total=False):
    lead: float
    bootstrap: Outcome
    z: Outcome
    t: Outcome
    permutation: Outcome


class Comparison(Noted, total=False):
    data: str
    split: str
    baseline: str
    tokens: dict[str, int]
    scores: dict[str, dict[str, Summary]]  # By system, and then by measure.
    leads: dict[str, dict[str, Lead]]


def compare(systems: Mapping[str, Seeds], tests: Sequence[str]) -> Comparison:
    """Plain data, in percent, on the measures that every run has. The first system is the baseline."""
    runs = [run for seeds in systems.values() for run in seeds]
    measures = [measure for measure in runs[0] if all(measure in run for run in runs)]
    pooled = {
        name: {measure: Tally.over_seeds([run[measure] for run in seeds]) for measure in measures}
        for name, seeds in systems.items()
    }
    baseline, *others = pooled
    return {
        "baseline": baseline,
        "tokens": {m: round(runs[0][m].totals.sum()) for m in measures if not m.endswith("_f1")},
        "scores": {name: {m: summary(tally.scores) for m, tally in one.items()} for name, one in pooled.items()},
        "leads": {name: {m: _lead(pooled[name][m], pooled[baseline][m], tests) for m in measures} for name in others},
    }


def summary(scores: Sequence[float] | np.ndarray) -> Summary:
    spread = float(np.std(scores, ddof=1)) if len(scores) > 1 else None
    return {"mean": float(np.mean(scores)), "deviation": spread, "runs": [*map(float, scores)]}


def mean_and_spread(scores: Summary, digits: int = 2) -> str:
    """A `summary` as text."""
    return f"{scores['mean']:.{digits}f}" + (
        "" if scores["deviation"] is None else f" ± {scores['deviation']:.{digits}f}"
    )


def comparison_text(comparison: Comparison) -> str:
    """What `compare` gives, as Markdown tables."""
    scores, leads = comparison["scores"], comparison["leads"]
    measures = list(scores[comparison["baseline"]])
    titles = {measure: TITLES.get(measure, f"Seen {measure}") for measure in measures}
    sizes = ", ".join(f"{count:,}" for count in comparison["tokens"].values())
    rows = [[name, len(one[measures[0]]["runs"]), *map(mean_and_spread, one.values())] for name, one in scores.items()]
    text = table(["System", "Runs", *titles.values()], rows)
    text += f"\nMean ± standard deviation over runs. Words behind each accuracy: {sizes}.\n"
    if overlap := comparison.get("also_in_training"):
        text += "{sentences:,} sentences also occur in training, and {left_out:,} are left out.\n".format(**overlap)
    if not leads:
        return text
    cells = [(name, titles[m], _cells(lead)) for name, one in leads.items() for m, lead in one.items()]
    columns = list(cells[-1][2])
    rows = [
        [name * (title == titles[measures[0]]), title, *(row.get(c, "") for c in columns)] for name, title, row in cells
    ]
    return text + "\n" + table([f"Against {comparison['baseline']}", "Measure", *columns], rows)


def _lead(tally: Tally, baseline: Tally, tests: Sequence[str]) -> Lead:
    points = float(tally.scores.mean() - baseline.scores.mean())
    return cast(Lead, {"lead": points} | {test: TESTS[test](tally, baseline) for test in tests if tally.counted})


def _cells(lead: Lead) -> dict[str, str]:
    cells = {"Lead": format(lead["lead"], "+z.2f")}
    if "bootstrap" in lead:
        cells["95% interval"] = " to ".join(format(lead["bootstrap"][end], "+z.2f") for end in ("low", "high"))
    chances = {test: outcome["p"] for test, outcome in lead.items() if isinstance(outcome, dict)}
    return cells | {f"p, {test}": "< 0.001" if p < 0.001 else f"{p:.3f}" for test, p in chances.items()}
