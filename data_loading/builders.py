"""Corpora as `datasets` datasets with the columns id, tokens, tags, tagset, pos and tree."""

import hashlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import datasets
from datasets.exceptions import DatasetGenerationError

from ..modeling import ccg
from ..modeling.errors import InputError
from .corpora.corpus import Corpus
from .formats.jsonl import to_record
from .sentences import Sentence

_TEXT = datasets.Value("string")
FEATURES = datasets.Features(
    id=_TEXT,
    tokens=datasets.List(_TEXT),
    tags=datasets.List(_TEXT),  # None for an untagged word.
    tagset=_TEXT,
    pos=datasets.List(_TEXT),
    tree=_TEXT,  # AUTO text, or Penn brackets.
)


@dataclass
class CorpusBuilderConfig(datasets.BuilderConfig):
    digest: str = ""


class CorpusBuilder(datasets.GeneratorBasedBuilder):
    """The builder for every format. Its cache is keyed by the content of the files and of the reading code."""

    BUILDER_CONFIG_CLASS = CorpusBuilderConfig

    def __init__(self, corpus: Corpus, **kwargs: Any) -> None:
        self.corpus = corpus
        self._has_read = False
        super().__init__(digest=_digest(corpus), **kwargs)

    def load(self) -> datasets.DatasetDict:
        """Every split. A corpus that has none becomes "train"."""
        try:
            self.download_and_prepare()
        except DatasetGenerationError as error:
            if isinstance(error.__cause__, InputError):
                raise InputError(str(error.__cause__)) from None
            raise
        if self.corpus.skip_bad and not self._has_read:  # The cache does not say what it lacks.
            for split in self.corpus.splits:
                deque(self.corpus.read(split), maxlen=0)
        return self.as_dataset()

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(features=FEATURES)

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        return [
            datasets.SplitGenerator("train" if split == "all" else split, {"split": split})
            for split in self.corpus.splits
        ]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, dict[str, Any]]]:
        self._has_read, index = True, -1
        for index, sentence in enumerate(self.corpus.read(split)):
            yield index, to_row(sentence)
        if index < 0:
            raise InputError(f"{self.corpus.path}: found no sentences for the split '{split}'")


def to_row(sentence: Sentence) -> dict[str, Any]:
    record = to_record(replace(sentence, analyses=sentence.analyses[:1]))
    return {name: record.get(name) for name in FEATURES} | {"tree": record.get("tree", sentence.brackets)}


def _digest(corpus: Corpus) -> str:
    options = corpus.file_format, corpus.tagset, corpus.sections, corpus.redistribute, corpus.skip_bad
    digest = hashlib.sha256(repr((options, corpus.token_column, corpus.tag_column)).encode())
    code = [
        file
        for folder in (Path(__file__).parent, Path(ccg.__file__).parent)
        for pattern in ("*.py", "*.yaml")
        for file in folder.rglob(pattern)
    ]
    for file in [*corpus.files, *sorted(code)]:
        with file.open("rb") as content:
            digest.update(bytes(file) + hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:24]
