"""The sentences, documents and corpora that users hold.

They add to the plain records of `data_loading` whatever needs a writer or a model.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self, overload

from ..data_loading import sentences as records
from ..data_loading.corpora.splits import WHOLE
from ..data_loading.formats import meanings
from ..data_loading.formats.pictures.layout import pictures
from ..data_loading.formats.pictures.svg import draw, scrolling
from ..data_loading.formats.registry import check_format, write_text
from ..data_loading.sources import ConvertingCorpus
from ..meanings.english.lexicon import Lexicon, english
from .penn_tagger import ready_for

_SHOWN = 10  # How many sentences a notebook draws.


class Sentence(records.Sentence):
    """Tokens with their analyses, best first. A notebook draws it."""

    @classmethod
    def of(cls, record: records.Sentence) -> Self:
        return cls(**{name: getattr(record, name) for name in record.__dataclass_fields__})

    def to(self, format: str, *, bare_cells: bool = False) -> str:
        """What `--format FORMAT` would write for this sentence alone."""
        return _as_text([self], format, bare_cells)

    def picture_of_meaning(self, format: str = "text", lexicon: Lexicon | None = None) -> str:
        """The derivation with each node's term, as "text" or "svg"."""
        return "".join(meanings.write([self], check_format(format, ["text", "svg"]), lexicon or english()))

    def __eq__(self, other: object) -> bool:
        return super().__eq__(Sentence.of(other) if type(other) is records.Sentence else other)

    __hash__ = records.Sentence.__hash__

    def _repr_svg_(self) -> str:
        return draw(pictures(self))

    def _repr_html_(self) -> str:
        return scrolling(self._repr_svg_())


@dataclass(frozen=True, repr=False)
class Document(Sequence[Sentence]):
    """The sentences of a text, in order. `text[start:end]` is the token at these offsets, as it was typed."""

    text: str
    sentences: Sequence[Sentence]
    id: str | None = None

    def to(self, format: str, *, bare_cells: bool = False) -> str:
        """What `--format FORMAT` would write for these sentences, as one file."""
        return _as_text(self.sentences, format, bare_cells)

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


class Corpus(ConvertingCorpus):
    __doc__ = ConvertingCorpus.__base__.__doc__

    def read(self, split: str = WHOLE, *, parg: bool = False) -> Iterator[Sentence]:
        """The sentences of a split, of "all" files, or of sections such as "23" or "02-21".

        Args:
            parg: Give AUTO sentences the dependencies of their PARG files, where those exist.
        """
        return map(Sentence.of, super().read(split, parg=parg))


def _as_text(sentences: Iterable[records.Sentence], format: str, bare_cells: bool) -> str:
    return "".join(write_text(ready_for(format, sentences), format, bare_cells=bare_cells))
