"""The sentences that `tag` and `parse` are given: in an argument, a file, a corpus or a pipe."""

import io
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import TypeVar

from ..data_loading.corpora.corpus import Corpus
from ..data_loading.files.text_files import Bytes, NumberedLine, decode_lines, read_lines
from ..data_loading.sentences import Sentence
from ..data_loading.text.raw_text import read_text
from ..modeling.errors import InputError
from .mistaken_input import AS_TEXT, noted_corpus_format, refuse_file_name, watched

logger = logging.getLogger(__name__)

Item = TypeVar("Item")

_PATIENCE = 0.25  # For how many seconds a line that may be wrapped waits for the next in a pipe.


@dataclass(frozen=True)
class GivenText:
    """The flags that say what to analyse. Without `text` or `input`, it is standard input."""

    text: str | None
    input: Path | None
    input_format: str | None
    tokenized: bool
    paragraphs: bool | None

    def __post_init__(self) -> None:
        if self.text is not None and self.input:
            raise InputError("give either TEXT or --input, not both")
        if self.input and not self.input.exists():
            raise InputError(f"{self.input}: no such file")
        if self.text:
            refuse_file_name(self.text)
        if self.input_format and not self.input:
            raise InputError("--input_format needs --input")
        if self.paragraphs and self.input_format not in (None, AS_TEXT):
            raise InputError("--paragraphs is for raw text, and --input_format says that the input is a corpus")

    @property
    def is_standard_input(self) -> bool:
        return self.text is None and not self.input

    def chunks(self, size: int, *, keep_blank: bool, promptly: bool) -> Iterator[list[Sentence]]:
        """The sentences, `size` at a time.

        Args:
            keep_blank: Give an empty sentence for each line that has none.
            promptly: Give whatever has come so far, so that a line is answered while its pipe
                stays open. The chunks then differ from run to run.
        """
        format = self.input and (self.input_format or noted_corpus_format(self.input))
        if self.input and format and format != AS_TEXT:
            return _in_chunks(_sound_entries(self.input, format), size)
        lines = _with_pauses(self._lines(), size) if promptly else self._lines()
        sentences = read_text(lines, tokenized=self.tokenized, paragraphs=self.paragraphs, keep_blank=keep_blank)
        return _as_they_arrive(sentences, size) if promptly else _in_chunks(sentences, size)

    def _lines(self) -> Iterator[NumberedLine]:
        if self.text is not None:
            # As bytes, so that "$(cat FILE)" reads as FILE does.
            typed: Bytes = io.BufferedReader(io.BytesIO(os.fsencode(self.text)))
            return watched(decode_lines(typed, "TEXT", lenient=True), "TEXT")
        if self.input:
            lines = read_lines(self.input, lenient=True)
            return lines if self.input_format or self.input.is_file() else watched(lines, str(self.input))
        if sys.stdin.isatty():
            logger.warning("reading standard input; type a line of text, or Ctrl-D to stop")
        # A stream of our own: at exit, Python cannot close sys.stdin while another thread is reading it.
        stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        return watched(decode_lines(stream, "standard input", lenient=True), "standard input")


def _sound_entries(path: Path, format: str) -> Iterator[Sentence]:
    """A malformed entry is passed over with a warning. If none is sound, the fault lies with the file as a whole."""
    corpus = Corpus(path, format, skip_bad=True)
    sentences = corpus.read()
    try:
        yield from islice(sentences, 1)
    except InputError as error:
        raise InputError(corpus.skipped[0]) if corpus.skipped else error from None
    yield from sentences
    if corpus.skipped:
        logger.warning("%s: malformed entries left out: %d", path, len(corpus.skipped))


def _in_chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    stream = iter(items)
    while chunk := list(islice(stream, size)):
        yield chunk


def _with_pauses(lines: Iterable[NumberedLine], size: int) -> Iterator[NumberedLine | None]:
    for chunk in _as_they_arrive(lines, size, _PATIENCE):
        yield from chunk
        if not chunk:
            yield None


def _as_they_arrive(items: Iterable[Item], size: int, patience: float | None = None) -> Iterator[list[Item]]:
    """Whatever has come so far. It is nothing if `patience` seconds have passed without an item."""
    queue: Queue[list[Item] | Exception] = Queue(size)

    def fill() -> None:
        try:
            for item in items:
                queue.put([item])
            queue.put([])
        except Exception as error:
            queue.put(error)

    Thread(target=fill, daemon=True).start()
    while True:
        try:
            arrived = [queue.get(timeout=patience), *(queue.get() for _ in range(queue.qsize()))]
        except Empty:
            yield []
            continue
        if chunk := [one[0] for one in arrived if isinstance(one, list) and one]:
            yield chunk
        if isinstance(arrived[-1], Exception):
            raise arrived[-1]
        if not arrived[-1]:
            return
