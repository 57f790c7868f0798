"""What `tag` and `parse` share: reading the user's text, pinning tags, and writing results as they come."""

import io
import logging
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from queue import Queue
from threading import Thread
from typing import Any

from ..data_loading.corpora.corpus import Corpus
from ..data_loading.files.output_files import open_output
from ..data_loading.files.text_files import decode_lines, read_lines
from ..data_loading.formats.registry import WRITABLE, check_format, write_text
from ..data_loading.sentences import Sentence, Tags, Tagset
from ..data_loading.text.raw_text import read_text
from ..modeling.errors import InputError
from .mistaken_input import AS_TEXT, noted_corpus_format, refuse_file_name, watched
from .pos_tagger import ready_for
from .processes import Analyse, Processes

logger = logging.getLogger(__name__)

_CHUNK = 1_024


@dataclass(frozen=True)
class Request:
    """The flags that say what to analyse and where the result goes."""

    text: str | None
    input: Path | None
    tokenized: bool
    input_format: str | None
    pin: list[str] | None
    pin_tags: bool
    format: str
    output: Path | None
    overwrite: bool
    paragraphs: bool = False

    def __post_init__(self) -> None:
        check_format(self.format, WRITABLE)
        if self.text is not None and self.input:
            raise InputError("give either TEXT or --input, not both")
        if self.input and not self.input.exists():
            raise InputError(f"{self.input}: no such file")
        if self.text:
            refuse_file_name(self.text)
        if (self.input_format and not self.input) or (self.pin_tags and not self.input_format):
            raise InputError("--pin_tags needs --input_format, and --input_format needs --input")
        if self.paragraphs and self.input_format not in (None, AS_TEXT):
            raise InputError("--paragraphs is for raw text, and --input_format says that the input is a corpus")
        for pin in self.pin or []:
            position, _, tag = pin.partition("=")
            if not position.isdecimal() or not tag:
                raise InputError(f"--pin {pin}: write the word's number, from 1, and its tag, as in --pin 2=NN")

    def answer(
        self,
        predictor: Any,
        finish: Callable[[Sentence], Sentence] = lambda one: one,
        processes: Processes | None = None,
        **options: Any,
    ) -> None:
        model = predictor.model
        model.check_options(**options)

        def analyse(sentences: list[Sentence], pins: list[Tags]) -> list[Sentence]:
            results = map(finish, predictor.many(sentences, pins=pins, **options))
            return list(ready_for(self.format, results, str(model.device), model.encoder.kernels.precision))

        if processes is None:
            self._write(analyse, model.config.tagset, _CHUNK)
        elif processes.is_first:
            with processes.leading(analyse) as shared:
                self._write(shared, model.config.tagset, _CHUNK * processes.count)
        else:
            processes.follow(analyse)

    def _write(self, analyse: Analyse, tagset: Tagset, chunk_size: int) -> None:
        statuses: Counter[str] = Counter()
        with open_output(self.output, overwrite=self.overwrite) as file:

            def analysed() -> Iterator[Sentence]:
                for chunk in self._chunks(chunk_size):
                    for sentence in analyse(chunk, [self._pins(sentence, tagset) for sentence in chunk]):
                        best = sentence.analyses[0]
                        statuses[best.status] += 1
                        if best.status == "failed":
                            logger.warning("%s failed: %s", sentence.name, best.reason)
                        yield sentence
                    file.flush()

            file.writelines(write_text(analysed(), self.format))
        if flagged := [f"{count} {status}" for status, count in statuses.items() if status != "ok"]:
            logger.warning("of %d sentences, %s", statuses.total(), " and ".join(flagged))

    def _chunks(self, size: int) -> Iterator[list[Sentence]]:
        format = self.input and (self.input_format or noted_corpus_format(self.input))
        if self.input and format and format != AS_TEXT:
            return _in_chunks(Corpus(self.input, format).read(), size)
        # Tagged lines have no ids, so only blank lines keep them level with the input.
        how = {"tokenized": self.tokenized, "paragraphs": self.paragraphs, "keep_blank": self.format == "stagged"}
        if self.text is not None:
            # As bytes, so that "$(cat FILE)" reads as FILE does.
            typed: Any = io.BufferedReader(io.BytesIO(os.fsencode(self.text)))
            return _in_chunks(read_text(watched(decode_lines(typed, "TEXT"), "TEXT"), **how), size)
        if self.input:
            lines = read_lines(self.input)
            lines = lines if self.input_format or self.input.is_file() else watched(lines, str(self.input))
            return _in_chunks(read_text(lines, **how), size)
        if sys.stdin.isatty():
            logger.warning("reading standard input; type a line of text, or Ctrl-D to stop")
        # A stream of our own: at exit, Python cannot close sys.stdin while another thread is reading it.
        stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        lines = watched(decode_lines(stream, "standard input"), "standard input")
        return _as_they_arrive(read_text(lines, **how), size)

    def _pins(self, sentence: Sentence, tagset: Tagset) -> Tags:
        pins = list(sentence.with_tagset(tagset).tags if self.pin_tags else [None] * len(sentence.tokens))
        for position, _, tag in (pin.partition("=") for pin in self.pin or [] if sentence.tokens):
            if not 1 <= int(position) <= len(pins):
                raise InputError(f"--pin {position}={tag}: {sentence.name} has words 1 to {len(pins)}")
            pins[int(position) - 1] = tag
        return pins


def _in_chunks(sentences: Iterable[Sentence], size: int) -> Iterator[list[Sentence]]:
    stream = iter(sentences)
    while chunk := list(islice(stream, size)):
        yield chunk


def _as_they_arrive(sentences: Iterable[Sentence], size: int) -> Iterator[list[Sentence]]:
    """Whatever has come so far, so that a line is answered while its pipe stays open."""
    queue: Queue[Sentence | Exception | None] = Queue(size)

    def fill() -> None:
        try:
            for sentence in sentences:
                queue.put(sentence)
            queue.put(None)
        except Exception as error:
            queue.put(error)

    Thread(target=fill, daemon=True).start()
    while True:
        items = [queue.get(), *(queue.get() for _ in range(queue.qsize()))]
        yield [item for item in items if isinstance(item, Sentence)]
        if isinstance(items[-1], Exception):
            raise items[-1]
        if items[-1] is None:
            return
