"""The runs whose order is drawn, as users name them: insertion models, or their run records."""

from collections.abc import Sequence
from pathlib import Path

from ...evaluation.run_records import is_record
from ...modeling.errors import InputError
from ..runs import Gold, Run, is_file, named

_NO_ORDER = "so it has no insertion order; give a model such as taginsert or constructive-taginsert"


def ordered_runs(runs: Sequence[str], gold: Gold, device: str | None, threshold: float | None) -> dict[str, Run]:
    """Each under its label. A run without a name goes by its recipe or, if another run shares that, by its path."""
    names, sources = zip(*map(named, runs), strict=True)
    if threshold is not None and all(map(is_file, sources)):
        raise InputError("--threshold needs a model; records are drawn as they were decoded")
    opened = [_record(Path(one), gold) if is_file(one) else _model(one, gold, device, threshold) for one in sources]
    recipes = [run.about.get("training", {}).get("recipe") for run in opened]
    labels = [
        name or (recipe if recipe and recipes.count(recipe) == 1 else source)
        for name, recipe, source in zip(names, recipes, sources, strict=True)
    ]
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        raise InputError(f"two runs are called {twice}; leave one out, or name them apart as in NAME=RUN")
    return dict(zip(labels, opened, strict=True))


def _record(path: Path, gold: Gold) -> Run:
    if not is_record(path):
        cause = "this is not a run record" if path.exists() else "no such file"
        raise InputError(f"{path}: {cause}; give a model, or a file from `ccgformer score --record`")
    run = gold.of_file(path)
    if run.pairs and not any(predicted.analyses[0].steps for predicted, _ in run.pairs):
        kind = "parser" if run.parses else "model that tags all words at once"
        raise InputError(f"{path} records a {kind}, {_NO_ORDER}")
    return run


def _model(name: str, gold: Gold, device: str | None, threshold: float | None) -> Run:
    from ...inference.predictor import load

    predictor = load(name, device=device, precision="float32")
    if predictor.is_parser or not predictor.model.config.has_decoder:
        raise InputError(f"{name} {'is a parser' if predictor.is_parser else 'tags all words at once'}, {_NO_ORDER}")
    return gold.of_model(name, predictor, {"threshold": 1 if threshold is None else threshold})
