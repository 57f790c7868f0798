"""Flags that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..data_loading.formats.registry import READABLE, WRITABLE
from ..data_loading.sources import DataOptions
from ..evaluation.reports import Settings

MODEL_HELP = "A model's folder, its Hub id, or a starter's name."
DATA_HELP = "A corpus file or folder, a saved dataset, or hf:NAME for a dataset on the Hub."
FORMAT_HELP = f"One of {', '.join(WRITABLE)}. prolog is C&C's boxer dialect."

CorpusArgument = Annotated[str, Argument(metavar="CORPUS", help=DATA_HELP)]
Data = Annotated[str, Option(metavar="CORPUS", help=DATA_HELP)]
Split = Annotated[str | None, Option(help="train, validation, test, all, or sections such as 02-21.")]
KeepSeen = Annotated[bool, Option("--keep_seen", help="Also score the sentences that occur in training.")]
MaxWords = Annotated[int | None, Option("--max_words", help="Leave out longer sentences.")]
# One flag for each field of `DataOptions`, which has the defaults.
_DATA_FLAGS = {
    "data_format": Annotated[str | None, Option("--data_format", help=f"If detection fails: {', '.join(READABLE)}.")],
    "tagset": Annotated[str | None, Option(help="Which tags to read: supertag, pos (or xpos) or upos.")],
    "sections": Annotated[str | None, Option(help="ccgbank, wsj, thesis, or train/validation/test as in 02-21/00/23.")],
    "redistribute": Annotated[str | None, Option(help="Use the long-tail split, its held-out part whole or halved.")],
    "token_column": Annotated[str | None, Option("--token_column", help="The column of words: its name or number.")],
    "tag_column": Annotated[str | None, Option("--tag_column", help="The column of tags: its name or number.")],
    "skip_bad": Annotated[bool, Option("--skip_bad", help="Skip the corpus's malformed entries, and list them.")],
}

Model = Annotated[str, Option(help=MODEL_HELP)]
Output = Annotated[Path | None, Option(help="Write here instead of to standard output.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace output that exists.")]
BareCells = Annotated[bool, Option("--bare_cells", help="Keep cells that a spreadsheet would run as formulas.")]
Json = Annotated[bool, Option("--json", help="Report as JSON.")]

Text = Annotated[str | None, Argument(help="Text to analyse. Without it or --input, standard input is read.")]
Input = Annotated[Path | None, Option("--input", help="A text file, or a corpus whose words are wanted.")]
Tokenized = Annotated[bool, Option("--tokenized", help="The text has one sentence a line, split at spaces.")]
Paragraphs = Annotated[
    bool | None,
    Option(
        "--paragraphs/--lines",
        help="Let sentences run on up to a blank line, or end one at each line. By default wrapped lines run on.",
    ),
]
InputFormat = Annotated[str | None, Option("--input_format", help="The corpus format of --input, or text.")]
Pin = Annotated[list[str] | None, Option(metavar="N=TAG", help="Fix the tag of word N, from 1. May be repeated.")]
PinTags = Annotated[bool, Option("--pin_tags", help="With --input_format, fix every tag that the input has.")]
Lexicon = Annotated[Path | None, Option(help="A file of your own meanings for words and categories.")]

Device = Annotated[str | None, Option(help="A torch device. By default an accelerator, if there is one.")]
Precision = Annotated[str, Option(help="Of the backbone's products: auto, float32, bfloat16, or on a CPU int8.")]
Workers = Annotated[int, Option("--processes", min=1, help="Share the work among so many CPU cores.")]
Order = Annotated[str | None, Option(help="Insertion order: easiest, left_to_right, right_to_left or random.")]
Threshold = Annotated[float | None, Option(help="Also fill slots above this confidence; 1 fills one slot a pass.")]
GrammarWeight = Annotated[
    float | None, Option("--grammar_weight", help="How much a constructive model favours categories that combine.")
]
SeenOnly = Annotated[
    bool | None, Option("--seen_only", help="Keep a constructive model to the categories of its training.")
]
NoveltyBonus = Annotated[
    float | None, Option("--novelty_bonus", help="How much a constructive model favours unseen categories.")
]
Search = Annotated[str | None, Option(help="A parser's search: beam (by actions) or word (word-synchronous).")]
Beam = Annotated[int | None, Option(help="A parser's beam size.")]
WordBeam = Annotated[int | None, Option("--word_beam", help="How many hypotheses word search takes to the next word.")]
Prune = Annotated[float | None, Option(help="Drop hypotheses this far below the best score; inf for none.")]
Samples = Annotated[int | None, Option(help="Draw this many derivations instead of searching.")]
Rerank = Annotated[str | None, Option(metavar="MODEL", help="A parser that chooses among the samples, by default 100.")]
Mbr = Annotated[bool, Option("--mbr", help="Rerank by minimum Bayes risk, not by the best score.")]
Seed = Annotated[int | None, Option(help="For random order and for sampling.")]


def stated(**options: object) -> Settings:
    """The options that the user gave. The model supplies the rest."""
    return {name: value for name, value in options.items() if value is not None}


def with_data_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags that say how to read a corpus. It receives them as one argument, `data_options`."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        data_options = DataOptions(**{name: arguments.pop(name) for name in _DATA_FLAGS})
        command(**arguments, data_options=data_options)

    own = [one for one in inspect.signature(command).parameters.values() if one.name != "data_options"]
    flags = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=getattr(DataOptions, name), annotation=flag)
        for name, flag in _DATA_FLAGS.items()
    ]
    run.__signature__ = inspect.Signature([*own, *flags])  # type: ignore[attr-defined]
    return run
