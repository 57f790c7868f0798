"""One Penn tree to one CCG derivation, by the method of Hockenmaier and Steedman (2007)."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...modeling.ccg.normal_form import normal_form
from ..files.entries import Faults
from ..formats import penn
from ..sentences import Analysis, Sentence
from .bracketing.roles import mark_roles
from .categories.assignment import Assignment
from .checks import check
from .nodes import Node, Unconvertible, parse, refusing_surprises
from .repairs.comparisons import attach_comparisons
from .repairs.function_tags import supply_function_tags
from .repairs.missing_traces import restore_traces
from .repairs.run_ons import join_run_ons
from .repairs.slips import lift_auxiliaries, mend_slips
from .repairs.tokens import hoist_marks, prune, repair_tokens
from .repairs.traces import Traces, collapse_empty_phrases
from .repairs.verb_forms import mark_verb_forms
from .tables import Tables, english

logger = logging.getLogger(__name__)


def read_converted(path: Path, faults: Faults) -> Iterator[Sentence]:
    """The sentences of a file of Penn trees that can be converted."""
    failed = 0
    for sentence in penn.read(path, faults, traces=True):
        try:
            if converted := convert(sentence, english()):
                yield converted
        except Unconvertible:
            failed += 1
    if failed:
        logger.warning("%s: %d tree(s) have no CCG derivation; `ccgformer derive` lists the causes", path, failed)


@refusing_surprises()
def convert(sentence: Sentence, tables: Tables) -> Sentence | None:
    """The sentence with CCGbank's tokens and a derivation, or None if it has only mark-up. Raises `Unconvertible`.

    Its `brackets` must have their traces.
    """
    assert sentence.brackets is not None
    root = Node("FRAG", [parse(sentence.brackets)])
    repair_tokens(root, tables)
    words = root.words()
    if not words:
        return None
    if all(word.is_mark for word in words):
        raise Unconvertible("nothing but punctuation")
    collapse_empty_phrases(root)
    lift_auxiliaries(root)
    supply_function_tags(root, tables)
    mark_verb_forms(root)
    restore_traces(root, tables)
    Traces(root, tables).resolve()
    prune(root)
    hoist_marks(root)
    mend_slips(root)
    attach_comparisons(root)
    join_run_ons(root, tables)
    mark_roles(root, tables)
    assert root.words() == words
    piece = Assignment(root, tables).build(root)
    if piece.gap:
        raise Unconvertible("a gap is never filled")
    tree = normal_form(piece.tree)
    check(tree, tables)
    analysis = Analysis([leaf.category.text for leaf in tree.leaves()], "supertag", tree)
    tokens, pos = [word.word for word in words], [word.tag for word in words]
    return replace(sentence, tokens=tokens, analyses=[analysis], pos=pos, brackets=None)
