"""Sharing steps among the worker processes of `--processes`. The first process alone reads and writes."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from ..data_loading.sentences import Sentence, Tags
from ..modeling.errors import InputError
from .outcomes import Analyse, Analyser, Outcome

Start = Callable[[list[Sentence], list[Tags]], Callable[[], list[Outcome]]]  # Starts a step. Its result waits for it.

# A fork shares the imports and the weights. Elsewhere forking is unsafe, so each worker is sent the model.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_analyse: Analyse  # In a worker.


@contextmanager
def workers(analyser: Analyser, count: int) -> Iterator[Start]:
    """Each has one thread. They must start before any file is locked or any thread reads, which a fork would copy."""
    import torch

    if (device := analyser.predictor.model.device.type) != "cpu":
        raise InputError(f"--processes shares work among CPU cores, not on {device}; add --device cpu, or leave it out")
    threads, others = torch.get_num_threads(), multiprocessing.active_children()
    torch.set_num_threads(1)
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    analyser.predictor(["."])  # Whatever a first sentence prepares is then shared too.
    gc.freeze()  # A collection would touch, and so copy, every shared page.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context(START_METHOD), _prepare, (analyser,))
    try:
        pool.submit(int)
        yield lambda sentences, pins: pool.submit(_step, sentences, pins).result
    except BrokenExecutor:
        raise InputError("a worker process was killed; if for lack of memory, use fewer --processes") from None
    finally:
        for worker in {*multiprocessing.active_children()} - {*others}:
            worker.kill()  # After an error or a signal, nobody wants what it is working on.
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()
        torch.set_num_threads(threads)


def _prepare(analyser: Analyser) -> None:
    import torch

    global _analyse
    _analyse = analyser
    torch.set_num_threads(1)
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & {*dir(signal)}:  # The first process hears these too, and ends us.
        signal.signal(getattr(signal, name), signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _step(sentences: list[Sentence], pins: list[Tags]) -> list[Outcome]:
    return _analyse(sentences, pins)
