"""`ccgformer check-gpu`."""

from functools import partial
from typing import Annotated

from typer import Exit, Option

from ...modeling.errors import InputError


def check_gpu(
    cpu: Annotated[bool, Option("--cpu", help="Rehearse the checks on the CPU.")] = False,
) -> None:
    """Check that every model trains, decodes and resumes on this machine's GPU, and time it.

    It needs no network and no trained model. The exit status is 1 if a check fails.
    """
    import torch

    from ...experiments.gpu_check.report import check_device
    from ...modeling.word_model import default_device

    device = torch.device("cpu") if cpu else default_device()
    if device.type == "cpu" and not cpu:
        raise InputError(
            f"torch {torch.__version__} finds no GPU; check its build and the driver, or rehearse with --cpu"
        )
    if not check_device(device, partial(print, flush=True)):
        raise Exit(1)
