"""Streaming documents through a model, in batches that run across them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from tqdm.auto import tqdm

from ..data_loading.text.raw_text import split_document
from ..modeling.errors import InputError
from .results import Document, Sentence

BATCH_SENTENCES = 256  # Enough to batch by length, and few enough for the bar to move every few seconds.


def named(texts: Iterable[str | tuple[str, str]] | Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each text after its id."""
    if isinstance(texts, str):
        raise InputError("documents takes several texts, such as a list of strings; for one text, use document")
    for number, item in enumerate(texts.items() if isinstance(texts, Mapping) else texts, 1):
        yield item if isinstance(item, tuple) and len(item) == 2 else (str(number), item)


def split_text(text: str, id: str | None, *, paragraphs: bool | None, tokenized: bool) -> Document:
    """A document whose sentences have no analyses yet."""
    id = None if id is None else str(id)
    if not isinstance(text, str):
        name = "the document" if id is None else f"document {id}"
        raise InputError(f"{name} must be a string of text, not {text!r:.60}")
    found = split_document(text, id, paragraphs=paragraphs, tokenized=tokenized)
    return Document(text, list(map(Sentence.of, found)), id)


def analysed(
    documents: Iterable[Document],
    analyse: Callable[[Sequence[Sentence]], Iterable[Sentence]],
    progress: bool | None,
    total: int | None = None,
) -> Iterator[Document]:
    """The documents in order, each as soon as its last sentence is done."""
    waiting: deque[Document] = deque()
    done: deque[Sentence] = deque()

    def sentences() -> Iterator[Sentence]:
        for document in documents:
            waiting.append(document)
            yield from document

    stream, hidden = sentences(), None if progress is None else not progress
    with tqdm(total=total, unit=" sentences", disable=hidden, delay=0 if progress else 1, leave=False) as bar:
        while (batch := list(islice(stream, BATCH_SENTENCES))) or waiting:
            done.extend(analyse(batch))
            bar.update(len(batch))
            while waiting and len(waiting[0]) <= len(done):
                document = waiting.popleft()
                yield replace(document, sentences=[done.popleft() for _ in document])
