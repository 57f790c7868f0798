"""Commands in processes that meet a real fault. Each is forked from one that has torch imported, which is cheap."""

import gc
import multiprocessing
import os
import re
import resource
import signal
import sys
from functools import cache
from multiprocessing import forkserver
from typing import NamedTuple
from unittest.mock import patch

PROCESSES = multiprocessing.get_context("forkserver")
BACKBONES = [f"transformers.models.{name}.modeling_{name}" for name in ("bert", "gpt2", "llama")]
PRELOADED = ["ccgformer.training.run", "ccgformer.scripts.cli", "peft", "pytest", *BACKBONES]
# The command sets these itself, which is too late where the libraries are imported already.
QUIET = {
    "TRANSFORMERS_VERBOSITY": "error",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_DATASETS_DISABLE_PROGRESS_BARS": "1",
}
FILE_EVENTS = {"open", "os.mkdir", "os.rename", "os.remove", "os.rmdir"}


class Fault(NamedTuple):
    """It strikes just before the first file operation that matches `at`, as in "os.mkdir model/checkpoint-3".

    Several patterns joined by " then " must match one after another.
    The kinds are "kill", "interrupt", "full", where no file can grow past `size`, and "cut", where that kills.
    """

    kind: str
    at: str
    size: int = 30_000

    def strike(self):
        if self.kind in ("kill", "interrupt"):
            signal.raise_signal(signal.SIGKILL if self.kind == "kill" else signal.SIGINT)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if self.kind == "cut" else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (self.size, self.size))


@cache
def _start_own_server():
    """A process has one fork server. If the benchmark's tests started it, it has none of our modules imported."""
    forkserver._forkserver._stop()
    PROCESSES.set_forkserver_preload(PRELOADED)
    with patch.dict(os.environ, QUIET):
        forkserver.ensure_running()


def run(*arguments, fault=None, stdout=os.devnull):
    """The exit status, and the lines of standard error without the Trainer's progress. `stdout` may be "closed"."""
    _start_own_server()
    errors, their_end = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(
        target=_command, args=([*map(str, arguments)], fault, stdout, their_end, {**os.environ})
    )
    process.start()
    their_end.close()
    with errors, open(errors.fileno(), closefd=False) as text:
        lines = [line.rstrip() for line in text if not line.startswith("{")]
    process.join()
    return process.exitcode, lines


def _command(arguments, fault, stdout, errors, environment):
    from ccgformer.scripts.cli import main

    def watch(event, details):
        if waiting and event in FILE_EVENTS and re.search(waiting[0], f"{event} {details[0]}"):
            waiting.pop(0)
            if not waiting:
                fault.strike()

    gc.freeze()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.dup2(errors.fileno(), 2)
    if stdout == "closed":
        reader, writer = os.pipe()
        os.close(reader)
    os.dup2(writer if stdout == "closed" else os.open(stdout, os.O_WRONLY), 1)
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    sys.argv, waiting = ["ccgformer", *arguments], fault.at.split(" then ") if fault else []
    sys.addaudithook(watch)
    main()
