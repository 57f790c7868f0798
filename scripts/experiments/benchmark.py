"""`ccgformer benchmark`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ...command_line import options
from ...command_line.shell import report
from ...data_loading.sources import DataOptions
from ...experiments.benchmark.report import OTHER_PARTS, USUAL_PARTS, measure_parts, stored_details
from ...experiments.benchmark.timing import Bench
from ...modeling.errors import InputError, did_you_mean

PART_HELP = f"May be repeated. By default {', '.join(USUAL_PARTS)}. The others are {', '.join(OTHER_PARTS)}."


@options.with_data_flags
def benchmark(
    data: options.Data,
    split: options.Split = None,
    part: Annotated[list[str] | None, Option(help=PART_HELP)] = None,
    taginsert: Annotated[str | None, Option(metavar="MODEL", help="By default en-supertags or en-pos.")] = None,
    classifier: Annotated[str | None, Option(metavar="MODEL", help="By default the one inside --taginsert.")] = None,
    tagger: Annotated[list[str] | None, Option(metavar="MODEL", help="Another to time. May be repeated.")] = None,
    parser: Annotated[str | None, Option(metavar="MODEL", help="By default en-parser.")] = None,
    beam: options.Beam = None,
    problems: Annotated[Path | None, Option(help="For the part entailment: JSON lines, as for `entail`.")] = None,
    precision: options.Precision = "auto",
    sentences: Annotated[int, Option(min=1, help="Take at most so many, evenly spread over the split.")] = 500,
    max_words: Annotated[int | None, Option("--max_words", min=1, help="Leave out longer sentences.")] = None,
    rounds: Annotated[int, Option(min=1, help="Report the quickest of so many runs.")] = 1,
    threads: Annotated[int, Option(min=1, help="CPU threads for each rival.")] = 1,
    device: Annotated[str, Option(help="A torch device.")] = "cpu",
    plot: Annotated[Path | None, Option(help="Draw the starters' accuracy against speed in this picture.")] = None,
    earlier: Annotated[list[Path] | None, Option(help="What --json printed, to draw too. May be repeated.")] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    data_options: DataOptions,
) -> None:
    """Time our models against their peers, on a corpus's test split."""
    parts, known = [*dict.fromkeys(part or USUAL_PARTS)], (*USUAL_PARTS, *OTHER_PARTS)
    for name in set(parts) - set(known):
        raise InputError(f"the benchmark has no part '{name}'; {did_you_mean(name, known)}")
    if earlier and not plot:
        raise InputError("--earlier adds to a picture; name its file with --plot")
    if plot and plot.exists() and not overwrite:
        raise InputError(f"{plot} exists already; choose another name or pass --overwrite")
    drawn = {name: figures for path in earlier or () for name, figures in stored_details(path).items()}
    corpus = data_options.open(data)
    split = split or corpus.default_split("test")
    from ...experiments.benchmark.material import Material
    from ...experiments.benchmark.parts import PARTS
    from ...inference.precision import FastKernels

    bench = Bench(threads, device, FastKernels(precision).asked, rounds)
    material = Material(
        corpus, split, sentences, max_words, taginsert, classifier, tagger or [], parser, beam, problems
    )
    material.check(bench)
    figures = measure_parts(parts, lambda name: PARTS[name](bench, material))
    settings = {"split": split, "sentences": len(material.gold), **vars(bench), "clock": bench.clock}
    print(report(figures | {"settings": settings}, as_json=as_json), end="", flush=True)
    if plot:
        from ...experiments.benchmark.speed_plot import speed_plot

        speed_plot(drawn | figures["details"]).savefig(plot, dpi=110)
