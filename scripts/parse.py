"""`ccgformer parse`."""

from typing import Annotated

from typer import Option

from ..command_line import options
from ..command_line.analysing import Request
from ..command_line.given_text import GivenText
from ..command_line.processes import Processes
from ..command_line.rerank_flags import Reranking
from ..data_loading.formats.registry import HOLD_SEVERAL
from ..modeling.errors import InputError


def parse(
    text: options.Text = None,
    model: options.Model = "en-parser",
    input: options.Input = None,
    tokenized: options.Tokenized = False,
    input_format: options.InputFormat = None,
    format: Annotated[str, Option(help=options.FORMAT_HELP)] = "text",
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    pin: options.Pin = None,
    pin_tags: options.PinTags = False,
    nbest: Annotated[int | None, Option(min=1, help="Give up to this many distinct readings.")] = None,
    root: Annotated[list[str] | None, Option(metavar="CAT", help="An allowed root category. May be repeated.")] = None,
    samples: options.Samples = None,
    rerank: options.Rerank = None,
    mbr: options.Mbr = False,
    search: options.Search = None,
    beam: options.Beam = None,
    word_beam: options.WordBeam = None,
    prune: options.Prune = None,
    seed: options.Seed = None,
    device: options.Device = None,
    precision: options.Precision = "auto",
    paragraphs: options.Paragraphs = None,
    bare_cells: options.BareCells = False,
    workers: options.Workers = 1,
) -> None:
    """Parse text into CCG derivations.

    An n-best list is searched with a beam of at least four times n and no pruning, because several derivations can give
    one reading. If no parse has a required root, a sentence of up to 250 words is searched twice more, with wider
    beams. Spans are retried likewise.
    """
    given = GivenText(text, input, input_format, tokenized, paragraphs)
    request = Request(given, pin, pin_tags, format, output, overwrite, bare_cells=bare_cells, worker_count=workers)
    reranking = Reranking(rerank, mbr, samples)
    kept = (nbest or 1) if reranking.asked else None
    if (kept or max(nbest or 1, samples or 1)) > 1 and format not in HOLD_SEVERAL:
        raise InputError(f"{format} holds one analysis a sentence; for several use {', '.join(HOLD_SEVERAL)}")
    from ..inference.predictor import load

    processes = Processes.join(device)
    predictor = load(model, device=device, precision=precision)
    if not predictor.is_parser:
        raise InputError(f"{model} is a tagger and builds no derivations; use `ccgformer tag`, or train parser-full")
    searching = options.stated(search=search, beam=beam, word_beam=word_beam, prune=prune)
    searching |= options.stated(nbest=None if kept else nbest, roots=root, seed=seed, **reranking.sampling)
    if format == "html" and (search or predictor.model.config.search) == "word" and not reranking.sampling:
        searching["trace"] = True
    request.answer(predictor, processes, reranking.reranker(predictor, device, kept), **searching)
