"""Whole commands as the benchmark's rivals, from the start of a process to its end."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil

from ...modeling.errors import InputError
from .timing import Bench, Figures, Task

IMPORTS = ("-c", "import torch; from transformers import BertModel")
_MEMORY_INTERVAL = 0.02  # Seconds.


def parsing_one_sentence(model: str) -> tuple[str, ...]:
    return "-m", "ccgformer", "parse", "Otters crack shells.", "--model", model


def python_command(arguments: Sequence[str], bench: Bench) -> Task:
    """An untimed run comes first, to fill the caches."""
    _resident_mb(arguments)
    return Task(1, lambda: _resident_mb(arguments), _peaks)


def write_lines(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(" ".join(words) + "\n" for words in sentences)


def long_job(arguments: Sequence[str], text: Path, sentences: int, bench: Bench) -> Task:
    """`ccgformer ARGUMENTS` from file to file, with one thread a process. The memory is that of its first process."""
    output = text.with_name("output")
    command = ["-m", "ccgformer", *arguments, "--device", bench.device, "--precision", bench.precision]
    command += ["--input", str(text), "--input_format", "text", "--tokenized", "--output", str(output), "--overwrite"]

    def score(sizes: list[int]) -> Figures:
        with output.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        return _peaks(sizes) | {"peak_mb_in_first_fifth": max(sizes[: 1 + len(sizes) // 5]), "output": digest}

    return Task(sentences, lambda: _resident_mb(command, OMP_NUM_THREADS="1"), score)


def _peaks(sizes: list[int]) -> Figures:
    return dict.fromkeys(("peak_mb", "added_mb"), max(sizes))


def _resident_mb(arguments: Sequence[str], **variables: str) -> list[int]:
    """Run Python, and give its size at even intervals."""
    sizes, command, environment = [0], [sys.executable, *arguments], os.environ | variables
    with TemporaryFile("w+") as said, psutil.Popen(command, stdout=said, stderr=said, env=environment) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                sizes.append(process.memory_info().rss // 10**6)
                process.communicate(timeout=_MEMORY_INTERVAL)
        if process.returncode:
            said.seek(0)
            raise InputError(f"`python {' '.join(arguments)}` failed: {said.read()[-300:].strip()}")
    return sizes
