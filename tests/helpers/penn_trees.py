"""Penn trees of our own, one for each construction that the converter covers."""

from pathlib import Path

import yaml

from ccgformer.data_loading.penn_to_ccg.conversion import convert
from ccgformer.data_loading.penn_to_ccg.tables import english
from ccgformer.data_loading.sentences import Sentence

_FILE = Path(__file__).parents[1] / "data_loading" / "penn_to_ccg" / "constructions.yaml"
CONSTRUCTIONS = {
    name: {key: " ".join(text.split()) for key, text in entry.items()}
    for name, entry in yaml.safe_load(_FILE.read_text()).items()
}
TREES = {name: entry["tree"] for name, entry in CONSTRUCTIONS.items()}


def converted(brackets, tables=None):
    return convert(Sentence("1", [], brackets=" ".join(brackets.split())), tables or english())


def supertags(sentence):
    return " ".join(f"{word}|{tag}" for word, tag in zip(sentence.tokens, sentence.tags, strict=True))
