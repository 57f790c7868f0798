"""Ids for tags."""

from collections.abc import Mapping, Sequence


class TagTable:
    """The training tags under their usual ids, then the new ones that one batch pins or invents."""

    def __init__(self, tags: Sequence[str], ids: Mapping[str, int]) -> None:
        self.names = list(tags)
        self.ids = dict(ids)

    def add(self, tag: str) -> int:
        if tag not in self.ids:
            self.ids[tag] = len(self.names)
            self.names.append(tag)
        return self.ids[tag]
