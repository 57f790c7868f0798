"""The fits as a picture."""

from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .regressions import Estimate, GardenPaths, Stories
from .report import LANGUAGE_MODEL, PREDICTORS, WITH_REPAIR, gains, milliseconds

_STYLES = (("#0072b2", "o"), ("#d55e00", "s"), ("#009e73", "^"))
_SCATTERED = (LANGUAGE_MODEL, "surprisal", WITH_REPAIR)
_READERS = {"people": "0.2", LANGUAGE_MODEL: "0.7", WITH_REPAIR: "#cc79a7"}


def save_plot(paths: GardenPaths | None, stories: Stories | None, path: Path) -> None:
    figure = Figure(figsize=(11, 7) if paths else (7, 3.5), layout="constrained")
    if paths:
        upper, lower = figure.subfigures(2, squeeze=False)[:, 0]
        for axes, label in zip(upper.subplots(1, 3, sharey=True), _SCATTERED, strict=True):
            _scatter(axes, replace(paths, words=1), label)
        upper.axes[0].set_ylabel("people's effect (ms)")
        upper.axes[0].legend(frameon=False)
        _milliseconds(lower.add_subplot(1, 2 if stories else 1, 1), paths, stories)
    if stories:
        _gains(lower.add_subplot(1, 2, 2) if paths else figure.add_subplot(), stories)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)


def _scatter(axes: Axes, paths: GardenPaths, label: str) -> None:
    names = PREDICTORS[label]
    if len(names) == 1:
        values, unit = paths.effects(names)[:, 0], "effect at the disambiguating word (bits)"
    else:
        values, unit = paths.people.mean() + paths.predictions(names), "effect fitted without the item (ms)"
    for name, (colour, marker) in zip(paths.means(values), cycle(_STYLES)):
        own = paths.constructions == name
        axes.scatter(values[own], paths.people[own], 22, colour, marker=marker, label=name, alpha=0.8)
    axes.set(title=f"{label.capitalize()}: r = {paths.correlation(names, within=False).value:.2f}", xlabel=unit)


def _milliseconds(axes: Axes, paths: GardenPaths, stories: Stories | None) -> None:
    times = {label: means for label, means in milliseconds(paths, stories).items() if label in _READERS}
    places = np.arange(len(times["people"]))
    for number, (label, means) in enumerate(times.items()):
        values, margins = _with_margins(list(means.values()))
        shift = 0.27 * (number - (len(times) - 1) / 2)
        axes.bar(places + shift, values, 0.25, yerr=margins, color=_READERS[label], ecolor="0.45", label=label)
    axes.set_xticks(places, list(times["people"]), parse_math=False)
    axes.set(title="Garden paths, predicted from the stories" if stories else "Garden paths", ylabel="effect (ms)")
    axes.margins(y=0.15)
    axes.legend(frameon=False, loc="upper center", ncols=3, fontsize="small", handlelength=1)


def _gains(axes: Axes, stories: Stories) -> None:
    found = {label: gain for label, (gain, _) in gains(stories).items() if label != LANGUAGE_MODEL}
    values, margins = _with_margins(list(found.values()))
    labels = [label.replace(" and ", " and\n") for label in found]
    axes.errorbar(values, np.arange(len(found)), xerr=margins, fmt="o", color="0.2", capsize=3)
    axes.axvline(0, color="0.6", linewidth=1)
    axes.set_yticks(range(len(found)), labels)
    axes.set(title="Stories: gain over the full baseline", xlabel="nats a word, with 95% interval")
    axes.locator_params(axis="x", nbins=5)
    axes.invert_yaxis()


def _with_margins(estimates: list[Estimate]) -> tuple[np.ndarray, np.ndarray]:
    values, lows, highs = np.array(estimates).T
    return values, np.abs([values - lows, highs - values])
