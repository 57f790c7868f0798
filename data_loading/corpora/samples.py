"""A share of a split that stands for all of it, whatever order its genres come in."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def evenly_spread(items: Sequence[Item], most: int) -> list[Item]:
    count = min(most, len(items))
    return [items[index * len(items) // count] for index in range(count)]


def with_rare_tags(chosen: Sequence[int], sentences: Sequence[Sequence[str | None]], least: int) -> list[int]:
    """The indices `chosen`, and more, so that each tag is in at least so many sentences or else in all that have it."""
    places = defaultdict(list)
    for index, tags in enumerate(sentences):
        for tag in dict.fromkeys(filter(None, tags)):
            places[tag].append(index)
    kept = set(chosen)
    for indices in sorted(places.values(), key=len):
        others = [index for index in indices if index not in kept]
        kept.update(evenly_spread(others, least - (len(indices) - len(others))))
    return sorted(kept)
