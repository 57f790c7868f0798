"""A treebank's plain clauses and phrases, sorted so that ones that go together can be found."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from ..nodes import Node, parse
from .phrases import Clause, Phrase, Unfit, lemma_of

Part = TypeVar("Part")

_LONGEST_PHRASE, _LONGEST_HEADLINE = 9, 18  # Words.
_PLAIN_TAGS = frozenset(
    "CC CD DT HYPH IN JJ JJR JJS NN NNP NNPS NNS PDT POS PRP PRP$ RB RP TO VBG VBN".split()  # noqa: SIM905
)
_PLURAL_WORDS = frozenset({"i", "me", "you", "we", "us", "they", "them", "these", "those"})
_OF_PEOPLE = frozenset(  # The subjects of these verbs are people.
    "say tell think ask believe want know feel hope decide write smile laugh nod like love hear buy".split()  # noqa: SIM905
)
_AUXILIARIES = frozenset({"be", "have", "do"})
_MOST_OF_A_VERB = 25  # So that a few common verbs do not fill the examples.


class Stock:
    """Clauses are of these kinds, by what follows the verb:

    transitive      read [a book]               placed      put [a book] on the desk
    prepositional   rely on [a friend]          oblique     put a book on [the desk]
    ditransitive    give [Jo] a book            linking     is [a pilot], is [hungry]
    """

    def __init__(self, generator: random.Random, *, is_everyday: bool = False) -> None:
        """In an everyday stock, every subject of a transitive verb is a person."""
        self.generator, self.is_everyday = generator, is_everyday
        self.phrases: dict[str, list[Phrase]] = defaultdict(list)  # Each "person", "opener" and "adverbial".
        self.sentences: list[str] = []
        self._by_kind: dict[str, list[Clause]] = defaultdict(list)
        self._by_verb: dict[tuple[str, str], list[Clause]] = defaultdict(list)
        self._by_object: dict[str, list[Clause]] = defaultdict(list)
        self._qualities: dict[str, list[str]] = defaultdict(list)

    def add(self, brackets: str) -> None:
        tree = parse(brackets)
        if 3 < len(words := tree.words()) <= _LONGEST_HEADLINE:
            self.sentences.append(brackets)
        if words and not words[0].tag.startswith("NNP") and words[0].word != "I" and words[0].word.istitle():
            words[0].word = words[0].word.lower()
        for node in tree.walk():
            if node.label == "S":
                self._add_clause(node)
            elif node.label == "NP" and [child.label for child in node.children[-2:]] in (["JJ", "NN"], ["JJ", "NNS"]):
                self._qualities[lemma_of(node.children[-1].word, "NOUN")].append(node.children[-2].text)

    def _add_clause(self, node: Node) -> None:
        subject, predicate = _phrase(node.with_function("SBJ")), node.child("VP")
        subject = subject and subject.as_subject
        first = node.children[0]
        if first.label in ("PP", "ADVP") and not first.functions & {"PRD", "TPC"} and (opener := _phrase(first)):
            self.phrases["opener"].append(opener)
        while predicate and (lower := predicate.child("VP")):
            predicate = None if predicate.child("CC") else lower
        if not predicate or not (verb := predicate.children[0]).label.startswith("VB"):
            return
        lemma, after = lemma_of(verb.word, "VERB"), predicate.children[1:]
        is_personal = lemma in _OF_PEOPLE or (self.is_everyday and bool(after) and after[0].label == "NP")
        if subject and is_personal and subject.head not in ("", "it") and verb.label != "VBN":
            self.phrases["person"].append(subject)
        if len(after) > 1 and after[-1].functions & {"TMP", "LOC", "MNR"} and (adverbial := _phrase(after[-1])):
            self.phrases["adverbial"].append(adverbial)
        for kind, phrase, frame, second in _frames(after):
            if not lemma or (lemma in _AUXILIARIES and kind != "linking") or (kind == "linking" and not subject):
                continue
            clause = Clause(kind, lemma, subject or Phrase("NP", ""), phrase, frame, second)
            if kind == "linking" and subject and len(adjective := after[0].words()) == 1 and adjective[0].tag == "JJ":
                self._qualities[subject.head].append(adjective[0].text)
            if len(self._by_verb[kind, lemma]) < _MOST_OF_A_VERB * (8 if kind in ("ditransitive", "linking") else 1):
                self._by_verb[kind, lemma].append(clause)
                self._by_kind[kind].append(clause)
                if kind in ("transitive", "prepositional"):
                    self._by_object[phrase.head].append(clause)

    def pick(self, parts: list[Part]) -> Part:
        if not parts:
            raise Unfit
        return self.generator.choice(parts)

    def clause(self, *kinds: str) -> Clause:
        return self._complete(self.pick(self._by_kind[self.pick(list(kinds))]), self.generator.random() < 0.65)

    def twin(self, clause: Clause) -> Clause:
        """A clause with the same verb and other phrases, of the same kinds."""
        alike = [one for one in self._by_verb[clause.kind, clause.lemma] if _alike(one, clause)]
        return self._complete(self.pick([one for one in alike if one.object != clause.object]), clause.is_past)

    def kin(self, clause: Clause) -> Clause:
        """A clause whose verb is another that takes the same noun."""
        others = [one for one in self._by_object[clause.object.full.head] if one.lemma != clause.lemma]
        return replace(self._complete(self.pick(others), clause.is_past), object=clause.object)

    def quality(self, phrase: Phrase) -> str:
        """An adjective that has been said of the phrase's noun."""
        return f"(JJ {self.pick(self._qualities[phrase.full.head])})"

    def _complete(self, clause: Clause, is_past: bool) -> Clause:
        """Someone else is the subject of a clause that had none, and at times of one that had a person."""
        people = self.phrases["person"]
        if not clause.subject.inside or (clause.subject.is_pronoun and self.generator.random() < 0.5):
            clause = replace(clause, subject=self.pick(people))
        return replace(clause, is_past=is_past)


def _alike(one: Clause, other: Clause) -> bool:
    def shape(clause: Clause) -> tuple[str, ...]:
        if clause.second and clause.frame.startswith("(NP @)"):
            return clause.second.label, clause.second.head * ("CLR" in clause.second.label)
        return (clause.frame,)

    return shape(one) == shape(other)


def _frames(after: list[Node]) -> Iterator[tuple[str, Phrase, str, Phrase | None]]:
    """The kinds of clause that a verb makes with these sisters, each with its object, frame and second phrase."""
    first, second = (*map(_phrase, after[:2]), None, None)[:2]
    if not first or any(
        not node.functions & {"TMP", "LOC", "MNR", "ADV", "PRP"} for node in after[2:] if not node.is_mark
    ):
        return
    is_alone = len(after) == 1 or bool(after[1].functions & {"TMP", "ADV", "PRP", "MNR", "LOC"})
    if first.label in ("ADJP-PRD", "NP-PRD") and is_alone:
        yield "linking", first, f"({first.label} @)", None
    elif is_alone and (split := _prepositional(after[0])):
        yield "prepositional", split[1], split[0], None
    elif first.label == "NP":
        if is_alone:
            yield "transitive", first, "(NP @)", None
        if second and second.label == "NP":
            yield "ditransitive", first, f"(NP @) {second.whole}", second
        elif second and second.label.startswith(("PP", "ADVP", "NP-TMP")) and "PRD" not in second.label:
            yield "placed", first, f"(NP @) {second.whole}", second
            if split := _prepositional(after[1]):
                yield "oblique", split[1], f"{first.whole} {split[0]}", None


def _prepositional(node: Node) -> tuple[str, Phrase] | None:
    if node.label == "PP" and len(node.children) == 2 and node.children[1].label == "NP":
        whole, noun_phrase = _phrase(node), _phrase(node.children[1])
        if whole and noun_phrase and not node.functions & {"PRD", "TMP"}:
            return f"({whole.label} {node.children[0]} (NP @))", noun_phrase
    return None


def _phrase(node: Node | None) -> Phrase | None:
    """A phrase that can stand anywhere: short, and without a gap, a clause or punctuation."""
    if not node or node.word or len(words := node.words()) > _LONGEST_PHRASE:
        return None
    if any(part.trace or part.label.startswith(("S", "WH", "VP")) or part.parallel for part in node.walk()):
        return None
    if not words or not all(word.tag in _PLAIN_TAGS for word in words):
        return None
    for part in node.walk():
        part.index = ""
    label = "-".join([node.label, *sorted(node.functions - {"SBJ"})])
    inside = " ".join(map(str, node.children))
    if node.label != "NP":
        return Phrase(label, inside, words[0].text)
    core = node
    while core.children[0].label == "NP" and core.children[0].words()[-1].tag != "POS":
        core = core.children[0]
    last = core.words()[-1]
    is_plural = last.tag in ("NNS", "NNPS") or last.text in _PLURAL_WORDS or bool(node.child("CC"))
    head = lemma_of(last.word, "NOUN") if last.tag in ("NN", "NNS") else last.text * (last.tag[:3] in ("NNP", "PRP"))
    return Phrase(label, inside, head, is_plural)
