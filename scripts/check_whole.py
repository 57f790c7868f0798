"""`python -m ccgformer.scripts.check_whole`: how much running text ends in pieces. It is not public API."""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from ..command_line import options
from ..command_line.shell import new_app, report, run
from ..data_loading.files.text_files import read_lines
from ..reading_measures.measuring import load_parser, measure_table


def check_whole(
    text: Annotated[Path, Argument(help="Raw text, of which each line ends a sentence.")],
    model: options.Model = "en-parser",
    measures: Annotated[bool, Option("--measures", help="Count what `measures` flags as failed.")] = False,
) -> None:
    """Count the sentences, as the command splits them, that `parse` or `measures` leaves without a whole parse."""
    lines, parser = [line.strip() for _, line in read_lines(text) if line.strip()], load_parser(model)
    if measures:
        with TemporaryDirectory() as folder:
            with (table := Path(folder, "text.csv")).open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("line", "text"), *enumerate(lines, 1)])
            rows = measure_table(table, "text", parser, group="line", rows="sentences")
        failed = [*{row["sentence_number"]: row["failed"] for row in rows}.values()]  # The last word has the flag.
    else:
        failed = [one.status != "ok" for document in parser.documents(lines) for one in document]
    print(report({"sentences": len(failed), "not_whole": sum(failed)}, as_json=False), end="")


if __name__ == "__main__":
    app = new_app()
    app.command()(check_whole)
    run(app)
