"""Finding the PARG files that belong to a corpus's AUTO files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ccgformer.data_loading import format_parg
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.text_files import file_stem, file_suffix


def with_parg(sentences: Iterable[Sentence], auto_file: Path) -> Iterator[Sentence]:
    """Attach the dependencies of the PARG file of the same name: beside it, or under PARG in place of AUTO."""
    parts = auto_file.absolute().parent.parts
    folders = [auto_file.parent] + [
        Path(*parts[:index], twin, *parts[index + 1 :])
        for index, part in enumerate(parts)
        if part.lower() == "auto"
        for twin in ("PARG", "parg")
    ]
    for folder in filter(Path.is_dir, folders):
        for file in sorted(folder.iterdir()):
            if file_suffix(file) == ".parg" and file_stem(file).lower() == file_stem(auto_file).lower():
                return format_parg.attach(sentences, format_parg.read(file))
    return iter(sentences)
