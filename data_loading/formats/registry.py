"""The table of file formats. A new one is a module with `read` or `write`, a line here, and a look in `detection`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...modeling.errors import InputError, did_you_mean
from ..files.entries import REFUSE, Faults
from ..sentences import Sentence
from . import auto, ccg_brackets, columns, conllu, gmb, jsonl, parg, penn, tagged
from .depccg import conll, deriv, ja
from .depccg import html as depccg_html
from .depccg import json as depccg_json
from .exports import candc, jigg, lambeq, prolog
from .pictures import html, latex, svg, text
from .rows import RowReader


@dataclass(frozen=True)
class Format:
    read: Callable[[Path, Faults], Iterator[Sentence]] | None = None
    write: Callable[[Iterable[Sentence]], Iterator[str]] | None = None
    suffixes: tuple[str, ...] = ()
    holds_several: bool = False  # Whether a sentence's whole n-best list is written.
    needs_lemmas: bool = False  # Whether other tools that read it depend on lemmas and Penn tags.
    is_separable: bool = False  # Whether a file is just the texts that its sentences would have alone.


def _read_brackets(path: Path, faults: Faults) -> Iterator[Sentence]:
    """The format `penn` also writes derivations."""
    return (ccg_brackets if ccg_brackets.is_ours(path) else penn).read(path, faults)


# A folder with several formats means the one that is first here.
FORMATS = {
    "auto": Format(auto.read, auto.write, (".auto",), holds_several=True, is_separable=True),
    "prolog": Format(prolog.read, prolog.write, (".ccg",), holds_several=True, needs_lemmas=True),
    "gmb": Format(gmb.read, suffixes=(".der.xml",)),
    "penn": Format(_read_brackets, penn.write, (".mrg", ".ptb", ".tree", ".trees"), is_separable=True),
    "conllu": Format(conllu.read, conllu.write, (".conllu",)),
    "jsonl": Format(jsonl.read, jsonl.write, (".jsonl",), holds_several=True, is_separable=True),
    "parg": Format(parg.read, parg.write, (".parg",), is_separable=True),
    "stagged": Format(tagged.read_stagged, tagged.write_stagged, (".stagged", ".super"), is_separable=True),
    "columns": Format(columns.read, columns.write, (".tsv", ".columns"), is_separable=True),
    "parquet": Format(RowReader().read_parquet, suffixes=(".parquet",)),  # `builders` writes it, as a folder.
    "tagged": Format(tagged.read),
    "candc": Format(candc.read, candc.write, holds_several=True, needs_lemmas=True),
    "jigg": Format(jigg.read, jigg.write, holds_several=True, needs_lemmas=True),
    "lambeq": Format(lambeq.read, lambeq.write, holds_several=True),
    "depccg-ptb": Format(ccg_brackets.read),
    "depccg-conll": Format(conll.read),
    "depccg-deriv": Format(deriv.read),
    "depccg-html": Format(depccg_html.read),
    "depccg-ja": Format(ja.read),
    "depccg-json": Format(depccg_json.read),
    # These two restore CCGbank's conventions.
    "prolog-ccgbank": Format(partial(prolog.read, ccgbank=True)),
    "gmb-ccgbank": Format(partial(gmb.read, ccgbank=True)),
    "text": Format(write=text.write, holds_several=True, is_separable=True),
    "latex": Format(write=latex.write, holds_several=True),
    "svg": Format(write=svg.write, holds_several=True),
    "html": Format(write=html.write, holds_several=True),
}
_READERS = {name: format.read for name, format in FORMATS.items() if format.read}
_WRITERS = {name: format.write for name, format in FORMATS.items() if format.write}
READABLE, WRITABLE = list(_READERS), list(_WRITERS)
SUFFIXES = [suffix for format in FORMATS.values() for suffix in format.suffixes]
HOLD_SEVERAL = [name for name, format in FORMATS.items() if format.holds_several]
SEPARABLE = [name for name, format in FORMATS.items() if format.is_separable]
NEED_LEMMAS = [name for name, format in FORMATS.items() if format.needs_lemmas]


def check_format(name: str, choices: list[str]) -> str:
    if name not in choices:
        raise InputError(f"'{name}' is not a format that can be used here; {did_you_mean(name, choices)}")
    return name


def read_file(path: Path, format: str, faults: Faults = REFUSE) -> Iterator[Sentence]:
    return _READERS[check_format(format, READABLE)](path, faults)


def write_text(sentences: Iterable[Sentence], format: str, *, bare_cells: bool = False) -> Iterator[str]:
    """With `bare_cells`, a table keeps the cells that a spreadsheet would run as formulas."""
    if bare_cells and format == "columns":
        return columns.write(sentences, bare_cells=True)
    return _WRITERS[check_format(format, WRITABLE)](sentences)
