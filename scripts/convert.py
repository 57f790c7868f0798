"""`ccgformer convert`."""

import shutil
from tempfile import SpooledTemporaryFile
from typing import Annotated

from typer import Option

from ..command_line import options
from ..command_line.pos_tagger import ready_for
from ..data_loading.corpora.splits import WHOLE
from ..data_loading.files.output_files import open_output
from ..data_loading.formats.registry import write_text
from ..data_loading.sources import DataOptions


@options.with_data_flags
def convert(
    corpus: options.CorpusArgument,
    to: Annotated[str, Option(metavar="FORMAT", help=options.FORMAT_HELP)],
    split: options.Split = None,
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    *,
    data_options: DataOptions,
) -> None:
    """Rewrite a corpus in another format."""
    source = data_options.open(corpus)
    # Nothing is written until all is converted, so that a fault leaves no half of a corpus in a redirected file.
    with open_output(output, overwrite=overwrite) as file, SpooledTemporaryFile(2**24, "w+", encoding="utf-8") as draft:
        for text in write_text(ready_for(to, source.read(split or WHOLE)), to):
            draft.write(text)
        draft.seek(0)
        shutil.copyfileobj(draft, file)
