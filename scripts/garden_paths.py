"""Compare the measures on the garden-path items of the SAP Benchmark. This is not a public command."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from ccgformer.data_loading.output_files import open_output
from ccgformer.data_loading.stimuli.tables import Row, Table, read_table
from ccgformer.inference.reading.columns import IN_BITS, PARTS_OF_SURPRISAL
from ccgformer.inference.reading.options import MeasureOptions, Word
from ccgformer.modeling.errors import InputError
from ccgformer.scripts import options
from ccgformer.scripts.measures import Beam, Model
from ccgformer.scripts.shell import new_app, run

_POSITION_COLUMNS = {"ambiguous": "disambPositionAmb", "unambiguous": "disambPositionUnamb"}
_CONSTRUCTIONS = {"NPS": "NP/S", "NPZ": "NP/Z", "MVRR": "MV/RR"}


def garden_paths(
    items: Annotated[Path, Option(metavar="CSV", help="The benchmark's items_ClassicGP.csv.")],
    output: Annotated[Path, Option(metavar="DIR", help="The folder for garden-paths.md and garden-paths.png.")],
    model: Model = "en-generative",
    overwrite: options.Overwrite = False,
    beam: Beam = None,
    device: options.Device = None,
) -> None:
    """Tabulate and plot each measure at the disambiguating word, ambiguous against unambiguous."""
    table, picture = read_table(items, "unambiguous"), output / "garden-paths.png"
    prefixes = [(row, list(_prefixes(table, row))) for row in table.rows]
    condition = table.column("condition")
    if picture.exists() and not overwrite:
        raise InputError(f"{picture} exists already; choose another folder or pass --overwrite")
    with open_output(picture.with_suffix(".md"), overwrite=overwrite) as file:
        from ccgformer.experiments.garden_paths import Results, markdown_table, save_plot
        from ccgformer.inference.predictor import load
        from ccgformer.inference.reading.sentences import SentenceMeasurer

        measurer = SentenceMeasurer(load(model, device=device), MeasureOptions(beam))
        results: Results = {}
        for row, pair in prefixes:
            ambiguous, unambiguous = (rows[-1] for rows, _ in measurer([[tuple(map(Word, words)) for words in pair]]))
            if "tokens" not in ambiguous or "tokens" not in unambiguous:
                raise InputError(f"{items}:{row.line}: the parser cannot read this item")
            name = row.cells[condition].partition("_")[0]
            results.setdefault(_CONSTRUCTIONS.get(name, name), []).append((ambiguous, unambiguous))
        file.write(markdown_table(results, measurer.names))
        units = {name: "bits" if name in IN_BITS + PARTS_OF_SURPRISAL else "count" for name in measurer.names}
        save_plot(results, units, picture)


def _prefixes(table: Table, row: Row) -> Iterator[list[str]]:
    """The item's two sentences, each up to its disambiguating word."""
    for text, column in _POSITION_COLUMNS.items():
        words, position = row.cells[table.column(text)].split(), row.cells[table.column(column)].strip()
        if not position.isdecimal() or not 1 <= int(position) <= len(words):
            raise InputError(f"{table.path}:{row.line}: {column} must be from 1 to {len(words)}, not '{position}'")
        yield words[: int(position)]


if __name__ == "__main__":
    app = new_app()
    app.command()(garden_paths)
    run(app)
