"""Measures at the word that ends a garden path, against the same word in an unambiguous sentence."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from ..inference.predictor import Predictor
from ..modeling.errors import InputError
from .columns import IN_BITS, Measures
from .options import MeasureOptions, Word
from .stimuli.garden_path_items import Item
from .words.sentences import SentenceMeasurer

_CONDITIONS = (("ambiguous", "#d55e00", "o", -0.12), ("unambiguous", "#0072b2", "s", 0.12))
_PANELS_A_ROW = 4

# For each construction, each item's measures in the ambiguous sentence and in the unambiguous one.
Results = dict[str, list[tuple[Measures, Measures]]]


class Estimate(NamedTuple):
    """A mean over items, and half the width of its 95% interval by Student's t."""

    mean: float
    margin: float

    def __str__(self) -> str:
        return f"{self.mean:z.2f}" + ("" if math.isnan(self.margin) else f" ± {self.margin:.2f}")


def at_disambiguation(items: Sequence[Item], path: Path, parser: Predictor, beam: int | None) -> Results:
    measurer, results = SentenceMeasurer(parser, MeasureOptions(beam)), Results()
    for item in items:
        prefixes = [tuple(map(Word, one.words[: one.position + 1])) for one in (item.ambiguous, item.unambiguous)]
        lasts = [rows[-1] for rows, _ in measurer([prefixes])]
        if any("tokens" not in row for row in lasts):
            raise InputError(f"{path}:{item.line}: the parser cannot read this item")
        ambiguous, unambiguous = ({name: row[name] for name in measurer.names} for row in lasts)
        results.setdefault(item.construction, []).append((ambiguous, unambiguous))
    return results


def _names(results: Results) -> list[str]:
    return list(next(iter(results.values()))[0][0])


def estimates(pairs: Sequence[tuple[Measures, Measures]], name: str) -> list[Estimate]:
    """For the ambiguous sentences, the unambiguous ones, and the difference within each item."""
    values = np.array([(one[name], other[name], one[name] - other[name]) for one, other in pairs], dtype=float)
    margins = stats.t.ppf(0.975, len(pairs) - 1) * stats.sem(values) if len(pairs) > 1 else np.full(3, math.nan)
    return [Estimate(*pair) for pair in zip(values.mean(0).tolist(), margins.tolist(), strict=True)]


def markdown_table(results: Results) -> str:
    lines = ["| Measure | Construction | Items | Ambiguous | Unambiguous | Difference |", "|---|---|--:|--:|--:|--:|"]
    for name in _names(results):
        for construction, pairs in results.items():
            cells = [f"`{name}`", construction, len(pairs), *estimates(pairs, name)]
            lines.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join([*lines, "", "Means at the disambiguating word, with 95% intervals over items.", ""])


def save_plot(results: Results, path: Path) -> None:
    """One panel for each measure."""
    units = {name: "bits" if name in IN_BITS else "count" for name in _names(results)}
    rows = math.ceil(len(units) / _PANELS_A_ROW)
    figure = Figure(figsize=(3 * _PANELS_A_ROW, 2.5 * rows + 0.7), layout="constrained")
    places = np.arange(len(results))
    for number, (name, unit) in enumerate(units.items(), 1):
        axes = figure.add_subplot(rows, _PANELS_A_ROW, number, title=name, ylabel=unit)
        found = np.array([estimates(pairs, name) for pairs in results.values()])  # [constructions, estimates, 2]
        for index, (label, colour, marker, shift) in enumerate(_CONDITIONS):
            means, margins = found[:, index].T
            axes.errorbar(places + shift, means, margins, fmt=marker, color=colour, capsize=3, label=label)
        axes.set_xticks(places, list(results))
        axes.set_xlim(-0.5, len(results) - 0.5)
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle("Measures at the disambiguating word: means and 95% intervals over items")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    figure.savefig(path, dpi=110)
