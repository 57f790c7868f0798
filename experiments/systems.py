"""Which runs are seeds of one system, and what to call each system."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..evaluation.reports import Header
from ..evaluation.run_records import defining_settings
from ..modeling.errors import InputError

_MOST_NAMED_TRAITS = 3


@dataclass(frozen=True)
class Entrant:
    source: str
    name: str | None  # The user's name for its system.
    about: Header

    @property
    def recipe(self) -> str:
        return self.about.get("training", {}).get("recipe") or Path(self.source).name

    @property
    def seed(self) -> int | None:
        return self.about.get("training", {}).get("seed")

    @property
    def traits(self) -> dict[str, object]:
        """How it was trained and decoded. A run that does not say has nothing in common with another."""
        about, training = self.about, self.about.get("training", {})
        trained = defining_settings(about["settings"]) if "settings" in about else {"source": self.source}
        origin = {"init": training.get("init"), "trained on": training.get("data", {}).get("name")}
        return trained | origin | {"rerank": about.get("rerank")} | about.get("decoding", {})


def by_system(entrants: Sequence[Entrant]) -> dict[str, list[int]]:
    """The runs' indices under each system's name."""
    systems: dict[str, list[int]] = {}
    for index, entrant in enumerate(entrants):
        name = entrant.name or _name(entrant, entrants)
        for other in (entrants[i] for i in systems.setdefault(name, [])):
            if (other.seed, other.traits) == (entrant.seed, entrant.traits):
                raise InputError(
                    f"{other.source} and {entrant.source} are {name} with the same seed; "
                    "leave one out, or name them apart as in NAME=RUN"
                )
        systems[name].append(index)
    return systems


def _name(entrant: Entrant, entrants: Sequence[Entrant]) -> str:
    """The recipe with what sets this system apart from its namesakes, or if that is too much, its first run's file."""
    traits = entrant.traits
    namesakes = [other for other in entrants if other.recipe == entrant.recipe and not other.name]
    own = [
        key for key in traits if traits[key] is not None and any(o.traits.get(key) != traits[key] for o in namesakes)
    ]
    if len(own) > _MOST_NAMED_TRAITS or "source" in own:
        return next(other.source for other in namesakes if other.traits == traits)
    return ", ".join([entrant.recipe, *(f"{key} {traits[key]}" for key in own)])
