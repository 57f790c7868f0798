"""A table of stimuli with its measures joined on, as a row a word or a row a region.

A row of several words is repeated for each. With `--by region`, a row has `region_text` and `region_words`, the numbers
of its first word, and `failed` if any word has it. Without marked regions, each input row is one. An empty region keeps
its row, with no measures. With `--region`, an item's neighbouring rows with one label merge, and columns that vary
among them are left empty.
"""

import logging
from collections import Counter
from collections.abc import Callable, Container, Generator, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import accumulate, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ..data_loading.files.jobs import Job
from ..data_loading.files.output_files import open_output
from ..data_loading.files.text_files import located
from ..data_loading.formats import auto, penn
from ..data_loading.sentences import Sentence
from ..modeling.errors import InputError
from .columns import NOT_LAGGED, PHRASE_COUNTS, Measures, column_order, combined
from .covariates import Spillover, check_language, word_rows
from .options import MeasureOptions, Reading, Word, reading_from, split_follow
from .stimuli.boundaries import labels_items
from .stimuli.conventions import completed
from .stimuli.layouts import Layout, Stimulus
from .stimuli.rows import read_stimuli
from .stimuli.spelling import is_missing
from .stimuli.tables import Row, Table, read_table
from .stimuli.textgrids import is_textgrid, read_textgrid
from .stimuli.trees import counts_from
from .words.derivation_counts import final_counts
from .words.phrase_counts import phrase_counts

if TYPE_CHECKING:
    from ..inference.predictor import Predictor

logger = logging.getLogger(__name__)

Cells = list[str | float | None]
Sentences = Iterator[tuple[list[Measures], str]]  # Each one's rows, and its parse as AUTO.
Run = list[tuple[int, Stimulus]]  # An item's neighbouring stimuli with one region's label, and their places.
Progress = Callable[[int], None]  # Is told how many more words are done.


class MeasuredTable:
    """Making one reads and checks every file. No model is loaded until `rows` is called."""

    def __init__(
        self,
        path: Path,
        layout: Layout,
        options: MeasureOptions,
        *,
        by: str = "word",
        lags: int = 0,
        follow: Sequence[str] = (),
        trees: Path | None = None,
        penn_trees: Path | None = None,
        save_trees: Path | None = None,
    ) -> None:
        if by not in ("word", "region"):
            raise InputError(f"--by takes word or region, not '{by}'")
        if lags < 0:
            raise InputError(f"--lags takes how many words to look back, not {lags}")
        check_language(options.language)
        if trees and options.roots:
            raise InputError("--trees gives the finished parses, so --root does not apply")
        if save_trees and (trees or not (options.final or options.final_only)):
            raise InputError("--save_trees writes the parser's trees, so it needs --final or --final_only, not --trees")
        self.table = table = (read_textgrid if is_textgrid(path) else read_table)(path, layout.columns[0])
        self.layout = layout = completed(layout, table)
        self.new_columns: dict[str, str] = {}  # Once `rows` has begun: their usual names, by those in the header.
        self.stimuli = stimuli = read_stimuli(
            table, self.layout, context=options.context or bool(lags and layout.groups)
        )
        self.options = replace(options, readings=len(follow), final=options.final and not trees)
        self.by, self.lags, self.has_trees, self.save_trees = by, lags, bool(trees), save_trees

        finders = [_reading_finder(table, text) for text in follow]
        self.items = [
            [
                tuple(Word(text, last, tuple(find(row) for find in finders)) for text, row, last in words)
                for words in item
            ]
            for item in stimuli.texts
        ]
        self.word_count = sum(len(stimulus.words) for stimulus in stimuli.distinct)
        self._given: list[list[Measures]] = []  # Each file's counts, one dict a word.
        self._has_phrases = bool(penn_trees)
        if trees:
            self._given.append(counts_from(auto.read(trees), trees, stimuli, final_counts))
        if penn_trees:
            self._given.append(counts_from(penn.read(penn_trees), penn_trees, stimuli, _penn_counts))

    def rows(
        self,
        load: Callable[[], "Predictor"],
        *,
        overwrite: bool = False,
        progress: Progress | None = None,
        job: Job | None = None,
    ) -> Generator[Cells, None, None]:
        """The header, and then each row as soon as its words are measured."""
        with open_output(self.save_trees, overwrite=overwrite) if self.save_trees else nullcontext() as file:
            names, sentences = self._sentences(load, job)
            header, words = self.table.header.cells, self._words(sentences, file, progress)
            spillover = Spillover([one for one in names if one not in NOT_LAGGED], self.lags, self._first_sentences())
            names += spillover.names
            self.new_columns.update((_unused(name, header), name) for name in names)
            yield [*header, *self.new_columns]
            runs = self._region_runs() if self.by == "region" and self.layout.region is not None else []
            merges = any(len(run) > 1 for run in runs)
            found = self._merged_rows(runs, words, spillover) if merges else self._joined_rows(words, spillover)
            for cells, values in found:
                yield [*cells, *map(values.get, names)]

    def written_like(self, output: Path | None) -> Table:
        """A TextGrid has no separator of its own, so there the output's name chooses."""
        is_csv = self.table.is_recording and output and ".csv" in map(str.lower, output.suffixes)
        return replace(self.table, separator=",") if is_csv else self.table

    def _first_sentences(self) -> Container[int]:
        """The numbers of the sentences that start an item. Without `--group`, any may, unless all are one text."""
        starts = list(accumulate(map(len, self.items), initial=1))
        is_known = self.layout.groups or (self.layout.one_text and not labels_items(self.table, self.layout))
        return set(starts) if is_known else range(starts[-1])

    def _sentences(self, load: Callable[[], "Predictor"], job: Job | None) -> tuple[list[str], Sentences]:
        """The names of the new columns, and the sentences that will fill them."""
        options, layout = self.options, self.layout
        if options.final_only and self.has_trees:
            measures, sentences = [], self._numbered_only()
        else:
            from .words.sentences import SentenceMeasurer

            measurer = SentenceMeasurer(load(), options)
            measures, sentences = measurer.names, measurer(self.items, job)
        names = column_order(measures, final=options.final or options.final_only or self.has_trees)
        names = [*(["region"] if layout.splits_rows else []), *names, *(PHRASE_COUNTS if self._has_phrases else ())]
        if self.by == "region":
            names[names.index("word") : names.index("word") + 1] = ["region_text", "region_words"]
        elif not (layout.splits_rows or layout.text) and all(len(one.words) < 2 for one in self.stimuli.distinct):
            names.remove("word")
        return names, sentences

    def _numbered_only(self) -> Sentences:
        for number, words in enumerate((words for item in self.items for words in item), 1):
            yield word_rows(words, number, self.options.language), ""

    def _words(self, sentences: Sentences, trees: TextIO | None, progress: Progress | None) -> Iterator[Measures]:
        given = [*map(iter, self._given)]
        for rows, entry in sentences:
            if trees:
                trees.write(entry)
            if progress:
                progress(len(rows))
            for row in rows:
                yield row | {name: value for counts in given for name, value in next(counts).items()}

    def _joined_rows(self, words: Iterator[Measures], spillover: Spillover) -> Iterator[tuple[list[str], Measures]]:
        """Each input row, in its place, once for each word or region. Values are held only until their last row."""
        stimuli = self.stimuli
        turns, pending, held = Counter(stimuli.sources), enumerate(stimuli.distinct), dict[int, list[Measures]]()
        for row, source in zip(self.table.rows, stimuli.sources, strict=True):
            while source not in held:
                place, stimulus = next(pending)
                held[place] = [*map(spillover, self._values(stimulus, words))]
            turns[source] -= 1
            for values in held[source] if turns[source] else held.pop(source):
                yield row.cells, values

    def _values(self, stimulus: Stimulus, words: Iterator[Measures]) -> list[Measures]:
        """A row with no word is kept, with no measures."""
        found = []
        for label, texts in stimulus.regions:
            own = list(islice(words, len(texts)))
            found += [values | {"region": label} for values in ([_region(own)] if self.by == "region" else own)]
        return found or [{}]

    def _region_runs(self) -> list[Run]:
        """A silence with no label of its own belongs to the region before it."""
        keys: list[tuple[tuple[str, ...], str]] = []
        for one in self.stimuli.distinct:
            label = one.regions[0].label
            keys.append(keys[-1] if keys and not one.words and is_missing(label) else (one.item, label))
        return [list(run) for _, run in groupby(enumerate(self.stimuli.distinct), lambda entry: keys[entry[0]])]

    def _merged_rows(
        self, regions: list[Run], words: Iterator[Measures], spillover: Spillover
    ) -> Iterator[tuple[list[str], Measures]]:
        """One row for each region. It keeps the columns on which the rows of every region agree."""
        stimuli, rows_of = self.stimuli, dict[int, list[Row]]()
        for row, source in zip(self.table.rows, stimuli.sources, strict=True):
            rows_of.setdefault(source, []).append(row)
        carried = [self.table.column(name) for name in self.layout.groups]
        cells = [_agreed([row for place in _worded(region) for row in rows_of[place]]) for region in regions]
        varying = {place for one in cells for place, cell in enumerate(one) if cell is None} - set(carried)
        text = self.table.column(self.layout.columns[0])
        if named := [self.table.header.cells[place] for place in sorted(varying - {text})]:
            logger.warning("these columns vary within a region, so they are left empty: %s", ", ".join(named))
        for region, agreed in zip(regions, cells, strict=True):
            kept = ["" if place in varying else cell or "" for place, cell in enumerate(agreed)]
            for place, value in zip(carried, region[0][1].item, strict=True):
                kept[place] = value
            yield kept, spillover(_region(list(islice(words, sum(len(one.words) for _, one in region)))))


def _penn_counts(sentence: Sentence, sizes: Sequence[int]) -> list[Measures]:
    return phrase_counts(str(sentence.brackets), sizes)


def _worded(region: Run) -> list[int]:
    """The places of a region's stimuli, without its silences if it has words."""
    return [place for place, one in region if one.words] or [place for place, _ in region]


def _agreed(rows: Sequence[Row]) -> list[str | None]:
    """Each column's one value, not counting empty cells, or None if it has several."""
    columns = ({cell for cell in column if cell.strip()} for column in zip(*(row.cells for row in rows), strict=True))
    return [None if len(values) > 1 else "".join(values) for values in columns]


def _region(words: Sequence[Measures]) -> Measures:
    names = {name for word in words for name in word}
    values = combined([{name: word.get(name) for name in names} for word in words]) if words else {}
    return values | {"region_text": values.get("word"), "region_words": len(words)}


def _reading_finder(table: Table, text: str) -> Callable[[Row], Reading | None]:
    """Either side of `N=CATEGORY` may name a column. A row with an empty cell there has no reading."""
    word, category = split_follow(text)
    number = None if word.isdecimal() else table.column(word)
    label = table.column(category) if category in map(str.strip, table.header.cells) else None
    if number is None and label is None:
        reading = reading_from(word, category)
        return lambda row: reading

    def find(row: Row) -> Reading | None:
        parts = [word if number is None else row.cells[number], category if label is None else row.cells[label]]
        parts = [part.strip() for part in parts]
        with located(table.path, row.line):
            return None if {"", "NA"} & set(parts) else reading_from(*parts)

    return find


def _unused(name: str, header: Sequence[str]) -> str:
    taken, new = {cell.strip().casefold() for cell in header}, name
    while new in taken:
        new = f"ccg_{new}"
    if new != name:
        logger.warning("the table has a column '%s' already, so the new one is named '%s'", name, new)
    return new
