"""`ccgformer distill`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ..command_line import options
from ..command_line.training_flags import print_results, refuse_flag, settings_from
from ..evaluation.reports import Settings, rates


def distill(
    context: Context,
    teacher: Annotated[str, Argument(help=options.MODEL_HELP)],
    text: Annotated[list[Path], Option(help="A file of text for the teacher to label. May be repeated.")],
    output: Annotated[Path, Option(help="The folder for the small model.")],
    data: Annotated[str | None, Option(metavar="CORPUS", help="A gold corpus to train and validate on too.")] = None,
    recipe: Annotated[str | None, Option(help="The student's. By default, the small- one of the same kind.")] = None,
    init: Annotated[str | None, Option(metavar="MODEL", help="A trained model for the student to start from.")] = None,
    tokenized: options.Tokenized = False,
    paragraphs: options.Paragraphs = None,
    precision: options.Precision = "float32",
    overwrite: options.Overwrite = False,
) -> None:
    """Train a small, quick model to do what a large one does. Repeat the command to resume an interrupted run.

    Any setting of the recipe can follow as a flag: --num_train_epochs 12, --bilstm_width 96, and so on.

    A sentence is left out if it is a repeat, if --data has it, or if the teacher's analysis is in pieces. Without
    --data, one sentence in twenty is held out, up to 2,000, and the score is agreement with the teacher.
    """
    refuse_flag(teacher, "teacher", "distill en-pos")
    settings: Settings = settings_from(context.args)
    settings |= {"tokenized": tokenized, "paragraphs": paragraphs, "precision": precision, "overwrite": overwrite}
    from ..training.adapting.distillation import distill as run_distillation

    results = run_distillation(teacher, text, output, data=data, recipe=recipe, init=init, **settings)
    print_results(output, {"validation": rates(results["validation"])})
