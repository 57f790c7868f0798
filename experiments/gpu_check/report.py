"""Running the checks, as a report in Markdown that is fit to paste into a bug report."""

import platform
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from . import checks
from .material import CASES

_LIBRARIES = ("ccgformer", "torch", "transformers", "accelerate", "huggingface_hub", "peft")
_RESUMED = ("TagInsert", "parser, with an LSTM")


def check_device(device: torch.device, show: Callable[[str], None]) -> bool:
    """Whether every check passes. Each line is shown as soon as it is known, and a failure stops no other check."""
    show(f"{_machine(device)}\n\n| Check | Result | Figures | Seconds |\n|---|---|---|---|")
    began, verdicts, errors = time.monotonic(), [], []
    with TemporaryDirectory() as folder:
        for name, check in _checks(device, Path(folder)):
            start = time.monotonic()
            try:
                passed, figures = check()
            except Exception as error:
                passed, figures = False, f"{type(error).__name__}, see below"
                errors.append(f"\n{name}:\n\n````text\n{traceback.format_exc()}````")
            verdicts.append(passed)
            show(f"| {name} | {'pass' if passed else 'FAIL'} | {figures} | {time.monotonic() - start:.1f} |")
    summary = (
        f"\n{sum(verdicts)} of {len(verdicts)} checks pass on {device}, in {time.monotonic() - began:.0f} seconds."
    )
    show("\n".join([summary, *errors]))
    return all(verdicts)


def _checks(device: torch.device, folder: Path) -> Iterator[tuple[str, Callable[[], checks.Outcome]]]:
    for name, case in CASES.items():
        yield f"{name}: learns", partial(checks.learning, case, device, folder / name)
        yield f"{name}: decodes", partial(checks.decoding, device, folder / name)
    for name in _RESUMED:
        yield f"{name}: resumes", partial(checks.resuming, CASES[name], device, folder / f"resumed {name}")
    yield "two processes", partial(checks.two_processes, device, folder)
    yield "speed", partial(checks.timing, device, folder / "timed")


def _machine(device: torch.device) -> str:
    if device.type == "cuda":
        card = torch.cuda.get_device_properties(device)
        hardware = f"{torch.cuda.device_count()} x {card.name}, {card.total_memory / 2**30:.0f} GiB"
        hardware += f", CUDA {torch.version.cuda}, cuDNN {torch.backends.cudnn.version()}"
    else:
        hardware = "the CPU, as a rehearsal" if device.type == "cpu" else device.type
    versions = (f"{name} {next((one.version for one in distributions(name=name)), 'unknown')}" for name in _LIBRARIES)
    system = f"{platform.platform()}, Python {platform.python_version()}"
    return f"- Device: {hardware}\n- System: {system}\n- Libraries: {', '.join(versions)}"
