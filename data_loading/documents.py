"""A text with its sentences, and any sentences as a string in one of the formats."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import overload

from .formats import NEED_LEMMAS, write_text
from .sentences import Sentence
from .text.annotation import Tagger, with_lemmas_and_pos


@dataclass(frozen=True, repr=False)
class Document(Sequence[Sentence]):
    """The sentences of a text, in order. `text[start:end]` is the token whose offsets are `start` and `end`."""

    text: str
    sentences: Sequence[Sentence]
    id: str | None = None

    def to(self, format: str) -> str:
        """What `--format FORMAT` would write for these sentences, as one file."""
        return as_text(self.sentences, format)

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | Sequence[Sentence]:
        return self.sentences[index]

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    def __len__(self) -> int:
        return len(self.sentences)

    def __repr__(self) -> str:
        name, rest = "" if self.id is None else f" {self.id}", "..." * (len(self.text) > 40)
        return f"<Document{name} {self.text[:40] + rest!r}: {len(self):,} sentence{'s' * (len(self) != 1)}>"

    def _repr_html_(self) -> str:
        shown = "".join(sentence._repr_html_() for sentence in self.sentences[:_SHOWN])
        return shown + (f"<p>and {len(self) - _SHOWN:,} more sentences</p>" if len(self) > _SHOWN else "")


_SHOWN = 10  # How many sentences a notebook draws.


def as_text(sentences: Iterable[Sentence], format: str) -> str:
    if format in NEED_LEMMAS:
        sentences = with_lemmas_and_pos(sentences, _pos_tagger)
    return "".join(write_text(sentences, format))


@cache
def _pos_tagger() -> Tagger:
    """Models belong to a higher layer, so this asks the installed package for one, as a user would."""
    return import_module("ccgformer").load("en-pos")
