"""From a Prolog file to its sentences: finding each entry, and joining derivations to their words."""

import re
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .....modeling.errors import InputError
from ....files.entries import REFUSE, Faults, blocks
from ....files.text_files import NumberedLine, prefixed, read_lines
from ....sentences import Sentence
from ...reader_parts.parser_output import Ranked, failure, n_best_lists, or_failure, with_score
from ...reader_parts.parser_trees import sentence_of
from .clauses import VALUE, Note, Scanner, Tree, Word

_CLAUSE_START = re.compile(r"\s*ccg(_analysis)?\(")
_WORD_START = re.compile(r"\s*w\(\s*(\d+)")
_FAILED = re.compile(rf"(?:\s*(?:{VALUE})\s*,){{3}}\s*failed\b")
_OTHER_CLAUSE = re.compile(r"\s*+(?:$|%|:-|/\*|[a-z]\w*+\(.*\)\.\s*$)")


@dataclass
class _Entry:
    """A derivation or a failure, with our note on it if there is one."""

    place: str
    note: Note | None
    tree: Tree | None


@dataclass
class _Words:
    """One sentence's `w` facts."""

    place: str
    by_position: dict[int, Word] = field(default_factory=dict)
    have_tree: bool = False


def read(path: Path, faults: Faults = REFUSE, *, ccgbank: bool = False) -> Iterator[Sentence]:
    """With `ccgbank`, modifiers lose the features that they only pass on, and determiners gain `[nb]`."""
    return n_best_lists(_in_order(path, faults, ccgbank))


def _in_order(path: Path, faults: Faults, ccgbank: bool) -> Iterator[Ranked]:
    """A derivation without words waits for them. Words that no derivation takes are a failure."""
    waiting: deque[_Entry] = deque()
    words: OrderedDict[str, _Words] = OrderedDict()

    def failures(before: str | None) -> Iterator[Ranked]:
        while words and next(iter(words)) != before:
            number, facts = words.popitem(last=False)
            if not facts.have_tree:
                _, _, texts, lemmas, pos = zip(*sorted(facts.by_position.values()), strict=True)
                yield Ranked(failure(number, facts.place, texts, pos, lemmas))

    def finished(*, at_end: bool) -> Iterator[Ranked]:
        while waiting:
            tree = waiting[0].tree
            facts = words.get(tree.number) if tree and tree.wordless else None
            if tree and tree.wordless and not facts and not at_end:
                return
            if tree and facts:
                yield from failures(tree.number)
                facts.have_tree = True
            entry = waiting.popleft()
            with faults.entry(), prefixed(entry.place):
                yield _ranked(entry, facts.by_position if facts else {}, ccgbank)

    for place, entry, found in _entries(path, faults):
        waiting += [entry] if entry else []
        for word in found:
            if word.number in words and words[word.number].have_tree:  # The words again, for another derivation.
                del words[word.number]
            words.setdefault(word.number, _Words(place)).by_position[word.position] = word
        yield from finished(at_end=False)
    yield from finished(at_end=True)
    yield from failures(None)


def _ranked(entry: _Entry, words: dict[int, Word], ccgbank: bool) -> Ranked:
    note, tree = entry.note, entry.tree
    if tree is None:
        assert note
        return Ranked(failure(note.id, entry.place, note.words), note.rank)
    for position, leaf in tree.wordless:
        if position not in words:
            raise InputError(f"no fact w({tree.number[:40]}, {position}, ...) gives a word; is the file cut short?")
        _, _, leaf.word, leaf.lemma, leaf.pos = words[position]
    if len(words) > len(tree.wordless):
        raise InputError(f"the derivation has {len(tree.wordless)} leaves, but there are {len(words)} facts w(...)")
    if note and note.number == tree.number:
        return Ranked(with_score(sentence_of(tree.root, note.id, entry.place, ccgbank=ccgbank), note.score), note.rank)
    return Ranked(or_failure(sentence_of(tree.root, tree.number, entry.place, ccgbank=ccgbank)))


def _entries(path: Path, faults: Faults) -> Iterator[tuple[str, _Entry | None, list[Word]]]:
    for block in blocks(_without_comments(path), path, _divider()):
        first_line, scanner = block[0][0], Scanner("\n".join(line for _, line in block))
        place, entry = f"{path}:{first_line}", None
        try:
            if _CLAUSE_START.match(scanner.text):
                note = scanner.note()
                entry = _Entry(place, note, None if note and note.status == "failed" else scanner.tree())
            elif not _WORD_START.match(scanner.text):
                for number, line in block:
                    if not _OTHER_CLAUSE.match(line):
                        first_line = number
                        raise InputError(f"expected 'ccg(' but found '{line[:40]}'; is this a Prolog derivation?")
            words = scanner.words()
        except InputError as error:
            faults.add(f"{path}:{first_line + scanner.lines_read()}: {error}")
            if entry and not (entry.tree and entry.tree.wordless):  # The fault is in what follows it.
                yield place, entry, []
        else:
            yield place, entry, words


def _without_comments(path: Path) -> Iterator[NumberedLine]:
    """Every line, with any comment that starts one taken out. C&C opens its files with lines of `#`."""
    opened = 0
    for number, line in read_lines(path):
        if opened or line.lstrip().startswith("/*"):
            _, closed, line = line.partition("*/")
            opened = 0 if closed else opened or number
        yield number, "" if line.startswith("#") else line
    if opened:
        raise InputError(f"{path}:{opened}: the comment is never closed by '*/'")


def _divider() -> Callable[[NumberedLine, NumberedLine], bool]:
    """An entry starts with `ccg_analysis(`, with a `ccg(` that belongs to none, or with another sentence's words."""
    awaits_tree, sentence = False, None

    def divides(last: NumberedLine, this: NumberedLine) -> bool:
        nonlocal awaits_tree, sentence
        if clause := _CLAUSE_START.match(last[1]):
            awaits_tree, sentence = bool(clause[1]) and not _FAILED.match(last[1], clause.end()), None
        elif word := _WORD_START.match(last[1]):
            sentence = word[1]
        if word := _WORD_START.match(this[1]):
            return sentence not in (None, word[1])
        clause = _CLAUSE_START.match(this[1])
        return clause is not None and bool(clause[1] or not awaits_tree)

    return divides
