"""The Groningen Meaning Bank's derivations: one `en.der.xml` for each document, in folders `pNN/dNNNN`.

The files name a DTD, which is never opened. Entities other than XML's own five are refused.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from ccgformer.data_loading.entries import REFUSE, Faults, check_parts
from ccgformer.data_loading.formats.boxer_trees import BoxerNode, to_sentence
from ccgformer.data_loading.sentences import Analysis, Sentence, tags_or_none
from ccgformer.data_loading.text_files import read_lines
from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.errors import InputError

_ATOMS = {"CONJ": "conj", "COMMA": ",", "SEMI": ";"}
_ARITIES = {"unaryrule": 1, "binaryrule": 2}
_SLASHES = {"forward": "/", "backward": "\\"}
_HOLD_TEXT = ("atomic", "token", "tag")
_DOCUMENT = re.compile(r"p(\d+)/d\d+", re.IGNORECASE)


def read(path: Path, faults: Faults = REFUSE, *, ccgbank: bool = False) -> Iterator[Sentence]:
    """A sentence that the GMB's parser failed on keeps its words, with the status "failed" and no tree.

    With `ccgbank`, modifiers lose the features that they only pass on, punctuation gets atoms, determiners gain `[nb]`,
    N and NP lose the features that CCGbank lacks, and brackets are escaped.
    """
    builder = _Builder(path, ccgbank)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: builder.start(tag, attributes, parser.CurrentLineNumber)
    parser.EndElementHandler = lambda tag: builder.end(parser.CurrentLineNumber)
    parser.CharacterDataHandler = builder.text
    parser.EntityDeclHandler = parser.SkippedEntityHandler = _refuse_entity

    def feed(text: str, *, last: bool = False) -> None:
        try:
            parser.Parse(text, last)
        except expat.ExpatError as error:
            raise InputError(f"{path}:{error.lineno}: the XML is broken: {expat.ErrorString(error.code)}") from None
        except InputError as error:
            raise InputError(f"{path}:{parser.CurrentLineNumber}: {error}") from None

    for _, line in read_lines(path):
        feed(line + "\n")
        if builder.finished:
            yield from builder.drain(faults)
    feed("", last=True)
    yield from builder.drain(faults)


def document_of(path: Path) -> re.Match[str] | None:
    """The name `pNN/dNNNN` of the file's folder, with the part's number as its group."""
    return _DOCUMENT.fullmatch("/".join(path.absolute().parts[-3:-1]))


def _refuse_entity(name: str, *_: object) -> NoReturn:
    raise InputError(f"the entity '{name}' is not expanded; write out its text")


@dataclass(slots=True)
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
        self.prefix = f"{document[0]}." if (document := document_of(path)) else ""
        self.open: list[_Element] = []
        self.finished: list[Sentence | str] = []  # Each derivation, or what is wrong with it.
        self.fault: str | None = None  # The first in the current derivation.
        self.elements = 0

    def drain(self, faults: Faults) -> Iterator[Sentence]:
        finished, self.finished = self.finished, []
        for entry in finished:
            if isinstance(entry, str):
                faults.add(entry)
            else:
                yield entry

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        if not self.open and tag != "xdrs-output":
            raise InputError(f"expected <xdrs-output> but found <{tag}>; is this a GMB derivation file?")
        self.elements = self.elements + 1 if len(self.open) > 1 else 0
        check_parts(self.elements)
        self.open.append(_Element(tag, attributes, line))

    def text(self, text: str) -> None:
        if self.open[-1].tag in _HOLD_TEXT:
            self.open[-1].text.append(text)

    def end(self, line: int) -> None:
        element = self.open.pop()
        if self.open and not self.fault:
            try:
                self.close(element, self.open[-1])
            except InputError as error:
                self.fault = f"{self.path}:{line}: {error}"
        if self.fault and (element.tag == "der" or len(self.open) < 2):
            self.finished.append(self.fault)
            self.fault = None

    def close(self, element: _Element, parent: _Element) -> None:
        tag = element.tag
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
        return Category.functor(parts[0], _SLASHES[element.tag], parts[1]).within_limits() if parts[1:] else parts[0]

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
