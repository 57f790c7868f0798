"""Which objective trains which model."""

from typing import Any

from ccgformer.training.objectives.base import Objective
from ccgformer.training.objectives.beam import BeamObjective
from ccgformer.training.objectives.parsing import ParsingObjective
from ccgformer.training.objectives.reinforce import ReinforceObjective
from ccgformer.training.objectives.tagging import TaggingObjective

_OF_PARSERS: dict[str, type[Objective]] = {
    "local": ParsingObjective,
    "bso": BeamObjective,
    "crf": BeamObjective,
    "reinforce": ReinforceObjective,
}


def objective_for(config: Any) -> type[Objective]:
    return _OF_PARSERS[config.objective] if config.model_type == "incremental-ccg-parser" else TaggingObjective
