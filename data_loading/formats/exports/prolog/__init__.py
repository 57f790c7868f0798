r"""Prolog derivations, as Boxer reads them and the Parallel Meaning Bank publishes them.

    ccg(1, ba(s:dcl, t(np, 'We', 'we', 'PRP', 'I-NP', 'O'), t(s:dcl\np, 'swim', [lemma:'swim', pos:'VBP']))).

Before each derivation, and in place of a failed one, we write `ccg_analysis(Number, Rank, Id, Status, Score, Words)`.
`clauses` describes the dialects that are read.
"""

from collections.abc import Iterable, Iterator, Sequence

from ....sentences import Sentence
from ..trees import Node, Word, framed, indent, with_words
from .clauses import BOXER_NAMES
from .reader import read
from .terms import category_term, quoted

__all__ = ["read", "write"]

_PREAMBLE = r""":- encoding(utf8).
:- op(601, xfx, (/)).
:- op(601, xfx, (\)).
:- multifile ccg/2, id/2, ccg_analysis/6.
:- discontiguous ccg/2, id/2, ccg_analysis/6.
"""


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Sentences are numbered from 1. The trees of an n-best list share their number, and a failure leaves a gap."""
    return framed(_PREAMBLE, _facts(sentences))


def _facts(sentences: Iterable[Sentence]) -> Iterator[str]:
    for number, (sentence, words, readings) in enumerate(with_words(sentences, "prolog"), 1):
        id, tokens = quoted(sentence.id), ", ".join(map(quoted, sentence.tokens))
        lines = []
        for reading in readings:
            score = "none" if reading.score is None else f"{reading.score:.4f}"
            lines.append(f"\nccg_analysis({number}, {reading.rank}, {id}, {reading.status}, {score}, [{tokens}]).")
            if reading.tree and not reading.failed:
                lines.append(f"ccg({number}{''.join(_terms(reading.tree, words))}).")
        if not readings[0].failed:
            lines.append(f"id({id}, [{number}]).")
        yield "\n".join(lines) + "\n"


def _terms(tree: Node, words: Sequence[Word]) -> Iterator[str]:
    for node, depth, opens in tree.walk():
        if not opens:
            yield ")"
            continue
        fields = [category_term(node.category)]
        if not node.children:
            word = words[node.start]
            fields += map(quoted, (word.text, word.lemma, word.pos, "O", word.entity))
        elif node.rule in ("lex", "conj"):
            fields.append(category_term(node.children[-1].category))
        elif node.rule in ("gfc", "gbc", "gfx", "gbx"):
            fields.append("2")  # The degree.
        functor = BOXER_NAMES.get(node.rule, node.rule or "t")
        yield f",\n{indent(depth + 1)}{functor}({', '.join(fields)}{'' if node.children else ')'}"
