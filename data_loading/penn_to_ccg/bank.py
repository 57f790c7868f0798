"""Derive a whole bank, in CCGbank's layout."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

from ...modeling.errors import InputError
from ..corpora.corpus import Corpus
from ..files.entries import Faults
from ..files.locks import locked
from ..files.output_files import writing
from ..formats import auto, parg
from ..sentences import Sentence
from .conversion import convert
from .documents import SECTIONS, penn_documents, safe_name
from .harmonising import harmonise
from .nodes import Unconvertible
from .tables import Tables, load_tables

FAILURES = "failures.log"

Conversion = Callable[[Sentence, Tables], Sentence | None]


def derive(
    treebanks: Path | str | Sequence[Path | str],
    output: Path | str,
    *,
    tables: Path | str | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Turn Penn-style treebanks into one corpus of CCG derivations, in CCGbank's layout.

    Args:
        treebanks: Files or folders. One that holds CCG derivations already is brought to the same conventions.
        output: The folder to write. Its `failures.log` gives the place and cause of each tree that is left out.
        tables: A YAML file with head rules or other tables to use in place of ours.
        overwrite: Replace a bank that is in `output`.

    Returns:
        The number of `trees` with words, the number `converted`, and `failures`, which counts the rest by cause.
    """
    roots = [Path(root) for root in ([treebanks] if isinstance(treebanks, Path | str) else treebanks)]
    output = Path(output)
    with locked(output):
        _check_output(output, roots, overwrite)
        return _write_bank(roots, output, load_tables(Path(tables) if tables else None))


def _write_bank(roots: Sequence[Path], output: Path, knowledge: Tables) -> dict[str, Any]:
    with writing(output), TemporaryDirectory(dir=output, prefix=".") as draft:
        with Path(draft, FAILURES).open("w", encoding="utf-8") as log:
            bank = _Bank(Path(draft, "data"), log, knowledge)
            faults = _Unreadable(lambda message: bank.fail("the brackets are malformed", message))
            for name, section, sentences, conversion in _documents(roots, faults):
                bank.add(name, section, sentences, conversion)
        if not bank.converted:
            causes = "; ".join(bank.failures) or "they hold no words"
            raise InputError(f"no tree of {', '.join(map(str, roots))} could be converted: {causes}")
        shutil.rmtree(output / "data", ignore_errors=True)
        for name in ("data", FAILURES):
            Path(draft, name).replace(output / name)
    failures = dict(bank.failures.most_common())
    return {"trees": bank.converted + bank.failures.total(), "converted": bank.converted, "failures": failures}


def _check_output(output: Path, roots: Sequence[Path], overwrite: bool) -> None:
    if not roots:
        raise InputError("give at least one treebank")
    if output.is_file():
        raise InputError(f"{output} is a file; give a folder to write the bank in")
    data = output.resolve() / "data"
    if any(root.resolve().is_relative_to(data) or root.resolve() == data.parent for root in roots):
        raise InputError(f"{output} holds a treebank that is to be read; choose another folder")
    if (output / "data").exists() and not (output / FAILURES).exists():
        raise InputError(f"{output / 'data'} exists and is not a derived bank; choose another folder")
    if (output / FAILURES).exists() and not overwrite:
        raise InputError(f"{output} holds a bank already; choose another folder or pass --overwrite")


def _documents(roots: Sequence[Path], faults: Faults) -> Iterator[tuple[str, str, Iterable[Sentence], Conversion]]:
    corpora = {root: Corpus(root) for root in roots}
    derived = [corpus for corpus in corpora.values() if corpus.file_format != "penn"]
    for corpus in derived:
        if corpus.file_format not in ("auto", "gmb"):
            raise InputError(f"{corpus.path} holds {corpus.file_format} files, but a bank is made from Penn trees")
    for corpus in derived:
        corpus = Corpus(corpus.path, "gmb-ccgbank") if corpus.file_format == "gmb" else corpus
        for split in corpus.splits:
            for name, sentences in groupby(corpus.read(split), lambda sentence: sentence.id.rpartition(".")[0]):
                section = SECTIONS.get(split, SECTIONS["train"])
                yield safe_name(name or Path(corpus.path).stem), section, sentences, harmonise
    treebanks = [root for root, corpus in corpora.items() if corpus.file_format == "penn"]
    for document in penn_documents(treebanks, faults, alone=not derived):
        yield document.name, document.section, document.read(faults), convert


class _Unreadable(Faults):
    """Passes over malformed trees, each of which is reported once."""

    def __init__(self, report: Callable[[str], None]) -> None:
        super().__init__(skip=True)
        self.report = report

    def add(self, message: str) -> None:
        if message not in self.skipped:
            self.skipped[message] = None
            self.report(message)


class _Bank:
    """Writes each sentence as soon as it is converted."""

    def __init__(self, folder: Path, log: TextIO, tables: Tables) -> None:
        self.folder, self.log, self.tables = folder, log, tables
        self.converted = 0
        self.failures: Counter[str] = Counter()

    def fail(self, cause: str, message: str) -> None:
        self.failures[cause] += 1
        self.log.write(message + "\n")

    def add(self, name: str, section: str, sentences: Iterable[Sentence], conversion: Conversion) -> None:
        with ExitStack() as stack:
            files: list[TextIO] = []
            for texts in self._texts(sentences, conversion):
                files = files or [stack.enter_context(self._open(kind, section, name)) for kind in ("AUTO", "PARG")]
                for file, text in zip(files, texts, strict=True):
                    file.write(text)
                self.converted += 1

    def _texts(self, sentences: Iterable[Sentence], conversion: Conversion) -> Iterator[list[str]]:
        for sentence in sentences:
            try:
                if derived := conversion(sentence, self.tables):
                    yield ["".join(format.write([derived])) for format in (auto, parg)]
            except Unconvertible as error:
                self.fail(error.cause, f"{sentence.place}: {error}")
            except InputError as error:
                self.fail("AUTO cannot hold a word", str(error))

    def _open(self, kind: str, section: str, name: str) -> TextIO:
        (folder := self.folder / kind / section).mkdir(parents=True, exist_ok=True)
        return (folder / f"{name}.{kind.lower()}").open("a", encoding="utf-8", newline="\n")
