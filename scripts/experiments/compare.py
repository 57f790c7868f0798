"""`ccgformer compare`."""

import json
from typing import Annotated

from typer import Argument, Option

from ...command_line import options
from ...data_loading.files.output_files import open_output
from ...data_loading.sources import DataOptions
from ...experiments.runs import Gold
from ...modeling.errors import InputError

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
    keep_seen: options.KeepSeen = False,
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
    from ...experiments.comparing import compare_runs
    from ...experiments.comparison import comparison_text

    if not data and (split or max_words or keep_seen or data_options != DataOptions()):
        raise InputError("flags that choose sentences or tags need --data")
    gold = Gold(data, data_options, split, max_words, keep_seen) if data else None
    with open_output(output, overwrite=overwrite) as file:
        result = compare_runs(runs, gold, test or (), device)
        if as_json:
            file.write(json.dumps(result, ensure_ascii=False) + "\n")
        else:
            file.write(f"{result['data']}, {result['split']} split\n\n{comparison_text(result)}")
