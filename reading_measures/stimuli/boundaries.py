"""Where a table's other columns and its wording show that a new sentence, or a new text, starts.

`--group` may leave these unsaid. A sentence must still not run on into the next item, and with `--context` one
condition must not be read straight after its twin, which would give away every word of it.

So a new text starts where a column such as `condition` changes, or any column across which rows mostly repeat each
other's words. Without `--group`, it also does at a new `story` or `item` of several sentences. `--one_text` reads on.
"""

import logging
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ...data_loading.text.tokeniser import ends_sentence
from .layouts import Layout, Stimulus
from .tables import Table

logger = logging.getLogger(__name__)

Cuts = set[int]  # The places of the stimuli before which something new starts.

_NUMBERING = "(id|no|nr|num|number|index|idx|name)?"
_SENTENCE = re.compile(f"(sent|sentences?|utt|utterances?){_NUMBERING}")
_ITEM = re.compile(f"(item|trial|story|passage|text|stim|stimulus){_NUMBERING}")
_VERSION = re.compile(f"(cond|condition|version|variant|ambiguity|reader|subj|subject|participant){_NUMBERING}")
SPEAKER = re.compile(f"(speaker|talker){_NUMBERING}")
_TWINS_SHARE, _TWINS_WORDS = 0.6, 3  # How much of their vocabulary two versions of one text have in common.


@dataclass(frozen=True)
class Boundaries:
    """`stimuli` all have words, and `columns` are the places of the columns that may label them."""

    table: Table
    stimuli: Sequence[Stimulus]
    columns: Collection[int]
    grouped: bool  # Whether the user has said what an item is.
    run_on: bool  # Whether a sentence can go on in the next row.

    @cached_property
    def items(self) -> Cuts:
        return {place for place, (one, other) in enumerate(pairwise(self.stimuli), 1) if one.item != other.item}

    @cached_property
    def stops(self) -> Cuts:
        """Where a sentence has ended with its row."""
        return {place for place, one in enumerate(self.stimuli, 1) if not self.run_on or ends_sentence(one.words[-1])}

    @cached_property
    def numbers_sentences(self) -> bool:
        return any(_SENTENCE.fullmatch(name) and cuts for _, name, cuts in self._changes)

    @cached_property
    def turns(self) -> Cuts:
        """Where another speaker takes over."""
        return {place for _, name, cuts in self._changes if SPEAKER.fullmatch(name) for place in cuts}

    def sentences(self) -> Cuts:
        """Where a column shows the end of a sentence that has no stop."""
        found = Cuts()
        for column, name, cuts in self._changes:
            if not (open_cuts := cuts - self.stops - self.items) or 2 * len(cuts) >= len(self.stimuli):
                continue
            at_capitals = all(self.stimuli[place].has_capital for place in open_cuts)
            if _SENTENCE.fullmatch(name) or (_ITEM.fullmatch(name) and not self.grouped):
                divides = at_capitals or not self.stops
            elif _VERSION.fullmatch(name):
                divides = at_capitals or (not self.stops and self._are_twins(cuts))
            else:
                divides = not self.stops and ((at_capitals and not self.grouped) or self._are_twins(cuts))
            if divides and (new := open_cuts - found):
                self._note(min(new), f"a new sentence starts wherever the column '{self._name(column)}' changes")
                found |= new
        return found

    def texts(self, sentences: Cuts) -> Cuts:
        """Where an item's rows go on to another version of it, or to another item. `sentences` start at those cuts."""
        found, remedy = Cuts(), "to read on across such places, pass --one_text"
        for column, name, every in self._changes:
            if not (cuts := every - self.items) or not cuts <= sentences:
                continue
            # An item's number that goes up at every sentence may just as well count the sentences of a story.
            is_item = _ITEM.fullmatch(name) and not self.grouped and cuts < sentences - {len(self.stimuli)}
            is_version = _VERSION.fullmatch(name) and not self._recurs(column, cuts)
            if (is_item or is_version or self._are_twins(cuts)) and (new := cuts - found):
                self._note(min(new), f"a new text starts wherever '{self._name(column)}' changes; {remedy}")
                found |= new
        unlabelled = {place for place in sentences - self.items if place < len(self.stimuli)}
        if not found and self._are_twins(unlabelled, or_the_same=False):
            self._note(min(unlabelled), f"rows like this one reword the row before, so each is read alone; {remedy}")
            return unlabelled
        return found

    @cached_property
    def _changes(self) -> list[tuple[int, str, Cuts]]:
        """Each column's place, plain name and changes, the fewest first. An empty cell repeats the value above it."""
        changes, names = [], self.table.name_parts()
        for column in self.columns:
            values = [
                (place, cell) for place, one in enumerate(self.stimuli) if (cell := one.row.cells[column].strip())
            ]
            cuts = {place for (_, before), (place, after) in pairwise(values) if before != after}
            changes.append((column, "".join(names[column]), cuts))
        return sorted(changes, key=lambda change: len(change[2]))

    def _runs(self, cuts: Cuts) -> Iterator[tuple[int, int]]:
        return pairwise(sorted({0, *cuts, *self.items, len(self.stimuli)}))

    def _are_twins(self, cuts: Cuts, *, or_the_same: bool = True) -> bool:
        """Whether, at half of these cuts or more, the text after is the text before with small changes."""
        runs = [(start, _vocabulary(self.stimuli[start:end])) for start, end in self._runs(cuts)]
        pairs = [(one, other) for (_, one), (start, other) in pairwise(runs) if start not in self.items]
        twins = sum(
            len(one & other) >= max(_TWINS_WORDS, _TWINS_SHARE * (len(one) + len(other)) / 2)
            for one, other in pairs
            if or_the_same or one != other
        )
        return 0 < len(pairs) <= 2 * twins

    def _recurs(self, column: int, cuts: Cuts) -> bool:
        """Whether an item comes back to a value, as a story does whose sentences are each labelled with a kind."""
        labels = [(self.stimuli[start].item, self.stimuli[start].row.cells[column]) for start, _ in self._runs(cuts)]
        return len(set(labels)) < len(labels)

    def _name(self, column: int) -> str:
        return self.table.header.cells[column].strip()

    def _note(self, place: int, text: str) -> None:
        logger.warning("%s:%d: %s", self.table.path, self.stimuli[place].row.line, text)


def labels_items(table: Table, layout: Layout) -> bool:
    """Whether a column's name suggests that the table has several items or versions.

    The words' own column does not, whatever its name, and nor does a recording's tier `text`, which is its transcript.
    """
    own = {*map(table.column, layout.columns)}
    names = {"".join(parts) for place, parts in enumerate(table.name_parts()) if place not in own}
    names -= {"text"} if table.is_recording else set()
    return any(kind.fullmatch(name) for name in names for kind in (_ITEM, _VERSION))


def _vocabulary(stimuli: Sequence[Stimulus]) -> set[str]:
    """Marks count too, since two conditions may differ in a comma alone."""
    return {piece for one in stimuli for piece in re.findall(r"\w+|,", " ".join(one.words).casefold())}
