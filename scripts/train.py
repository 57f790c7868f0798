"""`ccgformer train`. This file also runs under `accelerate launch`."""

import os
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from ccgformer.command_line import options
from ccgformer.command_line.shell import new_app, report, run
from ccgformer.modeling.errors import InputError

ANY_SETTING = {"allow_extra_args": True, "ignore_unknown_options": True}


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
    if recipe.startswith("--"):
        raise InputError(f"the recipe must come before {recipe}, as in: ccgformer train taginsert {recipe} ...")
    settings = settings_from(context.args)
    from ccgformer.training.run import train as run_training

    print_scores(output, run_training(recipe, data, output, init=init, overwrite=overwrite, **settings))


def print_scores(output: Path, results: dict[str, Any]) -> None:
    if int(os.environ.get("RANK", "0")) == 0:
        scores = {name: value for name, value in results["validation"].items() if isinstance(value, float)}
        print(report({"model": str(output), **({"validation": scores} if scores else {})}, as_json=False), end="")


def settings_from(words: list[str]) -> dict[str, str]:
    """`--name value`, `--name=value`, and a bare `--name` for true."""
    settings: dict[str, str] = {}
    waiting = None
    for word in words:
        if word.startswith("--"):
            name, has_value, value = word[2:].partition("=")
            name = name.replace("-", "_")
            settings[name], waiting = (value, None) if has_value else ("true", name)
        elif waiting:
            settings[waiting], waiting = word, None
        else:
            raise InputError(f"unexpected '{word}'; a setting is written --name value")
    return settings


if __name__ == "__main__":
    app = new_app()
    app.command(context_settings=ANY_SETTING)(train)
    run(app)
