"""`ccgformer derive`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..command_line import options
from ..command_line.shell import report


def derive(
    treebanks: Annotated[list[Path], Argument(metavar="TREEBANK...", help="Files or folders of Penn-style trees.")],
    output: Annotated[Path, Option(metavar="FOLDER", help="Where to write the AUTO and PARG files.")],
    tables: Annotated[Path | None, Option(metavar="FILE", help="Head rules or other tables in place of ours.")] = None,
    examples: Annotated[int, Option(min=0, help="Add so many model-made examples of rare constructions.")] = 0,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Turn Penn-style treebanks into a corpus of CCG derivations."""
    from ..data_loading.penn_to_ccg import bank  # Its libraries would slow every other command's start.

    counts = bank.derive(treebanks, output, tables=tables, examples=examples, overwrite=overwrite)
    causes = [f"{count:>6}  {cause}" for cause, count in counts["failures"].items()]
    print(report({**counts, "failures": counts["failures"] if as_json else causes}, as_json=as_json), end="")
    if counts["failures"]:
        print(f"{output / bank.FAILURES} lists the trees that were left out", file=sys.stderr)
