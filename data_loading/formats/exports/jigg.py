r"""Jigg's XML, which ccg2lambda reads: a sentence's tokens, then each derivation as a flat list of linked spans.

A sentence is `<sentence id name>`, and each derivation `<ccg rank>`. A failure has tokens and no `<ccg>`. ccg2lambda
parses a token's `base` as logic, so spaces, control characters, `\ ^ | = &` and a leading `_` are percent-encoded
there, as in `AT%26T`, and `lemma` has the exact form. depccg's `jigg_xml` is read too, without any formulas.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element

from ....modeling.ccg.category import Category
from ....modeling.errors import InputError
from ...files.entries import REFUSE, Faults
from ...files.text_files import prefixed
from ...sentences import Sentence
from ..reader_parts.boxer_trees import BoxerNode
from ..reader_parts.parser_output import failure, or_failure, with_score
from ..reader_parts.parser_trees import category_of, fold, glued, inner, leaf, sentence_of
from ..reader_parts.xml_entries import LINE, need, xml_entries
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
        place, tokens = f"{path}:{entry.get(LINE)}", entry.findall("tokens/token")
        with faults.entry(), prefixed(place):
            sentence = _sentence(entry, tokens, entry.get("name", entry.get("id", str(count))), place)
            pairs = [[token.get(name, "")[:18] for name in _OFFSETS] for token in tokens]
            are_given = pairs and all(start.isdecimal() and end.isdecimal() for start, end in pairs)
            yield replace(sentence, offsets=[(int(start), int(end)) for start, end in pairs] if are_given else None)


def _sentence(entry: Element, tokens: list[Element], id: str, place: str) -> Sentence:
    words = [(need(one, "surf", "form", "word"), one.get("pos"), one.get("lemma", one.get("base"))) for one in tokens]
    if not (trees := entry.findall("ccg/*/..")):
        texts, pos, lemmas = zip(*words, strict=True) if words else ((), (), ())
        return failure(id, place, texts, pos, lemmas)
    by_id = {need(token, "id"): word for token, word in zip(tokens, words, strict=True)}
    if len(by_id) < len(words):
        raise InputError("two tokens have one id")
    found = [with_score(sentence_of(_tree(ccg, by_id), id, place), ccg.get("score")) for ccg in trees]
    sentence = replace(found[0], analyses=[one.analyses[0] for one in found])
    return sentence if "status" in entry.attrib else or_failure(sentence)


def _tree(ccg: Element, words: dict[str, _Token]) -> BoxerNode:
    """Jigg lists several roots for a parse in fragments.

    It has since renamed `category` to `symbol`, and both `child` and `terminal` to `children`.
    """
    spans, leaves = {need(span, "id"): span for span in ccg.findall("span")}, list[str]()
    place = f"the <ccg> in line {ccg.get(LINE)}"

    def links(span: Element) -> list[str]:
        return need(span, "child", "terminal", "children").split()

    def take(name: str) -> Element:
        if name not in spans:
            raise InputError(f"the span '{name[:40]}' is missing from {place}, or is used twice")
        return spans.pop(name)

    def below(span: Element) -> list[Element]:
        names = links(span)
        return [] if len(names) == 1 and names[0] in words and names[0] not in spans else [*map(take, names)]

    def node(span: Element, children: list[BoxerNode]) -> BoxerNode:
        category = category_of(need(span, "category", "symbol").replace("=true", ""))
        if children or not links(span):
            return inner(category, children, span.get("rule", ""))
        leaves.extend(links(span))
        return leaf(category, *words[leaves[-1]])

    pieces = [fold(take(name), below, node) for name in need(ccg, "root").split()]
    if not pieces or leaves != list(words):
        raise InputError(f"the leaves of {place} are not the sentence's tokens in their order")
    return glued(pieces)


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
        spelling["entity"] = word.entity if sentence.entities else None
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
