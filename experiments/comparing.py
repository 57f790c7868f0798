"""Comparing runs as users name them: models, run records, folders of records, or any tool's output."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from ..evaluation.reports import Header
from ..evaluation.run_records import is_record, read_header, records_under
from ..evaluation.scoring import NO_GOLD_TAGS
from ..evaluation.significance import TESTS
from ..evaluation.tallies import Tally, stored_tallies, tallies
from ..modeling.errors import InputError, did_you_mean
from .comparison import Comparison, compare
from .runs import Gold, is_file, named, training_of
from .systems import Entrant, by_system

_Tallied = tuple[Header, dict[str, Tally]]


def compare_runs(runs: Sequence[str], gold: Gold | None, tests: Sequence[str], device: str | None) -> Comparison:
    """What `comparison.compare` gives, with the data's name. Without `gold`, stored scores are compared."""
    tests = _tests(tests, paired=gold is not None)
    names, sources = zip(*_sources(runs), strict=True)
    abouts, measures = zip(*(_measured(sources, gold, device) if gold else _stored(sources)), strict=True)
    systems = by_system([*map(Entrant, sources, names, abouts)])
    scored = {key: abouts[0][key] for key in ("data", "split", "also_in_training") if key in abouts[0]}
    tallied = {name: [measures[index] for index in seeds] for name, seeds in systems.items()}
    return cast(Comparison, scored) | compare(tallied, tests)


def _tests(asked: Sequence[str], *, paired: bool) -> list[str]:
    for name in set(asked) - {"all", *TESTS}:
        raise InputError(f"there is no test '{name}'; {did_you_mean(name, ['all', *TESTS])}")
    tests = [name for name in TESTS if {name, "all"} & set(asked or ["bootstrap" if paired else "z"])]
    if not paired and tests != ["z"]:
        raise InputError("the paired tests need the gold sentences; give the corpus with --data")
    return tests


def _sources(runs: Sequence[str]) -> Iterator[tuple[str | None, str]]:
    """Each run with any name that it was given. A folder that is no model stands for the records in it."""
    for run in runs:
        name, source = named(run)
        records = [] if (Path(source) / "config.json").exists() else records_under(Path(source))
        yield from [(name, str(record)) for record in records] or [(name, source)]


def _measured(sources: Sequence[str], gold: Gold, device: str | None) -> Iterator[_Tallied]:
    """A sentence that any of the runs was trained on counts for none."""
    first = counts = None
    seen = [digest for source in sources for digest in gold.seen_by(source)]
    for source in sources:
        run = gold.of_file(Path(source), seen) if is_file(source) else gold.of_stored_model(source, device, seen)
        pairs = list(run.overlap.unseen(run.pairs))
        truth = [(sentence.tokens, sentence.tags) for _, sentence in pairs]
        if truth != (first := first or truth):
            raise _unlike(sources[0], source)
        counts = counts or run.training_counts  # Paired tests need a band to hold the same words in every run.
        if not (measures := tallies(pairs, counts, parses=run.parses)):
            raise InputError(NO_GOLD_TAGS)
        yield run.about | run.overlap.noted, measures


def _stored(sources: Sequence[str]) -> Iterator[_Tallied]:
    """A record's scores, or a model's on its validation split."""
    first = None
    for source in sources:
        if is_record(Path(source)):
            about = read_header(Path(source))
        elif not is_file(source) and (about := training_of(source)) and about["training"]["validation"]:
            training = about["training"]
            about |= {"data": training["data"]["name"], "split": "validation", "scores": training["validation"]}
        else:
            raise InputError(f"{source} has no stored scores; give the corpus with --data")
        scored = about["data"], about["split"], about["scores"]["tokens"]
        if scored != (first := first or scored):
            raise _unlike(sources[0], source)
        yield about, stored_tallies(about["scores"])


def _unlike(first: str, other: str) -> InputError:
    return InputError(
        f"{first} and {other} differ in their sentences or their kind of tag; "
        "give --data with a --split and --max_words that they share"
    )
