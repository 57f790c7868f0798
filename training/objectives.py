"""Which objective trains which model."""

from typing import Any

from ccgformer.modeling.configuration_parser import IncrementalCCGParserConfig
from ccgformer.training.objective_base import Objective
from ccgformer.training.objective_parsing import ParsingObjective
from ccgformer.training.objective_tagging import TaggingObjective


def objective_for(config: Any) -> type[Objective]:
    return ParsingObjective if isinstance(config, IncrementalCCGParserConfig) else TaggingObjective
