"""Sharing sentences among the processes of `accelerate launch`. The first one alone reads and writes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Self

from ..data_loading.sentences import Sentence, Tags
from ..modeling.errors import InputError
from .outcomes import Analyse, Outcome

_Chunk = tuple[list[Sentence], list[Tags]]


class Processes:
    """Joining gives each process its own device, so it comes before any model is loaded."""

    def __init__(self, device: str | None) -> None:
        import torch
        from accelerate import PartialState

        if device and ":" in device:
            raise InputError(f"--device {device} would put all processes on one device; leave it out")
        on_cpu = device == "cpu" or not torch.accelerator.is_available()
        # The others wait while the first waits for its input, for however long.
        self.state = PartialState(cpu=on_cpu, timeout=timedelta(days=365))
        self.count, self.is_first = self.state.num_processes, self.state.is_main_process

    @classmethod
    def join(cls, device: str | None) -> Self | None:
        """None for a process that was started alone."""
        return cls(device) if "LOCAL_RANK" in os.environ and int(os.environ.get("WORLD_SIZE", 1)) > 1 else None

    @contextmanager
    def leading(self, analyse: Analyse) -> Iterator[Analyse]:
        """For the first process: a function like `analyse` that has all processes share the work."""

        def shared(sentences: list[Sentence], pins: list[Tags]) -> list[Outcome]:
            self._broadcast((sentences, pins))
            shares = []
            for share in self._work(analyse, (sentences, pins)):
                if isinstance(share, InputError):
                    raise share
                shares.append(share)
            return [shares[index % self.count][index // self.count] for index in range(len(sentences))]

        try:
            yield shared
        except (InputError, OSError):  # Any other error may come in mid-exchange, and the launcher ends the others.
            self._dismiss()
            raise
        self._dismiss()

    def follow(self, analyse: Analyse) -> None:
        """For the others: work until the first has no more."""
        while chunk := self._broadcast(None):
            self._work(analyse, chunk)
        self.state.destroy_process_group()

    def _dismiss(self) -> None:
        self._broadcast(None)
        self.state.destroy_process_group()

    def _broadcast(self, chunk: _Chunk | None) -> _Chunk | None:
        from accelerate.utils import broadcast_object_list

        return broadcast_object_list([chunk])[0]

    def _work(self, analyse: Analyse, chunk: _Chunk) -> list[list[Outcome] | InputError]:
        """Every process's results, or its complaint. Taking turns gives each a like mix of lengths."""
        from accelerate.utils import gather_object

        sentences, pins = chunk
        own = slice(self.state.process_index, None, self.count)
        share: list[Outcome] | InputError
        try:
            share = analyse(sentences[own], pins[own])
        except InputError as error:
            share = error
        return gather_object([share])
