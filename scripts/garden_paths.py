"""Compare the measures on the garden-path items of the SAP Benchmark. This is not a public command."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..command_line import options
from ..command_line.shell import new_app, run
from ..data_loading.files.output_files import open_output
from ..modeling.errors import InputError
from ..reading_measures.measuring import load_parser
from ..reading_measures.stimuli.garden_path_items import read_items
from .measures import Beam, Model


def garden_paths(
    items: Annotated[Path, Option(metavar="CSV", help="The benchmark's items_ClassicGP.csv.")],
    output: Annotated[Path, Option(metavar="DIR", help="The folder for garden-paths.md and garden-paths.png.")],
    model: Model = "en-generative",
    overwrite: options.Overwrite = False,
    beam: Beam = None,
    device: options.Device = None,
) -> None:
    """Tabulate and plot each measure at the disambiguating word, ambiguous against unambiguous."""
    pairs, picture = read_items(items), output / "garden-paths.png"
    if picture.exists() and not overwrite:
        raise InputError(f"{picture} exists already; choose another folder or pass --overwrite")
    with open_output(picture.with_suffix(".md"), overwrite=overwrite) as file:
        from ..reading_measures.garden_paths import at_disambiguation, markdown_table, save_plot

        results = at_disambiguation(pairs, items, load_parser(model, device), beam)
        file.write(markdown_table(results))
        save_plot(results, picture)


if __name__ == "__main__":
    app = new_app()
    app.command()(garden_paths)
    run(app)
