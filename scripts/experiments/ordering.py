"""`ccgformer ordering`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ...command_line import options
from ...data_loading.files.locks import locked
from ...data_loading.files.output_files import refuse_contents
from ...data_loading.sources import DataOptions
from ...experiments.ordering.choices import Choices
from ...experiments.ordering.sources import ordered_runs
from ...experiments.runs import Gold
from ...modeling.errors import InputError

_RUN_HELP = "Insertion models, or their records from `score --record`. NAME=RUN names one in the pictures."


@options.with_data_flags
def ordering(
    runs: Annotated[list[str], Argument(metavar="RUN", help=_RUN_HELP)],
    data: options.Data,
    output: Annotated[Path, Option(metavar="FOLDER", help="The folder for the pictures, numbers and README.md.")],
    overwrite: options.Overwrite = False,
    tag: Annotated[list[str] | None, Option("--tag", metavar="TAG", help="A tag to draw. May be repeated.")] = None,
    group: Annotated[
        list[str] | None, Option(metavar="'NAME=TAG TAG'", help="A group of tags to draw. May be repeated.")
    ] = None,
    word: Annotated[list[str] | None, Option("--word", metavar="WORD", help="A word to draw. May be repeated.")] = None,
    sentence: Annotated[str | None, Option(metavar="ID", help="The sentence whose trajectory is drawn.")] = None,
    picture_format: Annotated[Literal["png", "svg", "pdf"], Option("--format", help="Of the pictures.")] = "png",
    threshold: options.Threshold = None,
    device: options.Device = None,
    split: options.Split = None,
    max_words: options.MaxWords = None,
    bare_cells: options.BareCells = False,
    keep_seen: options.KeepSeen = False,
    *,
    data_options: DataOptions,
) -> None:
    """Draw the order in which models insert tags, side by side. Models fill one slot a pass, on the test split.

    Slots that one pass fills are ranked without each other's tags, which blurs the order, so make a record with `score
    --threshold 1`. A classifier, AddrMLP or a parser has no order. If your fonts lack a script, use `--format svg`.
    """
    with locked(output):
        refuse_contents(output, overwrite)
        choices = Choices(tag or (), _groups(group or ()), word or (), sentence)
        opened = ordered_runs(runs, Gold(data, data_options, split, max_words, keep_seen), device, threshold)
        pairs = {label: run.overlap.unseen(run.pairs) for label, run in opened.items()}
        counts = next((run.training_counts for run in opened.values() if run.training_counts), None)
        from ...experiments.ordering.report import write_ordering

        print(write_ordering(pairs, counts, output, choices, picture_format=picture_format, bare_cells=bare_cells))


def _groups(flags: Sequence[str]) -> dict[str, list[str]]:
    """Spaces separate the tags, because a comma is one."""
    groups: dict[str, list[str]] = {}
    for flag in flags:
        name, _, tags = flag.partition("=")
        if not name.strip() or not tags.split():
            raise InputError(f"--group '{flag}' needs a name and tags, as in --group 'nouns=NN NNS'")
        groups.setdefault(name.strip(), []).extend(tags.split())
    return groups
