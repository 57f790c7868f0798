"""A folder of ordering figures, each with its numbers, and a page that shows them.

| File | Figure in Bais (2024) | Shows |
|---|---|---|
| `tags` | 4.1, 5.1, 6.1, 6.7 | order by gold tag, by default for the 12 commonest |
| `groups` | 4.2 | order by word class, or by a supertag's shape: atom, modifier, modifier with arguments, or other |
| `frequency` | 6.2 | the share inserted in the first half, by the tag's training count |
| `depth`, `nodes` | 6.3, 6.4 | order by a supertag's depth, and by its number of atoms and slashes |
| `words`, `words-with-tags` | 6.5, 6.6 | order for the 6 words that most often lack their commonest tag |
| `errors` | | the error rate in each tenth of decoding |
| `trajectory` | | each word's step and tag in one sentence |

In a histogram, the dashed line is a random order and the circle is the mean. Each row has its own vertical scale.
Intervals are Student's at 95% over sentences, and do not cover seeds. Shares in the CSV files run from 0 to 1.
"""

import csv
import logging
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from matplotlib.figure import Figure

from ...data_loading.files.cells import guarded
from ...data_loading.files.output_files import writing
from ...data_loading.sentences import Sentence
from ...evaluation.scoring import Pair
from ...modeling.errors import InputError
from .. import markdown
from . import plots
from .choices import Choices, Lexicon, Row
from .labels import label, literal_text
from .statistics import EDGES, Distribution, Insertion, Ordering, shown_sentence

logger = logging.getLogger(__name__)

_TITLES = {
    "tags": "Insertion order by tag",
    "groups": "Insertion order by tag group",
    "frequency": "Early insertions by the tag's training frequency",
    "depth": "Insertion order by the category's depth",
    "nodes": "Insertion order by the category's number of nodes",
    "words": "Insertion order by word",
    "words-with-tags": "Insertion order by word and tag",
    "errors": "Error rate against insertion order",
    "trajectory": "One sentence's trajectory",
}
_ROWS_ARE = {
    "tags": "tag",
    "groups": "group",
    "frequency": "training count",
    "depth": "depth",
    "nodes": "nodes",
    "words": "word",
    "words-with-tags": "tag",
}
_NEEDS = {
    "groups": "This tagset has no built-in groups; state some with `--group`.",
    "frequency": "This needs a model, or a corpus with a training split.",
}
_EARLIEST_FIRST = ("tags", "groups", "words")  # The others' rows have an order of their own.
_HOW_TO_READ = """\
The k-th of a sentence's n insertions has the normalised order (k − ½)/n. Words are grouped by their gold tags. A row's
histograms share one scale, and its dashed line is what a random order gives. Circles are means. Intervals are 95%,
over sentences. The correlation with position is 1 for left-to-right order."""

Record = dict[str, object]


class _View(NamedTuple):
    name: str
    figure: Figure
    numbers: list[Record]


def write_ordering(
    runs: Mapping[str, Iterable[Pair]],
    training_counts: Mapping[str, int] | None,
    folder: Path,
    choices: Choices | None = None,
    *,
    picture_format: str = "png",
    bare_cells: bool = False,
) -> Path:
    """Draw the runs side by side, in place of an earlier report in the folder, and give the path of its README.

    Args:
        runs: Each label's predicted and gold sentences.
        training_counts: How often training had each tag. Without them there is no figure by frequency.
        bare_cells: Keep the cells that a spreadsheet would run as formulas.
    """
    pairs = {name: list(run) for name, run in runs.items()}
    gold = _shared_gold(pairs)
    orderings = {name: Ordering(name, run) for name, run in pairs.items()}
    choices = (choices or Choices()).checked(gold)
    rows = Lexicon(gold).rows(choices, training_counts)
    sentence, shown = shown_sentence([*pairs.values()], choices.sentence)
    for caution in _cautions(orderings):
        logger.warning("%s %s", *caution)

    texts = [*runs, sentence, *(text or "" for part in rows.values() for row in part for text in (row.label, row.word))]
    texts += [text or "" for run in shown for one in run for text in (one.word, one.gold, one.predicted)]
    folder.mkdir(parents=True, exist_ok=True)
    with (
        writing(folder),
        TemporaryDirectory(dir=folder, prefix=".") as draft,
        literal_text(texts, viewer_has_fonts=picture_format == "svg"),
    ):
        views = [_by_rows(name, part, orderings) for name, part in rows.items() if part]
        views += [_errors(orderings), _trajectory(sentence, shown, orderings)]
        for view in views:
            view.figure.savefig(Path(draft, f"{view.name}.{picture_format}"), dpi=150)
            _write_csv(Path(draft, f"{view.name}.csv"), view.numbers, bare_cells)
        page = _page(orderings, [view.name for view in views], picture_format)
        Path(draft, "README.md").write_text("\n".join(page), "utf-8")
        for name in _TITLES:  # An earlier report may have had figures that this one lacks.
            for suffix in ("csv", picture_format):
                (folder / f"{name}.{suffix}").unlink(missing_ok=True)
        for file in list(Path(draft).iterdir()):
            file.replace(folder / file.name)
    return folder / "README.md"


def _shared_gold(runs: Mapping[str, Sequence[Pair]]) -> list[Sentence]:
    (first, gold), *others = ((name, [truth for _, truth in run]) for name, run in runs.items())
    if not any(tag is not None for sentence in gold for tag in sentence.tags):
        raise InputError("there are no gold tags to group the words by; check --split, --tagset and --max_words")
    for name, other in others:
        if [(one.tokens, one.tags) for one in other] != [(one.tokens, one.tags) for one in gold]:
            raise InputError(
                f"{first} and {name} differ in their sentences or their kind of tag; "
                "draw them apart, or state a --split and --max_words that they share"
            )
    return gold


def _by_rows(name: str, rows: Sequence[Row], orderings: Mapping[str, Ordering]) -> _View:
    table = [(row, [ordering.distribution(row) for ordering in orderings.values()]) for row in rows]
    if name in _EARLIEST_FIRST:
        table.sort(key=lambda entry: entry[1][0].order.mean)
    rows = [row for row, _ in table]
    columns = [[found[run] for _, found in table] for run in range(len(orderings))]
    panels = dict(zip(_headings(orderings), columns, strict=True))
    heading, under_words = _ROWS_ARE[name], name == "words-with-tags"
    numbers = [
        {"run": run, **({"word": row.word} if under_words else {}), heading.replace(" ", "_"): row.label}
        | _numbers(found)
        for run, column in zip(orderings, columns, strict=True)
        for row, found in zip(rows, column, strict=True)
    ]
    draw = plots.first_halves if name == "frequency" else partial(plots.histograms, under_words=under_words)
    return _View(name, draw(_TITLES[name], heading, rows, panels), numbers)


def _numbers(found: Distribution) -> Record:
    return {
        "tokens": found.tokens,
        **_interval("order", found.order),
        **_interval("first_half", found.first_half),
        "error_rate": found.error_rate,
        **{f"tenth_{number}": share for number, share in enumerate(found.histogram, 1)},
    }


def _interval(name: str, estimate: Sequence[float]) -> Record:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


def _errors(orderings: Mapping[str, Ordering]) -> _View:
    rates = [ordering.error_rates() for ordering in orderings.values()]
    numbers = [
        {"run": run, "from": start, "to": end, **_interval("error_rate", rate), "share_of_errors": share}
        for (run, ordering), column in zip(orderings.items(), rates, strict=True)
        for (start, end), rate, share in zip(pairwise(EDGES), column, ordering.error_shares(), strict=True)
    ]
    panels = dict(zip(_headings(orderings), rates, strict=True))
    overall = [1 - ordering.accuracy for ordering in orderings.values()]
    return _View("errors", plots.error_rates(_TITLES["errors"], panels, overall), numbers)


def _trajectory(sentence: str, shown: list[list[Insertion]], orderings: Mapping[str, Ordering]) -> _View:
    numbers = [
        {"run": run, "sentence": sentence, **one._asdict()}
        for run, column in zip(orderings, shown, strict=True)
        for one in column
    ]
    panels = dict(zip(_headings(orderings), shown, strict=True))
    return _View("trajectory", plots.trajectories(f"Trajectory of sentence {label(sentence)}", panels), numbers)


def _headings(orderings: Mapping[str, Ordering]) -> list[str]:
    return [name + "\n(decoded in parallel)" * ordering.parallel for name, ordering in orderings.items()]


def _cautions(orderings: Mapping[str, Ordering]) -> Iterator[tuple[str, str]]:
    for name, ordering in orderings.items():
        if ordering.parallel:
            yield name, "was decoded in parallel, which blurs the order; --threshold 1 fills one slot a pass"
        if ordering.failed:
            yield name, f"has no order for {ordering.failed} sentence(s), which are left out"


def _write_csv(path: Path, records: list[Record], bare_cells: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        rows: list[Iterable[object]] = [records[0], *([_cell(one, ".4f") for one in row.values()] for row in records)]
        for row in rows:
            writer.writerow(guarded(cell) if isinstance(cell, str) and not bare_cells else cell for cell in row)


def _page(orderings: Mapping[str, Ordering], drawn: Sequence[str], picture_format: str) -> Iterator[str]:
    yield "# Insertion order\n"
    yield markdown.table(
        ["Run", "Sentences", "Tokens", "Accuracy", "Errors in the last tenth", "Correlation with position"],
        ([name, *_summary(ordering)] for name, ordering in orderings.items()),
    )
    yield f"{_HOW_TO_READ}\n"
    yield from (f"{markdown.escaped(name)} {caution}.\n" for name, caution in _cautions(orderings))
    for name, title in _TITLES.items():
        if name in drawn:
            yield f"## {title}\n\n{'!' * (picture_format != 'pdf')}[{title}]({name}.{picture_format})\n"
            yield f"[Numbers]({name}.csv)\n"
        elif name in _NEEDS:
            yield f"## {title}\n\n{_NEEDS[name]}\n"


def _summary(run: Ordering) -> Iterator[object]:
    values = run.sentences, len(run.insertions), run.accuracy, run.error_shares()[-1], run.rightwardness
    return map(_cell, values, ("", "", ".2%", ".0%", "z.2f"))


def _cell(value: object, form: str) -> object:
    return value if not isinstance(value, float) else "" if math.isnan(value) else format(value, form)
