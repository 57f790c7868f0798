"""The sentences and models that the benchmark's parts work on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from ...data_loading.corpora.base_corpus import BaseCorpus
from ...data_loading.corpora.samples import evenly_spread
from ...data_loading.sentences import Sentence, tagset_named
from ...inference.starters import model_location
from ...modeling.configuration_base import CcgformerConfig
from ...modeling.errors import InputError
from ...modeling.families import load_checkpoint
from ...modeling.limits import MAX_WORDS
from .timing import Bench


@dataclass
class Material:
    """A model that is not given is a starter, which is fetched only when a part asks for it."""

    corpus: BaseCorpus
    split: str
    most_sentences: int
    max_words: int | None
    given_taginsert: str | None
    given_classifier: str | None
    other_taggers: list[str]
    given_parser: str | None
    beam: int | None
    problems: Path | None = None

    def check(self, bench: Bench) -> None:
        """Refuse bad flags before anything is timed."""
        if not self.gold:
            raise InputError(f"the split '{self.split}' has no sentences to time; check --split and --max_words")
        for model in filter(None, (self.given_taginsert, self.given_classifier, *self.other_taggers)):
            if bench.load(model).is_parser:
                raise InputError(f"{model} is a parser, not a tagger; give it as --parser")
        if self.given_parser and not bench.load(self.given_parser).is_parser:
            raise InputError(f"{self.given_parser} is a tagger, not a parser; give it as --tagger")

    def read(self, split: str) -> Iterator[Sentence]:
        sentences = self.corpus.read(split, parg=True)
        longest = min(self.max_words or MAX_WORDS, MAX_WORDS)
        return (replace(one, conllu=None) for one in sentences if 0 < len(one.tokens) <= longest)

    @cached_property
    def gold(self) -> list[Sentence]:
        return evenly_spread(list(self.read(self.split)), self.most_sentences)

    @cached_property
    def training(self) -> list[Sentence]:
        return list(self.read(self.corpus.default_split("train")))

    @cached_property
    def distinct(self) -> list[tuple[str, ...]]:
        """The words of each sentence of any split."""
        return list(dict.fromkeys(tuple(one.tokens) for split in self.corpus.splits for one in self.read(split)))

    @property
    def words(self) -> list[str]:
        return [word for sentence in self.gold for word in sentence.tokens]

    @property
    def treebank(self) -> list[Sentence]:
        if not all(sentence.tree for sentence in self.gold):
            raise InputError("the corpus has no CCG derivations to score parsers against")
        return self.gold

    @property
    def has_pos_tags(self) -> bool:
        return self.gold[0].tagset in ("pos", "upos")

    @cached_property
    def taginsert(self) -> str:
        starter = "en-pos" if self.has_pos_tags else "en-supertags"
        return self.fitting(self.given_taginsert or starter)

    @cached_property
    def classifier(self) -> str:
        return self.fitting(self.given_classifier) if self.given_classifier else self.taginsert

    @cached_property
    def parser(self) -> str:
        return model_location(self.given_parser or "en-parser")

    @cached_property
    def supertagger(self) -> str:
        """A tagger on the parser's backbone."""
        given = (self.given_classifier, self.given_taginsert)
        for model in map(model_location, filter(None, (*given, "en-supertags"))):
            if (config_of(model).backbone, config_of(model).tagset) == (config_of(self.parser).backbone, "supertag"):
                return model
        raise InputError(f"depccg needs supertags from {config_of(self.parser).backbone}; give such a --classifier")

    def fitting(self, model: str) -> str:
        location = model_location(model)
        try:
            self.gold[0].with_tagset(tagset_named(config_of(location).tagset))
        except InputError as error:
            raise InputError(f"{model} does not fit the corpus: {error}; give --taginsert or --tagset") from None
        return location


@cache
def config_of(location: str) -> CcgformerConfig:
    return load_checkpoint(location)[0].config
