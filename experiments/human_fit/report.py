"""The fits as Markdown tables."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from ...reading_measures.columns import COUNTS, REPAIRS
from ..markdown import table
from .regressions import Estimate, GardenPaths, Names, Stories

LANGUAGE_MODEL, WITH_REPAIR = "the language model", "surprisal and repair"
PREDICTORS: dict[str, Names] = {
    LANGUAGE_MODEL: ["lm_surprisal"],
    "surprisal": ["surprisal"],
    "repair": ["repair_cost"],
    WITH_REPAIR: ["surprisal", "repair_cost"],
}
_MEMORY = ["entropy_reduction", "open_dependencies"]
# `lexical_surprisal` is the difference of two of these.
_ALL = ["surprisal", "syntactic_surprisal", "supertag_surprisal", "beam_entropy", "entropy_reduction", "reanalysis"]
_ADDED = PREDICTORS | {
    "entropy reduction and open dependencies": _MEMORY,
    "all columns": [*_ALL, "repair_cost", *COUNTS],
}

Readings = Mapping[str, Mapping[str, Mapping[str, int]]]  # For each reader, what `checks.garden_paths` counts.


def gains(stories: Stories) -> dict[str, tuple[Estimate, list[float]]]:
    """The language model's is over the covariates alone."""
    plain = PREDICTORS[LANGUAGE_MODEL]
    return {label: stories.gain(names, over=[] if names is plain else plain) for label, names in _ADDED.items()}


def milliseconds(paths: GardenPaths, stories: Stories | None) -> dict[str, dict[str, Estimate]]:
    """People's mean effect in each construction, and what the stories' slopes predict."""
    effects: dict[str, np.ndarray] = {"people": paths.people}
    if stories:
        effects |= {label: paths.effects(names) @ stories.slopes(names) for label, names in PREDICTORS.items()}
    return {label: paths.means(values) for label, values in effects.items()}


def markdown(paths: GardenPaths | None, stories: Stories | None, readings: Readings) -> str:
    parts = [*(_garden_paths(paths, stories, readings) if paths else ()), *(_stories(stories) if stories else ())]
    return "\n".join(["# The fit to human reading\n", "Brackets give a 95% interval.\n", *parts])


def _garden_paths(paths: GardenPaths, stories: Stories | None, readings: Readings) -> Iterator[str]:
    def correlations(names: Names, less: Names = ()) -> list[str]:
        spans = replace(paths, words=1), paths
        return [one.correlation(names, within=within, less=less).text(2) for one in spans for within in (False, True)]

    yield "## Garden paths\n"
    rows = [[label, *correlations(names)] for label, names in PREDICTORS.items()]
    for label in ("surprisal", WITH_REPAIR):
        rows.append([f"{label}, less {LANGUAGE_MODEL}", *correlations(PREDICTORS[label], PREDICTORS[LANGUAGE_MODEL])])
    title, within = f"Correlation with people over {len(paths.people)} pairs", "Within constructions"
    yield table([title, "At the word", within, "Over three words", within], rows)

    times = milliseconds(paths, stories)
    constructions = list(times["people"])
    rows = [[label, *(one.text(0) for one in means.values())] for label, means in times.items()]
    yield table(["Effect in milliseconds", *constructions], rows)

    names = ["lm_surprisal", *_ALL, *REPAIRS]
    means = (paths.means(paths.effects([name])[:, 0]).values() for name in names)
    rows = [[name, *(one.text(1) for one in own)] for name, own in zip(names, means, strict=True)]
    yield table(["Effect over three words", *constructions], rows)

    columns = [*constructions, "all"]
    rows = [[label, *("{right} of {of}".format(**own[name]) for name in columns)] for label, own in readings.items()]
    yield table(["Ends in the grammatical reading", *columns], rows)


def _stories(stories: Stories) -> Iterator[str]:
    yield "## Reading times\n"
    yield f"{len(stories.story):,} words. The first row is over the covariates, and the others over it.\n"
    rows = [
        [label, gain.text(4), f"{sum(one > 0 for one in by_story)} of {len(by_story)}"]
        for label, (gain, by_story) in gains(stories).items()
    ]
    yield table(["Added", "Gain in nats a word", "Stories that gain"], rows)
