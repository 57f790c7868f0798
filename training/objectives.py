"""Which objective trains which model."""

from typing import Any

from ccgformer.training.objective_base import Objective
from ccgformer.training.objective_tagging import TaggingObjective


def objective_for(config: Any) -> type[Objective]:
    return TaggingObjective
