"""Which words include or exclude which, from a table that is derived from WordNet 3.0.

A rare sense proves falsehoods, as "cat" does when it means a man. So a word keeps only its commoner senses.
To make the table again, give `derive` the folder of WordNet's database files. Its licence is in `wordnet.license`.
"""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple, TypedDict

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_WIDER = ("@", "*", "&")  # A hypernym, what a verb entails, and the head of an adjective's cluster.
_PEOPLE = "18"  # One of the lexicographers' files.
_ANOTHER_NAME = re.compile(r"an? (informal|polite|familiar) (term|name) for")  # Such a sense equals its hypernym.


class _Table(TypedDict):
    senses: dict[str, list[int]]  # By a part of speech and a word, as in "n dog".
    wider: list[list[int]]
    opposite: dict[str, list[int]]


@cache
def _table() -> _Table:
    return json.loads(gzip.decompress((files(__package__) / "wordnet.json.gz").read_bytes()))


def senses(word: str, parts: str) -> frozenset[int]:
    return frozenset(sense for part in parts for sense in _table()["senses"].get(f"{part} {word}", ()))


@lru_cache(maxsize=2**14)
def implied(word: str, parts: str) -> frozenset[int]:
    """The word's senses, and all that are wider."""
    found = list(senses(word, parts))
    for sense in found:
        found += [wider for wider in _table()["wider"][sense] if wider not in found]
    return frozenset(found)


def opposites(word: str, parts: str) -> frozenset[int]:
    return frozenset(other for sense in senses(word, parts) for other in _table()["opposite"].get(str(sense), ()))


class _Synset(NamedTuple):
    part: str
    field: str  # The lexicographer's file, such as that of animals.
    words: list[str]
    pointers: list[tuple[str, str, str]]  # Each one's sign, offset and part of speech.
    gloss: str


def derive(folder: Path, output: Path) -> None:
    synsets = {(part, offset): one for part in _PARTS for offset, one in _synsets(folder, part)}
    numbers, listed = {key: number for number, key in enumerate(synsets)}, list(synsets.values())
    common: dict[str, list[int]] = {}
    for key, shares in _shares(folder):
        senses = [(numbers[key[0], offset], share) for offset, share in shares.items()]
        fields = [listed[number].field for number, _ in senses]
        common[key] = [number for rank, (number, share) in enumerate(senses) if _is_common(rank, share, fields)]
    table = _Table(senses={key: found for key, found in common.items() if key[2:].isalpha()}, wider=[], opposite={})
    table["wider"] = [[numbers[part, to] for sign, to, part in one.pointers if sign in _WIDER] for one in listed]
    for number, synset in enumerate(listed):
        if opposite := [numbers[part, to] for sign, to, part in synset.pointers if sign == "!"]:
            table["opposite"][str(number)] = opposite
        if _ANOTHER_NAME.match(synset.gloss):
            for wider in table["wider"][number][:1]:
                table["wider"][wider].append(number)
        for adjective, _, noun in (word.partition("_") for word in synset.words):
            if synset.part == "n" and f"a {adjective}" in common:  # A "male child" is a child, but a "hot dog" no dog.
                table["wider"][number] += [
                    one for one in common.get(f"n {noun}", [])[:1] if listed[one][1] == synset[1]
                ]
    output.write_bytes(gzip.compress(json.dumps(table, separators=(",", ":")).encode(), mtime=0))


def _is_common(rank: int, share: float, fields: list[str]) -> bool:
    """Almost any noun can name a person, so such a sense must be far commoner to count."""
    return share >= 0.3 if fields[rank] == _PEOPLE != fields[0] else rank < 2 or share >= 0.04


def _synsets(folder: Path, part: str) -> Iterator[tuple[str, _Synset]]:
    for fields in _records(folder / f"data.{_PARTS[part]}"):
        start = 5 + 2 * int(fields[3], 16)
        pointers = [(*fields[at : at + 3],) for at in range(start, start + 4 * int(fields[start - 1]), 4)]
        is_head = fields[2] == "a"  # A head points back at its cluster, which it does not imply.
        kept = [(sign, to, kind) for sign, to, kind in pointers if not (is_head and sign == "&")]
        gloss = " ".join(fields[fields.index("|") + 1 :])
        yield fields[0], _Synset(part, fields[1], fields[4 : start - 1 : 2], kept, gloss)


def _shares(folder: Path) -> Iterator[tuple[str, dict[str, float]]]:
    """How often each sense of each word is used, beside the commonest. One is added to every count."""
    uses = Counter[tuple[str, str, int]]()
    for key, rank, count in _records(folder / "cntlist.rev"):
        word, _, place = key.partition("%")
        uses["nvara"[int(place[0]) - 1], word, int(rank) - 1] += int(count)
    for part, name in _PARTS.items():
        for word, _, total, *rest in _records(folder / f"index.{name}"):
            counts = [uses[part, word, rank] for rank in range(int(total))]
            shares = [(count + 1) / (max(counts) + 1) for count in counts]
            yield f"{part} {word}", dict(zip(rest[-int(total) :], shares, strict=True))


def _records(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text("ascii").splitlines() if not line.startswith(" ")]
