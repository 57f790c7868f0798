"""Derive a whole bank, in CCGbank's layout."""

import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, NotRequired, TextIO, TypedDict

from ...modeling.errors import InputError
from ..corpora.corpus import Corpus
from ..files.entries import Faults
from ..files.locks import locked
from ..files.output_files import writing
from ..formats import auto, parg
from ..sentences import Sentence
from .conversion import convert
from .documents import SECTIONS, is_training, penn_documents, safe_name
from .examples.drawing import Examples
from .harmonising import harmonise
from .nodes import Unconvertible
from .tables import Tables, load_tables

FAILURES, MODEL_MADE = "failures.log", "model-made"

Conversion = Callable[[Sentence, Tables], Sentence | None]


class Report(TypedDict):
    trees: int
    converted: int
    also_in_training: int
    failures: dict[str, int]
    examples: NotRequired[int]


class _Part(NamedTuple):
    """Sentences of one source that go to one section. `name` serves where their ids name no document."""

    name: str
    section: str
    sentences: Iterable[Sentence]
    conversion: Conversion


def derive(
    treebanks: Path | str | Sequence[Path | str],
    output: Path | str,
    *,
    tables: Path | str | None = None,
    examples: int = 0,
    overwrite: bool = False,
) -> Report:
    """Turn Penn-style treebanks into one corpus of CCG derivations, in CCGbank's layout.

    Args:
        treebanks: Files or folders. One that holds CCG derivations already is brought to the same conventions.
        output: The folder to write. Its `failures.log` gives the place and cause of each tree that is left out.
        tables: A YAML file with head rules or other tables to use in place of ours.
        examples: Add to training about so many model-made examples of rare constructions, put together from the
            training trees. Their documents' names start with `model-made`.
        overwrite: Replace a bank that is in `output`.

    Returns:
        The number of `trees` with words, the number `converted`, and `failures`, which counts the rest by cause.
        `also_in_training` counts the converted sentences that validation and test go without, since training has them.
        `examples` counts the model-made ones, if any were asked for.
    """
    roots = [Path(root) for root in ([treebanks] if isinstance(treebanks, Path | str) else treebanks)]
    output = Path(output)
    with locked(output):
        _check_output(output, roots, overwrite)
        return _write_bank(roots, output, load_tables(Path(tables) if tables else None), examples)


def _write_bank(roots: Sequence[Path], output: Path, knowledge: Tables, examples: int) -> Report:
    with writing(output), TemporaryDirectory(dir=output, prefix=".") as draft:
        with Path(draft, FAILURES).open("w", encoding="utf-8") as log:
            bank = _Bank(Path(draft, "data"), log, knowledge, examples)
            faults = _Unreadable(lambda message: bank.fail("the brackets are malformed", message))
            for part in _parts(roots, faults):
                for name, sentences in groupby(part.sentences, lambda sentence: sentence.id.rpartition(".")[0]):
                    bank.add(safe_name(name or part.name), part.section, sentences, part.conversion)
        if not bank.converted:
            causes = "; ".join(bank.failures) or "they hold no words"
            raise InputError(f"no tree of {', '.join(map(str, roots))} could be converted: {causes}")
        made = bank.add_examples() if examples else 0
        shutil.rmtree(output / "data", ignore_errors=True)
        for name in ("data", FAILURES):
            Path(draft, name).replace(output / name)
    failures = dict(bank.failures.most_common())
    trees = bank.converted + bank.failures.total()
    report = Report(trees=trees, converted=bank.converted, also_in_training=bank.repeated, failures=failures)
    if examples:
        report["examples"] = made
    return report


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


def _parts(roots: Sequence[Path], faults: Faults) -> list[_Part]:
    """Training comes first, so that the other splits can leave out its sentences."""
    corpora = {root: Corpus(root) for root in roots}
    derived = [corpus for corpus in corpora.values() if corpus.file_format != "penn"]
    parts = []
    for corpus in derived:
        if corpus.file_format not in ("auto", "gmb"):
            raise InputError(f"{corpus.path} holds {corpus.file_format} files, but a bank is made from Penn trees")
        corpus = Corpus(corpus.path, "gmb-ccgbank") if corpus.file_format == "gmb" else corpus
        for split in corpus.splits:
            section = SECTIONS.get(split, SECTIONS["train"])
            parts.append(_Part(Path(corpus.path).stem, section, corpus.read(split), harmonise))
    treebanks = [root for root, corpus in corpora.items() if corpus.file_format == "penn"]
    for document in penn_documents(treebanks, faults, alone=not derived):
        parts.append(_Part(document.name, document.section, document.read(faults), convert))
    return sorted(parts, key=lambda part: not is_training(part.section))


def _as_texts(sentence: Sentence) -> list[str]:
    return ["".join(format.write([sentence])) for format in (auto, parg)]


def _wording(sentence: Sentence) -> str:
    """Equal for sentences that differ only in case and punctuation."""
    return " ".join(re.findall(r"\w+", " ".join(sentence.tokens).casefold()) or sentence.tokens)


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

    def __init__(self, folder: Path, log: TextIO, tables: Tables, examples: int) -> None:
        self.folder, self.log, self.tables, self.examples = folder, log, tables, examples
        self.converted = self.repeated = 0
        self.trained: set[str] = set()
        self.held_out: set[str] = set()
        self.training_trees: list[str] = []
        self.failures: Counter[str] = Counter()

    def fail(self, cause: str, message: str) -> None:
        self.failures[cause] += 1
        self.log.write(message + "\n")

    def add(self, name: str, section: str, sentences: Iterable[Sentence], conversion: Conversion) -> None:
        written = self._write(name, section, self._texts(section, sentences, conversion))
        self.converted += written

    def add_examples(self) -> int:
        """Add model-made examples to training, but none that a held-out split has, and return their number."""
        examples, made = Examples(self.training_trees), 0
        for construction, count in examples.counts(self.examples).items():
            name = f"{MODEL_MADE}_{construction.replace('_', '-')}"
            derived = (one for one in examples.derived(construction, self.tables) if _wording(one) not in self.held_out)
            named = (replace(one, id=f"{name}.{number}") for number, one in enumerate(islice(derived, count), 1))
            made += self._write(name, SECTIONS["train"], map(_as_texts, named))
        return made

    def _write(self, name: str, section: str, entries: Iterable[list[str]]) -> int:
        written = 0
        with ExitStack() as stack:
            files: list[TextIO] = []
            for texts in entries:
                files = files or [stack.enter_context(self._open(kind, section, name)) for kind in ("AUTO", "PARG")]
                for file, text in zip(files, texts, strict=True):
                    file.write(text)
                written += 1
        return written

    def _texts(self, section: str, sentences: Iterable[Sentence], conversion: Conversion) -> Iterator[list[str]]:
        for sentence in sentences:
            try:
                if (derived := conversion(sentence, self.tables)) and self._is_wanted(derived, section):
                    yield _as_texts(derived)
                    if self.examples and is_training(section) and sentence.brackets and conversion is not harmonise:
                        self.training_trees.append(sentence.brackets)
            except Unconvertible as error:
                self.fail(error.cause, f"{sentence.place}: {error}")
            except InputError as error:
                self.fail("AUTO cannot hold a word", str(error))

    def _is_wanted(self, sentence: Sentence, section: str) -> bool:
        if is_training(section):
            self.trained.add(_wording(sentence))
        elif _wording(sentence) in self.trained:
            self.converted += 1
            self.repeated += 1
            self.log.write(f"{sentence.place}: the sentence is also in training\n")
            return False
        else:
            self.held_out.add(_wording(sentence))
        return True

    def _open(self, kind: str, section: str, name: str) -> TextIO:
        (folder := self.folder / kind / section).mkdir(parents=True, exist_ok=True)
        return (folder / f"{name}.{kind.lower()}").open("a", encoding="utf-8", newline="\n")
