"""`ccgformer compare`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..command_line import options
from ..command_line.runs import Gold, Run, is_file, named, training_of
from ..data_loading.files.output_files import open_output
from ..data_loading.sources import DataOptions
from ..evaluation.run_records import is_record, read_header, records_under
from ..experiments.systems import Entrant, by_system
from ..modeling.errors import InputError, did_you_mean

_RUN_HELP = "Models, run records, folders of records or any tool's output. NAME=RUN says which system a run is of."
_TEST_HELP = "bootstrap (the default), z, t, permutation or all. May be repeated."


@options.with_data_flags
def compare(
    runs: Annotated[list[str], Argument(metavar="RUN...", help=_RUN_HELP)],
    data: Annotated[
        str | None, Option(metavar="CORPUS", help="Without it, stored scores are compared, by the z test alone.")
    ] = None,
    split: options.Split = None,
    test: Annotated[list[str] | None, Option(help=_TEST_HELP)] = None,
    max_words: options.MaxWords = None,
    as_json: options.Json = False,
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    device: options.Device = None,
    *,
    data_options: DataOptions,
) -> None:
    """Compare taggers or parsers with the first: mean and spread over seeds, and significance tests.

    Runs that differ only in their seed count as one system.
    """
    from ..experiments import comparison

    if not data and (split or max_words or data_options != DataOptions()):
        raise InputError("flags that choose sentences or tags need --data")
    tests = _tests(test, paired=bool(data))
    names, sources = zip(*_sources(runs), strict=True)
    with open_output(output, overwrite=overwrite) as file:
        measured = _measured(sources, Gold(data, data_options, split, max_words), device) if data else _stored(sources)
        abouts, tallies = zip(*measured, strict=True)
        systems = by_system([*map(Entrant, sources, names, abouts)])
        result = comparison.compare({name: [tallies[i] for i in seeds] for name, seeds in systems.items()}, tests)
        scored = {key: abouts[0][key] for key in ("data", "split")}
        if as_json:
            file.write(json.dumps(scored | result, ensure_ascii=False) + "\n")
        else:
            file.write(f"{scored['data']}, {scored['split']} split\n\n{comparison.comparison_text(result)}")


def _tests(asked: list[str] | None, *, paired: bool) -> list[str]:
    from ..evaluation.significance import TESTS

    for name in set(asked or ()) - {"all", *TESTS}:
        raise InputError(f"there is no test '{name}'; {did_you_mean(name, ['all', *TESTS])}")
    tests = [name for name in TESTS if {name, "all"} & set(asked or ["bootstrap" if paired else "z"])]
    if not paired and tests != ["z"]:
        raise InputError("the paired tests need the gold sentences; give the corpus with --data")
    return tests


def _sources(runs: Sequence[str]) -> Iterator[tuple[str | None, str]]:
    """Each run with any name that it was given. A folder that is no model stands for the records in it."""
    for run in runs:
        name, source = named(run)
        records = [] if (Path(source) / "config.json").exists() else records_under(Path(source))
        yield from [(name, str(record)) for record in records] or [(name, source)]


def _measured(sources: Sequence[str], gold: Gold, device: str | None) -> Iterator[tuple[dict[str, Any], Any]]:
    from ..evaluation.tallies import tallies

    first = counts = None
    for source in sources:
        run = _opened(source, gold, device)
        pairs = list(run.pairs)
        truth = [(sentence.tokens, sentence.tags) for _, sentence in pairs]
        if truth != (first := first or truth):
            raise _unlike(sources[0], source)
        counts = counts or run.training_counts  # Paired tests need a band to hold the same words in every run.
        if not (measures := tallies(pairs, counts, parses=run.parses)):
            raise InputError("there are no gold tags to score against; check --split, --tagset and --max_words")
        yield run.about, measures


def _opened(source: str, gold: Gold, device: str | None) -> Run:
    if is_file(source):
        return gold.of_file(Path(source))
    from ..inference.predictor import load

    return gold.of_model(source, load(source, device=device))


def _stored(sources: Sequence[str]) -> Iterator[tuple[dict[str, Any], Any]]:
    """A record's scores, or a model's on its validation split."""
    from ..evaluation.tallies import stored_tallies

    first = None
    for source in sources:
        if is_record(Path(source)):
            about = read_header(Path(source))
        elif not is_file(source) and (about := training_of(source)) and about["training"]["validation"]:
            training = about["training"]
            about |= {"data": training["data"]["name"], "split": "validation", "scores": training["validation"]}
        else:
            raise InputError(f"{source} has no stored scores; give the corpus with --data")
        scored = about["data"], about["split"], about["scores"]["tokens"]
        if scored != (first := first or scored):
            raise _unlike(sources[0], source)
        yield about, stored_tallies(about["scores"])


def _unlike(first: str, other: str) -> InputError:
    return InputError(
        f"{first} and {other} differ in their sentences or their kind of tag; "
        "give --data with a --split and --max_words that they share"
    )
