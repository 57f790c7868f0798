from pathlib import Path

from ccgformer.training.hub.recipe_cards import card_of
from ccgformer.training.recipes import recipe_names

CARDS = Path(__file__).parents[2] / "model_cards"


def test_every_named_model_has_a_card_that_is_up_to_date():
    cards = {name: CARDS / name / "README.md" for name in recipe_names()}
    stale = [
        name for name, card in cards.items() if not card.exists() or card.read_text("utf-8") != card_of(card.parent)
    ]
    assert not stale, "run python -m ccgformer.scripts.write_cards"
