"""The table of file formats."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from ...modeling.errors import InputError, did_you_mean
from ..files.entries import REFUSE, Faults
from ..sentences import Sentence


@dataclass(frozen=True)
class Format:
    """`reader` and `writer` name the modules under `data_loading` that have its functions `read` and `write`."""

    reader: str | None = None
    writer: str | None = None
    suffixes: tuple[str, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # For `read`.
    holds_several: bool = False  # Whether a sentence's whole n-best list is written.
    needs_lemmas: bool = False  # Whether other tools that read it depend on lemmas and Penn tags.

    @property
    def reads(self) -> bool:
        return self.reader is not None

    @property
    def writes(self) -> bool:
        return self.writer is not None


def _both(module: str, *suffixes: str, **traits: Any) -> Format:
    return Format(f"formats.{module}", f"formats.{module}", suffixes, **traits)


# A folder with several formats means the one that is first here.
FORMATS = {
    "auto": _both("auto", ".auto", holds_several=True),
    "prolog": _both("exports.prolog", ".ccg", holds_several=True, needs_lemmas=True),
    "gmb": Format("formats.gmb", suffixes=(".der.xml",)),
    "penn": _both("penn", ".mrg", ".ptb", ".tree", ".trees"),
    "conllu": _both("conllu", ".conllu"),
    "jsonl": _both("jsonl", ".jsonl", holds_several=True),
    "parg": _both("parg", ".parg"),
    "stagged": _both("stagged", ".stagged", ".super"),
    "columns": _both("columns", ".tsv", ".columns"),
    "tagged": Format("formats.tagged"),
    "candc": _both("exports.candc", holds_several=True, needs_lemmas=True),
    "jigg": _both("exports.jigg", holds_several=True, needs_lemmas=True),
    "lambeq": _both("exports.lambeq", holds_several=True),
    "depccg-ptb": Format("formats.ccg_brackets"),
    **{f"depccg-{name}": Format(f"formats.depccg.{name}") for name in ("conll", "deriv", "html", "ja", "json")},
    # These restore CCGbank's conventions.
    "prolog-ccgbank": Format("formats.exports.prolog", options={"ccgbank": True}),
    "gmb-ccgbank": Format("formats.gmb", options={"ccgbank": True}),
    **{
        name: Format(writer=f"formats.pictures.{name}", holds_several=True) for name in ("text", "latex", "svg", "html")
    },
}
READABLE = [name for name, format in FORMATS.items() if format.reads]
WRITABLE = [name for name, format in FORMATS.items() if format.writes]
HOLD_SEVERAL = [name for name, format in FORMATS.items() if format.holds_several]
NEED_LEMMAS = [name for name, format in FORMATS.items() if format.needs_lemmas]


def check_format(name: str, choices: list[str]) -> str:
    if name not in choices:
        raise InputError(f"'{name}' is not a format that can be used here; {did_you_mean(name, choices)}")
    return name


def read_file(path: Path, format: str, faults: Faults = REFUSE, **options: Any) -> Iterator[Sentence]:
    entry = FORMATS[check_format(format, READABLE)]
    if format == "penn":
        from . import ccg_brackets

        if ccg_brackets.is_ours(path):
            return ccg_brackets.read(path, faults)
    return import_module(f"ccgformer.data_loading.{entry.reader}").read(path, faults, **entry.options, **options)


def write_text(sentences: Iterable[Sentence], format: str) -> Iterator[str]:
    return import_module(f"ccgformer.data_loading.{FORMATS[check_format(format, WRITABLE)].writer}").write(sentences)
