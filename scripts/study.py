"""`ccgformer study`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ccgformer.scripts import options
from ccgformer.scripts.train import settings_from


def study(
    context: Context,
    name: Annotated[str, Argument(help="A study's name, such as max-margin, or a YAML file.")],
    data: options.Data,
    output: Annotated[Path, Option(help="The folder for its models, records and report.")],
    only: Annotated[list[str] | None, Option(metavar="MODEL", help="Do this model alone. May be repeated.")] = None,
) -> None:
    """Train and score a set of models, and draw their tables and figures. Repeat the command to resume.

    Any training setting can follow as a flag, and applies to every model.
    """
    settings = settings_from(context.args)
    from ccgformer.training.study import Study
    from ccgformer.training.study_plan import Plan

    report = Study(Plan.load(name), data, output, settings).run(only or ())
    print(report / "README.md" if report else "done; the report follows once the other models are scored")
