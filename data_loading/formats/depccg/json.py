"""depccg's `json`: one object that lists each sentence's derivations under its number."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ccgformer.data_loading.entries import REFUSE, Faults
from ccgformer.data_loading.formats.reading.boxer_trees import BoxerNode
from ccgformer.data_loading.formats.reading.json_trees import fold_tree, json_entries, text_of
from ccgformer.data_loading.formats.reading.parser_output import Ranked, failure, n_best_lists, or_failure, with_score
from ccgformer.data_loading.formats.reading.parser_trees import category_of, inner, leaf, sentence_of
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.text_files import located
from ccgformer.modeling.errors import InputError


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    for number, id, trees in json_entries(path, "{"):
        with faults.entry(), located(path, number):
            if not isinstance(trees, list):
                raise InputError("expected a list of derivations under each sentence's number; is this depccg's JSON?")
            place = f"{path}:{number}"
            found = [with_score(sentence_of(fold_tree(tree, _node), id, place), tree.get("log_prob")) for tree in trees]
            yield from n_best_lists(Ranked(or_failure(one)) for one in found or [failure(id, place)])


def _node(fields: dict[str, Any], children: list[BoxerNode]) -> BoxerNode:
    category = category_of(text_of(fields, "cat"))
    if children:
        return inner(category, children, text_of(fields, "type", default=""))
    pos, lemma = text_of(fields, "pos", default=""), text_of(fields, "lemma", "base", default="")
    return leaf(category, text_of(fields, "word", "surf"), pos, lemma)
