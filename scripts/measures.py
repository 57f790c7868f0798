"""`ccgformer measures`."""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, progressbar
from typer.models import OptionInfo

from ..command_line import options
from ..data_loading.files.jobs import open_job
from ..modeling.errors import InputError
from ..reading_measures.measured_table import MeasuredTable, Progress
from ..reading_measures.measuring import load_parser
from ..reading_measures.options import READER_BEAM, MeasureOptions
from ..reading_measures.sidecars import writing_sidecar
from ..reading_measures.stimuli.layouts import Layout
from ..reading_measures.stimuli.tables import write_table

logger = logging.getLogger(__name__)

_WORDS_A_LOG_LINE = 1_000

Model = Annotated[str, Option(help="A word-by-word parser: a starter's name, a folder or a Hub id.")]
Beam = Annotated[int | None, Option(help="How many analyses are kept after each word. By default 100.")]
ReaderBeam = Annotated[
    int, Option("--reader_beam", help="How many of them the reader of the repair_ columns holds without going back.")
]


def _name(help: str) -> OptionInfo:
    return Option(metavar="NAME", help=help)


def _file(flag: str, help: str) -> OptionInfo:
    return Option(flag, metavar="FILE", help=help)


def measures(
    table: Annotated[Path, Argument(metavar="TABLE", help="A CSV or TSV file with a header, or a TextGrid.")],
    column: Annotated[list[str], _name("The column or tier with the text. Several, as in a,b,c, are regions.")],
    group: Annotated[list[str] | None, _name("A column that tells items apart. May be repeated.")] = None,
    position: Annotated[
        str | None, _name("The column that numbers an item's words, in a table with rows for several readers.")
    ] = None,
    rows: Annotated[
        str | None, Option(help="What the rows hold, if detection fails: words, regions or sentences.")
    ] = None,
    region: Annotated[str | None, _name("The column that names each row's region.")] = None,
    marker: Annotated[str | None, Option(help="What stands between regions in the text, such as '|'.")] = None,
    pause: Annotated[
        float | None,
        Option(metavar="SECONDS", help="The silence that ends a sentence. By default 0.5, in a text with no stops."),
    ] = None,
    one_text: Annotated[
        bool, Option("--one_text", help="Let --context and --lags read on through what looks like new items.")
    ] = False,
    as_typed: Annotated[
        bool, Option("--as_typed", help="Read NA, <sil>, %2C and underscores as text like any other.")
    ] = False,
    text: Annotated[Path | None, _file("--text", "The punctuated text of a transcript that has none.")] = None,
    by: Annotated[str, Option(help="Write a row for each word or for each region.")] = "word",
    lags: Annotated[int, Option(metavar="N", help="Repeat each measure for the N words before, for spillover.")] = 0,
    language: Annotated[str, Option(help="The language of word_frequency, such as de.")] = "en",
    model: Model = "en-generative",
    context: Annotated[
        bool, Option("--context", help="Let surprisal depend on the earlier sentences of the item.")
    ] = False,
    window: Annotated[int | None, Option(help="The most subwords of context. By default 1024.")] = None,
    lm: Annotated[
        str | None, Option(metavar="MODEL", help="A causal model for lm_surprisal. By default the parser's backbone.")
    ] = None,
    follow: Annotated[
        list[str] | None,
        Option(metavar="N=CAT", help="Add the beam's share in which word N has this category. Either may be a column."),
    ] = None,
    final: Annotated[bool, Option("--final", help="Add final_ counts, from each sentence's finished parse.")] = False,
    final_only: Annotated[bool, Option("--final_only", help="Give only those, quickly and with any parser.")] = False,
    root: Annotated[
        list[str] | None, Option(metavar="CAT", help="A category that the finished parse may have. May be repeated.")
    ] = None,
    save_trees: Annotated[Path | None, _file("--save_trees", "Write the finished parses here, as AUTO.")] = None,
    trees: Annotated[Path | None, _file("--trees", "Take the final_ counts from the trees in this AUTO file.")] = None,
    penn_trees: Annotated[Path | None, _file("--penn_trees", "Add node counts from these Penn trees.")] = None,
    bare_cells: Annotated[
        bool,
        Option("--bare_cells/--spreadsheet_safe", help="Put no apostrophe before cells that a spreadsheet would run."),
    ] = False,
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    beam: Beam = None,
    reader_beam: ReaderBeam = READER_BEAM,
    device: options.Device = None,
) -> None:
    """Add surprisal, in bits, and other word-by-word measures to a table of stimuli.

    With --output, a run that is stopped keeps its work, and the same command goes on from there.
    """
    if output and save_trees and output.resolve() == save_trees.resolve():
        raise InputError(f"--output and --save_trees both name {output}; give each its own file")
    measured = MeasuredTable(
        table,
        Layout(column, group or (), rows, position, region, marker, pause, one_text, as_typed, text),
        MeasureOptions(beam, context, window, lm, final, final_only, root, language=language, reader_beam=reader_beam),
        by=by,
        lags=lags,
        follow=follow or (),
        trees=trees,
        penn_trees=penn_trees,
        save_trees=save_trees,
    )
    with (
        open_job(output, overwrite=overwrite) as job,
        writing_sidecar(output, measured.table, measured.new_columns, overwrite),
        _progress(measured.word_count, job.file.isatty()) as progress,
    ):
        found = measured.rows(lambda: load_parser(model, device), overwrite=overwrite, progress=progress, job=job)
        with closing(found):
            write_table(job.file, found, measured.written_like(output), bare_cells=bare_cells)


@contextmanager
def _progress(words: int, hidden: bool) -> Iterator[Progress]:
    """A bar at a terminal, and otherwise a line now and then. The bar waits until notes on the model are out."""
    done, bar = 0, progressbar(length=words, label="words", show_pos=True, file=sys.stderr)
    at_terminal = sys.stderr.isatty()

    def advance(more: int) -> None:
        nonlocal done
        if at_terminal:
            bar.update(more)
        elif (done + more) // _WORDS_A_LOG_LINE > done // _WORDS_A_LOG_LINE:
            logger.warning("measured %s of %s words", f"{done + more:,}", f"{words:,}")
        done += more

    try:
        yield (lambda more: None) if hidden else advance
    finally:
        if at_terminal and done:
            bar.render_finish()
