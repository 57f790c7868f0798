"""A reader that holds few analyses, and what it costs to go back for one that it dropped.

After each token the reader keeps the `--reader_beam` best analyses that continue those it held, two by default. Its
beam has failed or collapsed when none of them can take the next token as well as some dropped analysis can. It then
goes back to where it dropped that one, and reads on again, trying each token's analyses from the likeliest down until
it meets the one that it needs. Afterwards it holds the best analyses of all.

The wide beam has already found and ranked all that the reader could go back for. So the reader needs no search of its
own, uses no later word, and ends in the parse of `--final`. It never misses a collapse or repairs in vain, as people
do, and it cannot recover an analysis that `--beam` has lost too.

- `repair_distance`: how many earlier tokens it reads again. It is 0 where there is no repair.
- `repair_rebuilt`: how many analyses of those tokens it rebuilds: the sum of the needed one's ranks at each.
- `repair_cost`: log2(1 + `repair_rebuilt`). A few repairs are huge, so this is the one for a regression.
"""

import math
from collections.abc import Sequence

from ..columns import Measures


class RepairingReader:
    """Reads one sentence. An analysis is known by its place in the wide beam, from 0 for the best."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._parents: list[Sequence[int]] = [()]  # Both have an entry for the start, then one for each token.
        self._held = [{0}]

    def read(self, parents: Sequence[int]) -> Measures:
        """For each analysis after the next token, `parents` has the one before it that it continues."""
        needed, distance, rebuilt = parents[0], 0, 0
        for held, earlier in zip(reversed(self._held), reversed(self._parents), strict=True):
            if needed in held:
                break
            held.add(needed)  # A later repair need not rebuild it again.
            needed, distance, rebuilt = earlier[needed], distance + 1, rebuilt + needed + 1
        within_reach = [place for place, parent in enumerate(parents) if distance or parent in self._held[-1]]
        self._parents.append(parents)
        self._held.append(set(within_reach[: self._size]))
        return {"repair_distance": distance, "repair_rebuilt": rebuilt, "repair_cost": math.log2(1 + rebuilt)}
