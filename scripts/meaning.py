"""`ccgformer meaning`."""

from functools import partial
from typing import Annotated

from typer import Option

from ..command_line import options
from ..command_line.analysing import Request
from ..command_line.given_text import GivenText
from ..data_loading.corpora.corpus import Corpus
from ..data_loading.files.output_files import open_output
from ..data_loading.formats import meanings
from ..data_loading.formats.registry import check_format
from ..inference.lexicons import Lexicon
from ..meanings.english.lexicon import english
from ..modeling.errors import InputError

_FORMAT_HELP = f"One of {', '.join(meanings.CHOICES)}. The last two draw the derivation, with each node's term."


def meaning(
    text: options.Text = None,
    model: options.Model = "en-parser",
    input: options.Input = None,
    tokenized: options.Tokenized = False,
    input_format: options.InputFormat = None,
    parsed: Annotated[bool, Option("--parsed", help="Use the derivations in --input, and no model.")] = False,
    format: Annotated[str, Option(help=_FORMAT_HELP)] = "term",
    readings: Annotated[bool, Option("--readings", help="List every scope reading, the surface one first.")] = False,
    lexicon: options.Lexicon = None,
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    pin: options.Pin = None,
    device: options.Device = None,
    precision: options.Precision = "auto",
    paragraphs: options.Paragraphs = None,
    workers: options.Workers = 1,
) -> None:
    """Give each sentence's meaning, as a lambda term or a formula."""
    if readings and format in ("text", "svg"):
        raise InputError(f"{format} draws the surface reading only; list the others with another format")
    check_format(format, meanings.CHOICES)
    given = GivenText(text, input, input_format, tokenized, paragraphs)
    write = partial(
        meanings.write, format=format, lexicon=Lexicon(lexicon) if lexicon else english(), readings=readings
    )
    if parsed:
        if not input or pin:
            raise InputError("--parsed needs derivations as --input, and cannot change them by --pin")
        with open_output(output, overwrite=overwrite) as file:
            file.writelines(write(Corpus(input, input_format).read()))
        return
    request = Request(given, pin, False, "jsonl", output, overwrite, write=write, worker_count=workers)
    from ..inference.predictor import load

    predictor = load(model, device=device, precision=precision)
    if not predictor.is_parser:
        raise InputError(f"{model} is a tagger and builds no derivations; meanings need a parser, such as en-parser")
    request.answer(predictor)
