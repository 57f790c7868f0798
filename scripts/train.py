"""`ccgformer train`. This file also runs under `accelerate launch`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ccgformer.command_line import options
from ccgformer.command_line.shell import new_app, run
from ccgformer.command_line.training_flags import ANY_SETTING, print_results, refuse_flag, settings_from
from ccgformer.evaluation.reports import rates


def train(
    context: Context,
    recipe: Annotated[str, Argument(help="A recipe's name, such as taginsert, or a YAML file.")],
    data: options.Data,
    output: Annotated[Path, Option(help="The folder for the model.")],
    init: Annotated[str | None, Option(metavar="MODEL", help="Start from this trained model.")] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Train a model. Repeat the command to resume an interrupted run.

    Any setting of the recipe can follow as a flag: --max_steps 100, --seed 1, --backbone NAME, --tagset xpos,
    --bf16, and so on.
    """
    refuse_flag(recipe, "recipe", "train taginsert")
    settings = settings_from(context.args)
    from ccgformer.training.run import train as run_training

    results = run_training(recipe, data, output, init=init, overwrite=overwrite, **settings)
    print_results(output, {"validation": rates(results["validation"])})


if __name__ == "__main__":
    app = new_app()
    app.command(context_settings=ANY_SETTING)(train)
    run(app)
