"""`ccgformer human-fit`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ...command_line import options
from ...data_loading.files.jobs import open_job
from ...experiments.human_fit.human_data import read_effects, read_stories
from ...modeling.errors import InputError
from ...reading_measures.measuring import load_parser
from ...reading_measures.options import READER_BEAM, MeasureOptions
from ...reading_measures.stimuli.garden_path_items import read_items
from ..measures import Beam, Model, ReaderBeam

_File = Path | None


def human_fit(
    output: Annotated[Path, Option(metavar="DIR", help="The folder for human-fit.md and human-fit.png.")],
    items: Annotated[_File, Option(metavar="CSV", help="The SAP Benchmark's items_ClassicGP.csv.")] = None,
    effects: Annotated[
        _File, Option(metavar="CSV", help="People's effects on those, in the columns item, ROI, coef and mean.")
    ] = None,
    stories: Annotated[
        _File, Option(metavar="TSV", help="Natural Stories, in the columns item, zone, word, meanItemRT, gmeanItemRT.")
    ] = None,
    model: Model = "en-generative",
    overwrite: options.Overwrite = False,
    beam: Beam = None,
    reader_beam: ReaderBeam = READER_BEAM,
    device: options.Device = None,
) -> None:
    """Fit the reading measures to people's garden-path effects and reading times, beside a plain language model."""
    if bool(items) != bool(effects) or not (items or stories):
        raise InputError("give --items with --effects, or --stories, or all three")
    settings, picture = MeasureOptions(beam, context=True, reader_beam=reader_beam), output / "human-fit.png"
    pairs = read_items(items) if items else []
    slowdowns, texts = read_effects(effects, pairs) if effects else [], read_stories(stories) if stories else []
    if picture.exists() and not overwrite:
        raise InputError(f"{picture} exists already; choose another folder or pass --overwrite")
    with open_job(picture.with_suffix(".md"), overwrite=overwrite) as job:
        from ...experiments.human_fit.measuring import final_readings, measured
        from ...experiments.human_fit.plot import save_plot
        from ...experiments.human_fit.report import markdown

        parser = load_parser(model, device)
        found = measured(parser, settings, pairs, slowdowns, texts, job)
        job.file.write(markdown(*found, final_readings(parser, settings, pairs) if pairs else {}))
        save_plot(*found, picture)
