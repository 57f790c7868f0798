"""`ccgformer ordering`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..command_line import options
from ..command_line.runs import Gold, Run, is_file, named
from ..data_loading.files.locks import locked
from ..data_loading.sources import DataOptions
from ..evaluation.run_records import is_record
from ..experiments.ordering.choices import Choices
from ..modeling.errors import InputError

_RUN_HELP = "Insertion models, or their records from `score --record`. NAME=RUN names one in the pictures."
_NO_ORDER = "so it has no insertion order; give a model such as taginsert or constructive-taginsert"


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
    *,
    data_options: DataOptions,
) -> None:
    """Draw the order in which models insert tags, side by side. Models fill one slot a pass, on the test split."""
    with locked(output):
        _check_folder(output, overwrite)
        choices = Choices(tag or (), _groups(group or ()), word or (), sentence)
        gold = Gold(data, data_options, split, max_words)
        names, sources = zip(*map(named, runs), strict=True)
        if threshold is not None and all(map(is_file, sources)):
            raise InputError("--threshold needs a model; records are drawn as they were decoded")
        opened = [_record(Path(one), gold) if is_file(one) else _model(one, gold, device, threshold) for one in sources]
        pairs = {label: run.pairs for label, run in zip(_labels(names, sources, opened), opened, strict=True)}
        counts = next((run.training_counts for run in opened if run.training_counts), None)
        from ..experiments.ordering.report import write_ordering

        print(write_ordering(pairs, counts, output, choices, picture_format=picture_format, bare_cells=bare_cells))


def _record(path: Path, gold: Gold) -> Run:
    if not is_record(path):
        cause = "this is not a run record" if path.exists() else "no such file"
        raise InputError(f"{path}: {cause}; give a model, or a file from `ccgformer score --record`")
    run = gold.of_file(path)
    if run.pairs and not any(predicted.analyses[0].steps for predicted, _ in run.pairs):
        raise InputError(
            f"{path} records a {'parser' if run.parses else 'model that tags all words at once'}, {_NO_ORDER}"
        )
    return run


def _model(name: str, gold: Gold, device: str | None, threshold: float | None) -> Run:
    from ..inference.predictor import load

    predictor = load(name, device=device)
    if predictor.is_parser or not predictor.model.config.has_decoder:
        raise InputError(f"{name} {'is a parser' if predictor.is_parser else 'tags all words at once'}, {_NO_ORDER}")
    return gold.of_model(name, predictor, threshold=1 if threshold is None else threshold)


def _labels(names: Sequence[str | None], sources: Sequence[str], runs: Sequence[Run]) -> list[str]:
    """A run without a name goes by its recipe or, if another run shares that, by its path."""
    recipes = [run.about.get("training", {}).get("recipe") for run in runs]
    labels = [
        name or (recipe if recipe and recipes.count(recipe) == 1 else source)
        for name, recipe, source in zip(names, recipes, sources, strict=True)
    ]
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        raise InputError(f"two runs are called {twice}; leave one out, or name them apart as in NAME=RUN")
    return labels


def _groups(flags: Sequence[str]) -> dict[str, list[str]]:
    """Spaces separate the tags, because a comma is one."""
    groups: dict[str, list[str]] = {}
    for flag in flags:
        name, _, tags = flag.partition("=")
        if not name.strip() or not tags.split():
            raise InputError(f"--group '{flag}' needs a name and tags, as in --group 'nouns=NN NNS'")
        groups.setdefault(name.strip(), []).extend(tags.split())
    return groups


def _check_folder(folder: Path, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; --output needs a folder")
    if not overwrite and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} is not empty; choose another folder or pass --overwrite")
