"""Batching by a budget of subwords."""

import math
from collections.abc import Iterator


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
