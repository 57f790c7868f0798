"""The Groningen Meaning Bank's derivations: one `en.der.xml` for each document, in folders `pNN/dNNNN`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...modeling.ccg.category import Category
from ...modeling.errors import InputError
from ..files.entries import REFUSE, Faults
from ..files.text_files import prefixed
from ..sentences import Analysis, Sentence, tags_or_none
from .reader_parts.boxer_trees import BoxerNode, to_sentence
from .reader_parts.xml_entries import Element, xml_entries

_ATOMS = {"CONJ": "conj", "COMMA": ",", "SEMI": ";"}
_ARITIES = {"unaryrule": 1, "binaryrule": 2}
_SLASHES = {"forward": "/", "backward": "\\"}
_DOCUMENT = re.compile(r"p(\d+)/d\d+", re.IGNORECASE)


def read(path: Path, faults: Faults = REFUSE, *, ccgbank: bool = False) -> Iterator[Sentence]:
    """A sentence that the GMB's parser failed on keeps its words, with the status "failed" and no tree.

    With `ccgbank`, modifiers lose the features that they only pass on, punctuation gets atoms, determiners gain `[nb]`,
    N and NP lose the features that CCGbank lacks, and brackets are escaped.
    """
    prefix = f"{document[0]}." if (document := document_of(path)) else ""
    for entry in xml_entries(path, "der", ("xdrs-output",), "a GMB derivation file"):
        id, place = prefix + entry.attributes.get("id", str(entry.line)), f"{path}:{entry.line}"
        with faults.entry():
            content = entry.fold(path, lambda element, parts: _content(element, parts, ccgbank))
            with prefixed(place):
                yield _sentence(content, id, place, ccgbank)


def document_of(path: Path) -> re.Match[str] | None:
    """The name `pNN/dNNNN` of the file's folder, with the part's number as its group."""
    return _DOCUMENT.fullmatch("/".join(path.absolute().parts[-3:-1]))


@dataclass(slots=True)
class _Content:
    """What an element comes to, for its parent to use."""

    categories: list[Category] = field(default_factory=list)
    nodes: list[BoxerNode] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    unparsed: bool = False
    lacks_category: bool = False  # Only the words of an unparsed sentence may.


def _content(element: Element, parts: list[_Content], ccgbank: bool) -> _Content:
    tag, inside = element.tag, _Content()
    for part in parts:
        inside.categories += part.categories
        inside.nodes += part.nodes
        inside.fields |= part.fields
        inside.unparsed |= part.unparsed
    if tag != "lexlist" and any(part.lacks_category for part in parts):
        raise InputError(f"a <lex> in this <{tag}> has no <cat>")
    if tag in ("atomic", "cat", *_SLASHES):
        return _Content(categories=[_category(element, inside.categories, ccgbank)])
    if tag in ("token", "tag"):
        return _Content(fields={element.attributes.get("type", tag): "".join(element.texts)})
    if tag == "lex" or tag in _ARITIES:
        return _Content(nodes=[_node(element, inside)], lacks_category=not inside.categories)
    if tag == "lexlist":
        return _Content(nodes=inside.nodes, unparsed=True)
    return inside if tag == "der" else _Content()


def _category(element: Element, parts: list[Category], ccgbank: bool) -> Category:
    if element.tag == "atomic":
        name, feature = "".join(element.texts).strip(), element.attributes.get("feature", "")
        is_value = feature.isalpha() and feature.islower()  # Not a variable, such as `_G732` or `X`.
        is_kept = not ccgbank or name == "S" or (name == "NP" and feature in ("thr", "expl"))
        return Category.parse(_ATOMS.get(name, name) + (f"[{feature}]" if is_value and is_kept else ""))
    expected = 2 if element.tag in _SLASHES else 1
    if len(parts) != expected:
        raise InputError(f"<{element.tag}> holds {len(parts)} categories instead of {expected}")
    return Category.functor(parts[0], _SLASHES[element.tag], parts[1]).within_limits() if parts[1:] else parts[0]


def _node(element: Element, inside: _Content) -> BoxerNode:
    arity = _ARITIES.get(element.tag, 0)
    if arity and not inside.categories:
        raise InputError(f"the <{element.tag}> has no <cat>")
    if len(inside.nodes) != arity:
        raise InputError(f"the <{element.tag}> has {len(inside.nodes)} child(ren) instead of {arity}")
    category = inside.categories[0] if inside.categories else Category.atom("X")
    if arity:
        rule = element.attributes.get("type", "")
        return BoxerNode(category, rule if arity == 2 or rule == "tr" else "lx", inside.nodes)
    if not inside.fields.get("token"):
        raise InputError("the <lex> has no <token>")
    return BoxerNode(category, "t", [], inside.fields["token"], inside.fields.get("pos"), inside.fields.get("lemma"))


def _sentence(content: _Content, id: str, place: str, ccgbank: bool) -> Sentence:
    nodes = content.nodes
    if content.unparsed:
        analysis = Analysis([None] * len(nodes), "supertag", status="failed", reason="the GMB has no derivation")
        pos, lemmas = tags_or_none([node.pos for node in nodes]), tags_or_none([node.lemma for node in nodes])
        return Sentence(id, [node.word for node in nodes], [analysis], pos=pos, lemmas=lemmas, place=place)
    if len(nodes) != 1:
        raise InputError(f"the <der> holds {len(nodes)} derivations instead of 1")
    return to_sentence(nodes[0], id, place, ccgbank=ccgbank)
