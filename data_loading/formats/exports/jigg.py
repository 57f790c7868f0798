"""Jigg's XML, which ccg2lambda reads: a sentence's tokens, then each derivation as a flat list of linked spans."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ....modeling.ccg.category import Category
from ....modeling.errors import InputError
from ...files.entries import REFUSE, Faults
from ...files.text_files import prefixed
from ...sentences import Sentence
from ..reader_parts.boxer_trees import BoxerNode
from ..reader_parts.parser_output import failure, or_failure, with_score
from ..reader_parts.parser_trees import category_of, glued, inner, leaf, sentence_of
from ..reader_parts.xml_entries import Element, xml_entries
from .trees import Node, RankedTree, Word, framed, with_words
from .xml_tags import DECLARATION, empty_tag, start_tag

_BARE_FEATURE = re.compile(r"(?<=[\[,])[^\[\],=/\\|()]+(?=(?:,[^\[\]]*)?\])")
# ccg2lambda parses `base` as logic. It respells a lone `&` and some other signs itself, unless `_` comes first.
_UNFIT_FOR_LOGIC = re.compile(r"[\\^|=\s\0-\x1f\ud800-\udfff\ufffe\uffff]|(?<=.)&|&(?=.)|^_", re.DOTALL)

_OFFSETS = ("characterOffsetBegin", "characterOffsetEnd")

_Token = tuple[str, str | None, str | None]  # A word, its POS tag and its lemma.


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    """A sentence with no `ccg` element is a failure."""
    for count, entry in enumerate(xml_entries(path, "sentence", ("root", "document", "sentences"), "Jigg's XML"), 1):
        place = f"{path}:{entry.line}"
        with faults.entry(), prefixed(place):
            sentence = _sentence(entry, entry.attributes.get("name", entry.attributes.get("id", str(count))), place)
            yield replace(sentence, offsets=_token_offsets(entry))


def _token_offsets(entry: Element) -> list[tuple[int, int]] | None:
    tokens = (token for group in entry.all("tokens") for token in group.all("token"))
    pairs = [[token.attributes.get(name, "")[:18] for name in _OFFSETS] for token in tokens]
    are_given = pairs and all(start.isdecimal() and end.isdecimal() for start, end in pairs)
    return [(int(start), int(end)) for start, end in pairs] if are_given else None


def _sentence(entry: Element, id: str, place: str) -> Sentence:
    tokens = [token for group in entry.all("tokens") for token in group.all("token")]
    words = [_word(token) for token in tokens]
    trees = [ccg for ccg in entry.all("ccg") if ccg.children]
    if not trees:
        texts, pos, lemmas = zip(*words, strict=True) if words else ((), (), ())
        return failure(id, place, texts, pos, lemmas)
    by_id = {token.need("id"): word for token, word in zip(tokens, words, strict=True)}
    if len(by_id) < len(words):
        raise InputError("two tokens have one id")
    found = [with_score(sentence_of(_tree(ccg, by_id), id, place), ccg.attributes.get("score")) for ccg in trees]
    sentence = replace(found[0], analyses=[one.analyses[0] for one in found])
    return sentence if "status" in entry.attributes else or_failure(sentence)


def _word(token: Element) -> _Token:
    notes = token.attributes
    return token.need("surf", "form", "word"), notes.get("pos"), notes.get("lemma", notes.get("base"))


def _tree(ccg: Element, words: dict[str, _Token]) -> BoxerNode:
    """Jigg lists several roots for a parse in fragments.

    It has since renamed `category` to `symbol`, and both `child` and `terminal` to `children`.
    """
    spans = {span.need("id"): span for span in ccg.all("span")}
    order, pending = [], ccg.need("root").split()
    if not pending:
        raise InputError(f"the <ccg> in line {ccg.line} names no root")
    while pending:
        if (name := pending.pop()) not in spans:
            raise InputError(f"the span '{name[:40]}' is missing from the <ccg> in line {ccg.line}, or is used twice")
        span = spans.pop(name)
        links = span.need("child", "terminal", "children").split()
        is_leaf = len(links) == 1 and links[0] in words and links[0] not in spans
        order.append((span, links, is_leaf))
        pending += [] if is_leaf else links
    if [links[0] for _, links, is_leaf in reversed(order) if is_leaf] != list(words):
        raise InputError(f"the leaves of the <ccg> in line {ccg.line} are not the sentence's tokens in their order")
    nodes: list[BoxerNode] = []
    for span, links, is_leaf in reversed(order):
        category = category_of(span.need("category", "symbol").replace("=true", ""))
        if is_leaf:
            nodes.append(leaf(category, *words[links[0]]))
        else:
            first = len(nodes) - len(links)
            nodes[first:] = [inner(category, nodes[first:], span.attributes.get("rule", ""))]
    return glued(nodes)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    return framed(f"{DECLARATION}<root>", _documents(sentences), "</root>\n")


def _documents(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Each sentence, after the tags that open its document if it is the first there."""
    opening, closing = "", "</sentences></document>"
    for number, (sentence, words, readings) in enumerate(with_words(sentences, "jigg")):
        own = start_tag("document", id=sentence.document) + "<sentences>\n"
        before, opening = "" if own == opening else closing * bool(number) + own, own
        yield before + "\n".join(_sentence_lines(f"s{number}", sentence, words, readings)) + "\n"
    yield closing if opening else "<document><sentences>\n" + closing


def _offsets(offsets: Sequence[tuple[int, int]]) -> dict[str, int]:
    return dict(zip(_OFFSETS, (offsets[0][0], offsets[-1][1]), strict=True)) if offsets else {}


def _sentence_lines(
    id: str, sentence: Sentence, words: Sequence[Word], readings: Sequence[RankedTree]
) -> Iterator[str]:
    offsets = sentence.offsets or ()
    yield start_tag("sentence", id=id, name=sentence.id, status=readings[0].status, **_offsets(offsets))
    yield " <tokens>"
    for start, word in enumerate(words):
        base = _UNFIT_FOR_LOGIC.sub(_percent_encoded, word.lemma)
        lemma = None if base == word.lemma else word.lemma
        spelling = {"surf": word.text, "base": base, "lemma": lemma, "pos": word.pos}
        token = empty_tag("token", id=f"{id}_{start}", start=start, **spelling, **_offsets(offsets[start : start + 1]))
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
