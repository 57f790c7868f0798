"""Corpora as `datasets` datasets with the columns id, tokens, tags, tagset, pos and tree."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import datasets
from datasets.exceptions import DatasetGenerationError

from ..modeling import ccg
from ..modeling.errors import InputError
from .corpora.base_corpus import BaseCorpus
from .corpora.corpus import Corpus
from .corpora.redistribution import Redistribution
from .corpora.splits import SPLITS, WHOLE, split_name
from .files.caches import datasets_cache
from .files.locks import locked
from .files.output_files import refuse_to_replace, writing
from .files.text_files import file_suffix
from .formats.rows import Row, to_row
from .sentences import Sentence, Tags
from .sources import ConvertingCorpus, DataOptions, Source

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
    """Any corpus, with tags as strings. The cache is keyed by the content of the files and of the reading code."""

    BUILDER_CONFIG_CLASS = CorpusBuilderConfig

    def __init__(self, corpus: Corpus | Path | str, **kwargs: object) -> None:
        self.corpus = corpus if isinstance(corpus, Corpus) else ConvertingCorpus(corpus)
        self._has_read = False
        super().__init__(digest=_digest(self.corpus), **kwargs)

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

    def _split_generators(self, dl_manager: object) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(_table_name(split), {"split": split}) for split in self.corpus.splits]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, Row]]:
        self._has_read, index = True, -1
        for index, sentence in enumerate(self.corpus.read(split)):
            yield index, to_row(sentence)
        if index < 0:
            raise InputError(f"{self.corpus.path}: found no sentences for the split '{split}'")


def load_dataset(
    path: Source,
    *,
    split: str | None = None,
    data_format: str | None = None,
    tagset: str | None = None,
    sections: str | None = None,
    redistribute: Redistribution | None = None,
    token_column: str | None = None,
    tag_column: str | None = None,
    skip_bad: bool = False,
    cache_dir: Path | str | None = None,
) -> datasets.DatasetDict | datasets.Dataset:
    """A treebank or any other corpus, with the columns id, tokens, tags, tagset, pos and tree.

    `tags` holds `ClassLabel` ids, which are the same in every split, and -1 for an untagged word. `tree` is AUTO text
    for a derivation, and Penn brackets for a phrase structure tree. A corpus that has no splits becomes "train".

    Args:
        path: Whatever `--data` takes.
        split: Give only this split, as a `Dataset`.
        cache_dir: Where `datasets` keeps the tables.

    The other options are the command line's, which `Corpus` describes.
    """
    options = DataOptions(data_format, tagset, sections, redistribute, token_column, tag_column, skip_bad)
    tables = _labelled_tables(options.open(path), split, cache_dir)
    return tables if split is None else tables[split_name(split)]


def save_parquet(corpus: BaseCorpus, output: Path, split: str | None, *, overwrite: bool) -> None:
    """The dataset as a folder with a file for each split, or as one file if the name ends in `.parquet`."""
    is_one = file_suffix(output) == ".parquet"
    folder = output.parent if is_one else output
    if folder.is_file() or (is_one and output.is_dir()):
        raise InputError(f"{output} is in the way; give a folder, or a file whose name ends in .parquet")
    with locked(folder, [output.name] * is_one), writing(output):
        old = [path for path in ([output] if is_one else sorted(folder.glob("*.parquet"))) if path.exists()]
        for path in old:
            refuse_to_replace(path, overwrite)
        split = (split or WHOLE) if is_one else None if split == WHOLE else split
        tables = _labelled_tables(corpus, split)
        names = [split_name(split)] if split else list(tables)
        with TemporaryDirectory(dir=folder, prefix=".") as draft:
            files = {output.name if is_one else f"{name}.parquet": tables[name] for name in names}
            for name, table in files.items():
                table.to_parquet(Path(draft, name))
            for name in files:
                Path(draft, name).replace(folder / name)
        for path in old:
            if path.stem in SPLITS and path.name not in files and not split:  # It would pass for part of the new one.
                path.unlink()


def as_table(sentences: Iterable[Sentence]) -> datasets.Dataset:
    rows = [*map(to_row, sentences)]
    return datasets.Dataset.from_dict({name: [row[name] for row in rows] for name in FEATURES}, FEATURES)


def _table_name(split: str) -> str:
    return "train" if split == WHOLE else split


def tables_of(corpus: BaseCorpus, splits: Iterable[str], cache: Path | str | None = None) -> datasets.DatasetDict:
    """These of the corpus's splits, with tags as strings. Files are read whole, since their tables are cached."""
    if not isinstance(corpus, Corpus):
        return datasets.DatasetDict({_table_name(name): as_table(corpus.read(name)) for name in splits})
    with datasets_cache(cache):
        return CorpusBuilder(corpus, cache_dir=cache and str(cache)).load()


def _labelled_tables(corpus: BaseCorpus, wanted: str | None, cache: Path | str | None = None) -> datasets.DatasetDict:
    """Every split, and also what is `wanted`, which may be "all" or sections, with tags as class labels."""
    tables = tables_of(corpus, corpus.splits, cache)
    if wanted and split_name(wanted) not in tables:
        tables[split_name(wanted)] = as_table(corpus.read(wanted))
    names = sorted({tag for table in tables.values() for tags in table["tags"] for tag in tags} - {None})
    ids = {name: index for index, name in enumerate(names)}
    features = datasets.Features({**FEATURES, "tags": datasets.List(datasets.ClassLabel(names=names))})

    def labelled(batch: list[Tags]) -> dict[str, list[list[int]]]:
        return {"tags": [[ids.get(tag, -1) for tag in tags] for tags in batch]}

    with datasets_cache(cache):
        return tables.map(labelled, input_columns="tags", batched=True, features=features)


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
