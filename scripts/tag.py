"""`ccgformer tag`."""

from typing import Annotated

from typer import Option

from ..command_line import options
from ..command_line.analysing import Request
from ..command_line.given_text import GivenText
from ..command_line.processes import Processes
from ..modeling.errors import InputError


def tag(
    text: options.Text = None,
    model: options.Model = "en-supertags",
    input: options.Input = None,
    tokenized: options.Tokenized = False,
    input_format: options.InputFormat = None,
    format: Annotated[str, Option(help=options.FORMAT_HELP)] = "columns",
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    pin: options.Pin = None,
    pin_tags: options.PinTags = False,
    top_k: Annotated[int | None, Option("--top_k", help="Give this many tags a word, with --format jsonl.")] = None,
    order: options.Order = None,
    threshold: options.Threshold = None,
    novelty_bonus: options.NoveltyBonus = None,
    seed: options.Seed = None,
    device: options.Device = None,
    precision: options.Precision = "float32",
    paragraphs: options.Paragraphs = None,
    bare_cells: options.BareCells = False,
) -> None:
    """Tag text."""
    given = GivenText(text, input, input_format, tokenized, paragraphs)
    request = Request(given, pin, pin_tags, format, output, overwrite, bare_cells=bare_cells)
    if top_k is not None and format != "jsonl":
        raise InputError(f"{format} holds one tag a word; use --top_k with --format jsonl")
    from ..inference.predictor import load

    processes = Processes.join(device)
    request.answer(
        load(model, device=device, precision=precision),
        processes=processes,
        **options.stated(top_k=top_k, order=order, threshold=threshold, novelty_bonus=novelty_bonus, seed=seed),
    )
