"""`ccgformer benchmark`."""

import logging
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..command_line import options
from ..command_line.shell import report
from ..data_loading.sources import DataOptions
from ..modeling.errors import InputError, did_you_mean

logger = logging.getLogger(__name__)

# A part's headline, which is the ratio of one of its rivals.
RATIOS = {
    "training": ("taginsert_training_vs_trajectory", "sampled"),
    "decoding": ("taginsert_decoding_vs_serial", "parallel"),
    "tagging": ("tagging_vs_transformers_pipeline", "classifier"),
    "parsing": ("parsing_vs_depccg", "ours"),
    "search": ("search_vs_depccg", "ours"),
    "small_tagging": ("small_tagging_vs_spacy", "ours"),
    "small_parsing": ("small_parsing_vs_en_parser", "small"),
    "startup": ("startup_vs_imports", "parse"),
}
USUAL_PARTS = (*RATIOS, "backbone", "precision")
OTHER_PARTS = ("spacy", "streaming", "length", "word_by_word", "beam_training", "meanings", "entailment")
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
    precision: options.Precision = "float32",
    sentences: Annotated[int, Option(min=1, help="Take at most so many, evenly spread over the split.")] = 500,
    max_words: Annotated[int | None, Option("--max_words", min=1, help="Leave out longer sentences.")] = None,
    rounds: Annotated[int, Option(min=1, help="Report the quickest of so many runs.")] = 1,
    threads: Annotated[int, Option(min=1, help="CPU threads for each rival.")] = 1,
    device: Annotated[str, Option(help="A torch device.")] = "cpu",
    as_json: options.Json = False,
    *,
    data_options: DataOptions,
) -> None:
    """Time our models against their peers, on a corpus's test split."""
    parts, known = dict.fromkeys(part or USUAL_PARTS), (*USUAL_PARTS, *OTHER_PARTS)
    for name in parts.keys() - known:
        raise InputError(f"the benchmark has no part '{name}'; {did_you_mean(name, known)}")
    corpus = data_options.open(data)
    split = split or corpus.default_split("test")
    from ..experiments.benchmark.timing import Bench
    from ..inference.precision import FastKernels
    from .benchmark_material import Material
    from .benchmark_parts import PARTS

    bench = Bench(threads, device, FastKernels(precision).precision, rounds)
    material = Material(
        corpus, split, sentences, max_words, taginsert, classifier, tagger or [], parser, beam, problems
    )
    material.check(bench)
    details: dict[str, Any] = {}
    skipped: dict[str, str] = {}
    for name in parts:
        logger.warning("measuring %s", name)
        try:
            details[name] = PARTS[name](bench, material)
        except InputError as error:
            if len(parts) == 1:
                raise
            logger.warning("skipping %s: %s", name, error)
            skipped[name] = str(error)
    if not details:
        raise InputError("no part could be measured, for the reasons above")
    ratios = {
        key: details[name][rival]["ratio"] if name in details else None
        for name, (key, rival) in RATIOS.items()
        if name in parts
    }
    settings = {"split": split, "sentences": len(material.gold), **vars(bench), "clock": bench.clock}
    print(report(ratios | {"details": details, "skipped": skipped, "settings": settings}, as_json=as_json), end="")
