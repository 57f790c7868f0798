"""What every reader yields and every writer takes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import is_
from typing import Literal, get_args

from ..meanings.meaning import NO_TREE, Interpreter, Meaning
from ..modeling.ccg.category import Category
from ..modeling.ccg.dependencies import Dependency, dependencies
from ..modeling.ccg.derivation import Derivation
from ..modeling.ccg.spans import Spans
from ..modeling.errors import InputError
from ..modeling.plain_results import TracedWord
from ..modeling.word_spelling import Wording
from .files.entries import Faults
from .files.text_files import prefixed

# "pos" is the treebank's own part of speech, XPOS in CoNLL-U. "tag" is a label of no stated kind.
Tagset = Literal["supertag", "pos", "upos", "tag"]
Tags = Sequence[str | None]


class WrongTagset(InputError):
    """The fault is in what was asked for, not in one entry."""


class _ImpliedDependencies:
    """The default of `Analysis.dependencies`, which is None. A parse that has put them off finds them here."""

    def __get__(self, analysis: "Analysis | None", _: type) -> list[Dependency] | None:
        if not (analysis and analysis.tree):
            return None
        tokens = analysis.tree.sentence_tokens
        links = [link.with_words(tokens) for link in dependencies(analysis.tree, tokens)]
        return vars(analysis).setdefault("dependencies", links)


@dataclass(frozen=True)
class Analysis:
    """One account of a sentence, from a corpus or a model. A tag of None marks an untagged word."""

    tags: Tags
    tagset: Tagset = "tag"
    tree: Derivation | None = None
    status: str = "ok"
    reason: str | None = None  # Why the status is not "ok".
    score: float | None = None
    confidences: Sequence[float] | None = None
    steps: Sequence[int] | None = None  # When each tag was inserted, from 1; 0 for a pinned tag.
    passes: int | None = None  # How often the decoder ran.
    top_k: Sequence[Sequence[tuple[str, float]]] | None = None
    dependencies: Sequence[Dependency] | None = _ImpliedDependencies()  # type: ignore[assignment]
    # The beam after each word, from a parser's option `trace`.
    trace: Sequence[TracedWord] | None = field(default=None, compare=False, repr=False)
    confidence: float | None = None  # From 0 to 1, if the model is calibrated. `modeling.confidence` defines it.
    unseen: Sequence[bool] | None = None  # From a constructive model: whether each tag is one that training lacked.

    @property
    def meaning(self) -> Meaning:
        """The derivation's lambda term. If there is none, its `status` and `reason` say why."""
        return self.tree.meaning if self.tree else NO_TREE


@dataclass(frozen=True)
class Sentence:
    """Tokens with their analyses, best first."""

    id: str
    tokens: Sequence[str]
    analyses: Sequence[Analysis] = ()
    pos: Tags | None = None
    upos: Tags | None = None
    lemmas: Tags | None = None
    offsets: Sequence[tuple[int, int]] | None = None
    brackets: str | None = None  # A Penn-style phrase structure tree.
    place: str = field(default="", compare=False)  # "file:line", for messages.
    # The lines of CoNLL-U that this came from, whose other columns survive a rewrite as CoNLL-U.
    conllu: Sequence[str] | None = field(default=None, compare=False, repr=False)
    document: str | None = None  # The id of the document that it is part of.
    spans: Spans | None = None  # The constituents that a parser must give it: (start, end) or (start, end, category).
    entities: Tags | None = None  # Named entities, as in "B-PERSON", "I-PERSON" and "O".
    # Where the tokens would lie without the text's markup, if it has any. This tells which of them touch.
    plain_offsets: Sequence[tuple[int, int]] | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        """Trees and dependencies get their words here. An analysis that is listed twice stays one object."""
        if not any(analysis.tree or analysis.dependencies for analysis in self.analyses):
            return
        wording = Wording(self.tokens, self.plain_offsets or self.offsets)
        distinct = {id(analysis): analysis for analysis in self.analyses}
        worded = {key: _with_words(analysis, wording) for key, analysis in distinct.items()}
        if any(worded[key] is not analysis for key, analysis in distinct.items()):
            object.__setattr__(self, "analyses", [worded[id(analysis)] for analysis in self.analyses])

    @property
    def text(self) -> str:
        """The tokens as they were typed, with one space for any white space between two of them."""
        return Wording(self.tokens, self.plain_offsets or self.offsets).text(0, len(self.tokens))

    @property
    def tags(self) -> Tags:
        """The best analysis's tags."""
        return self.analyses[0].tags if self.analyses else [None] * len(self.tokens)

    @property
    def tagset(self) -> Tagset:
        return self.analyses[0].tagset if self.analyses else "tag"

    @property
    def tree(self) -> Derivation | None:
        """The best analysis's derivation."""
        return self.analyses[0].tree if self.analyses else None

    @property
    def status(self) -> str | None:
        """The best analysis's: "ok", "fragments" or "failed"."""
        return self.analyses[0].status if self.analyses else None

    @property
    def confidence(self) -> float | None:
        """How far the best analysis can be trusted, from 0 to 1. None unless it comes from a calibrated model."""
        return self.analyses[0].confidence if self.analyses else None

    @property
    def dependencies(self) -> Sequence[Dependency]:
        """The best analysis's, as given or else as its derivation implies. Tags alone have none."""
        if self.analyses and self.analyses[0].dependencies is not None:
            return self.analyses[0].dependencies
        found = dependencies(self.tree, self.tokens) if self.tree else []
        return [link.with_words(self.tokens) for link in found]

    @property
    def meaning(self) -> Meaning:
        """The best analysis's lambda term. If there is none, its `status` and `reason` say why."""
        return self.analyses[0].meaning if self.analyses else NO_TREE

    @property
    def name(self) -> str:
        """How a message refers to this sentence."""
        return f"{self.place}: sentence {self.id}" if self.place else f"sentence {self.id}"

    def tags_of(self, tagset: Tagset) -> Tags | None:
        """The tags of one kind, wherever the sentence keeps them."""
        if self.analyses and self.tagset == tagset:
            return self.tags
        return {"pos": self.pos, "upos": self.upos}.get(tagset)

    def with_tagset(self, tagset: Tagset | None) -> "Sentence":
        """This sentence with `tagset` as its tags, and with supertags in their one standard spelling.

        Tags of no stated kind are taken to be of that kind.
        """
        tagset = self.tagset if tagset in (None, "tag") else tagset
        assert tagset is not None
        if tagset == self.tagset and (tagset != "supertag" or self.tree):
            return self
        if tagset != self.tagset and (tags := self.tags_of(tagset)) is not None:
            return replace(self, analyses=[Analysis(tags, tagset)])
        if self.tagset not in (tagset, "tag") and tags_or_none(self.tags):
            raise WrongTagset(f"{self.name} has {self.tagset} tags, but {tagset} tags are needed")
        with prefixed(self.name):
            return replace(self, analyses=[_as_tagset(analysis, tagset) for analysis in self.analyses])


def in_tagset(sentences: Iterable[Sentence], tagset: Tagset | None, faults: Faults) -> Iterator[Sentence]:
    for sentence in sentences:
        try:
            yield sentence.with_tagset(tagset)
        except WrongTagset:
            raise
        except InputError as error:
            faults.add(str(error))


def _with_words(analysis: Analysis, wording: Wording) -> Analysis:
    supertags = analysis.tags if analysis.tagset == "supertag" else ()
    wording = wording._replace(interpreter=Interpreter(wording.tokens, supertags))
    tree = analysis.tree and analysis.tree.with_words(wording)
    if tree is analysis.tree and "dependencies" not in vars(analysis):  # They are put off.
        return analysis
    if links := analysis.dependencies:
        named = [link.with_words(wording.tokens) for link in links]
        links = links if all(map(is_, named, links)) else named
    if tree is analysis.tree and links is analysis.dependencies:
        return analysis
    return replace(analysis, tree=tree, dependencies=links)


def _as_tagset(analysis: Analysis, tagset: Tagset) -> Analysis:
    tags = [tag and Category.parse(tag).text for tag in analysis.tags] if tagset == "supertag" else analysis.tags
    return replace(analysis, tags=tags, tagset=tagset)


def tagset_named(name: str | None) -> Tagset | None:
    names: dict[str | None, Tagset | None] = {None: None, "xpos": "pos", **{kind: kind for kind in get_args(Tagset)}}
    if name not in names:
        raise InputError(f"there is no tagset '{name}'; choose from supertag, pos (or xpos) and upos")
    return names[name]


def tags_or_none(tags: Tags) -> Tags | None:
    """A column that holds nothing is no column."""
    return tags if any(tag is not None for tag in tags) else None
