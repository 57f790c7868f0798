from pathlib import Path

from ccgformer.inference.starters import starter_names
from ccgformer.training.recipes import recipe_names
from ccgformer.training.starters.cards import current_cards

CARDS = Path(__file__).parents[2] / "model_cards"


def test_the_cards_are_up_to_date_and_the_index_lists_every_named_model():
    cards = current_cards(CARDS)
    stale = [path for path, text in cards.items() if path.read_text("utf-8") != text]
    assert not stale, "run `ccgformer starter cards`"
    assert [name for name in recipe_names() if f"| [{name}](" not in cards[CARDS / "README.md"]] == []


def test_only_starters_have_folders_and_run_records_are_compressed():
    folders = {path.name for path in CARDS.iterdir() if path.is_dir() and path.name != "__pycache__"}
    assert folders == {*starter_names(), "recipes", "studies"}
    assert list(CARDS.rglob("*.jsonl")) == []
