"""`ccgformer garden-paths`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ...command_line import options
from ...data_loading.files.output_files import open_output
from ...modeling.errors import InputError
from ...reading_measures.measuring import load_parser
from ...reading_measures.stimuli.garden_path_items import read_items
from ..measures import Beam, Model


def garden_paths(
    items: Annotated[Path, Option(metavar="CSV", help="The SAP Benchmark's items_ClassicGP.csv.")],
    output: Annotated[Path, Option(metavar="DIR", help="The folder for garden-paths.md and garden-paths.png.")],
    model: Model = "en-generative",
    overwrite: options.Overwrite = False,
    beam: Beam = None,
    device: options.Device = None,
) -> None:
    """Tabulate and plot each reading measure at the word that ends a garden path, against an unambiguous twin."""
    pairs, picture = read_items(items), output / "garden-paths.png"
    if picture.exists() and not overwrite:
        raise InputError(f"{picture} exists already; choose another folder or pass --overwrite")
    with open_output(picture.with_suffix(".md"), overwrite=overwrite) as file:
        from ...reading_measures.garden_paths import at_disambiguation, markdown_table, save_plot

        results = at_disambiguation(pairs, items, load_parser(model, device), beam)
        file.write(markdown_table(results))
        save_plot(results, picture)
