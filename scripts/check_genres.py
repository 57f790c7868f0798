"""`python -m ccgformer.scripts.check_genres`: parsers' labelled F1 by genre. It is not public API."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..command_line import options
from ..command_line.runs import Gold, named
from ..command_line.shell import new_app, run
from ..data_loading.sources import DataOptions
from ..evaluation.scoring import Pair, score_pairs


def check_genres(
    records: Annotated[list[str], Argument(metavar="NAME=RECORD", help="Files from `ccgformer score --record`.")],
    data: options.Data,
    depccg: Annotated[str | None, Option(metavar="TAGGER", help="Add depccg's search over its supertags.")] = None,
) -> None:
    """Print a Markdown table for a bank that `derive` wrote, whose ids start with their genre."""
    gold = Gold(data, DataOptions(), None, None)
    runs = {name or source: list(gold.of_file(Path(source)).pairs) for name, source in map(named, records)}
    if depccg:
        from ..experiments.benchmark.rival_depccg import depccg_parses

        sentences = [truth for _, truth in next(iter(runs.values()))]
        runs["depccg"] = list(zip(depccg_parses(depccg, sentences), sentences, strict=True))
    columns = [_by_genre(pairs) for pairs in runs.values()]
    print(f"| Genre | Sentences | {' | '.join(runs)} |\n|---|{'--:|' * (1 + len(runs))}")
    for genre, pairs in columns[0].items():
        scores = (f"{score_pairs(column[genre], parses=True)['labelled_f1']:.1f}" for column in columns)
        print(f"| {genre} | {len(pairs):,} | {' | '.join(scores)} |")


def _by_genre(pairs: list[Pair]) -> dict[str, list[Pair]]:
    genres = defaultdict(list)
    for pair in pairs:
        genres[re.split(r"[_.]", pair[1].id)[0]].append(pair)
    return dict(sorted(genres.items())) | {"All": pairs}


if __name__ == "__main__":
    app = new_app()
    app.command()(check_genres)
    run(app)
