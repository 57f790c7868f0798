"""A folder of ordering figures, each with its numbers, and a page that shows them."""

import csv
import logging
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from ccgformer.evaluation import ordering_plots as plots
from ccgformer.evaluation.ordering import EDGES, Distribution, Insertion, Ordering, shown_sentence
from ccgformer.evaluation.ordering_choices import Choices, Lexicon, Row
from ccgformer.evaluation.ordering_text import label, literal_text
from ccgformer.evaluation.scoring import Pair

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
_NEEDS = {
    "groups": "This tagset has no built-in groups; state some with `--group`.",
    "frequency": "This needs a model, or a corpus with a training split.",
}
_EARLIEST_FIRST = ("tags", "groups", "words")  # The others' rows have an order of their own.
_HOW_TO_READ = """\
The k-th of a sentence's n insertions has the normalised order (k − ½)/n. Words are grouped by their gold tags. A row's
histograms share one scale, and its dashed line is what a random order gives. Circles are means. Intervals are 95%,
over sentences. The correlation with position is 1 for left-to-right order."""
_PARALLEL = "was decoded in parallel, which blurs the order: slots of one pass are ranked without seeing each other"

Record = dict[str, Any]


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
) -> Path:
    """Draw the runs side by side, in place of an earlier report in the folder, and give the path of its README.

    Args:
        runs: Each label's predicted and gold sentences. To pool seeds, chain their pairs.
        training_counts: How often training had each tag. Without them there is no figure by frequency.
    """
    pairs = {name: list(run) for name, run in runs.items()}
    orderings = {name: Ordering(name, run) for name, run in pairs.items()}
    gold = [truth for _, truth in next(iter(pairs.values()))]
    choices = (choices or Choices()).checked(gold)
    rows = Lexicon(gold).rows(choices, training_counts)
    sentence, shown = shown_sentence([*pairs.values()], choices.sentence)
    for caution in _cautions(orderings):
        logger.warning("%s %s", *caution)

    texts = [*runs, sentence, *(text or "" for part in rows.values() for row in part for text in (row.label, row.word))]
    texts += [text or "" for run in shown for one in run for text in (one.word, one.gold, one.predicted)]
    folder.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory(dir=folder, prefix=".") as draft,
        literal_text(texts, viewer_has_fonts=picture_format == "svg"),
    ):
        views = [_by_rows(name, part, orderings) for name, part in rows.items() if part]
        views += [_errors(orderings), _trajectory(sentence, shown, orderings)]
        for view in views:
            view.figure.savefig(Path(draft, f"{view.name}.{picture_format}"), dpi=150)
            _write_csv(Path(draft, f"{view.name}.csv"), view.numbers)
        page = _page(orderings, [view.name for view in views], picture_format)
        Path(draft, "README.md").write_text("\n".join(page), "utf-8")
        for name in _TITLES:  # An earlier report may have had figures that this one lacks.
            for suffix in ("csv", picture_format):
                (folder / f"{name}.{suffix}").unlink(missing_ok=True)
        for file in list(Path(draft).iterdir()):
            file.replace(folder / file.name)
    return folder / "README.md"


def _by_rows(name: str, rows: Sequence[Row], orderings: Mapping[str, Ordering]) -> _View:
    table = [(row, [ordering.distribution(row) for ordering in orderings.values()]) for row in rows]
    if name in _EARLIEST_FIRST:
        table.sort(key=lambda entry: entry[1][0].order.mean)
    rows = [row for row, _ in table]
    columns = [[found[run] for _, found in table] for run in range(len(orderings))]
    panels = dict(zip(_headings(orderings), columns, strict=True))
    keys: list[Record] = [{name.removesuffix("s"): row.label} for row in rows]
    labels, gaps = [row.label for row in rows], []
    if name == "words-with-tags":
        keys = [{"word": row.word, "tag": row.label} for row in rows]
        labels = [f"{row.word}  as  {row.label}" for row in rows]
        gaps = [index for index, (above, row) in enumerate(pairwise(rows), 1) if above.word != row.word]
    numbers = [
        {"run": run, **key, **_numbers(distribution)}
        for run, column in zip(orderings, columns, strict=True)
        for key, distribution in zip(keys, column, strict=True)
    ]
    if name == "frequency":
        return _View(name, plots.first_halves(_TITLES[name], labels, panels), numbers)
    return _View(name, plots.histograms(_TITLES[name], labels, panels, gaps), numbers)


def _numbers(found: Distribution) -> Record:
    return {
        "words": found.words,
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
            yield name, f"{_PARALLEL}; decode with --threshold 1 for one slot a pass"
        if ordering.failed:
            yield name, f"has no order for {ordering.failed} sentence(s), which are left out"


def _write_csv(path: Path, records: list[Record]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(records[0])
        writer.writerows([_cell(value, ".4f") for value in record.values()] for record in records)


def _page(orderings: Mapping[str, Ordering], drawn: Sequence[str], picture_format: str) -> Iterator[str]:
    yield "# Insertion order\n"
    yield "| Run | Sentences | Words | Accuracy | Errors in the last tenth | Correlation with position |"
    yield "|---|--:|--:|--:|--:|--:|"
    for name, run in orderings.items():
        cells = [_code(name).replace("|", r"\|"), f"{run.sentences:,}", f"{len(run.insertions):,}"]
        cells += [_cell(run.accuracy, ".2%"), _cell(run.error_shares()[-1], ".0%"), _cell(run.rightwardness, "z.2f")]
        yield f"| {' | '.join(cells)} |"
    yield f"\n{_HOW_TO_READ}\n"
    yield from (f"{_code(name)} {caution}.\n" for name, caution in _cautions(orderings))
    for name, title in _TITLES.items():
        if name in drawn:
            yield f"## {title}\n\n{'!' * (picture_format != 'pdf')}[{title}]({name}.{picture_format})\n"
            yield f"[Numbers]({name}.csv)\n"
        elif name in _NEEDS:
            yield f"## {title}\n\n{_NEEDS[name]}\n"


def _cell(value: Any, form: str) -> Any:
    return value if not isinstance(value, float) else "" if math.isnan(value) else format(value, form)


def _code(text: str) -> str:
    """Markdown that shows the text as it is."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"`{text}`" if len(fence) == 1 else f"{fence} {text} {fence}"
