"""`ccgformer finetune`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ..command_line import options
from ..command_line.training_flags import print_results, refuse_flag, settings_from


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

    It trains for three epochs, or 120 steps if that is more. The backbone changes by a low-rank adapter
    (--learning_rate 2e-4) and the head slowly (--head_learning_rate 5e-5), while new categories and rules learn fast
    (--new_learning_rate 1e-2). Of the model's own settings, only dropout and freeze_backbone can change. Confidence
    keeps its old calibration unless there are 30 validation sentences. A REINFORCE or rescaled parser is tuned on
    likelihood, since neither method can learn a new supertag.
    """
    refuse_flag(model, "model", "finetune en-parser")
    settings = settings_from(context.args)
    from ..training.adapting.finetuning import finetune as run_finetuning

    results = run_finetuning(model, data, output, rehearsal=rehearsal, overwrite=overwrite, **settings)
    print_results(output, {name: results.get(name) for name in ("scored_on", "before", "after", "new_tags")})
