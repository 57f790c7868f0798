"""The spaCy component `ccgformer`. spaCy imports this module for every pipeline, so the rest waits for first use.

A `Doc` keeps its analyses in `user_data` as lines of JSON, which survive `DocBin` and `n_process`. The extensions
`doc._.ccg`, `span._.ccg`, `span._.derivation` and `token._.supertag` read them.
"""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

if TYPE_CHECKING:
    from ...data_loading import sentences as records
    from ...modeling.ccg.derivation import Derivation
    from ..predictor import Predictor
    from ..results import Document, Sentence

_KEY = "ccgformer"  # In `user_data`: each sentence's first character, and its line of JSON.


@Language.factory(
    "ccgformer",
    assigns=["doc._.ccg", "span._.ccg", "span._.derivation", "token._.supertag"],
    default_config={"model": "en-parser", "device": None, "precision": "float32", "options": {}},
)
def make_component(
    nlp: Language, name: str, model: str, device: str | None, precision: str, options: dict[str, Any]
) -> "CcgformerComponent":
    return CcgformerComponent(model, device, precision, options)


class CcgformerComponent:
    """Analyses a `Doc`'s own sentences and tokens, apart from white space. It finds sentences if the `Doc` has none."""

    def __init__(self, model: str, device: str | None, precision: str, options: dict[str, Any]) -> None:
        self.model, self.device, self.precision, self.options = model, device, precision, options

    @cached_property
    def predictor(self) -> "Predictor":
        """It loads late, so that a pipeline read from disk needs only its own copy of the model."""
        from ..predictor import load

        return load(self.model, device=self.device, precision=self.precision)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, size=batch_size):
            unparsed = [list(_sentences(doc)) for doc in batch]
            results = self.predictor.many((one for sentences in unparsed for one in sentences), **self.options)
            for doc, sentences in zip(batch, unparsed, strict=True):
                doc.user_data[_KEY] = [(_start(one), next(results).to("jsonl")) for one in sentences]
                yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.predictor.model.save_pretrained(path)
        self.predictor.tokenizer.save_pretrained(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.model = str(Path(path).absolute())
        vars(self).pop("predictor", None)
        _ = self.predictor  # Now, while the folder is sure to be there.
        return self


def _sentences(doc: Doc) -> Iterator["Sentence"]:
    """With the `Doc`'s own Penn tags and lemmas, if it has them, for the exports that need those."""
    from ...data_loading.sentences import tags_or_none
    from ..results import Sentence

    if len(doc) and not doc.has_annotation("SENT_START"):
        _set_sentence_starts(doc)
    all_words = ([token for token in span if _is_word(token)] for span in (doc.sents if len(doc) else ()))
    for number, words in enumerate(filter(None, all_words), 1):
        yield Sentence(
            str(number),
            [token.text for token in words],
            pos=tags_or_none([token.tag_ or None for token in words]),
            lemmas=tags_or_none([token.lemma_ or None for token in words]),
            offsets=[(token.idx, token.idx + len(token)) for token in words],
        )


def _set_sentence_starts(doc: Doc) -> None:
    from ...data_loading.text.raw_text import split_document

    starts = set(map(_start, split_document(doc.text, paragraphs=True)))
    for token in doc:
        token.is_sent_start = token.i == 0 or token.idx in starts


def _is_word(token: Token) -> bool:
    from ...modeling.word_spelling import without_typography

    return bool(without_typography(token.text).strip())


def _start(sentence: "records.Sentence") -> int:
    assert sentence.offsets
    return sentence.offsets[0][0]


@lru_cache(maxsize=256)
def _read(line: str) -> "Sentence":
    from ...data_loading.formats.jsonl import from_record
    from ..results import Sentence

    return Sentence.of(from_record(json.loads(line), ""))


def _locate(span: Span) -> "tuple[Sentence, int, int] | None":
    """The sentence that holds all of the span's words, and their positions in it."""
    words, stored = [token for token in span if _is_word(token)], span.doc.user_data.get(_KEY, ())
    if not words or not (count := bisect_right(stored, words[0].idx, key=itemgetter(0))):
        return None
    sentence = _read(stored[count - 1][1])
    starts, ends = zip(*sentence.offsets or (), strict=True)
    first, last = words[0].idx, words[-1].idx + len(words[-1])
    return (sentence, starts.index(first), ends.index(last) + 1) if first in starts and last in ends else None


def _document(doc: Doc) -> "Document | None":
    from ..results import Document

    return Document(doc.text, [_read(line) for _, line in doc.user_data[_KEY]]) if _KEY in doc.user_data else None


def _sentence(span: Span) -> "Sentence | None":
    return found[0] if (found := _locate(span)) else None


def _derivation(span: Span) -> "Derivation | None":
    """The highest node over just these words."""
    if not (found := _locate(span)) or not (tree := found[0].tree):
        return None
    return next((node for node, _ in tree.walk() if node.span == found[1:] and node.rule.name != "glue"), None)


def _supertag(token: Token) -> str | None:
    """A token that was merged or split after the analysis has none."""
    found = _locate(token.doc[token.i : token.i + 1])
    return found[0].tags[found[1]] if found and found[2] == found[1] + 1 else None


Doc.set_extension("ccg", getter=_document, force=True)
Span.set_extension("ccg", getter=_sentence, force=True)
Span.set_extension("derivation", getter=_derivation, force=True)
Token.set_extension("supertag", getter=_supertag, force=True)
