"""`ccgformer starter`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...command_line import options
from ...command_line.shell import new_app
from ...data_loading.files.locks import locked

app = new_app("Make a trained model one of those that ship with the package.")


@app.command()
def pack(
    trained: Annotated[Path, Argument(help="A bilstm model, one with lora_rank, or one frozen on a starter's.")],
    target: Annotated[Path, Argument(help="The starter's folder in model_cards.")],
) -> None:
    """Write a model's weights in few bytes, keeping the tags of any starter that it replaces."""
    from ...training.starters.packing import pack_starter

    with locked(target):
        pack_starter(trained, target)


@app.command()
def calibrate(
    folder: Annotated[Path, Argument(help="A model's folder, whose config.json is rewritten.")],
    data: options.Data,
    split: options.Split = "validation",
    sentences: Annotated[int | None, Option(min=1, help="Use a sample of so many. By default, all.")] = None,
) -> None:
    """Fit a model's confidence on sentences that it was not trained on, as training does at its end."""
    from ...training.starters.calibrating import calibrate_folder

    calibrate_folder(folder, data, split or "validation", sentences)


@app.command()
def cards(folder: Annotated[Path, Argument(help="A clone's model_cards.")] = Path("model_cards")) -> None:
    """Bring the starters' metadata and the index of recipes, studies and run records up to date."""
    from ...training.starters.cards import current_cards

    for path, text in current_cards(folder).items():
        path.write_text(text, "utf-8", newline="\n")
