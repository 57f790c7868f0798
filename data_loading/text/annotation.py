"""Penn tags and English lemmas, for the exports whose readers depend on them.

The input's own are kept. Otherwise tags come from `en-pos`, and lemmas from LemmInflect. Nouns and verbs take their
base form, `n't` is `not`, and only names keep their capitals. A word that is left without a lemma stands for it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from typing import Protocol

from ...meanings.english.category_types import own_result
from ...meanings.english.words import lemma_as, lemmas
from ...modeling.ccg.category import Category
from ...modeling.word_spelling import plain_spelling
from ..sentences import Sentence, Tags, tags_or_none
from .english import in_full

BATCH_SENTENCES = 256  # How many are read ahead once one needs the tagger.

# Comparatives and superlatives keep their form: "most" and "much" mean different things.
_INFLECTED = {"NNS": "NOUN", **dict.fromkeys(("VBD", "VBG", "VBN", "VBZ"), "VERB")}
_IRREGULAR = {
    **{(word, "VBP"): "be" for word in ("am", "are", "'m", "'re", "ai")},
    ("n't", "RB"): "not",
    ("ca", "MD"): "can",
    ("wo", "MD"): "will",
    ("'ll", "MD"): "will",
    ("sha", "MD"): "shall",
    ("'d", "MD"): "would",
    ("'d", "VBD"): "have",
    ("'ve", "VB"): "have",
    ("'ve", "VBP"): "have",
    ("ai", "VBZ"): "be",
}


class Tagger(Protocol):
    """What is needed of a `Predictor`."""

    def many(self, sentences: Iterable[Sequence[str]], /) -> Iterator[Sentence]: ...


def with_lemmas_and_pos(sentences: Iterable[Sentence], tagger: Callable[[], Tagger] | None) -> Iterator[Sentence]:
    """The sentences in order, with each missing POS tag and lemma filled in. What they already have is kept.

    Args:
        tagger: Gives a model that assigns Penn tags. It is called at most once, when a word first lacks a tag.
            Without it such a word stays untagged and gets no lemma.
    """
    load = cache(tagger) if tagger else None
    stream = iter(sentences)
    for first in stream:
        batch: Iterable[Sentence] = [first]
        if load and _lacks_pos(first):
            batch = _tagged([first, *islice(stream, BATCH_SENTENCES - 1)], load())
        yield from map(_lemmatised, batch)


@lru_cache(maxsize=2**16)
def lemma_of(word: str, pos: str) -> str:
    """The base form of a noun or verb, and any other word as it is. Only names keep their capitals."""
    word = in_full(plain_spelling(word))
    if pos in ("NNP", "NNPS"):
        return word
    word = word.lower()
    if (word, pos) in _IRREGULAR:
        return _IRREGULAR[word, pos]
    if pos not in _INFLECTED or not any(map(str.isalpha, word)):
        return word
    return lemma_as(word, _INFLECTED[pos])


def _own_pos(sentence: Sentence) -> Tags:
    return sentence.pos or sentence.tags_of("pos") or [None] * len(sentence.tokens)


def _lacks_pos(sentence: Sentence) -> bool:
    return not all(_own_pos(sentence))


def _tagged(batch: list[Sentence], model: Tagger) -> Iterator[Sentence]:
    results = model.many([sentence.tokens for sentence in batch if _lacks_pos(sentence)])
    for sentence in batch:
        if _lacks_pos(sentence):
            supertags = sentence.tags_of("supertag") or [None] * len(sentence.tokens)
            rows = zip(sentence.tokens, _own_pos(sentence), next(results).tags, supertags, strict=True)
            yield replace(sentence, pos=[own or _agreeing(word, tag, supertag) for word, own, tag, supertag in rows])
        else:
            yield sentence


def _agreeing(word: str, tag: str | None, supertag: str | None) -> str | None:
    """The tagger's tag, unless the parse shows a participle, or the word can be nothing else, as "seated" cannot."""
    lower = word.lower()
    if tag not in ("JJ", "NN", "VBD") or not supertag or "VERB" not in lemmas(lower) or lower in lemmas(lower)["VERB"]:
        return tag
    if tag == "JJ" and lemmas(lower).keys() == {"VERB"}:
        return "VBG" if lower.endswith("ing") else "VBN"
    return {"pss": "VBN", "pt": "VBN", "ng": "VBG"}.get(own_result(Category.parse(supertag)).feature, tag)


def _lemmatised(sentence: Sentence) -> Sentence:
    tags = _own_pos(sentence)
    columns = zip(sentence.tokens, tags, sentence.lemmas or [None] * len(tags), strict=True)
    found = [own or (lemma_of(word, tag) if tag else None) for word, tag, own in columns]
    return replace(sentence, pos=tags_or_none(tags), lemmas=tags_or_none(found))
