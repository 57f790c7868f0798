"""depccg's `json`: one object that lists each sentence's derivations under its number."""

import re
from collections.abc import Iterator
from pathlib import Path

from ....modeling.errors import InputError
from ...files.entries import REFUSE, Faults
from ...files.json_lines import JsonObject
from ...files.text_files import located, read_lines
from ...sentences import Sentence
from ..reader_parts.boxer_trees import BoxerNode
from ..reader_parts.json_trees import fold_tree, json_entries, text_of
from ..reader_parts.parser_output import Ranked, failure, n_best_lists, or_failure, with_score
from ..reader_parts.parser_trees import category_of, inner, leaf, sentence_of

_NOT_JSON = re.compile(r'(?<="log_prob": )(?:-?Infinity|NaN)')  # As depccg scores a failure.


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    lines = ((number, _NOT_JSON.sub("null", line)) for number, line in read_lines(path))
    for number, id, trees in json_entries(lines, path, "map"):
        with faults.entry(), located(path, number):
            if not isinstance(trees, list):
                raise InputError("expected a list of derivations under each sentence's number; is this depccg's JSON?")
            place = f"{path}:{number}"
            found = [with_score(sentence_of(fold_tree(tree, _node), id, place), tree.get("log_prob")) for tree in trees]
            yield from n_best_lists(Ranked(or_failure(one)) for one in found or [failure(id, place)])


def _node(fields: JsonObject, children: list[BoxerNode]) -> BoxerNode:
    category = category_of(text_of(fields, "cat"))
    if children:
        return inner(category, children, text_of(fields, "type", default=""))
    pos, lemma = text_of(fields, "pos", default=""), text_of(fields, "lemma", "base", default="")
    return leaf(category, text_of(fields, "word", "surf"), pos, lemma)
