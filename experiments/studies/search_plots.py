"""Figures 1 and 2 of Stanojević and Steedman (2020), for our own scores."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure


def plot_beams(
    beams: Sequence[int], curves: Mapping[str, Sequence[float]], ceilings: Mapping[str, float], path: Path
) -> None:
    figure = Figure(figsize=(9, 5.5), layout="constrained")
    axes = figure.subplots()
    for (label, score), style in zip(ceilings.items(), cycle(["--", ":"])):
        axes.axhline(score, color="0.3", linestyle=style, label=label)
    colours = [*map(colormaps["tab10"], range(10)), "navy", "black", "darkgreen", "magenta"]
    for (label, scores), colour, marker in zip(curves.items(), cycle(colours), cycle("osD^v")):
        axes.plot(beams, scores, color=colour, marker=marker, markersize=4, label=label)
    axes.set(xscale="log", xlabel="Beam size", ylabel="Labelled F1 (validation)")
    axes.set_xticks(beams, map(str, beams))
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(path, dpi=100)


def plot_reranking(scores: Mapping[str, Sequence[float]], path: Path) -> None:
    """Each model has two scores: by its best score, and by minimum Bayes risk."""
    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes, table = figure.subplots(), np.array([*scores.values()])
    axes.hlines([*scores], table[:, 0], table[:, 1], color="0.7", zorder=1)
    for column, label, marker in zip(table.T, ("Best score", "Minimum Bayes risk"), "oD", strict=True):
        axes.scatter(column, [*scores], marker=marker, label=label)
    axes.set(xlabel="Labelled F1 (validation)", ylabel="Reranker")
    axes.invert_yaxis()
    axes.grid(axis="x", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(path, dpi=100)
