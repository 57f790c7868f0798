"""`ccgformer inspect`. A file named inspect.py would hide the standard module from scripts/train.py."""

from ..command_line import options
from ..command_line.shell import report
from ..data_loading.corpora.splits import WHOLE
from ..data_loading.files.output_files import open_output
from ..data_loading.sources import DataOptions
from ..evaluation.corpus_statistics import CorpusStatistics


@options.with_data_flags
def inspect(
    corpus: options.CorpusArgument,
    split: options.Split = None,
    as_json: options.Json = False,
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    *,
    data_options: DataOptions,
) -> None:
    """Count a corpus's sentences, tokens and tags, and replay its derivations with the parser's oracle.

    Tags are banded by their frequency in the training split.
    """
    source = data_options.open(corpus)
    names = source.splits if split is None and len(source.splits) > 1 else []
    parts = {name: CorpusStatistics(source.read(name)) for name in names}
    training = parts.get("train")
    if not training and "train" in source.splits:
        # Opened afresh, because its skipped entries are not this split's.
        training = CorpusStatistics(data_options.open(corpus).read("train"))
    counts = training.tags if training else None
    content = CorpusStatistics(source.read(split or WHOLE), replay=True).result(counts)
    if data_options.skip_bad:
        content |= {"skipped": len(source.skipped), "skipped_entries": source.skipped}
    if parts:
        content["splits"] = {name: part.result(counts) for name, part in parts.items()}
    with open_output(output, overwrite=overwrite) as file:
        file.write(report(content, as_json=as_json))
