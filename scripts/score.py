"""`ccgformer score`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option

from ..command_line import options
from ..command_line.rerank_flags import Reranking
from ..command_line.shell import report
from ..data_loading.files.output_files import open_output
from ..data_loading.sources import DataOptions
from ..evaluation.run_records import Recorder
from ..experiments.runs import Gold
from ..modeling.errors import InputError


@options.with_data_flags
def score(
    data: options.Data,
    split: options.Split = None,
    model: Annotated[str | None, Option(help=options.MODEL_HELP)] = None,
    predictions: Annotated[Path | None, Option(help="Any tool's output, or a run record.")] = None,
    max_words: options.MaxWords = None,
    keep_seen: options.KeepSeen = False,
    as_json: options.Json = False,
    output: options.Output = None,
    record: Annotated[Path | None, Option(help="Also save scores and predictions, without corpus text.")] = None,
    overwrite: options.Overwrite = False,
    order: options.Order = None,
    threshold: options.Threshold = None,
    novelty_bonus: options.NoveltyBonus = None,
    grammar_weight: options.GrammarWeight = None,
    seen_only: options.SeenOnly = None,
    search: options.Search = None,
    beam: options.Beam = None,
    word_beam: options.WordBeam = None,
    prune: options.Prune = None,
    samples: options.Samples = None,
    rerank: options.Rerank = None,
    mbr: options.Mbr = False,
    seed: options.Seed = None,
    device: options.Device = None,
    precision: options.Precision = "float32",
    *,
    data_options: DataOptions,
) -> None:
    """Score a model, or a file of predictions, on a corpus's test split.

    Sentences that occur in training are left out, and counted. On the corpus that a model was trained on, the tagset
    and the splits are that run's.
    """
    decoding = options.stated(
        order=order,
        threshold=threshold,
        novelty_bonus=novelty_bonus,
        grammar_weight=grammar_weight,
        seen_only=seen_only,
        seed=seed,
    )
    decoding |= options.stated(search=search, beam=beam, word_beam=word_beam, prune=prune)
    reranking = Reranking(rerank, mbr, samples)
    decoding |= reranking.sampling
    if (model is None) == (predictions is None):
        raise InputError("give either --model or --predictions")
    if predictions and decoding:
        raise InputError(f"--{next(iter(decoding))} needs --model; predictions are scored as they are")
    gold = Gold(data, data_options, split, max_words, keep_seen)
    with ExitStack() as files:
        file = files.enter_context(open_output(output, overwrite=overwrite))
        record_file = record and files.enter_context(open_output(record, overwrite=overwrite))
        if predictions:
            run = gold.of_file(predictions)
        else:
            data_options.open(data)  # A wrong path shows before a model is loaded.
            from ..inference.predictor import load

            predictor = load(str(model), device=device, precision=precision)
            precision = predictor.model.encoder.kernels.precision
            run = gold.of_model(str(model), predictor, decoding, reranking.reranker(predictor, device))
        recorder = Recorder()
        scores = run.scores(recorder if record else None, samples="samples" in decoding)
        if record_file:
            noted = run.about.get("decoding", {}) | reranking.noted
            noted |= {"precision": precision} if precision != "float32" else {}
            record_file.write(recorder.text(**run.about | {"decoding": noted}, scores=scores))
        file.write(report(scores | run.remarks, as_json=as_json))
