"""depccg's `html`: each derivation in MathML, where a node is a fraction with its category below the line.

The page is not well-formed, as it repeats the words unescaped, so only depccg's own markup is looked for.
It leaves out the categories of punctuation, which are told from the words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import unescape

from ....modeling.errors import InputError
from ...files.entries import REFUSE, Faults, check_parts
from ...files.text_files import located, read_lines
from ...sentences import Sentence
from ..reader_parts.boxer_trees import BoxerNode
from ..reader_parts.parser_output import Ranked, n_best_lists, or_failure, with_score
from ..reader_parts.parser_trees import category_of, category_of_mark, inner, leaf, sentence_of

_MARKUP = re.compile(
    r"<p>ID=(?P<id>\d++):|<p>Log prob=(?P<score>[^<]*+)|<(?P<tag>/?m(?:ath|frac))\b"
    r"|mathsize='1.0' mathcolor='Black'>(?P<word>[^<]*+)|mathcolor='(?:Red|Purple)'>(?P<category>[^<]++)</mi>"
)
_QUOTES = {"&quot;": '"', "&#x27;": "'"}

Mark = tuple[str, str]  # A group's name in `_MARKUP`, and its text.


@dataclass(slots=True)
class _Fraction:
    word: str | None = None
    category: list[str] = field(default_factory=list)
    children: list[BoxerNode] = field(default_factory=list)

    def node(self) -> BoxerNode:
        text = "".join(self.category)
        if self.children:
            return inner(category_of(text) if text else self.children[-1].category, self.children)
        if self.word is None:
            raise InputError("a fraction has neither a word nor parts")
        return leaf(category_of(text) if text else category_of_mark(self.word), self.word)


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    return n_best_lists(_entries(path, faults))


def _entries(path: Path, faults: Faults) -> Iterator[Ranked]:
    notes, marks, first_line = {"id": "1"}, list[Mark](), 0
    for number, line in read_lines(path):
        for match in _MARKUP.finditer(line):
            kind = str(match.lastgroup)
            if kind in ("id", "score"):
                notes[kind] = match[kind]
            elif match[kind] == "/math" and kind == "tag":
                with faults.entry(), located(path, first_line or number):
                    sentence = sentence_of(_tree(marks), notes["id"], f"{path}:{first_line}")
                    yield Ranked(or_failure(with_score(sentence, notes.pop("score", None))))
                marks, first_line = [], 0
            else:
                marks.append((kind, unescape(match[kind], _QUOTES)))
                first_line = first_line or number
                check_parts(len(marks), path, first_line)
    if marks:
        raise InputError(f"{path}:{first_line}: the derivation is never closed by </math>; is the file cut short?")


def _tree(marks: list[Mark]) -> BoxerNode:
    fractions = [_Fraction()]
    for kind, text in marks:
        if kind == "word":
            fractions[-1].word = text
        elif kind == "category":
            fractions[-1].category.append(text)
        elif text == "mfrac":
            fractions.append(_Fraction())
        elif text == "/mfrac":
            node = fractions.pop().node()
            if not fractions:
                raise InputError("a </mfrac> closes nothing")
            fractions[-1].children.append(node)
    if len(fractions) > 1 or len(fractions[0].children) != 1:
        raise InputError("expected one whole derivation in <math>")
    return fractions[0].children[0]
