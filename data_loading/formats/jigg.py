"""Jigg's XML, which ccg2lambda reads: a sentence's tokens, then each derivation as a flat list of linked spans."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ccgformer.data_loading.formats.export_trees import Node, RankedTree, Word, framed, with_words
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.xml_tags import DECLARATION, empty_tag, start_tag
from ccgformer.modeling.ccg.category import Category

_BARE_FEATURE = re.compile(r"(?<=[\[,])[^\[\],=/\\|()]+(?=(?:,[^\[\]]*)?\])")
# ccg2lambda parses `base` as logic. It respells a lone `&` and some other signs itself, unless `_` comes first.
_UNFIT_FOR_LOGIC = re.compile(r"[\\^|=\s\0-\x1f\ud800-\udfff\ufffe\uffff]|(?<=.)&|&(?=.)|^_", re.DOTALL)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    entries = (
        "\n".join(_sentence_lines(f"s{number}", sentence.id, words, readings)) + "\n"
        for number, (sentence, words, readings) in enumerate(with_words(sentences, "jigg"))
    )
    return framed(f"{DECLARATION}<root><document><sentences>\n", entries, "</sentences></document></root>\n")


def _sentence_lines(id: str, name: str, words: Sequence[Word], readings: Sequence[RankedTree]) -> Iterator[str]:
    yield start_tag("sentence", id=id, name=name, status=readings[0].status)
    yield " <tokens>"
    for start, word in enumerate(words):
        base = _UNFIT_FOR_LOGIC.sub(_percent_encoded, word.lemma)
        lemma = None if base == word.lemma else word.lemma
        token = empty_tag(
            "token", id=f"{id}_{start}", start=start, surf=word.text, base=base, lemma=lemma, pos=word.pos
        )
        yield f"  {token}"
    yield " </tokens>"
    for reading in readings:
        if reading.tree and not reading.failed:
            tree_id = f"{id}_ccg{reading.rank - 1}"
            notes = {"rank": reading.rank, "status": reading.status, "score": reading.score}
            yield " " + start_tag("ccg", id=tree_id, root=f"{tree_id}_sp0", **notes)
            yield from (f"  {span}" for span in _spans(reading.tree, tree_id, id))
            yield " </ccg>"
    yield "</sentence>"


def _percent_encoded(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode(errors="surrogatepass"))


def _spans(tree: Node, tree_id: str, sentence_id: str) -> Iterator[str]:
    ids = {node: f"{tree_id}_sp{number}" for number, node in enumerate(tree.nodes())}
    for node, id in ids.items():
        if node.children:
            links = {"rule": node.rule, "child": " ".join(ids[child] for child in node.children)}
        else:
            links = {"terminal": f"{sentence_id}_{node.start}"}
        root = "true" if node is tree else None  # Without it, ccg2lambda leaves the formula unfinished.
        yield empty_tag(
            "span", id=id, begin=node.start, end=node.end, category=_spelling(node.category), **links, root=root
        )


@lru_cache(maxsize=2**12)
def _spelling(category: Category) -> str:
    """Every feature needs a value, as in `S[dcl=true]`."""
    return _BARE_FEATURE.sub(r"\g<0>=true", category.text)
