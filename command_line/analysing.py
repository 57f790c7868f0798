"""What `tag` and `parse` share: pinning tags, sharing out the work, and writing the results."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ..data_loading.files.jobs import Job, open_job
from ..data_loading.formats.registry import SEPARABLE, WRITABLE, check_format, write_text
from ..data_loading.sentences import Sentence, Tags, Tagset
from ..modeling.decoding_options import DecodingOptions
from ..modeling.errors import InputError
from .bad_sentences import failures
from .given_text import GivenText
from .outcomes import Analyser, Outcome, texts, with_outcome
from .processes import Processes
from .rerank_flags import Reranker
from .steps import Chunk, worked_through
from .workers import Start, workers

if TYPE_CHECKING:
    from ..inference.predictor import Predictor

logger = logging.getLogger(__name__)

_CHUNK = 1_024  # How many sentences are read together, to be batched by length.
_STEPS = 4  # How many steps a chunk takes on a CPU. A stop loses one at most.


@dataclass(frozen=True)
class Request:
    """The flags that say what to analyse and where the result goes."""

    given: GivenText
    pin: list[str] | None
    pin_tags: bool
    format: str
    output: Path | None
    overwrite: bool
    write: Callable[[Iterable[Sentence]], Iterable[str]] | None = None  # In place of the format's own writer.
    bare_cells: bool = False
    worker_count: int = 1

    def __post_init__(self) -> None:
        check_format(self.format, WRITABLE)
        if self.pin_tags and not self.given.input_format:
            raise InputError("--pin_tags needs --input_format")
        for pin in self.pin or []:
            position, _, tag = pin.partition("=")
            if not position.isdecimal() or not tag:
                raise InputError(f"--pin {pin}: write the word's number, from 1, and its tag, as in --pin 2=NN")

    def answer(
        self,
        predictor: "Predictor",
        processes: Processes | None = None,
        reranker: Reranker | None = None,
        **options: Unpack[DecodingOptions],
    ) -> None:
        predictor.model.check_options(**options)
        gives_text = not self.write and self.format in SEPARABLE
        analyser = Analyser(predictor, reranker, options, self.format, gives_text, self.bare_cells)
        if processes and self.worker_count > 1:
            raise InputError("accelerate has started several processes already; leave out --processes")
        if processes and not processes.is_first:
            processes.follow(analyser)
            return
        with ExitStack() as stack:
            if self.worker_count > 1:
                start = stack.enter_context(workers(analyser, self.worker_count))
            else:
                analyse = stack.enter_context(processes.leading(analyser)) if processes else analyser
                start = partial(partial, analyse)  # A step is then done when it is waited for.
            job = stack.enter_context(open_job(self.output, overwrite=self.overwrite))
            if job.is_kept:
                job.depends_on(**self._settings(predictor, reranker), **options)
            results = _counted(self._results(analyser, job, start, processes.count if processes else 1))
            if gives_text:
                job.file.writelines(texts(outcome for _, outcome in results))
            else:
                write = self.write or partial(write_text, format=self.format)
                job.file.writelines(write(with_outcome(*pair, predictor.tagset) for pair in results))

    def _settings(self, predictor: "Predictor", reranker: Reranker | None) -> Mapping[str, object]:
        from ..inference.fingerprint import fingerprint

        judge = reranker and (fingerprint(reranker.judge.model, reranker.judge.tokenizer), reranker.by, reranker.keep)
        return {
            "model": fingerprint(predictor.model, predictor.tokenizer),
            "device": predictor.model.device.type,
            "precision": predictor.model.encoder.kernels.precision,
            "rerank": judge,
            "format": None if self.write else self.format,  # A writer needs analyses, and a format may keep only text.
            "bare_cells": self.bare_cells,
            "pin": self.pin,
            "pin_tags": self.pin_tags,
            "tokenized": self.given.tokenized,
            "paragraphs": self.given.paragraphs,
        }

    def _results(self, analyser: Analyser, job: Job, start: Start, shares: int) -> Iterator[tuple[Sentence, Outcome]]:
        """`shares` is the number of processes among which each step is divided."""
        model, size = analyser.predictor.model, _CHUNK * shares
        step_size = size // _STEPS if model.device.type == "cpu" else size
        promptly = self.given.is_standard_input and not job.is_kept
        # Workers must not wait for input. But a pipe may send more only after its answer, so its chunks grow instead.
        ahead = 0 if promptly else self.worker_count // 2
        size *= self.worker_count if promptly else 1

        def planned(number: int, sentences: list[Sentence]) -> Chunk:
            pins = [self._pins(sentence, analyser.predictor.tagset) for sentence in sentences]
            failed = failures(analyser.predictor, sentences, pins, is_first=number == 0)
            outcomes = {at: analyser.outcome(sentence) for at, sentence in failed.items()}
            return Chunk([failed.get(at, sentence) for at, sentence in enumerate(sentences)], pins, outcomes, step_size)

        # Tagged lines have no ids, so only blank lines keep them level with the input.
        chunks = self.given.chunks(size, keep_blank=self.format == "stagged", promptly=promptly)
        return worked_through(starmap(planned, enumerate(chunks)), job, start, ahead)

    def _pins(self, sentence: Sentence, tagset: Tagset) -> Tags:
        pins = list(sentence.with_tagset(tagset).tags if self.pin_tags else [None] * len(sentence.tokens))
        for position, _, tag in (pin.partition("=") for pin in self.pin or [] if sentence.tokens):
            if not 1 <= int(position) <= len(pins):
                raise InputError(f"--pin {position}={tag}: {sentence.name} has words 1 to {len(pins)}")
            pins[int(position) - 1] = tag
        return pins


def _counted(results: Iterable[tuple[Sentence, Outcome]]) -> Iterator[tuple[Sentence, Outcome]]:
    statuses: Counter[str | None] = Counter()
    for sentence, outcome in results:
        statuses[outcome["status"]] += 1
        if outcome["status"] == "failed":
            logger.warning("%s failed: %s", sentence.name, outcome["reason"])
        yield sentence, outcome
    if flagged := [f"{count} {status}" for status, count in statuses.items() if status != "ok"]:
        logger.warning("of %d sentences, %s", statuses.total(), " and ".join(flagged))
