"""The XML of the C&C parser: a `ccg` element for each derivation, which nests `rule` elements over `lf` leaves.

Readers count `ccg` elements to number the sentences, so a failed sentence has one too.
"""

from collections.abc import Iterable, Iterator, Sequence

from ccgformer.data_loading.formats.export_trees import Node, Word, framed, indent, with_words
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.xml_tags import DECLARATION, empty_tag, start_tag


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    return framed(f"{DECLARATION}<candc>\n", _entries(sentences), "</candc>\n")


def _entries(sentences: Iterable[Sentence]) -> Iterator[str]:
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
            annotation = {"word": word.text, "lemma": word.lemma, "pos": word.pos, "chunk": "O", "entity": "O"}
            tag = empty_tag("lf", start=node.start, span=1, **annotation, cat=node.category)
        yield indent(depth + 1) + tag
