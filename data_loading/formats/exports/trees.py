r"""Derivations as the tools descended from C&C expect them, for every export to share.

Trees are in normal form, a conjunct is `X\X`, and each node has C&C's name for its rule. A treebank's special rule
that C&C cannot name becomes a type change and an application.

Such a node is *recast*, and stays so when it is read back. A reader works out heads from the rules.

| Rule | XML | Prolog | lambeq |
|---|---|---|---|
| application | `fa` `ba` | `fa` `ba` | `FA` `BA` |
| composition | `fc` `bc` | `fc` `bc` | `FC` `BC` |
| crossed composition | `fx` `bx` | `fxc` `bxc` | `FX` `BX` |
| composition of degree 2 | `gfc` `gbc` `gfx` `gbx` | `gfc` `gbc` `gfxc` `gbxc` | `GFC` `GBC` `GFX` `GBX` |
| substitution | `fs` `bxs` | `fs` `bxs` | recast |
| conjunction | `conj` | `conj` | `CONJ` |
| punctuation | `lp` `rp` | `lp` `rp` | `LP` `RP` |
| punctuation that changes a type | `ltc` `rtc` | `ltc` `rtc` | `LP` `RP` over `U` |
| raising | `tr` | `tr` | `FTR` `BTR` |
| type change, and `gap` | `lex` | `lx` | `U` |
| `conj X => X` and `NP NP => NP` | `funny` `appo` | `funny` `appo` | recast |
| fragments | `glue` | `glue` | `UNK` |

The templates of ccg2lambda and LangPro expect C&C's quantifiers. So in a parser's output, though not in a treebank,
"nobody" and its like are an `NP` with the tag `DT`, and "most" is a determiner. Named entities, which a spaCy `Doc`
supplies, get C&C's tags, such as `I-PER`.

Each analysis has its `status` and `score` beside its rank. Trees of any depth are written, but other tools' Python
readers recurse, and stop at a few hundred levels.
"""

import logging
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ....modeling.ccg.category import Category
from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.matching import NP, is_coordinator, is_punctuation
from ....modeling.ccg.normal_form import glue, normal_form
from ....modeling.ccg.rules import FORWARD, GLUE, nearest_combinator
from ....modeling.ccg.spans import read_spans
from ....modeling.errors import InputError
from ...sentences import Analysis, Sentence, Tags

logger = logging.getLogger(__name__)

# C&C has no forward crossed composition, substitution or glue. Their names follow its pattern, or Boxer's.
_RULE_NAMES = {
    ">0": "fa", ">1": "fc", ">1x": "fx", ">2": "gfc", ">2x": "gfx", ">S": "fs", ">T": "tr",
    "<0": "ba", "<1": "bc", "<1x": "bx", "<2": "gbc", "<2x": "gbx", "<Sx": "bxs", "<T": "tr",
    "conj": "conj", "coord": "ba", "punctL": "lp", "punctR": "rp", "tc": "lex", "glue": "glue", "lex": "",
    "gap": "lex", "mod": "lex",
}  # fmt: skip
_UNKNOWN_CATEGORY = Category.atom("X")
_ADJECTIVE, _DETERMINER = Category.parse("N/N"), Category.parse("NP[nb]/N")
_QUANTIFIERS = {start + end for start in ("no", "some", "any", "every") for end in ("body", "one", "thing")}
_ENTITY_KINDS = {"PERSON": "PER", "GPE": "LOC", "FAC": "LOC", "DATE": "DAT", "TIME": "TIM", "MONEY": "MON"}
_NO_POS = "_"
_MAX_INDENT = 40  # Or a deep tree's file would be mostly spaces.


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A constituent over the words `start` to `end` (exclusive). A leaf has no rule."""

    category: Category
    rule: str
    start: int
    end: int
    children: tuple["Node", ...] = ()

    def changed_to(self, category: Category) -> "Node":
        return self if category is self.category else Node(category, "lex", self.start, self.end, (self,))

    def walk(self) -> Iterator[tuple["Node", int, bool]]:
        """Each node with its depth, as it opens (True) and, unless it is a leaf, again as it closes (False)."""
        pending = [(self, 0, True)]
        while pending:
            node, depth, opens = step = pending.pop()
            yield step
            if opens and node.children:
                pending.append((node, depth, False))
                pending.extend((child, depth + 1, True) for child in reversed(node.children))

    def nodes(self) -> Iterator["Node"]:
        """Every node, parents first and from left to right."""
        return (node for node, _, opens in self.walk() if opens)


@dataclass(frozen=True)
class RankedTree:
    """One analysis of a sentence. The tree of a failure only glues its words together, and is None without words."""

    rank: int
    status: str
    score: float | None
    tree: Node | None

    @property
    def failed(self) -> bool:
        return self.status == "failed"


@dataclass(frozen=True)
class Word:
    text: str
    lemma: str
    pos: str
    entity: str = "O"


def readings(sentence: Sentence, format: str, *, for_logic: bool = False) -> list[RankedTree]:
    """The sentence's analyses, best first. `format` is named in the refusal of a sentence that was only tagged."""
    found, spans = [], read_spans(sentence.spans or (), sentence.tokens)
    for rank, analysis in enumerate(sentence.analyses or [Analysis(sentence.tags)], 1):
        score = analysis.score if analysis.score is not None and math.isfinite(analysis.score) else None
        if analysis.tree:
            status = "fragments" if analysis.tree.rule is GLUE else "ok"
            tree = normal_form(analysis.tree, spans)
            tree = _with_quantifiers(tree, sentence.tokens) if for_logic and score is not None else tree
            found.append(RankedTree(rank, status, score, tree.fold(_convert)))
        elif analysis.status == "failed" or not sentence.tokens:
            leaves = [Derivation(_UNKNOWN_CATEGORY, start, start + 1) for start in range(len(sentence.tokens))]
            found.append(RankedTree(rank, "failed", score, glue(leaves).fold(_convert) if leaves else None))
        else:
            raise InputError(f"{sentence.name} has no CCG derivation, which {format} needs; try jsonl or columns")
    return found


def with_words(sentences: Iterable[Sentence], format: str) -> Iterator[tuple[Sentence, list[Word], list[RankedTree]]]:
    """Each sentence with its annotated words and its readings. The first gap in the annotation draws a warning."""
    warned = False
    for sentence in sentences:
        found = readings(sentence, format, for_logic=True)
        blank: Tags = [None] * len(sentence.tokens)
        lemmas, tags = sentence.lemmas or blank, sentence.pos or blank
        remedies = {"a word stands for its missing lemma": lemmas, f"a missing POS tag is written {_NO_POS}": tags}
        if not warned and (used := [remedy for remedy, column in remedies.items() if not all(column)]):
            logger.warning("in %s, %s (first in %s)", format, " and ".join(used), sentence.name)
            warned = True
        columns = zip(sentence.tokens, lemmas, tags, sentence.entities or blank, strict=True)
        words = [Word(text, lemma or text, tag or _NO_POS, _entity(entity)) for text, lemma, tag, entity in columns]
        if found[0].score is not None:  # A treebank's own trees are left as they are.
            words = [replace(word, pos="DT") if word.text.lower() in _QUANTIFIERS else word for word in words]
        yield sentence, words, found


def _entity(tag: str | None) -> str:
    """C&C starts an entity with `I-`, and has short names for the commonest kinds."""
    _, _, kind = (tag or "").partition("-")
    return f"I-{_ENTITY_KINDS.get(kind, kind)}" if kind else "O"


def _with_quantifiers(tree: Derivation, tokens: Sequence[str]) -> Derivation:
    """The templates of ccg2lambda know "nobody" only as a noun phrase, and "most" only as a determiner."""

    def step(node: Derivation) -> Derivation | None:
        noun = node.children[0]
        if node.category.plain is not NP or len(node.children) > 1 or noun.category.name != "N":
            return None
        word, first = tokens[noun.start].lower(), (noun.children or [noun])[0]
        if word in _QUANTIFIERS and not noun.children:
            return Derivation(NP, *noun.span)
        if word == "most" and not first.children and first.category is _ADJECTIVE and noun.rule is FORWARD[0]:
            return Derivation.derive(FORWARD[0], Derivation(_DETERMINER, *first.span), noun.children[1])
        return None

    return tree.rewrite(step)


def framed(opening: str, entries: Iterable[str], closing: str = "") -> Iterator[str]:
    """The entries as one file. Nothing is written before the first is ready, in case it is refused."""
    for entry in entries:
        yield opening + entry
        opening = ""
    yield opening + closing


def indent(depth: int) -> str:
    return " " * min(depth, _MAX_INDENT)


def as_application(category: Category, left: Node, right: Node) -> Node:
    """Any binary node, as a type change that makes one child a functor. A child that keeps its category is spared."""
    if category.plain is left.category.plain:
        rule, right = "ba", right.changed_to(Category.functor(category, "\\", left.category.plain))
    else:
        rule, left = "fa", left.changed_to(Category.functor(category, "/", right.category.plain))
    return Node(category, rule, left.start, right.end, (left, right))


def _convert(node: Derivation, children: Sequence[Node]) -> Node:
    category = node.category
    if category.is_conjunct:
        category = Category.functor(category.conjoined, "\\", category.conjoined)
    rule = nearest_combinator(node.rule)
    name = _special_rule_name(*rule.categories) if rule.name == "tc2" else _RULE_NAMES[rule.name]
    if name is None:
        return as_application(category, *children)
    return Node(category, name, node.start, node.end, tuple(children))


def _special_rule_name(left: Category, right: Category, parent: Category) -> str | None:
    if left.name == "conj" and parent is right:
        return "funny"
    if is_coordinator(left) and parent.is_conjunct:  # The conjuncts are unlike.
        return "conj"
    if is_punctuation(left):
        return "ltc"
    if is_punctuation(right):
        return "rtc"
    return "appo" if left.name == right.name == parent.name == "NP" else None
