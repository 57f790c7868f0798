"""How often a garden-path sentence ends in its grammatical reading.

That is a whole declarative in which the disambiguating verb is finite and in its place. For NP/S, it heads the first
verb's complement. For NP/Z, it heads the sentence, with the noun before it as subject. For MV/RR, it heads the
sentence, after a passive.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Unpack

from ...data_loading.sentences import Sentence
from ...inference.predictor import Predictor
from ...modeling.decoding_options import DecodingOptions
from ...reading_measures.stimuli.garden_path_items import Item
from .suite import head_position


def readings(parser: Predictor, items: Sequence[Item], **options: Unpack[DecodingOptions]) -> dict[str, dict[str, int]]:
    """By construction."""
    right = Counter[str]()
    documents = parser.documents([" ".join(item.ambiguous.words) for item in items], **options)
    for item, (sentence, *_) in zip(items, documents, strict=True):
        start = sum(len(word) + 1 for word in item.ambiguous.words[: item.ambiguous.position])
        verb = sum(first < start for first, _ in sentence.offsets or ())
        right[item.construction] += is_grammatical(sentence, verb, item.construction)
    sizes = Counter(item.construction for item in items)
    counts = {name: {"right": right[name], "of": size} for name, size in sizes.items()}
    return counts | {"all": {"right": right.total(), "of": len(items)}}


def is_grammatical(sentence: Sentence, verb: int, construction: str) -> bool:
    """Whether the parse is a whole declarative, in which the disambiguating verb is finite and has its proper place."""
    tags = [tag or "" for tag in sentence.tags]
    if sentence.status != "ok" or not sentence.tree or sentence.tree.category.text != "S[dcl]":
        return False
    if not tags[verb].lstrip("(").startswith("S[dcl]"):
        return False
    subjects = {link.argument for link in sentence.dependencies if (link.predicate, link.slot) == (verb, 1)}
    governors = {link.predicate for link in sentence.dependencies if link.argument == verb and link.predicate < verb}
    if construction == "NP/S":  # The first verb takes the clause, whose subject is the noun that looked like an object.
        return verb - 1 in subjects and any(tags[word] == r"(S[dcl]\NP)/S[dcl]" for word in governors)
    if head_position(sentence.tree) != verb:
        return False
    if construction == "NP/Z":
        return verb - 1 in subjects
    return any(tag.lstrip("(").startswith("S[pss]") for tag in tags[:verb])
