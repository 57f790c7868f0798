"""`python -m ccgformer.scripts.write_cards`, in a clone: bring `model_cards` up to date. It is not public API."""

from pathlib import Path

from ..training.hub.recipe_cards import card_of
from ..training.recipes import recipe_names

if __name__ == "__main__":
    for name in recipe_names():
        folder = Path("model_cards", name)
        (folder / "README.md").write_text(card_of(folder), "utf-8", newline="\n")
