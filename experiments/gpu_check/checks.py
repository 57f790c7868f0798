"""The checks. Each gives its figures, and whether they pass."""

import os
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.utils import parameters_to_vector
from transformers import set_seed

from ...inference.predictor import load
from ...training.objectives.parsing import ParsingObjective
from ...training.trainer import CcgformerTrainer
from .material import CASES, Case, Size, new_trainer, sentences

STEPS = 12
LOSS_RATIO = 0.9  # The loss must end below this share of what it began as.
APART = 0.02  # Two runs that should agree may end this far apart, as a share of how far their weights moved.
_TWO_PROCESS_CASES = ("classifier", "parser")
_TWO_PROCESS_SECONDS = 240
_DAMPED = {"adam_epsilon": 1e-3}  # Or Adam would blow up the rounding errors of gradients that should be zero.


class Outcome(NamedTuple):
    passed: bool
    figures: str


def learning(case: Case, device: torch.device, folder: Path) -> Outcome:
    """Train in bf16, and save the model in `folder`."""
    trainer = new_trainer(case, sentences(8), folder, Size(), max_steps=STEPS, bf16=True, use_cpu=device.type == "cpu")
    before = _loss(trainer)
    trainer.train()
    after = _loss(trainer)
    trainer.save_model()
    precision = "bf16" if trainer.args.bf16 else "float32"
    passed = after < LOSS_RATIO * before and trainer.network.device.type == device.type
    return Outcome(passed, f"in {precision}, the loss goes from {before:.3f} to {after:.3f}")


@torch.no_grad()
def _loss(trainer: CcgformerTrainer) -> float:
    """On the training sentences. REINFORCE's own loss is centred on zero, so the gold trees' likelihood stands in."""
    model, objective = trainer.network.eval(), trainer.training_objective
    if getattr(model.config, "objective", None) == "reinforce":
        objective = ParsingObjective(model)
    set_seed(0)
    return objective.loss(model, trainer.data_collator(trainer.train_dataset)["batch"]).item()


def decoding(device: torch.device, folder: Path) -> Outcome:
    """The saved model on new sentences. One may differ, because a near tie can fall either way."""
    words = [row["tokens"] for row in sentences(12, seed=1)]
    ours, cpus = (
        [(one.status, one.tags, one.tree) for one in load(folder, device=place).many(words)]
        for place in (device, "cpu")
    )
    same = sum(one == other and one[0] != "failed" for one, other in zip(ours, cpus, strict=True))
    return Outcome(same >= len(words) - 1, f"{same} of {len(words)} analyses equal the CPU's")


def resuming(case: Case, device: torch.device, folder: Path) -> Outcome:
    """Go on from a checkpoint in mid-epoch, with dropout, so that the order and the random state matter too."""
    arguments = {"max_steps": 6, "save_strategy": "steps", "save_steps": 3, "per_device_train_batch_size": 4}
    arguments |= {"use_cpu": device.type == "cpu", **_DAMPED}
    ends = []
    for checkpoint in (None, str(folder / "checkpoint-3")):
        trainer = new_trainer(case, sentences(8), folder, Size(), **arguments)
        start = _weights(trainer)
        trainer.train(resume_from_checkpoint=checkpoint)
        ends.append(_weights(trainer))
    apart = _apart(start, *ends)
    return Outcome(apart < APART, f"it ends {apart:.3%} from the unbroken run")


def two_processes(device: torch.device, folder: Path) -> Outcome:
    """Two processes with a batch each, against one that accumulates the two. With one GPU, they share it."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    running = torch.multiprocessing.spawn(_one_of_two, (port, device.type, folder), nprocs=2, join=False)
    deadline = time.monotonic() + _TWO_PROCESS_SECONDS
    try:
        while not running.join(1):
            if time.monotonic() > deadline:
                return Outcome(False, f"they had not finished after {_TWO_PROCESS_SECONDS} seconds")
    finally:
        for process in running.processes:
            process.kill()
    distances = []
    for name in _TWO_PROCESS_CASES:
        trainer = _without_dropout(name, device.type, folder, gradient_accumulation_steps=2)
        start = _weights(trainer)
        trainer.train()
        for rank in (0, 1):
            theirs = load_file(folder / f"{name} {rank}.safetensors")["weights"]
            distances.append(_apart(start, _weights(trainer), theirs))
    return Outcome(all(apart < APART for apart in distances), f"they end {max(distances):.3%} from one process")


def _one_of_two(rank: int, port: int, device: str, folder: Path) -> None:
    has_own = device == "cpu" or torch.accelerator.device_count() > 1
    os.environ.update(RANK=str(rank), LOCAL_RANK=str(rank * has_own), WORLD_SIZE="2", LOCAL_WORLD_SIZE="2")
    os.environ.update(MASTER_ADDR="127.0.0.1", MASTER_PORT=str(port))
    if sys.platform == "linux":
        os.environ.update(GLOO_SOCKET_IFNAME="lo", NCCL_SOCKET_IFNAME="lo")
    for name in _TWO_PROCESS_CASES:
        trainer = _without_dropout(name, device, folder, ddp_backend=None if has_own else "gloo")
        assert trainer.args.world_size == 2, "the two processes have not joined"
        trainer.train()
        save_file({"weights": _weights(trainer)}, folder / f"{name} {rank}.safetensors")
    torch.distributed.destroy_process_group()


def _without_dropout(name: str, device: str, folder: Path, **arguments: object) -> CcgformerTrainer:
    arguments |= {"max_steps": 4, "per_device_train_batch_size": 4, "use_cpu": device == "cpu", **_DAMPED}
    return new_trainer(CASES[name], sentences(16), folder, Size(dropout=0), **arguments)


def _weights(trainer: CcgformerTrainer) -> Tensor:
    return parameters_to_vector(trainer.network.parameters()).detach().cpu()


def _apart(start: Tensor, one: Tensor, other: Tensor) -> float:
    return (torch.dist(one, other) / torch.dist(start, one)).item()


def timing(device: torch.device, folder: Path) -> Outcome:
    """Train and run a parser. On an accelerator, its backbone is as large as RoBERTa-base's layers."""
    on_cpu = device.type == "cpu"
    size, batch, steps = (Size(), 4, 8) if on_cpu else (Size(layers=12, width=768), 32, 100)
    rows = sentences(batch * 8, words=range(15, 26))
    arguments = {"per_device_train_batch_size": batch, "learning_rate": 1e-4, "head_learning_rate": 2e-3}
    case = Case(CASES["parser"].family, "bert", CASES["parser"].config | {"beam": 16, "prune": 12})
    trainer = new_trainer(case, rows, folder, size, max_steps=steps, bf16=True, use_cpu=on_cpu, **arguments)
    training = batch * steps / _seconds(trainer.train, device)
    trainer.save_model()
    parser = load(folder, device=device, precision="float32" if on_cpu else "bfloat16")
    words = [row["tokens"] for row in sentences(batch * 8, seed=1, words=range(15, 26))][: 4 if on_cpu else None]
    parser(words[0])
    statuses: list[str | None] = []
    parsing = len(words) / _seconds(lambda: statuses.extend(one.status for one in parser.many(words)), device)
    figures = f"{training:,.0f} sentences a second in training and {parsing:,.0f} in parsing"
    return Outcome("failed" not in statuses, f"{figures}, of 15 to 25 words, on {size.layers} x {size.width} layers")


def _seconds(work: Callable[[], object], device: torch.device) -> float:
    start = time.perf_counter()
    work()
    if device.type != "cpu":
        torch.accelerator.synchronize()
    return time.perf_counter() - start
