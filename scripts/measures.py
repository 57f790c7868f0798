"""`ccgformer measures`."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, progressbar

from ccgformer.data_loading.output_files import open_output
from ccgformer.data_loading.stimuli.rows import Stimulus, passages, read_stimuli
from ccgformer.data_loading.stimuli.tables import read_table, write_table
from ccgformer.data_loading.stimuli.trees import read_trees
from ccgformer.inference.reading.derivation_counts import FINAL_COLUMNS, final_counts
from ccgformer.scripts import options

logger = logging.getLogger(__name__)

Model = Annotated[str, Option(help="A word-by-word parser: a starter's name, a folder or a Hub id.")]
Beam = Annotated[int | None, Option(help="How many analyses are kept after each word. By default 100.")]


def measures(
    table: Annotated[Path, Argument(metavar="TABLE", help="A CSV or TSV file with a header.")],
    column: Annotated[str, Option(metavar="NAME", help="The column that holds the text.")],
    group: Annotated[str | None, Option(metavar="NAME", help="A sentence starts where this column changes.")] = None,
    rows: Annotated[
        str | None, Option(help="What the rows hold, if detection fails: words, regions or sentences.")
    ] = None,
    model: Model = "en-generative",
    final: Annotated[bool, Option("--final", help="Add final_ counts, from each sentence's finished parse.")] = False,
    trees: Annotated[Path | None, Option(help="Take the final_ counts from the trees in this AUTO file.")] = None,
    spreadsheet_safe: Annotated[
        bool, Option("--spreadsheet_safe", help="Put an apostrophe before cells that a spreadsheet would run.")
    ] = False,
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    beam: Beam = None,
    device: options.Device = None,
) -> None:
    """Add surprisal, in bits, and other word-by-word measures to a table of stimuli."""
    source = read_table(table, column)
    stimuli = read_stimuli(source, column, group, rows)
    corrected = trees and [word for tree in read_trees(trees, stimuli, table) for word in final_counts(*tree)]
    with open_output(output, overwrite=overwrite) as file:
        from ccgformer.inference.predictor import load
        from ccgformer.inference.reading.word_measures import WordMeasurer

        parser = load(model, device=device)
        measurer = WordMeasurer(parser.model, parser.tokenizer, beam=beam)
        words = measurer(passages(stimuli), final=final and not trees)
        if corrected:
            words = (word | counts for word, counts in zip(words, corrected, strict=True))
        names = [*measurer.columns, *(FINAL_COLUMNS if final or trees else ())]
        if all(len(stimulus.words) < 2 for stimulus in stimuli):
            names.remove("word")
        pending = _with_progress(stimuli) if sys.stderr.isatty() and not file.isatty() else stimuli
        write_table(file, _rows(source.header.cells, pending, names, words), source, spreadsheet_safe=spreadsheet_safe)


def _with_progress(stimuli: Sequence[Stimulus]) -> Iterator[Stimulus]:
    with progressbar(stimuli, label="rows", show_pos=True, file=sys.stderr) as bar:
        yield from bar


def _rows(
    header: Sequence[str], stimuli: Iterable[Stimulus], names: Sequence[str], words: Iterator[dict[str, Any]]
) -> Iterator[list[str]]:
    """The header, then each input row once for each of its words. A row with no word is kept, with no measures."""
    yield [*header, *(_unused(name, header) for name in names)]
    for stimulus in stimuli:
        for word in [next(words) for _ in stimulus.words] or [{}]:
            yield [*stimulus.row.cells, *(_cell(word.get(name)) for name in names)]


def _unused(name: str, header: Sequence[str]) -> str:
    taken, new = {cell.strip().casefold() for cell in header}, name
    while new in taken:
        new = f"ccg_{new}"
    if new != name:
        logger.warning("the table has a column '%s' already, so the new one is named '%s'", name, new)
    return new


def _cell(value: Any) -> str:
    return f"{value:z.6f}" if isinstance(value, float) else "" if value is None else str(value)
