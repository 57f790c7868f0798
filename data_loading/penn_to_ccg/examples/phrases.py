"""The parts that examples are made of. Each prints as Penn brackets, and its attributes give its other forms."""

import re
from dataclasses import dataclass, replace
from functools import cache

_LEAF = re.compile(r"\(([^() ]+) ([^() ]+)\)")
_DETERMINERS = re.compile(r"^(?:\((?:DT|PRP\$|CD|PDT) [^()]*\) )+")
_SUBJECT_FORMS = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
_OBJECT_FORMS = {subject.lower(): form for form, subject in _SUBJECT_FORMS.items()}
_MINOR_TAGS = frozenset({"DT", "IN", "TO", "CC"})
_CLITIC = re.compile(r"n['’]t$|['’]|[LR][SD]QUO")


class Unfit(Exception):
    """A part lacks the form that a pattern asks for, so the example is drawn again."""


@cache
def lemma_of(word: str, part_of_speech: str) -> str:
    from lemminflect import getLemma  # Slow to import.

    return next(iter(getLemma(word.lower(), part_of_speech, lemmatize_oov=False)), "")


@cache
def inflected(lemma: str, tag: str) -> str:
    from lemminflect import getInflection

    return f"({tag} {next(iter(getInflection(lemma, tag)), lemma)})"


@dataclass(frozen=True)
class Phrase:
    """It prints without its own brackets, so that a pattern can give it another label."""

    label: str
    inside: str
    head: str = ""  # The lemma of a noun phrase's noun, or a prepositional phrase's preposition.
    is_plural: bool = False

    def __str__(self) -> str:
        return self.inside

    @property
    def whole(self) -> str:
        return f"({self.label} {self.inside})"

    @property
    def is_pronoun(self) -> bool:
        return self.inside.startswith("(PRP ")

    @property
    def full(self) -> "Phrase":
        """The phrase, if it is no pronoun."""
        if self.is_pronoun or not self.head:
            raise Unfit
        return self

    @property
    def common(self) -> "Phrase":
        """The phrase, if it is no name and has no phrase inside it, so that a relative clause can follow."""
        if not re.fullmatch(r"(?:\((?:DT|PRP\$|CD|JJ|VBN|NNS?) [^()]*\) )*\(NNS? [^()]*\)", self.inside):
            raise Unfit
        return self

    @property
    def bare(self) -> "Phrase":
        return replace(self, inside=_DETERMINERS.sub("", self.common.inside))

    @property
    def definite(self) -> "Phrase":
        return replace(self, inside=f"(DT the) {self.bare}")

    @property
    def indefinite(self) -> "Phrase":
        bare = self.bare.inside
        article = "" if self.is_plural else "(DT an) " if re.match(r"\S+ [aeiou]", bare) else "(DT a) "
        return replace(self, inside=article + bare)

    @property
    def singular(self) -> "Phrase":
        if self.is_plural:
            raise Unfit
        return self

    @property
    def plural(self) -> "Phrase":
        modifiers = self.bare.inside.rpartition("(")[0]
        return replace(self, inside=modifiers + inflected(self.full.head, "NNS"), is_plural=True)

    @property
    def as_subject(self) -> "Phrase":
        form = self.is_pronoun and _SUBJECT_FORMS.get(self.head)
        return replace(self, inside=f"(PRP {form})", head=form.lower()) if form else self

    @property
    def as_object(self) -> "Phrase":
        form = self.is_pronoun and _OBJECT_FORMS.get(self.head)
        return replace(self, inside=f"(PRP {form})", head=form) if form else self

    @property
    def pronoun(self) -> str:
        return "(PRP them)" if self.is_plural else "(PRP it)"

    @property
    def present_tag(self) -> str:
        return "VBP" if self.is_plural else "VBZ"

    @property
    def is_(self) -> str:
        return "(VBP am)" if self.head in ("i", "me") else "(VBP are)" if self.is_plural else "(VBZ is)"

    @property
    def was(self) -> str:
        return "(VBD were)" if self.is_plural and self.head not in ("i", "me") else "(VBD was)"

    @property
    def does(self) -> str:
        return inflected("do", self.present_tag)

    @property
    def has(self) -> str:
        return inflected("have", self.present_tag)


@dataclass(frozen=True)
class Clause:
    """A subject, a verb and what follows it. One noun phrase is its `object`, whose place `frame` marks with @."""

    kind: str
    lemma: str
    subject: Phrase
    object: Phrase
    frame: str
    second: Phrase | None = None  # Of two phrases after the verb, the later.
    is_past: bool = True

    @property
    def verb(self) -> str:
        """It agrees with the clause's own subject."""
        if self.lemma == "be":
            return self.subject.was if self.is_past else self.subject.is_
        return self.past if self.is_past else inflected(self.lemma, self.subject.present_tag)

    @property
    def past(self) -> str:
        return inflected(self.lemma, "VBD")

    @property
    def base(self) -> str:
        return f"(VB {self.lemma})"

    @property
    def gerund(self) -> str:
        return inflected(self.lemma, "VBG")

    @property
    def participle(self) -> str:
        return inflected(self.lemma, "VBN")

    @property
    def rest(self) -> str:
        return self.frame.replace("@", self.object.inside)

    @property
    def extracted(self) -> str:
        return self.frame.replace("@", "(-NONE- *T*-1)")

    @property
    def shared(self) -> str:
        if not self.frame.rstrip(")").endswith("@"):
            raise Unfit
        return self.frame.replace("@", "(-NONE- *RNR*-2)")

    @property
    def remnant(self) -> str:
        """Its last phrase, marked as one of those that are parallel in a coordination."""
        return (self.second.whole if self.second else self.rest).replace(" ", "=2 ", 1)

    @property
    def passive(self) -> str:
        return self.frame.replace("@", "(-NONE- *)")

    @property
    def resumed(self) -> str:
        """With a pronoun for the object."""
        return self.frame.replace("@", self.object.pronoun)


def with_capital(tree: str) -> str:
    """The tree with a capital on its first word."""
    first = next(leaf for leaf in _LEAF.finditer(tree) if leaf[1] != "-NONE-")
    at = first.start(2)
    return tree[:at] + tree[at].upper() + tree[at + 1 :]


def recased(tree: str, style: str) -> str:
    """The tree in "capitals", with a capital on "every" word, or as a "title", whose short function words have none."""

    def leaf(match: re.Match[str]) -> str:
        tag, word = match.groups()
        if tag.startswith("-") or "QUO" in word:
            return match[0]
        if style == "capitals":
            return f"({tag} {word.upper()})"
        is_minor = _CLITIC.match(word) or (style == "title" and tag in _MINOR_TAGS and len(word) < 4)
        return match[0] if is_minor else f"({tag} {word[0].upper()}{word[1:]})"

    return with_capital(_LEAF.sub(leaf, tree))
