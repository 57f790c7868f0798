"""The ordering figures. Each has one panel a run, side by side on the same scales."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ccgformer.evaluation.ordering import BINS, EDGES, Distribution, Estimate, Insertion
from ccgformer.evaluation.ordering_text import inches, label

# Okabe and Ito's colours, which readers with any colour vision can tell apart. Vermilion is kept for errors.
_COLOURS, _WRONG, _FAINT = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"), "#c43c00", "0.4"
_CHANCE: dict[str, Any] = {"color": "0.25", "linewidth": 0.6, "linestyle": (0, (3, 2))}
_PANEL_INCHES = 2.7
_TALLEST_BAR = 0.74  # In rows.
_ORDER = "Normalised insertion order"


class Panel(NamedTuple):
    axes: Axes
    colour: str


def histograms(
    title: str, labels: Sequence[str], runs: Mapping[str, Sequence[Distribution]], gaps: list[int]
) -> Figure:
    """A histogram a row, above its mean and interval. `gaps` are the rows that have extra space before them."""
    bases = -np.cumsum([1.4 if row in gaps else 1 for row in range(len(labels))])
    tallest = np.array([[one.histogram for one in rows] for rows in runs.values()]).max(axis=(0, 2))
    scales = _TALLEST_BAR / np.maximum(tallest, 2 / BINS)
    figure, panels = _row_panels(title, labels, runs, bases + 0.25, height=-0.4 * bases[-1])
    for (axes, colour), rows in zip(panels, runs.values(), strict=True):
        for base, scale, row in zip(bases, scales, rows, strict=True):
            axes.stairs(base + scale * np.array(row.histogram), EDGES, baseline=base, fill=True, color=colour, lw=0)
        axes.vlines(EDGES[1:-1], bases[-1], 0, color="white", linewidth=0.8)
        axes.hlines(bases, 0, 1, color="0.6", linewidth=0.5)
        axes.hlines(bases + scales / BINS, 0, 1, **_CHANCE)
        means, margins = _with_margins(row.order for row in rows)
        axes.errorbar(means, bases, xerr=margins, fmt="o", color="black", mfc="white", ms=4, lw=1.4, zorder=4)
        _right_labels(axes, bases + 0.25, [_number(mean, ".2f") for mean in means], heading="mean")
        axes.set(xlim=(0, 1), ylim=(bases[-1] - 0.3, -0.1), xlabel=_ORDER)
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0\nfirst", "0.25", "0.5", "0.75", "1\nlast"])
    return figure


def first_halves(title: str, labels: Sequence[str], runs: Mapping[str, Sequence[Distribution]]) -> Figure:
    places = -np.arange(len(labels))
    figure, panels = _row_panels(title, labels, runs, places, height=0.36 * len(labels))
    for (axes, colour), rows in zip(panels, runs.values(), strict=True):
        means, margins = _with_margins(row.first_half for row in rows)
        axes.barh(places, means, 0.66, xerr=margins, color=colour, error_kw={"linewidth": 1, "capsize": 2})
        axes.axvline(0.5, **_CHANCE)
        _right_labels(axes, places, [_number(mean, ".0%") for mean in means], heading="share")
        axes.set(xlim=(0, 1), ylim=(places[-1] - 0.6, 0.6), xlabel="Inserted in the first half")
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1])
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def error_rates(title: str, runs: Mapping[str, Sequence[Estimate]], overall: Sequence[float]) -> Figure:
    figure, panels = _panels(title, runs, beside=0.6 + 0.3 * len(runs), height=2.1)
    for (axes, colour), rates, level in zip(panels, runs.values(), overall, strict=True):
        means, margins = _with_margins(rates)
        middles = EDGES[:-1] + 0.5 / BINS
        axes.bar(middles, means, 0.92 / BINS, yerr=margins, color=colour, error_kw={"linewidth": 1, "capsize": 2})
        axes.axhline(level, **_CHANCE)
        axes.annotate(f"all words: {level:.1%}", (0, level), (4, 3), textcoords="offset points", color=_FAINT)
        axes.set(xlim=(0, 1), xlabel=_ORDER)
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0\nfirst", "0.25", "0.5", "0.75", "1\nlast"])
    first = panels[0].axes
    first.set(ylabel="Error rate", ylim=(0, max(first.get_ylim()[1], 0.01) if any(overall) else 1))
    first.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def trajectories(title: str, runs: Mapping[str, Sequence[Insertion]]) -> Figure:
    """A row a word. Its slot is shaded from the step that fills it, so each column is one state of the decoder."""
    words = [label(one.word) for one in next(iter(runs.values()))]
    tags = [[_verdict(one) for one in run] for run in runs.values()]
    places = -np.arange(len(words))
    beside = inches(words) + sum(inches(line for tag in run for line in tag.split("\n")) + 0.25 for run in tags)
    figure, panels = _panels(title, runs, beside=beside, height=0.29 * len(words))
    panels[0].axes.set_yticks(places, words)
    for (axes, colour), run, texts in zip(panels, runs.values(), tags, strict=True):
        steps, wrong = np.array([one.step for one in run]), np.array([one.is_wrong for one in run])
        axes.barh(places, steps.max() + 0.5 - steps, 0.7, steps, color=np.where(wrong, _WRONG, colour), alpha=0.2)
        for chosen, marker, shade in ((~wrong, "o", colour), (wrong, "X", _WRONG)):
            axes.scatter(steps[chosen], places[chosen], 45, shade, marker=marker, linewidths=0, clip_on=False)
        for text, is_wrong in zip(_right_labels(axes, places, texts, heading="tag"), wrong, strict=True):
            text.set(color=_WRONG if is_wrong else "black", fontsize=8, linespacing=1.0)
        axes.set(xlim=(min(steps.min(), 1) - 0.5, steps.max() + 0.5), ylim=(places[-1] - 0.6, 0.6), xlabel="Step")
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.tick_params(left=False)
        axes.spines["left"].set_visible(False)
    return figure


def _panels(title: str, runs: Collection[str], *, beside: float, height: float) -> tuple[Figure, list[Panel]]:
    """`beside` is the room for labels and `height` that of the panels, in inches."""
    names = ["\n".join(map(label, name.split("\n"))) for name in runs]
    panel = max(_PANEL_INCHES, 1.1 * inches(line for name in names for line in name.split("\n")))
    width = max(beside + panel * len(runs), 1.4 * inches([title]))
    figure = Figure(figsize=(width, height + 1.2), layout="constrained")
    figure.suptitle(title, fontweight="bold", fontsize=10.5)
    row = figure.subplots(1, len(runs), sharey=True, squeeze=False)[0]
    for axes, name in zip(row, names, strict=True):
        axes.set_title(name, fontsize=9.5)
        axes.spines[["top", "right"]].set_visible(False)
    return figure, [Panel(*both) for both in zip(row, cycle(_COLOURS))]


def _row_panels(
    title: str, labels: Sequence[str], runs: Mapping[str, Sequence[Distribution]], places: np.ndarray, *, height: float
) -> tuple[Figure, list[Panel]]:
    """Panels whose rows are labelled once, with the first run's numbers of words."""
    names, counts = list(map(label, labels)), [f"{row.words:,}" for row in next(iter(runs.values()))]
    figure, panels = _panels(title, runs, beside=inches(names) + inches(counts) + 0.3 + 0.6 * len(runs), height=height)
    for axes, _ in panels:
        axes.tick_params(left=False)
        axes.spines["left"].set_visible(False)
    first = panels[0].axes
    first.set_yticks(places, names)
    first.tick_params("y", pad=72 * inches([*counts, "words"]) + 12)
    beside: dict[str, Any] = {"xytext": (-6, 0), "textcoords": "offset points", "ha": "right", "color": _FAINT}
    for place, count in zip(places, counts, strict=True):
        first.annotate(count, (0, place), xycoords=("axes fraction", "data"), va="center_baseline", **beside)
    first.annotate("words", (0, 1), xycoords="axes fraction", va="bottom", fontsize=8, **beside)
    return figure, panels


def _right_labels(axes: Axes, places: np.ndarray, texts: Sequence[str], *, heading: str) -> list[Text]:
    beside: dict[str, Any] = {"xytext": (6, 0), "textcoords": "offset points"}
    axes.annotate(heading, (1, 1), xycoords="axes fraction", va="bottom", fontsize=8, color=_FAINT, **beside)
    return [
        axes.annotate(text, (1, place), xycoords=("axes fraction", "data"), va="center", **beside)
        for place, text in zip(places, texts, strict=True)
    ]


def _verdict(one: Insertion) -> str:
    return label(one.predicted or "") + (f"\ngold: {label(one.gold or '')}" if one.is_wrong else "")


def _with_margins(estimates: Iterable[Estimate]) -> tuple[np.ndarray, np.ndarray]:
    means, lows, highs = np.array([*estimates]).T
    return means, np.abs([means - lows, highs - means])


def _number(value: float, form: str) -> str:
    return "" if np.isnan(value) else format(value, form)
