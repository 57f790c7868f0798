"""What `tag` and `parse` share: pinning tags, working in steps that a stop does not lose, and writing the results."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ..data_loading.files.jobs import Job, open_job
from ..data_loading.formats.registry import WRITABLE, check_format, write_text
from ..data_loading.model_results import analyses_from, as_result
from ..data_loading.sentences import Sentence, Tags, Tagset
from ..inference.penn_tagger import ready_for
from ..modeling.decoding_options import DecodingOptions
from ..modeling.errors import InputError
from ..modeling.plain_results import Result
from .bad_sentences import failures, writable
from .given_text import GivenText
from .processes import Analyse, Processes
from .rerank_flags import Reranker

if TYPE_CHECKING:
    from ..inference.predictor import Predictor

logger = logging.getLogger(__name__)

_CHUNK = 1_024  # How many sentences are read ahead, for each process, to be batched by length.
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
        model = predictor.model
        model.check_options(**options)
        device, precision = model.device, model.encoder.kernels.asked

        def analyse(sentences: list[Sentence], pins: list[Tags]) -> list[Sentence]:
            results: Iterable[Sentence] = predictor.many(sentences, pins=pins, **options)
            results = map(reranker, results) if reranker else results
            return list(ready_for(self.format, results, str(device), precision))

        if processes and not processes.is_first:
            processes.follow(analyse)
            return
        size = _CHUNK * (processes.count if processes else 1)
        with (
            processes.leading(analyse) if processes else nullcontext(analyse) as shared,
            open_job(self.output, overwrite=self.overwrite) as job,
        ):
            if job.is_kept:
                job.depends_on(**self._settings(predictor, reranker), **options)
            step_size = size // _STEPS if device.type == "cpu" else size
            steps = _Steps(job, shared, model.config.tagset, step_size)
            results = _counted(self._results(predictor, steps, size))
            job.file.writelines(
                self.write(results)
                if self.write
                else write_text(writable(results, self.format), self.format, bare_cells=self.bare_cells)
            )

    def _settings(self, predictor: "Predictor", reranker: Reranker | None) -> Mapping[str, object]:
        from ..inference.fingerprint import fingerprint

        judge = reranker and (fingerprint(reranker.judge.model, reranker.judge.tokenizer), reranker.by, reranker.keep)
        return {
            "model": fingerprint(predictor.model, predictor.tokenizer),
            "device": predictor.model.device.type,
            "precision": predictor.model.encoder.kernels.precision,
            "rerank": judge,
            "format": self.format,
            "pin": self.pin,
            "pin_tags": self.pin_tags,
            "tokenized": self.given.tokenized,
            "paragraphs": self.given.paragraphs,
        }

    def _results(self, predictor: "Predictor", steps: "_Steps", size: int) -> Iterator[Sentence]:
        # Tagged lines have no ids, so only blank lines keep them level with the input.
        chunks = self.given.chunks(size, keep_blank=self.format == "stagged", promptly=not steps.job.is_kept)
        for number, chunk in enumerate(chunks):
            pins = [self._pins(sentence, steps.tagset) for sentence in chunk]
            yield from steps.analysed(chunk, pins, failures(predictor, chunk, pins, is_first=number == 0))
            steps.job.file.flush()

    def _pins(self, sentence: Sentence, tagset: Tagset) -> Tags:
        pins = list(sentence.with_tagset(tagset).tags if self.pin_tags else [None] * len(sentence.tokens))
        for position, _, tag in (pin.partition("=") for pin in self.pin or [] if sentence.tokens):
            if not 1 <= int(position) <= len(pins):
                raise InputError(f"--pin {position}={tag}: {sentence.name} has words 1 to {len(pins)}")
            pins[int(position) - 1] = tag
        return pins


@dataclass(frozen=True)
class _Steps:
    """Each step takes `size` sentences of like length, so that small steps need no more padding than large ones."""

    job: Job
    analyse: Analyse
    tagset: Tagset
    size: int

    def analysed(self, chunk: list[Sentence], pins: list[Tags], failed: dict[int, Sentence]) -> list[Sentence]:
        results = dict(failed)
        by_length = sorted((at for at in range(len(chunk)) if at not in failed), key=lambda at: len(chunk[at].tokens))
        for start in range(0, len(by_length), self.size):
            step = sorted(by_length[start : start + self.size])
            found = self._step([chunk[at] for at in step], [pins[at] for at in step], chunk[0].name)
            results.update(zip(step, found, strict=True))
        return [results[at] for at in range(len(chunk))]

    def _step(self, sentences: list[Sentence], pins: list[Tags], place: str) -> list[Sentence]:
        if not self.job.is_kept:
            return self.analyse(sentences, pins)
        fresh: list[Sentence] = []

        def work() -> list[tuple[Result, Tags | None, Tags | None]]:
            fresh.extend(self.analyse(sentences, pins))
            return [(as_result(one.analyses), one.pos, one.lemmas) for one in fresh]

        inputs = [
            (one.id, one.tokens, one.plain_offsets or one.offsets, one.pos, one.lemmas, one.spans) for one in sentences
        ]
        kept = self.job.step([inputs, pins], work, place)
        return fresh or [
            replace(own, brackets=None, analyses=analyses_from(result, self.tagset), pos=pos, lemmas=lemmas)
            for own, (result, pos, lemmas) in zip(sentences, kept, strict=True)
        ]


def _counted(results: Iterable[Sentence]) -> Iterator[Sentence]:
    statuses: Counter[str | None] = Counter()
    for sentence in results:
        statuses[sentence.status] += 1
        if sentence.status == "failed":
            logger.warning("%s failed: %s", sentence.name, sentence.analyses[0].reason)
        yield sentence
    if flagged := [f"{count} {status}" for status, count in statuses.items() if status != "ok"]:
        logger.warning("of %d sentences, %s", statuses.total(), " and ".join(flagged))
