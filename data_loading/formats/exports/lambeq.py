"""lambeq's JSON, one derivation a line, which `CCGTree.from_json` reads.

lambeq passes over the keys that say which sentence and reading a root belongs to. The pieces of an incomplete parse
hang from one node with its rule `UNK`, so the line loads but gives no diagram.

Features are dropped, `PP` is `p`, punctuation is `punc`, and the slash `|` is `/`. So scores on a file that is read
back are too low, and a warning says so. The output of `CCGTree.to_json` is read too, a tree a line or in one list.
"""

import json
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ....modeling.ccg.category import MAX_LENGTH, Category
from ....modeling.ccg.matching import S, is_punctuation, sought_by_cluster
from ...files.entries import REFUSE, Faults
from ...files.json_lines import JsonObject
from ...files.text_files import located, read_lines
from ...sentences import Sentence
from ..reader_parts.boxer_trees import BoxerNode
from ..reader_parts.json_trees import fold_tree, json_entries, text_of
from ..reader_parts.parser_output import Ranked, failure, n_best_lists, with_score
from ..reader_parts.parser_trees import category_of, category_of_mark, fold, glued, inner, leaf, sentence_of
from .trees import Node, as_application, readings

logger = logging.getLogger(__name__)

_RULES = {"": "L", "lex": "U", "glue": "UNK"}  # The others are C&C's names in capitals.
_UNKNOWN_TO_LAMBEQ = ("fs", "bxs", "funny", "appo")
_ATOMS = {"n": "N", "np": "NP", "s": "S", "p": "PP", "conj": "conj", "punc": ","}
_ATOM = re.compile(r"(?<![\w\[=,])[a-z]+\b")


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    """The trees may also be spread over lines, or stand in one list. `null` is a failure."""
    logger.warning("%s: lambeq's types have no features, so S stands for S[dcl] and scores will be too low", path)
    return n_best_lists(_entries(path, faults))


def _entries(path: Path, faults: Faults) -> Iterator[Ranked]:
    for count, (number, _, root) in enumerate(json_entries(read_lines(path), path, "array"), 1):
        notes, place = root if isinstance(root, dict) else {}, f"{path}:{number}"
        with faults.entry(), located(path, number):
            id, has_failed = text_of(notes, "id", default=str(count)), notes.get("status") == "failed"
            if root is None or (has_failed and not notes.get("children")):
                yield Ranked(failure(id, place))
                continue
            sentence = sentence_of(fold_tree(root, _node), id, place)
            sentence = failure(id, place, sentence.tokens) if has_failed else with_score(sentence, notes.get("score"))
            yield Ranked(sentence, 1 if notes.get("rank") == 1 else None)


def _node(fields: JsonObject, children: list[BoxerNode]) -> BoxerNode:
    name, rule = text_of(fields, "type"), text_of(fields, "rule", default="").lower()
    category = category_of(_ATOM.sub(lambda atom: _ATOMS.get(atom[0], atom[0].upper()), name, count=MAX_LENGTH))
    if not children:
        word = text_of(fields, "text")
        return leaf(category_of_mark(word) if name == "punc" else category, word)
    return glued(children) if (name, rule) == ("x", "unk") else inner(category, children, rule)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for number, sentence in enumerate(sentences, 1):
        for reading in readings(sentence, "lambeq"):
            notes = {"sentence": number, "id": sentence.id, "rank": reading.rank, "status": reading.status}
            if reading.score is not None:
                notes["score"] = reading.score
            pieces = _pieces(reading.tree)
            if reading.status == "ok":
                root = pieces[0]
            else:
                root = Node(Category.atom("X"), "glue", 0, len(sentence.tokens), tuple(pieces))
            yield json.dumps(notes).removesuffix("}") + ", " + _text(root, sentence.tokens).removeprefix("{") + "\n"


def _pieces(tree: Node | None) -> list[Node]:
    """The fragments that glue holds together, with only the rules that lambeq has."""
    pieces = []
    while tree and tree.rule == "glue":
        piece, tree = tree.children
        pieces.append(_in_lambeq_rules(piece))
    return [*pieces, _in_lambeq_rules(tree)] if tree else []


def _in_lambeq_rules(tree: Node) -> Node:
    return fold(tree, lambda node: node.children, lambda node, parts: _restated(replace(node, children=tuple(parts))))


def _restated(node: Node) -> Node:
    if node.rule == "tr":
        return replace(node, rule="ftr" if node.category.slash == "/" else "btr")
    if node.rule == "lex" and node.category.is_atom and sought_by_cluster(node.children[0].category, S) is not None:
        return _gapped_clause(node)
    if len(node.children) < 2:
        return node
    left, right = node.children
    if node.rule in _UNKNOWN_TO_LAMBEQ:
        return as_application(node.category, left, right)
    # lambeq gives punctuation no wire, so nothing can take it as an argument.
    if node.rule == "ltc" or (node.rule == "ba" and is_punctuation(left.category)):
        return replace(node, rule="lp", children=(left, right.changed_to(node.category)))
    if node.rule == "rtc" or (node.rule == "fa" and is_punctuation(right.category)):
        return replace(node, rule="rp", children=(left.changed_to(node.category), right))
    return node


def _gapped_clause(node: Node) -> Node:
    """A diagram cannot copy the missing verb, so the remnants apply to each other to make their clause."""
    remnants, pending = [], [node.children[0]]
    while pending:
        part = pending.pop()
        if part.rule in ("fc", "fx", "bc", "lp", "rp"):
            pending += reversed(part.children)
        else:
            remnants.append(part.children[0] if part.rule in ("ftr", "btr") else part)
    clause, *others = remnants
    for remnant in others:
        if is_punctuation(remnant.category):
            clause = Node(clause.category, "rp", clause.start, remnant.end, (clause, remnant))
        elif is_punctuation(clause.category):
            clause = Node(remnant.category, "lp", clause.start, remnant.end, (clause, remnant))
        else:
            clause = as_application(node.category, clause, remnant)
    return clause.changed_to(node.category)


def _text(tree: Node, tokens: Sequence[str]) -> str:
    """Written piece by piece, because `json` recurses."""
    parts = []
    follows_sibling = False
    for node, _, opens in tree.walk():
        if opens:
            fields = f'"type": {json.dumps(_type(node.category))}, "rule": "{_RULES.get(node.rule, node.rule.upper())}"'
            if node.children:
                rest = ', "children": ['
            else:
                rest = "}" if node.rule else f', "text": {json.dumps(tokens[node.start])}}}'
            parts.append(", " * follows_sibling + "{" + fields + rest)
        else:
            parts.append("]}")
        follows_sibling = not (opens and node.children)
    return "".join(parts)


@lru_cache(maxsize=2**12)
def _type(category: Category, bracketed: bool = False) -> str:
    """Features are dropped, or each would make a type of wire of its own."""
    if category.slash:
        slash = "\\" if category.slash.startswith("\\") else "/"
        text = _type(category.result, True) + slash + _type(category.argument, True)
        return f"({text})" if bracketed else text
    if is_punctuation(category):
        return "punc"
    if ")(" in category.name:  # UD-CCG's tag for some conjunctions.
        return "conj"
    return "p" if category.name == "PP" else category.name.lower()
