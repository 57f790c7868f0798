"""The table of file formats, and telling them apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import ModuleType

from ccgformer.data_loading.entries import REFUSE, Faults
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.text_files import read_lines
from ccgformer.modeling.errors import InputError, did_you_mean


@dataclass(frozen=True)
class Format:
    """A format whose code is the module `NAME`, with `read` and `write` functions.

    `NAME-ccgbank` is the format NAME, read with CCGbank's conventions restored.
    """

    suffixes: tuple[str, ...] = ()
    first_line: str | None = None  # A pattern for the first line that is not a comment.
    reads: bool = True
    writes: bool = True
    holds_several: bool = False  # Whether a sentence's whole n-best list is written.
    needs_lemmas: bool = False  # Whether its readers depend on lemmas and Penn tags.
    folder: str = "formats"  # The folder of `data_loading` that holds its module.


# Content is matched in this order. Between them, the trees come first: a folder with several formats means those.
FORMATS = {
    "auto": Format((".auto",), r"ID=\S+.*|\(<[TL] .*", holds_several=True),
    "prolog": Format((".ccg",), r":- .*|ccg\(.*", holds_several=True, needs_lemmas=True),
    "gmb": Format((".der.xml",), writes=False),
    "penn": Format((".mrg", ".ptb", ".tree", ".trees"), r"\*x\*.*|\(|\( *\(.*|\([^\s()|]+(?: *\(.*)?"),
    "conllu": Format((".conllu",), r"\d[\d.-]*(?:\t[^\t]*){9}"),
    "jsonl": Format((".jsonl",), r'\{\s*".*', holds_several=True),
    "parg": Format((".parg",), r'<s id=".*'),
    "stagged": Format((".stagged", ".super"), r"(?:(?=\S+\|\S)\S++ *+)++"),
    "columns": Format((".tsv", ".columns"), r"[^\t]+\t+[^\t]+|\S+ +\S+"),
    "prolog-ccgbank": Format(writes=False),
    "gmb-ccgbank": Format(writes=False),
    "text": Format(reads=False, holds_several=True, folder="pictures"),
    "candc": Format(reads=False, holds_several=True, needs_lemmas=True),
    "jigg": Format(reads=False, holds_several=True, needs_lemmas=True),
    "lambeq": Format(reads=False, holds_several=True),
    "latex": Format(reads=False, holds_several=True, folder="pictures"),
    "svg": Format(reads=False, holds_several=True, folder="pictures"),
    "html": Format(reads=False, holds_several=True, folder="pictures"),
}
_COMMENT = re.compile(r"[#%](?![|\t])")  # Before a separator, these signs are words.
READABLE = [name for name, format in FORMATS.items() if format.reads]
WRITABLE = [name for name, format in FORMATS.items() if format.writes]
HOLD_SEVERAL = [name for name, format in FORMATS.items() if format.holds_several]
NEED_LEMMAS = [name for name, format in FORMATS.items() if format.needs_lemmas]


def check_format(name: str, choices: list[str]) -> str:
    if name not in choices:
        raise InputError(f"'{name}' is not a format that can be used here; {did_you_mean(name, choices)}")
    return name


def format_by_suffix(path: Path) -> str | None:
    file_name = path.name.lower().removesuffix(".gz")
    return next((name for name, format in FORMATS.items() if file_name.endswith(format.suffixes)), None)


def format_by_content(path: Path) -> str | None:
    lines = (line.strip() for _, line in islice(read_lines(path), 200))
    first = next((line for line in lines if line and not _COMMENT.match(line)), "")[:20_000]
    return next((name for name, f in FORMATS.items() if f.first_line and re.fullmatch(f.first_line, first)), None)


def detect_format(path: Path) -> str:
    name = format_by_suffix(path) or format_by_content(path)
    if name not in READABLE:
        raise InputError(f"{path}:1: cannot tell the format; state it with --data_format ({', '.join(READABLE)})")
    return name


def read_file(path: Path, format: str, faults: Faults = REFUSE) -> Iterator[Sentence]:
    name, _, conventions = check_format(format, READABLE).partition("-")
    reader = _module(name).read
    return reader(path, faults, **({conventions: True} if conventions else {}))


def write_text(sentences: Iterable[Sentence], format: str) -> Iterator[str]:
    return _module(check_format(format, WRITABLE)).write(sentences)


def _module(name: str) -> ModuleType:
    return import_module(f"ccgformer.data_loading.{FORMATS[name].folder}.{name}")
