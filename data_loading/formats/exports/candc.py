"""The XML of the C&C parser: a `ccg` element for each derivation, which nests `rule` elements over `lf` leaves.

Readers count `ccg` elements to number the sentences, so a failed sentence has one too.

That one joins its words, of category `X`, by `glue`. A derivation opens with `<ccg sentence name id>`, where `id` is
its rank. C&C's and depccg's own `xml` are read too.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from ....modeling.errors import InputError
from ...files.entries import REFUSE, Faults
from ...files.text_files import prefixed
from ...sentences import Sentence
from ..reader_parts.boxer_trees import BoxerNode
from ..reader_parts.parser_output import Ranked, failure, n_best_lists, or_failure, with_score
from ..reader_parts.parser_trees import category_of, glued, inner, leaf, sentence_of
from ..reader_parts.xml_entries import LINE, fold_element, need, xml_entries
from .trees import Node, Word, framed, indent, with_words
from .xml_tags import DECLARATION, empty_tag, start_tag


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    return n_best_lists(_read_entries(path, faults))


def _read_entries(path: Path, faults: Faults) -> Iterator[Ranked]:
    for count, entry in enumerate(xml_entries(path, "ccg", ("candc", "ccg"), "C&C's XML"), 1):
        notes, place = entry.attrib, f"{path}:{entry.get(LINE)}"
        id = notes.get("name", notes.get("sentence", str(count)))
        with faults.entry():
            pieces = [fold_element(child, path, _node) for child in entry]
            with prefixed(place):
                sentence = sentence_of(glued(pieces), id, place) if pieces else failure(id, place)
            if notes.get("status") == "failed":
                sentence = failure(id, place, sentence.tokens, sentence.pos or (), sentence.lemmas or ())
            sentence = with_score(sentence if "status" in notes else or_failure(sentence), notes.get("score"))
            yield Ranked(sentence, 1 if notes.get("id") == "1" else None)


def _node(element: Element, children: list[BoxerNode]) -> BoxerNode:
    if element.tag not in ("rule", "lf") or (element.tag == "lf" and children):
        raise InputError(f"expected a <rule> or an empty <lf> but found <{element.tag[:40]}>")
    category, notes = category_of(need(element, "cat")), element.attrib
    if element.tag == "rule":
        return inner(category, children, notes.get("type", ""))
    return leaf(category, need(element, "word", "surf"), notes.get("pos"), notes.get("lemma", notes.get("base")))


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    return framed(f"{DECLARATION}<candc>\n", _written_entries(sentences), "</candc>\n")


def _written_entries(sentences: Iterable[Sentence]) -> Iterator[str]:
    for number, (sentence, words, readings) in enumerate(with_words(sentences, "candc"), 1):
        for reading in readings:
            opening = start_tag(
                "ccg", sentence=number, id=reading.rank, name=sentence.id, status=reading.status, score=reading.score
            )
            yield "\n".join([opening, *(_lines(reading.tree, words) if reading.tree else ()), "</ccg>\n"])


def _lines(tree: Node, words: Sequence[Word]) -> Iterator[str]:
    for node, depth, opens in tree.walk():
        if node.children:
            tag = start_tag("rule", type=node.rule, cat=node.category) if opens else "</rule>"
        else:
            word = words[node.start]
            annotation = {"word": word.text, "lemma": word.lemma, "pos": word.pos, "chunk": "O", "entity": word.entity}
            tag = empty_tag("lf", start=node.start, span=1, **annotation, cat=node.category)
        yield indent(depth + 1) + tag
