"""The Groningen Meaning Bank's derivations: one `en.der.xml` for each document, in folders `pNN/dNNNN`."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element

from ...modeling.ccg.category import Category
from ...modeling.errors import InputError
from ..files.entries import REFUSE, Faults
from ..files.text_files import prefixed
from ..sentences import Analysis, Sentence, tags_or_none
from .reader_parts.boxer_trees import BoxerNode, to_sentence
from .reader_parts.parser_trees import leaf
from .reader_parts.xml_entries import LINE, fold_element, xml_entries

_Value = Category | BoxerNode | None  # What an element comes to.

_ATOMS = {"CONJ": "conj", "COMMA": ",", "SEMI": ";"}
_ARITIES = {"lex": 0, "unaryrule": 1, "binaryrule": 2}
_SLASHES = {"forward": "/", "backward": "\\"}
_DOCUMENT = re.compile(r"p(\d+)/d\d+", re.IGNORECASE)


def read(path: Path, faults: Faults = REFUSE, *, ccgbank: bool = False) -> Iterator[Sentence]:
    """A sentence that the GMB's parser failed on keeps its words, with the status "failed" and no tree.

    With `ccgbank`, modifiers lose the features that they only pass on, punctuation gets atoms, determiners gain `[nb]`,
    N and NP lose the features that CCGbank lacks, and brackets are escaped.
    """
    prefix = f"{document[0]}." if (document := document_of(path)) else ""
    for entry in xml_entries(path, "der", ("xdrs-output",), "a GMB derivation file"):
        id, place = prefix + entry.get("id", entry.attrib[LINE]), f"{path}:{entry.get(LINE)}"
        with faults.entry():
            if (unparsed := entry.find("lexlist")) is not None:
                with prefixed(place):
                    yield _unparsed([_leaf(Category.atom("X"), lex) for lex in unparsed.iter("lex")], id, place)
                continue
            roots = [fold_element(one, path, partial(_value, ccgbank=ccgbank)) for one in entry if one.tag in _ARITIES]
            with prefixed(place):
                if len(roots) != 1 or not isinstance(roots[0], BoxerNode):
                    raise InputError(f"the <der> holds {len(roots)} derivations instead of 1")
                yield to_sentence(roots[0], id, place, ccgbank=ccgbank)


def document_of(path: Path) -> re.Match[str] | None:
    """The name `pNN/dNNNN` of the file's folder, with the part's number as its group."""
    return _DOCUMENT.fullmatch("/".join(path.absolute().parts[-3:-1]))


def _value(element: Element, parts: list[_Value], ccgbank: bool) -> _Value:
    tag, categories = element.tag, [part for part in parts if isinstance(part, Category)]
    if tag in ("atomic", "cat", *_SLASHES):
        return _category(element, categories, ccgbank)
    if tag not in _ARITIES:
        return None
    nodes, rule = [part for part in parts if isinstance(part, BoxerNode)], element.get("type", "")
    if not categories:
        raise InputError(f"the <{tag}> has no <cat>")
    if len(nodes) != _ARITIES[tag]:
        raise InputError(f"the <{tag}> has {len(nodes)} child(ren) instead of {_ARITIES[tag]}")
    if not nodes:
        return _leaf(categories[0], element)
    return BoxerNode(categories[0], rule if nodes[1:] or rule == "tr" else "lx", nodes)


def _category(element: Element, parts: list[Category], ccgbank: bool) -> Category:
    if element.tag == "atomic":
        name, feature = (element.text or "").strip(), element.get("feature", "")
        is_value = feature.isalpha() and feature.islower()  # Not a variable, such as `_G732` or `X`.
        is_kept = not ccgbank or name == "S" or (name == "NP" and feature in ("thr", "expl"))
        return Category.parse(_ATOMS.get(name, name) + (f"[{feature}]" if is_value and is_kept else ""))
    expected = 2 if element.tag in _SLASHES else 1
    if len(parts) != expected:
        raise InputError(f"<{element.tag}> holds {len(parts)} categories instead of {expected}")
    return Category.functor(parts[0], _SLASHES[element.tag], parts[1]).within_limits() if parts[1:] else parts[0]


def _leaf(category: Category, lex: Element) -> BoxerNode:
    fields = {part.get("type", part.tag): part.text or "" for part in lex}
    if not fields.get("token"):
        raise InputError("the <lex> has no <token>")
    return leaf(category, fields["token"], fields.get("pos"), fields.get("lemma"))


def _unparsed(leaves: list[BoxerNode], id: str, place: str) -> Sentence:
    analysis = Analysis([None] * len(leaves), "supertag", status="failed", reason="the GMB has no derivation")
    pos, lemmas = tags_or_none([one.pos for one in leaves]), tags_or_none([one.lemma for one in leaves])
    return Sentence(id, [one.word for one in leaves], [analysis], pos=pos, lemmas=lemmas, place=place)
