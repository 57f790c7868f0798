"""The Groningen Meaning Bank's derivations: one `en.der.xml` for each document, in folders `pNN/dNNNN`.

The files name a DTD, which is never opened. Entities other than XML's own five are refused.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from ccgformer.data_loading.boxer_trees import BoxerNode, to_sentence
from ccgformer.data_loading.sentences import Analysis, Sentence, tags_or_none
from ccgformer.data_loading.text_files import located, read_lines
from ccgformer.modeling.ccg_category import MAX_DEPTH, Category
from ccgformer.modeling.errors import InputError

logger = logging.getLogger(__name__)

_ATOMS = {"CONJ": "conj", "COMMA": ",", "SEMI": ";"}
_ARITIES = {"unaryrule": 1, "binaryrule": 2}
_SLASHES = {"forward": "/", "backward": "\\"}
_DOCUMENT = re.compile(r"p(\d+)/d\d+")


def read(path: Path, *, ccgbank: bool = False) -> Iterator[Sentence]:
    """A sentence that the GMB's parser failed on keeps its words, with the status "failed" and no tree.

    With `ccgbank`, modifiers lose the features that they only pass on, punctuation gets atoms, determiners gain `[nb]`,
    N and NP lose the features that CCGbank lacks, and brackets are escaped.
    """
    builder = _Builder(path, ccgbank)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: builder.start(tag, attributes, parser.CurrentLineNumber)
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.text
    parser.EntityDeclHandler = parser.SkippedEntityHandler = _refuse_entity
    try:
        for number, line in read_lines(path):
            with located(path, number):
                parser.Parse(line + "\n", False)
            yield from builder.drain()
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise InputError(f"{path}:{error.lineno}: the XML is broken: {expat.ErrorString(error.code)}") from None
    yield from builder.drain()


def section_of(part: int) -> int:
    """The CCGbank section for a part of the GMB, such that CCGbank's usual split applies.

    Parts ending in 0, 1 and 2 go to sections 00, 23 and 24. The other seventy take turns over 02 to 21.
    """
    tens, units = divmod(part, 10)
    return (0, 23, 24)[units] if units < 3 else 2 + (7 * tens + units - 3) % 20


def ccgbank_files(folder: Path) -> Iterator[tuple[Path, list[Sentence]]]:
    """A GMB release as a CCGbank-style corpus: each AUTO file's path, such as `02/gmb_0203.auto`, and its sentences.

    Unparsed sentences are left out, and so are repeats. Training sections come first, so a sentence that they hold
    is in no evaluation section.
    """
    documents: dict[int, list[Path]] = defaultdict(list)
    for path in sorted(folder.rglob("en.der.xml")):
        if name := _DOCUMENT.fullmatch(_document_name(path)):
            documents[int(name[1])].append(path)
    if not documents:
        raise InputError(f"{folder} has no pNN/dNNNN/en.der.xml; give the folder of an unpacked GMB release")
    seen: set[tuple[str, ...]] = set()
    unparsed = repeated = 0
    for part in sorted(documents, key=lambda part: (not 2 <= section_of(part) <= 21, part)):
        stem = f"gmb_{section_of(part):02}{part:02}"
        kept: list[Sentence] = []
        for sentence in (sentence for path in documents[part] for sentence in read(path, ccgbank=True)):
            if sentence.tree is None:
                unparsed += 1
            elif (words := tuple(sentence.tokens)) in seen:
                repeated += 1
            else:
                seen.add(words)
                kept.append(replace(sentence, id=f"{stem}.{len(kept) + 1}"))
        if kept:
            yield Path(f"{section_of(part):02}", f"{stem}.auto"), kept
    if unparsed or repeated:
        logger.warning("%s: left out %d unparsed and %d repeated sentence(s)", folder, unparsed, repeated)


def _document_name(path: Path) -> str:
    return "/".join(path.absolute().parts[-3:-1])


def _refuse_entity(name: str, *_: object) -> NoReturn:
    raise InputError(f"the entity '{name}' is not expanded; write out its text")


@dataclass
class _Element:
    """An open element, with what its closed children came to."""

    tag: str
    attributes: dict[str, str]
    line: int
    text: list[str] = field(default_factory=list)
    categories: list[Category] = field(default_factory=list)
    nodes: list[BoxerNode] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    unparsed: bool = False


class _Builder:
    """Turns the XML parser's events into sentences, bottom-up."""

    def __init__(self, path: Path, ccgbank: bool) -> None:
        self.path = path
        self.ccgbank = ccgbank
        document = _document_name(path)
        self.prefix = f"{document}." if _DOCUMENT.fullmatch(document) else ""
        self.open: list[_Element] = []
        self.finished: list[Sentence] = []

    def drain(self) -> list[Sentence]:
        finished, self.finished = self.finished, []
        return finished

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        if not self.open and tag != "xdrs-output":
            raise InputError(f"expected <xdrs-output> but found <{tag}>; is this a GMB derivation file?")
        self.open.append(_Element(tag, attributes, line))

    def text(self, text: str) -> None:
        self.open[-1].text.append(text)

    def end(self, tag: str) -> None:
        element = self.open.pop()
        if not self.open:
            return
        parent = self.open[-1]
        if tag in ("atomic", "cat", *_SLASHES):
            parent.categories.append(self.category(element))
        elif tag in ("token", "tag"):
            parent.fields[element.attributes.get("type", tag)] = "".join(element.text)
        elif tag == "lex" or tag in _ARITIES:
            parent.nodes.append(self.node(element, needs_category=parent.tag != "lexlist"))
        elif tag == "lexlist":
            parent.nodes, parent.unparsed = element.nodes, True
        elif tag == "der":
            self.finished.append(self.sentence(element))

    def category(self, element: _Element) -> Category:
        if element.tag == "atomic":
            name, feature = "".join(element.text).strip(), element.attributes.get("feature", "")
            is_value = feature.isalpha() and feature.islower()  # Not a variable, such as `_G732` or `X`.
            is_kept = not self.ccgbank or name == "S" or (name == "NP" and feature in ("thr", "expl"))
            return Category.parse(_ATOMS.get(name, name) + (f"[{feature}]" if is_value and is_kept else ""))
        parts, expected = element.categories, 2 if element.tag in _SLASHES else 1
        if len(parts) != expected:
            raise InputError(f"<{element.tag}> holds {len(parts)} categories instead of {expected}")
        category = Category.functor(parts[0], _SLASHES[element.tag], parts[1]) if expected == 2 else parts[0]
        if category.depth > MAX_DEPTH:
            raise InputError(f"a category is more than {MAX_DEPTH} slashes deep")
        return category

    def node(self, element: _Element, *, needs_category: bool) -> BoxerNode:
        name = f"the <{element.tag}> from line {element.line}"
        if needs_category and not element.categories:
            raise InputError(f"{name} has no <cat>")
        arity = _ARITIES.get(element.tag, 0)
        if len(element.nodes) != arity:
            raise InputError(f"{name} has {len(element.nodes)} child(ren) instead of {arity}")
        category = element.categories[0] if needs_category else Category.atom("X")
        if arity:
            rule = element.attributes.get("type", "")
            return BoxerNode(category, rule if arity == 2 or rule == "tr" else "lx", element.nodes)
        if not element.fields.get("token"):
            raise InputError(f"{name} has no <token>")
        return BoxerNode(
            category, "t", [], element.fields["token"], element.fields.get("pos"), element.fields.get("lemma")
        )

    def sentence(self, element: _Element) -> Sentence:
        id, place = self.prefix + element.attributes.get("id", str(element.line)), f"{self.path}:{element.line}"
        nodes = element.nodes
        if element.unparsed:
            analysis = Analysis([None] * len(nodes), "supertag", status="failed", reason="the GMB has no derivation")
            pos, lemmas = tags_or_none([node.pos for node in nodes]), tags_or_none([node.lemma for node in nodes])
            return Sentence(id, [node.word for node in nodes], [analysis], pos=pos, lemmas=lemmas, place=place)
        if len(nodes) != 1:
            raise InputError(f"the <der> from line {element.line} holds {len(nodes)} derivations instead of 1")
        return to_sentence(nodes[0], id, place, ccgbank=self.ccgbank)
