"""Timing rivals fairly. Each round of each runs in a new process, which inherits no cache and no memory.

Rivals get the same sentences, backbone, device and threads, and are timed after loading and one sentence of warm-up.
Time is CPU time on one thread, and otherwise wall time. `peak_mb` is the largest resident size during the work, and
`added_mb` its growth since loading. Neither counts a GPU's memory.
"""

import gc
import multiprocessing
import os
import time
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

import psutil

from ...modeling.errors import InputError

if TYPE_CHECKING:
    from ...inference.predictor import Predictor

# Imported once, by the process that the others are forked from.
PRELOADED = [
    "ccgformer.inference.predictor",
    "transformers.pipelines",
    *(f"transformers.models.{name}.modeling_{name}" for name in ("bert", "roberta")),
]
WARM_UP = ["One", "sentence", "comes", "first", ",", "so", "that", "starting", "up", "is", "not", "timed", "."] * 2

Figures = dict[str, Any]


@dataclass(frozen=True)
class Task:
    """Work on so many sentences, ready to be timed. `score` gets what `run` returned, once the clock has stopped."""

    sentences: int
    run: Callable[[], Any]
    score: Callable[[Any], Figures] = lambda _: {}


Rival = Callable[["Bench"], Task]  # It prepares the task, and must survive pickling.


@dataclass(frozen=True)
class Bench:
    """What all rivals share."""

    threads: int = 1
    device: str = "cpu"
    precision: str = "auto"
    rounds: int = 1

    @property
    def clock(self) -> str:
        """CPU time is the fairer on a busy machine, but says nothing of several threads or of an accelerator."""
        return "cpu" if (self.threads, self.device) == (1, "cpu") else "wall"

    def now(self) -> float:
        """CPU time includes that of child processes that have ended."""
        if self.clock == "wall":
            return time.perf_counter()
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    def load(self, model: str, precision: str | None = None) -> "Predictor":
        import torch

        from ...inference.predictor import load

        torch.set_num_threads(self.threads)
        predictor = load(model, device=self.device, precision=precision or self.precision)
        predictor(WARM_UP)
        return predictor

    def measure(self, rivals: Mapping[str, Rival]) -> dict[str, Figures]:
        """Each rival's quickest round. They take turns, so that all meet the same load on the machine."""
        rounds = [{name: in_new_process(self, rival) for name, rival in rivals.items()} for _ in range(self.rounds)]
        return {name: min((one[name] for one in rounds), key=lambda figures: figures["seconds"]) for name in rivals}

    def race(self, rivals: Mapping[str, Rival]) -> dict[str, Figures]:
        """The same, with each one's speed as a `ratio` to the first one's."""
        results = self.measure(rivals)
        reference = next(iter(results.values()))["sentences_per_second"]
        return {name: {"ratio": one["sentences_per_second"] / reference} | one for name, one in results.items()}

    def timed(self, rival: Rival) -> Figures:
        """One round, in this process. Memory is what is resident during the work, loaded weights included."""
        task = rival(self)
        gc.collect()  # Otherwise one rival pays for a collection that the loading made due.
        with _MemoryWatch() as memory:
            start = self.now()
            result = task.run()
            seconds = max(self.now() - start, 1e-9)
        costs = {"peak_mb": memory.peak // 10**6, "added_mb": (memory.peak - memory.before) // 10**6}
        return {"sentences_per_second": task.sentences / seconds, "seconds": seconds} | costs | task.score(result)


def in_new_process(bench: Bench, rival: Rival) -> Figures:
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    context.set_forkserver_preload(PRELOADED)
    with ProcessPoolExecutor(1, context) as pool:
        try:
            return pool.submit(bench.timed, rival).result()
        except BrokenExecutor:
            raise InputError("a rival's process was killed; if for lack of memory, try a lower --max_words") from None


class _MemoryWatch:
    """Samples the resident size. The system's own peak would be that of loading, and hide what the work needs."""

    def __enter__(self) -> "_MemoryWatch":
        self._process, self._stop = psutil.Process(), Event()
        self.before = self.peak = self._process.memory_info().rss
        self._thread = Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def _watch(self) -> None:
        stopped = False
        while not stopped:
            stopped = self._stop.wait(0.05)
            self.peak = max(self.peak, self._process.memory_info().rss)
