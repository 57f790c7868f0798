"""`ccgformer convert`."""

import shutil
from tempfile import SpooledTemporaryFile
from typing import Annotated

from typer import Option

from ..command_line import options
from ..data_loading.corpora.splits import WHOLE
from ..data_loading.files.output_files import open_output
from ..data_loading.formats.registry import WRITABLE, check_format, write_text
from ..data_loading.sources import DataOptions
from ..inference.penn_tagger import ready_for
from ..modeling.errors import InputError


@options.with_data_flags
def convert(
    corpus: options.CorpusArgument,
    to: Annotated[str, Option(metavar="FORMAT", help=f"{options.FORMAT_HELP} Or parquet, a folder for `datasets`.")],
    split: options.Split = None,
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    bare_cells: options.BareCells = False,
    *,
    data_options: DataOptions,
) -> None:
    """Rewrite a corpus in another format."""
    source = data_options.open(corpus)
    if check_format(to, [*WRITABLE, "parquet"]) == "parquet":
        from ..data_loading.builders import save_parquet  # Slow to import.

        if output is None:
            raise InputError("parquet is written as a folder with a file for each split; name it with --output")
        return save_parquet(source, output, split, overwrite=overwrite)
    # Nothing is written until all is converted, so that a fault leaves no half of a corpus in a redirected file.
    with open_output(output, overwrite=overwrite) as file, SpooledTemporaryFile(2**24, "w+", encoding="utf-8") as draft:
        for text in write_text(ready_for(to, source.read(split or WHOLE)), to, bare_cells=bare_cells):
            draft.write(text)
        draft.seek(0)
        shutil.copyfileobj(draft, file)
