"""`ccgformer tag`."""

from functools import partial
from typing import Annotated

from typer import Option

from ..command_line import options
from ..command_line.analysing import Request
from ..command_line.given_text import GivenText
from ..command_line.processes import Processes
from ..data_loading.formats.columns import write_unseen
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
    grammar_weight: options.GrammarWeight = None,
    seen_only: options.SeenOnly = None,
    unseen: Annotated[
        bool, Option("--unseen", help="List only the words to which a constructive model gives a new category.")
    ] = False,
    seed: options.Seed = None,
    device: options.Device = None,
    precision: options.Precision = "auto",
    paragraphs: options.Paragraphs = None,
    bare_cells: options.BareCells = False,
    workers: options.Workers = 1,
) -> None:
    """Tag text."""
    given = GivenText(text, input, input_format, tokenized, paragraphs)
    write = partial(write_unseen, bare_cells=bare_cells) if unseen else None
    request = Request(
        given, pin, pin_tags, format, output, overwrite, write, bare_cells=bare_cells, worker_count=workers
    )
    if top_k is not None and format != "jsonl":
        raise InputError(f"{format} holds one tag a word; use --top_k with --format jsonl")
    if unseen and format != "columns":
        raise InputError("--unseen prints a list of its own; leave out --format, or use the key `unseen` of jsonl")
    from ..inference.predictor import load

    processes = Processes.join(device)
    predictor = load(model, device=device, precision=precision)
    if unseen and predictor.model.config.model_type != "constructive-supertagger":
        raise InputError(
            f"{model} gives only the tags of its training; --unseen needs a constructive model, such as en-constructive"
        )
    request.answer(
        predictor,
        processes=processes,
        **options.stated(
            top_k=top_k,
            order=order,
            threshold=threshold,
            novelty_bonus=novelty_bonus,
            grammar_weight=grammar_weight,
            seen_only=seen_only,
            seed=seed,
        ),
    )
