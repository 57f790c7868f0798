"""The `evaluate` modules. Each has a folder in the library's layout, with a script of the same name and a card.

`evaluate.load` runs a copy of a script, so these import ccgformer by its full name.
"""

from pathlib import Path

from ...modeling.errors import InputError, did_you_mean


def metric_path(name: str) -> str:
    """What `evaluate.load` and `evaluate.combine` take for the metric `tag_accuracy` or `parse_scores`."""
    folders = {card.parent.name: card.parent for card in Path(__file__).parent.glob("*/README.md")}
    if name not in folders:
        raise InputError(f"there is no metric '{name}'; {did_you_mean(name, folders)}")
    return str(folders[name])
