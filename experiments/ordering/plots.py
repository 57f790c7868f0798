"""The ordering figures. Each has one panel a run, side by side on the same scales."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress, cycle, pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from .choices import Row
from .labels import inches, label, row_label
from .statistics import BINS, EDGES, Distribution, Estimate, Insertion

# Okabe and Ito's colours, which readers with any colour vision can tell apart. Vermilion is kept for errors.
_COLOURS, _WRONG, _FAINT = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"), "#c43c00", "0.4"
_CHANCE: dict[str, Any] = {"color": "0.25", "linewidth": 0.6, "linestyle": (0, (3, 2))}
_WHISKERS = {"linewidth": 1, "capsize": 2}
_PANEL_INCHES = 2.7
_GAP = 6  # Points between a panel and the text beside it.
_TALLEST_BAR = 0.74  # In rows.

Distributions = Mapping[str, Sequence[Distribution]]  # Each run's, one a row.


class Panel(NamedTuple):
    axes: Axes
    colour: str


def histograms(title: str, heading: str, rows: Sequence[Row], runs: Distributions, *, under_words: bool) -> Figure:
    """A histogram a row, above its mean and interval. With `under_words`, each word heads its rows."""
    starts = [under_words and above != word for above, word in pairwise([None, *(row.word for row in rows)])]
    bases = -np.cumsum(np.where(starts, 1.6, 1))
    tallest = np.array([[one.histogram for one in run] for run in runs.values()]).max(axis=(0, 2))
    scales = _TALLEST_BAR / np.maximum(tallest, 2 / BINS)
    figure, panels = _row_panels(title, heading, rows, runs, bases + 0.25, height=-0.38 * bases[-1])
    for row, base in compress(zip(rows, bases, strict=True), starts):
        _beside(panels[0].axes, row_label(row.word or ""), base + 0.95, -_label_offset(runs), fontweight="bold")
    for (axes, colour), run in zip(panels, runs.values(), strict=True):
        for base, scale, one in zip(bases, scales, run, strict=True):
            axes.stairs(base + scale * np.array(one.histogram), EDGES, baseline=base, fill=True, color=colour, lw=0)
        axes.vlines(EDGES[1:-1], bases[-1], 0, color="white", linewidth=0.8)
        axes.hlines(bases, 0, 1, color="0.6", linewidth=0.5)
        axes.hlines(bases + scales / BINS, 0, 1, **_CHANCE)
        means, margins = _with_margins(one.order for one in run)
        axes.errorbar(means, bases, xerr=margins, fmt="o", color="black", mfc="white", ms=4, lw=1.4, zorder=4)
        _column(axes, "mean", bases + 0.25, [_number(mean, ".2f") for mean in means], _GAP)
        axes.set_ylim(bases[-1] - 0.3, -0.1)
        _order_axis(axes)
    return figure


def first_halves(title: str, heading: str, rows: Sequence[Row], runs: Distributions) -> Figure:
    places = -np.arange(len(rows))
    figure, panels = _row_panels(title, heading, rows, runs, places, height=0.36 * len(rows))
    for (axes, colour), run in zip(panels, runs.values(), strict=True):
        means, margins = _with_margins(one.first_half for one in run)
        axes.barh(places, means, 0.66, xerr=margins, color=colour, error_kw=_WHISKERS)
        axes.axvline(0.5, **_CHANCE)
        _column(axes, "share", places, [_number(mean, ".0%") for mean in means], _GAP)
        axes.set(xlim=(0, 1), ylim=(places[-1] - 0.6, 0.6), xlabel="Inserted in the first half")
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1])
        axes.xaxis.set_major_formatter(_percent)
    return figure


def error_rates(title: str, runs: Mapping[str, Sequence[Estimate]], overall: Sequence[float]) -> Figure:
    figure, panels = _panels(title, runs, beside=0.6 + 0.6 * len(runs), height=2.1)
    for (axes, colour), rates, level in zip(panels, runs.values(), overall, strict=True):
        means, margins = _with_margins(rates)
        axes.bar(EDGES[:-1] + 0.5 / BINS, means, 0.92 / BINS, yerr=margins, color=colour, error_kw=_WHISKERS)
        axes.axhline(level, **_CHANCE)
        axes.annotate(f"overall\n{level:.1%}", (1, level), (_GAP, 0), textcoords="offset points", va="center", size=8)
        _order_axis(axes)
    first = panels[0].axes
    first.set(ylabel="Error rate", ylim=(0, None if any(overall) else 1))
    first.yaxis.set_major_formatter(_percent)
    return figure


def trajectories(title: str, runs: Mapping[str, Sequence[Insertion]]) -> Figure:
    """A row a word. Its slot is shaded from the step that fills it, so each column is one state of the decoder."""
    words = [label(one.word) for one in next(iter(runs.values()))]
    tags = [[_verdict(one) for one in run] for run in runs.values()]
    places = -np.arange(len(words))
    beside = inches(words) + sum(inches(run) + 0.25 for run in tags)
    figure, panels = _panels(title, runs, beside=beside, height=0.29 * len(words))
    _column(panels[0].axes, "word", places, words, -_GAP)
    for (axes, colour), run, texts in zip(panels, runs.values(), tags, strict=True):
        steps, wrong = np.array([one.step for one in run]), np.array([one.is_wrong for one in run])
        end, shades = steps.max() + 0.6, np.where(wrong, _WRONG, colour)
        axes.barh(places, end - steps, 0.66, steps, color=shades, alpha=0.25)
        axes.scatter(steps, places, 170, "white", edgecolors=list(shades), linewidths=1.3, clip_on=False, zorder=3)
        for step, place in zip(steps, places.tolist(), strict=True):
            axes.text(step, place, str(step), size=7, ha="center", va="center_baseline")
        for text in compress(_column(axes, "tag", places, texts, _GAP + 2), wrong):
            text.set(color=_WRONG, fontsize=8, verticalalignment="center", linespacing=1.1)
        axes.set(xlim=(min(steps.min(), 1) - 0.6, end), ylim=(places[-1] - 0.7, 0.6), xlabel="Step", yticks=[])
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.spines["left"].set_visible(False)
    return figure


def _panels(title: str, runs: Collection[str], *, beside: float, height: float) -> tuple[Figure, list[Panel]]:
    """`beside` is the room for labels and `height` that of the panels, in inches."""
    names = ["\n".join(map(label, name.split("\n"))) for name in runs]
    panel = max(_PANEL_INCHES, 1.1 * inches(names))
    width = max(beside + panel * len(runs), 1.4 * inches([title]))
    figure = Figure(figsize=(width, height + 1.3), layout=ConstrainedLayoutEngine(h_pad=0.08, w_pad=0.08))
    figure.suptitle(title, fontweight="bold", fontsize=10.5)
    row = figure.subplots(1, len(runs), sharey=True, squeeze=False)[0]
    for axes, name in zip(row, names, strict=True):
        axes.set_title(name, fontsize=9.5)
        axes.spines[["top", "right"]].set_visible(False)
    return figure, [Panel(*both) for both in zip(row, cycle(_COLOURS))]


def _row_panels(
    title: str, heading: str, rows: Sequence[Row], runs: Distributions, places: np.ndarray, *, height: float
) -> tuple[Figure, list[Panel]]:
    """Panels whose rows are labelled once, at the left."""
    names, offset = [row_label(row.label) for row in rows], _label_offset(runs)
    beside = inches([heading, *names, *(label(row.word or "") for row in rows)]) + offset / 72 + 0.6 * len(runs)
    figure, panels = _panels(title, runs, beside=beside, height=height)
    for axes, _ in panels:
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
    _column(panels[0].axes, heading, places, names, -offset)
    _column(panels[0].axes, "tokens", places, _counts(runs), -_GAP, color=_FAINT)
    return figure, panels


def _counts(runs: Distributions) -> list[str]:
    """The first run's numbers of tokens."""
    return [f"{one.tokens:,}" for one in next(iter(runs.values()))]


def _label_offset(runs: Distributions) -> float:
    return 72 * inches(["tokens", *_counts(runs)]) + 3 * _GAP


def _column(
    axes: Axes, heading: str, places: np.ndarray, texts: Sequence[str], offset: float, **font: Any
) -> list[Text]:
    _beside(axes, heading, 1, offset, scale="axes fraction", va="bottom", size=8, color=_FAINT, style="italic")
    return [_beside(axes, text, place, offset, **font) for place, text in zip(places, texts, strict=True)]


def _beside(axes: Axes, text: str, height: float, offset: float, scale: str = "data", **font: Any) -> Text:
    """Text `offset` points to the right of a panel, or to its left if that is negative."""
    edge, side = (1, "left") if offset > 0 else (0, "right")
    font = {"ha": side, "va": "center_baseline"} | font
    return axes.annotate(text, (edge, height), (offset, 0), ("axes fraction", scale), "offset points", **font)


def _order_axis(axes: Axes) -> None:
    axes.set(xlim=(0, 1), xlabel="Normalised insertion order")
    axes.set_xticks(EDGES[::2], ["0\nfirst", *(f"{edge:.1f}" for edge in EDGES[2:-1:2]), "1\nlast"])


def _percent(share: float, _: float) -> str:
    return f"{100 * share:g}%"


def _verdict(one: Insertion) -> str:
    return label(one.predicted or "") + (f"\ngold: {label(one.gold or '')}" if one.is_wrong else "")


def _with_margins(estimates: Iterable[Estimate]) -> tuple[np.ndarray, np.ndarray]:
    means, lows, highs = np.array([*estimates]).T
    return means, np.abs([means - lows, highs - means])


def _number(value: float, form: str) -> str:
    return "" if np.isnan(value) else format(value, form)
