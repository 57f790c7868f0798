"""Which objective trains which model."""

from typing import Any

from ccgformer.training.objective_base import Objective
from ccgformer.training.objective_beam import BeamObjective
from ccgformer.training.objective_parsing import ParsingObjective
from ccgformer.training.objective_reinforce import ReinforceObjective
from ccgformer.training.objective_tagging import TaggingObjective

_OF_PARSERS: dict[str, type[Objective]] = {
    "local": ParsingObjective,
    "bso": BeamObjective,
    "crf": BeamObjective,
    "reinforce": ReinforceObjective,
}


def objective_for(config: Any) -> type[Objective]:
    return _OF_PARSERS[config.objective] if config.model_type == "incremental-ccg-parser" else TaggingObjective
