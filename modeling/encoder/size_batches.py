"""Batching by a budget of subwords."""

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def batches_by_size(sizes: dict[int, int], budget: int, padding: float = math.inf) -> Iterator[list[int]]:
    """Group the keys, smallest first, so that no padded batch of several exceeds the budget or has more `padding`."""
    batch: list[int] = []
    filled = 0
    for index in sorted(sizes, key=sizes.__getitem__):
        size = sizes[index]
        if batch and ((len(batch) + 1) * size > budget or len(batch) * size - filled > padding):
            yield batch
            batch, filled = [], 0
        batch.append(index)
        filled += size
    if batch:
        yield batch


def batches_by_total(sizes: dict[int, int], budget: int, padded_budget: int) -> Iterator[list[int]]:
    """Group the keys, largest first, so that no batch of several exceeds the budget, or the other once it is padded."""
    batch: list[int] = []
    filled = 0
    for index in sorted(sizes, key=sizes.__getitem__, reverse=True):
        if batch and (filled + sizes[index] > budget or (len(batch) + 1) * sizes[batch[0]] > padded_budget):
            yield batch
            batch, filled = [], 0
        batch.append(index)
        filled += sizes[index]
    if batch:
        yield batch


def is_out_of_memory(error: RuntimeError) -> bool:
    """CUDA has a class for it, but Apple's GPUs and cuDNN have only the message."""
    return "out of memory" in str(error) or "_ALLOC_FAILED" in str(error)


def in_halves(
    run: Callable[[list[Item]], list[Result]], batch: list[Item], failure: Callable[[Item, str], Result]
) -> list[Result]:
    """`run(batch)`, halving the batch while the device runs out of memory. An item too large even alone fails."""
    try:
        return run(batch)
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
    # Only out here has the error let go of the tensors in its frames.
    if len(batch) == 1:
        return [failure(batch[0], "the device ran out of memory; use a smaller beam, or the device cpu")]
    middle = len(batch) // 2
    return in_halves(run, batch[:middle], failure) + in_halves(run, batch[middle:], failure)
