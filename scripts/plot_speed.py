"""`python -m ccgformer.scripts.plot_speed`: the picture on the speed page. It is not public API."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..command_line import options
from ..command_line.shell import new_app, run
from ..data_loading.files.text_files import read_lines
from ..experiments.benchmark.speed_plot import points_by_job, speed_plot
from ..modeling.errors import InputError


def plot_speed(
    reports: Annotated[list[Path], Argument(help="What `ccgformer benchmark --json` printed for the starters.")],
    output: Annotated[Path, Option(help="The picture's file.")],
    overwrite: options.Overwrite = False,
) -> None:
    """Plot accuracy against speed, with a panel for each job."""
    if output.exists() and not overwrite:
        raise InputError(f"{output} exists already; choose another name or pass --overwrite")
    if not (jobs := points_by_job({part: one for path in reports for part, one in _details(path).items()})):
        raise InputError("no report has a part that compares a starter with a peer")
    speed_plot(jobs).savefig(output, dpi=110)


def _details(path: Path) -> dict[str, Any]:
    text = "\n".join(line for _, line in read_lines(path))
    try:
        return dict(json.loads(text)["details"])
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{path} is not a report of `ccgformer benchmark --json`") from None


if __name__ == "__main__":
    app = new_app()
    app.command()(plot_speed)
    run(app)
