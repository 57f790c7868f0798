"""Long jobs that keep what they have finished, however they are stopped.

A job is a series of steps, each from an input to a result. A journal beside the output holds each finished step's
result under a digest of its input. A repeated job runs from its start, but takes those results from the journal. So
its output is written in one go, whatever headers, numbering and footers the format has, and no result can meet another
input than its own.
"""

import hashlib
import json
import logging
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO, TextIO, TypeVar

from ...modeling.errors import InputError
from .json_lines import JsonObject
from .output_files import open_output, workspace_of

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
_Record = JsonObject  # Either "settings", or a step's "inputs" and "result".

_SIZE_BYTES = 8  # A record is its size, and then compressed JSON, which has its own checksum.


class _OtherJob(InputError):
    """The journal is another job's."""


class Job:
    """What `open_job` gives. The output goes to `file`."""

    def __init__(self, file: TextIO, output: Path | None, journal: BinaryIO | None, *, overwrite: bool) -> None:
        self.file, self.steps_done = file, 0
        self._output, self._journal, self._overwrite = output, journal, overwrite
        self._has_resumed, self._record_start = False, 0
        self.depends_on(**{"the version of ccgformer": version("ccgformer")})

    @property
    def is_kept(self) -> bool:
        """Standard output, a pipe or a device has no journal."""
        return self._journal is not None

    def depends_on(self, **settings: object) -> None:
        """Name what the steps from here on depend on, apart from their inputs. A message calls each by its name."""
        current = json.loads(json.dumps(settings, default=str))
        if (record := self._next_record()) and record != {"settings": current}:
            earlier = record.get("settings", {})
            changed = sorted(name for name in earlier.keys() | current.keys() if earlier.get(name) != current.get(name))
            self._abandon(record, f"differs in {', '.join(changed) or 'its settings'}")
        if record != {"settings": current}:
            self._append({"settings": current})

    def step(self, inputs: object, work: Callable[[], Result], place: str = "") -> Result:
        """The result of `work`, which is not called if an earlier run finished this step.

        Args:
            inputs: All that the result depends on, as data that JSON can hold.
            work: Its result must be such data too. It is returned as JSON gives it back, with lists for tuples.
            place: Where in the input this step is, for messages.
        """
        digest = hashlib.sha256(json.dumps(inputs, default=str).encode()).hexdigest() if self.is_kept else ""
        record = self._next_record()
        if record and record.get("inputs") == digest:
            if not self._has_resumed:
                logger.warning("going on from the unfinished run for %s", self._output)
            self._has_resumed = True
        else:
            if record:
                self._abandon(record, f"had other input{place and ' at or after '}{place}")
            record = self._append({"inputs": digest, "result": work()})
        self.steps_done += 1
        return record["result"]

    def finish(self) -> None:
        if record := self._next_record():
            self._abandon(record, "had a longer input")

    def _next_record(self) -> _Record | None:
        """None at the journal's end. A record that a kill, a power cut or a full disk cut short is the end too."""
        if not self._journal:
            return None
        self._record_start = self._journal.tell()
        size = int.from_bytes(self._journal.read(_SIZE_BYTES))
        try:
            return json.loads(zlib.decompress(self._journal.read(min(size, os.fstat(self._journal.fileno()).st_size))))
        except zlib.error:
            self._cut_off(self._record_start)
            return None

    def _abandon(self, record: _Record | None, difference: str) -> None:
        """Drop the record that was just read and all later ones, unless that would lose work without leave."""
        start = self._record_start
        while record and "result" not in record:
            record = self._next_record()
        if record and not self._overwrite:
            raise _OtherJob(
                f"the unfinished run for {self._output} {difference}; "
                "repeat its command to finish it, or pass --overwrite to replace it"
            )
        if record:
            logger.warning("the unfinished run for %s %s, so that work is done again", self._output, difference)
        self._cut_off(start)

    def _cut_off(self, start: int) -> None:
        assert self._journal
        self._journal.truncate(self._journal.seek(start))

    def _append(self, record: _Record) -> _Record:
        text = json.dumps(record)
        if self._journal:
            packed = zlib.compress(text.encode(), 1)
            self._journal.write(len(packed).to_bytes(_SIZE_BYTES) + packed)
            self._journal.flush()
        return json.loads(text)


@contextmanager
def open_job(output: Path | None, *, overwrite: bool = False) -> Iterator[Job]:
    """Like `open_output`, for a job that the same command takes up again if it is stopped.

    The same job always goes on, also with `overwrite`, so that one that is queued again loses nothing.
    """
    with open_output(output, overwrite=overwrite) as file:
        if output is None or (output.exists() and not output.is_file()):
            yield Job(file, output, None, overwrite=overwrite)
            return
        path = workspace_of(output) / "journal"
        is_new, job = not path.exists(), None
        path.touch()
        try:
            with path.open("r+b") as journal:
                yield (job := Job(file, output, journal, overwrite=overwrite))
                job.finish()
        except BaseException as error:
            if job and job.steps_done and not isinstance(error, _OtherJob):
                logger.warning("what is finished is kept in %s; repeat the command to go on", path.parent)
            elif is_new:
                path.unlink()
            raise
