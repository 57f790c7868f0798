"""The spaCy component `ccgformer`. spaCy imports this module for every pipeline, so the rest waits for first use.

A `Doc` keeps each sentence's analysis in `user_data`, as a line of JSON under its first token. It therefore survives
`DocBin` and `n_process`, and spaCy moves it along in `Span.as_doc` and `Doc.from_docs`. The extensions `doc._.ccg`,
`span._.ccg`, `span._.derivation` and `token._.supertag` read it.
"""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

from ...evaluation.reports import Settings

if TYPE_CHECKING:
    from ...modeling.ccg.derivation import Derivation
    from ..predictor import Predictor
    from ..results import Document, Sentence

_NAME = "ccgformer"


@Language.factory(
    "ccgformer",
    assigns=["doc._.ccg", "span._.ccg", "span._.derivation", "token._.supertag"],
    default_config={"model": "en-parser", "device": None, "precision": "auto", "options": {}},
)
def make_component(
    nlp: Language, name: str, model: str, device: str | None, precision: str, options: Settings
) -> "CcgformerComponent":
    return CcgformerComponent(nlp, model, device, precision, options)


class CcgformerComponent:
    """Analyses a `Doc`'s own sentences, and finds them if it has none.

    Its settings are `model`, `device` and `precision`, as for `load`, and `options`, such as `{"nbest": 3}`.

    | Extension | Holds |
    |---|---|
    | `token._.supertag` | the token's tag, or None for white space |
    | `span._.derivation` | the tree over just these words, or None if they are no constituent |
    | `span._.ccg` | the `Sentence` that the span lies in |
    | `doc._.ccg` | all the sentences, as a `Document` |

    A tree's positions count the words of its sentence, and `offsets` the characters of the `Doc`. Penn tags and lemmas
    that the `Doc` has go into the exports. `nlp.to_disk` saves the model's weights with the pipeline, and `DocBin`
    keeps the analyses with `store_user_data=True`.

    With spaCy's own English tokeniser, the model reads our words, and the `Doc` keeps its tokens. So `well-fed` is one
    position, and each of its pieces has the word's supertag. Tokens that you merged or gave are used as they are.
    `Doc.from_docs` and `Span.as_doc(copy_user_data=True)` keep the analyses of whole sentences.
    """

    def __init__(self, nlp: Language, model: str, device: str | None, precision: str, options: Settings) -> None:
        self.nlp, self.model, self.device, self.precision, self.options = nlp, model, device, precision, options
        self._process = os.getpid()

    @cached_property
    def predictor(self) -> "Predictor":
        """It loads late, so that a pipeline read from disk needs only its own copy of the model."""
        from ..predictor import load

        return load(self.model, device=self.device, precision=self.precision)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        import torch

        from .spacy_words import sentences_of

        if os.getpid() != self._process:  # A fork has none of its parent's threads, and torch would wait for them.
            torch.set_num_threads(1)
        for batch in minibatch(docs, size=batch_size):
            unparsed = [list(sentences_of(doc, self.nlp)) for doc in batch]
            results = self.predictor.many((one for sentences in unparsed for _, one in sentences), **self.options)
            for doc, sentences in zip(batch, unparsed, strict=True):
                for key in _keys(doc):
                    del _entries(doc)[key]
                _entries(doc)[_key(0)] = None  # Even a text without words has been analysed.
                for span, _ in sentences:
                    _store(span, next(results).to("jsonl"))
                yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.predictor.model.save_pretrained(path)
        self.predictor.tokenizer.save_pretrained(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.model = str(Path(path).absolute())
        vars(self).pop("predictor", None)
        _ = self.predictor  # Now, while the folder is sure to be there.
        return self


def _entries(doc: Doc) -> dict[Any, Any]:
    """spaCy declares that the keys are strings, though its own extensions use tuples."""
    return doc.user_data


def _key(start: int) -> tuple[str, str, int, None]:
    """That of an extension of the token that starts here."""
    return "._.", _NAME, start, None


def _keys(doc: Doc) -> list[tuple[str, str, int, None]]:
    _upgrade(doc)
    return sorted(key for key in _entries(doc) if isinstance(key, tuple) and key[:2] == ("._.", _NAME))


def _upgrade(doc: Doc) -> None:
    """A `Doc` that release 0.2.0 saved has one list for the whole text."""
    for start, line in doc.user_data.pop(_NAME, ()):
        if span := doc.char_span(start, json.loads(line)["offsets"][-1][1]):
            _store(span, line)


def _store(span: Span, line: str) -> None:
    first = next(token for token in span if not token.is_space)
    _entries(span.doc)[_key(first.idx)] = (first.idx, span.text.strip(), line)


def _stored(doc: Doc, start: int) -> "tuple[Sentence, int] | None":
    """The sentence that starts here, and its end. A copy of part of a `Doc` also has entries for text that it lacks."""
    if start < 0 or not (entry := _entries(doc).get(_key(start))):
        return None
    first_start, text, line = entry
    span = doc.char_span(start, start + len(text), alignment_mode="expand")
    return (_read(line, start - first_start), start + len(text)) if span and span.text.startswith(text) else None


@lru_cache(maxsize=256)
def _read(line: str, shift: int) -> "Sentence":
    from ...data_loading.formats.jsonl import from_record
    from ..results import Sentence

    record = json.loads(line)
    record["offsets"] = [(start + shift, end + shift) for start, end in record["offsets"]]
    return Sentence.of(from_record(record, ""))


def _locate(span: Span) -> "tuple[Sentence, list[int]] | None":
    """The sentence that the span lies in, and the positions of the words that it overlaps."""
    doc, tokens = span.doc, [token for token in span if not token.is_space]
    _upgrade(doc)
    if not (tokens and doc.user_data):
        return None
    start, end = tokens[0].idx, tokens[-1].idx + len(tokens[-1])
    found = next(filter(None, (_stored(doc, doc[at].idx) for at in range(tokens[0].i, -1, -1))), None)
    if not found or found[1] < end:
        return None
    return found[0], [at for at, word in enumerate(found[0].offsets or ()) if word[0] < end and word[1] > start]


def _document(doc: Doc) -> "Document | None":
    from ..results import Document

    found = [entry[0] for key in _keys(doc) if (entry := _stored(doc, key[2]))]
    if not found and _entries(doc).get(_key(0), "absent") is not None:
        return None
    return Document(doc.text, [replace(sentence, id=str(number)) for number, sentence in enumerate(found, 1)])


def _sentence(span: Span) -> "Sentence | None":
    return found[0] if (found := _locate(span)) else None


def _derivation(span: Span) -> "Derivation | None":
    """The highest node over just these words. A part of a word has none."""
    if not (found := _locate(span)):
        return None
    (sentence, words), offsets = found, found[0].offsets or ()
    if not (words and sentence.tree) or offsets[words[0]][0] < span.start_char or offsets[words[-1]][1] > span.end_char:
        return None
    nodes = (node for node, _ in sentence.tree.walk() if node.rule.name != "glue")
    return next((node for node in nodes if node.span == (words[0], words[-1] + 1)), None)


def _supertag(token: Token) -> str | None:
    """That of the word which the token is, is a part of, or starts with. Markup and words merged later have none."""
    found = _locate(token.doc[token.i : token.i + 1])
    if not (found and found[1]) or (len(found[1]) > 1 and " " in token.text):
        return None
    sentence, words = found
    return sentence.tags[next((at for at in words if sentence.tokens[at][0].isalnum()), words[0])]


Doc.set_extension("ccg", getter=_document, force=True)
Span.set_extension("ccg", getter=_sentence, force=True)
Span.set_extension("derivation", getter=_derivation, force=True)
Token.set_extension("supertag", getter=_supertag, force=True)
