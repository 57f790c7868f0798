"""`ccgformer check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...command_line import options
from ...command_line.shell import report
from ...data_loading.sources import DataOptions
from ...experiments.checks.suite import SUITE, read_suite, score_suite
from ...experiments.runs import Gold
from ...modeling.errors import InputError
from ...reading_measures.stimuli.garden_path_items import read_items

_File = Path | None


def check(
    model: Annotated[str, Argument(help=options.MODEL_HELP)],
    suite: Annotated[_File, Option(metavar="FILE", help="A construction suite of your own.")] = None,
    wrong: Annotated[bool, Option("--wrong", help="List the suite's wrong sentences, with what each breaks.")] = False,
    gold_tags: Annotated[_File, Option("--gold_tags", help="Add the accuracy on each tagged file here.")] = None,
    data: Annotated[str | None, Option(metavar="CORPUS", help="Add scores by genre, and judge the confidence.")] = None,
    split: options.Split = None,
    exports: Annotated[bool, Option("--exports", help="Add how many parses lambeq and ccg2lambda can use.")] = False,
    garden_paths: Annotated[
        _File, Option("--garden_paths", help="Add the SAP Benchmark's items_ClassicGP.csv.")
    ] = None,
    text: Annotated[_File, Option(metavar="FILE", help="Add how much of this text has no whole parse.")] = None,
    finetune: Annotated[_File, Option(metavar="CORPUS", help="Add how tuning on this changes the suite.")] = None,
    device: options.Device = None,
    as_json: options.Json = False,
) -> None:
    """Report what a model gets right: constructions and confidence, and whatever else you give it data for."""
    items = read_suite(suite or SUITE)
    from ...experiments.checks import report as sections
    from ...experiments.checks.exports import export_coverage
    from ...experiments.checks.garden_paths import readings
    from ...inference.predictor import load

    predictor = load(model, device=device, precision="float32")
    if not predictor.is_parser and (suite or wrong or exports or garden_paths or text or finetune):
        raise InputError(f"{model} is a tagger, which can be checked only with --gold_tags and --data")
    figures: dict[str, object] = {}
    if gold_tags:
        figures["gold_tags"] = sections.gold_tags(predictor, gold_tags)
    if garden_paths:
        figures["garden_paths"] = readings(predictor, read_items(garden_paths))
    if text:
        figures["running_text"] = sections.running_text(predictor, text)
    run = Gold(data, DataOptions(), split, None).of_model(model, predictor, {}) if data else None
    pairs = list(run.overlap.unseen(run.pairs)) if run else []
    if pairs:
        figures |= sections.on_treebank(predictor, pairs)
    if exports:
        parses = [guess for guess, _ in pairs] or list(predictor.many(item.words for item in items))
        figures["exports"] = export_coverage(parses, lambda: load("en-pos", device=device, precision="float32"))
    if predictor.model.config.calibration:
        figures["highest_confidence_percent"] = sections.other_languages(predictor)
    if predictor.is_parser:
        figures["constructions"] = score_suite(items, predictor.many(one.words for one in items), list_wrong=wrong)
    if finetune:
        figures["finetuning"] = sections.finetuning(model, predictor, finetune, items)
    if not figures:
        raise InputError(f"{model} is a tagger without confidence, so give it --gold_tags or --data to be checked on")
    print(report(figures, as_json=as_json), end="")
