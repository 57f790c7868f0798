"""A comparison as a picture: each run's score, and each system's lead with its interval."""

from pathlib import Path

from matplotlib.figure import Figure

from .comparison import TITLES, Comparison


def plot_comparison(comparison: Comparison, path: Path) -> None:
    """It shows the first measure. The comparison must include the bootstrap."""
    scores, baseline = comparison["scores"], comparison["baseline"]
    measure = next(iter(scores[baseline]))
    figure = Figure(figsize=(9, 1.1 + 0.42 * len(scores)), layout="constrained")
    runs, leads = figure.subplots(1, 2, sharey=True)
    for row, (name, own) in enumerate(scores.items()):
        runs.scatter(own[measure]["runs"], [row] * len(own[measure]["runs"]), color="C0", alpha=0.6)
        runs.scatter(own[measure]["mean"], row, color="black", marker="|", s=250)
        if name != baseline:
            lead = comparison["leads"][name][measure]
            leads.hlines(row, lead["bootstrap"]["low"], lead["bootstrap"]["high"], color="C0")
            leads.scatter(lead["lead"], row, color="C0")
    leads.axvline(0, color="0.3", linewidth=1)
    runs.set_yticks(range(len(scores)), list(scores), parse_math=False)
    runs.set(xlabel=f"{TITLES[measure]} of each run, and the mean", ylim=(len(scores) - 0.5, -0.5))
    leads.set_xlabel(f"Lead, with 95% interval, over\n{baseline}", parse_math=False)
    for axes in (runs, leads):
        axes.grid(axis="x", alpha=0.3)
    figure.savefig(path, dpi=100)
