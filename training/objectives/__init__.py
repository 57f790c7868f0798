"""Which objective trains which model."""

from ...modeling.configuration_base import CcgformerConfig
from .base import Objective
from .beam import BeamObjective
from .parsing import ParsingObjective
from .reinforce import ReinforceObjective
from .tagging import TaggingObjective

_OF_PARSERS: dict[str, type[Objective]] = {
    "local": ParsingObjective,
    "bso": BeamObjective,
    "crf": BeamObjective,
    "reinforce": ReinforceObjective,
}


def objective_for(config: CcgformerConfig) -> type[Objective]:
    return _OF_PARSERS[config.objective] if config.model_type == "incremental-ccg-parser" else TaggingObjective
