"""`ccgformer finetune`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ..command_line import options
from ..command_line.shell import report
from ..modeling.errors import InputError
from .train import settings_from


def finetune(
    context: Context,
    model: Annotated[str, Argument(help="A starter such as en-parser, a model's folder, or a Hub id.")],
    data: options.Data,
    output: Annotated[Path, Option(help="The folder for the adapted model.")],
    rehearsal: Annotated[Path | None, Option(help="Tokenised text of the kind that it must not forget.")] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Teach a trained model your own sentences. It keeps its categories and rules, and gains any new ones.

    A training setting can follow as a flag: --num_train_epochs 5, --extra_data "[FOLDER]", --bf16, and so on.
    """
    if model.startswith("--"):
        raise InputError(f"the model must come before {model}, as in: ccgformer finetune en-parser {model} ...")
    settings = settings_from(context.args)
    from ..training.adapting.finetuning import finetune as run_finetuning

    results = run_finetuning(model, data, output, rehearsal=rehearsal, overwrite=overwrite, **settings)
    if int(os.environ.get("RANK", "0")) == 0:
        shown = {name: results[name] for name in ("scored_on", "before", "after", "new_tags")}
        print(report({"model": str(output), **shown}, as_json=False), end="")
