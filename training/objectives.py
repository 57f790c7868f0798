"""Which objective trains which model."""

from typing import Any

from ccgformer.training.objective_base import Objective
from ccgformer.training.objective_parsing import ParsingObjective
from ccgformer.training.objective_tagging import TaggingObjective

_OBJECTIVES: dict[str, type[Objective]] = {
    "taginsert": TaggingObjective,
    "constructive-supertagger": TaggingObjective,
    "incremental-ccg-parser": ParsingObjective,
}


def objective_for(config: Any) -> type[Objective]:
    return _OBJECTIVES[config.model_type]
