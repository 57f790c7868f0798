"""Whole commands as the benchmark's rivals, from the start of a process to its end."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryFile

import psutil

from ...modeling.errors import InputError
from .timing import Bench, Task

IMPORTS = ("-c", "import torch; from transformers import BertModel")
_MEMORY_INTERVAL = 0.02  # Seconds.


def parsing_one_sentence(model: str) -> tuple[str, ...]:
    return "-m", "ccgformer", "parse", "Otters crack shells.", "--model", model


def python_command(arguments: Sequence[str], bench: Bench) -> Task:
    """An untimed run comes first, to fill the caches."""
    _peak_mb(arguments)
    return Task(1, lambda: _peak_mb(arguments), lambda peak: {"peak_mb": peak, "added_mb": peak})


def _peak_mb(arguments: Sequence[str]) -> int:
    peak = 0
    with TemporaryFile("w+") as said, psutil.Popen([sys.executable, *arguments], stdout=said, stderr=said) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                peak = max(peak, process.memory_info().rss)
                process.communicate(timeout=_MEMORY_INTERVAL)
        if process.returncode:
            said.seek(0)
            raise InputError(f"`python {' '.join(arguments)}` failed: {said.read()[-300:].strip()}")
    return peak // 10**6
