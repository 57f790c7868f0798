"""Filling the patterns of `patterns.yaml`, which explains their notation."""

import random
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import yaml

from ...sentences import Sentence
from ..conversion import convert
from ..nodes import Unconvertible
from ..tables import Tables
from .phrases import Phrase, Unfit, recased, with_capital
from .stock import Stock

_FOLDER = Path(__file__).parent
_SLOT = re.compile(r"<([\w.]+)>")
_KINDS = ("transitive", "prepositional", "ditransitive", "placed", "oblique", "linking")
_MIXED_KINDS = {"act": ("transitive",) * 5 + ("prepositional", "placed"), "any": ("transitive",) * 3 + _KINDS[:5]}
_SHARE_OF_SCENES = 0.55
_TRIES = 200


class Examples:
    """Penn trees of rare constructions, made from the trees that it is given and from some everyday ones."""

    def __init__(self, trees: Iterable[str]) -> None:
        # Without YAML's guessing of types, the words "on" and "no" stay words.
        patterns = yaml.load((_FOLDER / "patterns.yaml").read_text("utf-8"), yaml.BaseLoader)
        self.shares = {name: int(share) for name, share in patterns["shares"].items()}
        self.rules = {name: rule.split() if isinstance(rule, str) else rule for name, rule in patterns["rules"].items()}
        self.whole = patterns["whole"]
        self.generator = random.Random(0)
        self.real, self.scenes = Stock(self.generator), Stock(self.generator, is_everyday=True)
        for tree in trees:
            self.real.add(tree)
        for tree in (_FOLDER / "scenes.mrg").read_text("utf-8").splitlines():
            self.scenes.add(tree)
        self.scenes.sentences = self.real.sentences
        self.scenes.phrases |= {name: self.real.phrases[name] for name in ("opener", "adverbial")}

    def counts(self, total: int) -> dict[str, int]:
        """How many of so many examples each construction gets."""
        return {name: round(total * share / sum(self.shares.values())) for name, share in self.shares.items()}

    def derived(self, construction: str, tables: Tables) -> Iterator[Sentence]:
        """The derivations of those trees that convert, which nearly all do."""
        for tree in self.draw(construction):
            with suppress(Unconvertible):
                if sentence := convert(Sentence(id=construction, tokens=[], brackets=tree), tables):
                    yield sentence

    def draw(self, construction: str) -> Iterator[str]:
        """Trees that all differ, until no more can be found. The same trees given always lead to the same ones."""
        seen: set[str] = set()
        frame = "@" if construction in self.whole else "<frame>"
        while True:
            stock = self.scenes if self.generator.random() < _SHARE_OF_SCENES else self.real
            # Choices are kept while parts are tried, or the patterns that ask least would crowd out the others.
            for _ in range(_TRIES):
                pattern = self._expanded(frame).replace("@", self._expanded(f"<{construction}>"))
                if (tree := self._filled(pattern, stock) or self._filled(pattern, self.real)) and tree not in seen:
                    break
            else:
                return
            seen.add(tree)
            yield tree

    def _expanded(self, pattern: str) -> str:
        def choice(slot: re.Match[str]) -> str:
            return self._expanded(self.generator.choice(self.rules[slot[1]])) if slot[1] in self.rules else slot[0]

        return _SLOT.sub(choice, pattern)

    def _filled(self, pattern: str, stock: Stock) -> str | None:
        for _ in range(_TRIES // 4):
            try:
                return with_capital(_SLOT.sub(_Parts(stock).text, pattern))
            except Unfit:
                continue
        return None


class _Parts(dict[str, object]):
    """One example's parts by their paths, such as `transitive.twin.object`. Each is drawn when it is first needed."""

    def __init__(self, stock: Stock) -> None:
        self.stock = stock

    def text(self, slot: re.Match[str]) -> str:
        return str(self[slot[1]])

    def __missing__(self, path: str) -> object:
        owner, _, step = path.rpartition(".")
        self[path] = self._step(self[owner], step.rstrip("23")) if owner else self._drawn(step.rstrip("23"))
        return self[path]

    def _drawn(self, name: str) -> object:
        if name in _KINDS or name in _MIXED_KINDS:
            return self.stock.clause(*_MIXED_KINDS.get(name, [name]))
        if name == "sentence":
            return self.stock.pick(self.stock.sentences)
        return self.stock.pick(self.stock.phrases[name])

    def _step(self, owner: object, name: str) -> object:
        if isinstance(owner, str):
            return recased(owner, name)
        if name in ("twin", "kin", "quality"):
            return getattr(self.stock, name)(owner)
        if name == "be" and isinstance(owner, Phrase):
            return self.stock.pick([owner.is_, owner.was])
        return getattr(owner, name)
