"""Accuracy against speed, for the starters and their peers, from the `details` of the benchmark's reports."""

from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from ...modeling.errors import InputError
from .timing import Figures


class Point(NamedTuple):
    name: str
    speed: float
    score: float


# Each job's score, and where the report has its rivals when no model is named but `--tagger en-supertags-small`.
_JOBS = {
    "POS tagging": (
        "accuracy",
        {"en-pos": "spacy.ours", "en-pos-small": "small_tagging.ours", "spaCy": "small_tagging.spacy"},
    ),
    "Supertagging": (
        "accuracy",
        {
            "en-supertags": "tagging.taginsert",
            "en-supertags-small": "tagging.en-supertags-small",
            "pipeline": "tagging.pipeline",
        },
    ),
    "Parsing": (
        "labelled_f1",
        {"en-parser": "parsing.ours", "en-parser-small": "small_parsing.small", "depccg": "parsing.depccg"},
    ),
}
_AXES = {"accuracy": "accuracy (%)", "labelled_f1": "labelled F1"}


def _points_by_job(details: Figures) -> dict[str, list[Point]]:
    """Rivals that were not measured are left out, and so is a job that has none."""
    found: dict[str, list[Point]] = {}
    for job, (score, rivals) in _JOBS.items():
        for name, place in rivals.items():
            part, rival = place.split(".")
            if score in (figures := details.get(part, {}).get(rival, {})):
                point = Point(name, float(figures["sentences_per_second"]), float(figures[score]))
                found.setdefault(job, []).append(point)
    return found


def speed_plot(details: Figures) -> Figure:
    if not (jobs := _points_by_job(details)):
        raise InputError("there is nothing to plot, since no part compares a starter with a peer")
    figure = Figure(figsize=(3.4 * len(jobs), 3.2), layout="constrained")
    for panel, (job, points) in zip(figure.subplots(1, len(jobs), squeeze=False)[0], jobs.items(), strict=True):
        middle = (min(one.speed for one in points) * max(one.speed for one in points)) ** 0.5
        for name, speed, score in points:
            ours, on_left = name.startswith("en-"), speed <= middle
            panel.scatter(speed, score, color="tab:blue" if ours else "tab:grey", marker="o" if ours else "s")
            offset, side = ((-4, 7), "left") if on_left else ((4, 7), "right")
            if not ours:
                offset, side = (0, -14), "center"
            panel.annotate(name, (speed, score), offset, textcoords="offset points", ha=side)
        panel.set(title=job, xscale="log", xlabel="sentences a second", ylabel=_AXES[_JOBS[job][0]])
        panel.margins(0.15, 0.25)
        panel.xaxis.set(major_formatter=StrMethodFormatter("{x:,g}"), minor_formatter=NullFormatter())
        panel.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
        panel.spines[["top", "right"]].set_visible(False)
    return figure
