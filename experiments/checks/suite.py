r"""The construction suite: sentences with the dependencies that their parses must have and must lack.

In a suite's file, `#` starts a construction, `:` the conditions for the sentences below it, and `%` a comment.
Conditions refer to the words in braces by number:

    # gapping
    : 2.1>1 2.2>3 2.1>4 2.2>5
    {Ann} {reads} {novels} and {Sue} {poems} .

    2>1       word 1 is an argument of word 2
    2.1>1     it fills slot 1, and no word does but those that the conditions list
    2~3       either is an argument of the other, so that a PP may be a complement or an adjunct
    ^2        word 2 heads the sentence
    1=NP      word 1 has this supertag
    =S[q]     the sentence has this category, where it would otherwise need S[dcl]
    !2>1      this does not hold
    4>2|4>3   one of these holds

A parse is right if it is whole and meets every condition.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...data_loading.files.text_files import read_lines
from ...data_loading.sentences import Sentence
from ...modeling.ccg.category import Category
from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.rules import GLUE
from ...modeling.errors import InputError

SUITE = Path(__file__).with_name("suite.txt")
_CONDITION = re.compile(
    r"(?P<negated>!?)(?:(?P<word>\d+)(?:\.(?P<slot>\d+)(?=>))?(?P<link>[>~])(?P<other>\d+)"
    r"|\^(?P<head>\d+)|(?P<tagged>\d*)=(?P<category>.+))"
)


class Condition(NamedTuple):
    """Words are positions in the sentence. `relation` is `>`, `~`, `^` or `=`."""

    relation: str
    word: int | None
    other: int | None = None
    slot: int | None = None
    category: Category | None = None
    negated: bool = False

    def holds(self, sentence: Sentence, tree: Derivation) -> bool:
        if self.relation == "=":
            node = tree if self.word is None else tree.leaves()[self.word]
            found = node.category.plain is self.category
        elif self.relation == "^":
            found = head_position(tree) == self.word
        else:
            pairs = {
                (link.predicate, link.argument) for link in sentence.dependencies if self.slot in (None, link.slot)
            }
            found = (self.word, self.other) in pairs or (self.relation == "~" and (self.other, self.word) in pairs)
        return found != self.negated

    def spelt(self, words: Sequence[str]) -> str:
        word, other = ("" if position is None else words[position] for position in (self.word, self.other))
        slot = f".{self.slot}" if self.slot else ""
        body = f"^{word}" if self.relation == "^" else f"{word}{slot}{self.relation}{self.category or other}"
        return "!" * self.negated + body


class Item(NamedTuple):
    construction: str
    words: list[str]
    conditions: list[list[Condition]]  # One of each inner list must hold.

    def faults(self, sentence: Sentence) -> list[str]:
        """The conditions that a parse of these words breaks, spelt with the words."""
        tree = sentence.tree
        if not tree or tree.rule is GLUE:
            return ["no whole parse"]
        conditions = [*self.conditions, *([one] for one in self._other_fillers(sentence))]
        broken = (choices for choices in conditions if not any(one.holds(sentence, tree) for one in choices))
        return ["|".join(one.spelt(self.words) for one in choices) for choices in broken]

    def _other_fillers(self, sentence: Sentence) -> Iterator[Condition]:
        listed = defaultdict(set)
        for one, *alternatives in self.conditions:
            if one.slot and not one.negated and not alternatives:
                listed[one.word, one.slot].add(one.other)
        for link in sentence.dependencies:
            if link.argument not in listed.get((link.predicate, link.slot), {link.argument}):
                yield Condition(">", link.predicate, link.argument, link.slot, negated=True)


def head_position(tree: Derivation) -> int:
    while tree.children:
        tree = tree.children[tree.head]
    return tree.start


def read_suite(path: Path = SUITE) -> list[Item]:
    items, construction, conditions = [], "", ""
    for number, text in read_lines(path):
        line = text.strip()
        if line.startswith("#"):
            construction, conditions = line[1:].strip(), ""
        elif line.startswith(":"):
            conditions = line[1:]
        elif line and not line.startswith("%"):
            try:
                items.append(_item(construction, conditions.split(), line.split()))
            except InputError as error:
                raise InputError(f"{path}:{number}: {error}") from None
    if not items:
        raise InputError(f"{path} holds no sentences")
    return items


def _item(construction: str, conditions: list[str], words: list[str]) -> Item:
    if not construction or not conditions:
        raise InputError("put a line such as '# gapping' and then one such as ': 2>1' above the sentence")
    marked = [position for position, word in enumerate(words) if len(word) > 2 and word[0] + word[-1] == "{}"]
    if not any(condition.startswith("=") for condition in conditions):
        conditions = [*conditions, "=S[dcl]"]
    read = [[_condition(choice, marked) for choice in condition.split("|")] for condition in conditions]
    return Item(construction, [word[1:-1] if at in marked else word for at, word in enumerate(words)], read)


def _condition(text: str, marked: list[int]) -> Condition:
    if not (found := _CONDITION.fullmatch(text)):
        raise InputError(f"'{text}' above is not a condition; write one such as 2>1, 2.1>1, 2~3, ^2, 1=NP or !2>1")

    def position(number: str | None) -> int | None:
        if number and not 1 <= int(number) <= len(marked):
            raise InputError(f"'{text}' needs word {number}, but {len(marked)} words are in braces")
        return marked[int(number) - 1] if number else None

    return Condition(
        found["link"] or ("^" if found["head"] else "="),
        position(found["word"] or found["head"] or found["tagged"]),
        position(found["other"]),
        int(found["slot"]) if found["slot"] else None,
        Category.parse(found["category"]).plain if found["category"] else None,
        bool(found["negated"]),
    )


def right_by_construction(items: Sequence[Item], parses: Iterable[Sentence]) -> Counter[str]:
    right = Counter[str]()
    for item, sentence in zip(items, parses, strict=True):
        right[item.construction] += not item.faults(sentence)
    return right


def score_suite(items: Sequence[Item], parses: Iterable[Sentence], *, list_wrong: bool = False) -> dict[str, object]:
    """Right sentences by construction. Look-alikes, which have that word in their heading, are totalled apart."""
    parses = list(parses)
    right = right_by_construction(items, parses)
    sizes = Counter(item.construction for item in items)
    alike = [name for name in sizes if "look-alike" in name]

    def total(names: Iterable[str]) -> dict[str, float]:
        hits, size = map(sum, zip(*((right[name], sizes[name]) for name in names), strict=True))
        return {"right": hits, "of": size, "percent": 100 * hits / size}

    groups = {"all_constructions": [name for name in sizes if name not in alike], "all_look-alikes": alike}
    scores: dict[str, object] = {name: total([name]) for name in sizes}
    scores |= {name: total(names) for name, names in groups.items() if names}
    if list_wrong:
        faulty = ((item, faults) for item, parse in zip(items, parses, strict=True) if (faults := item.faults(parse)))
        scores["wrong"] = [
            f"{item.construction}: {' '.join(item.words)}  {'  '.join(faults)}" for item, faults in faulty
        ]
    return scores
