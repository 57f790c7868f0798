"""The shapes of what is reported and stored: scores, a training run's results, and a run record's header.

No key is required, since which ones apply depends on the model, and on the release that wrote the file.
"""

from collections.abc import Mapping
from typing import Any, TypedDict

from ..data_loading.corpora.leaks import Noted, OverlapCounts
from ..modeling.ccg.rules import RuleJson

Settings = dict[str, Any]  # A recipe's, or decoding options. Each is checked against the type of its own field.


class Band(TypedDict):
    """The words whose gold tags are of one frequency or depth."""

    accuracy: float | None
    tokens: int
    types: int


class Scores(Noted, total=False):
    """As `score --json` writes them. Rates are in percent, and None where there was nothing to count."""

    split: str
    tagset: str
    sentences: int
    tokens: int
    failed: int
    skipped: int
    accuracy: float | None
    sentence_accuracy: float | None
    by_frequency: dict[str, Band]
    by_depth: dict[str, Band]
    unseen_with_known_atoms: Band
    invented: dict[str, float | None]
    passes_per_sentence: float
    # Of a parser.
    labelled_f1: float
    labelled_precision: float | None
    labelled_recall: float | None
    unlabelled_f1: float
    unlabelled_precision: float | None
    unlabelled_recall: float | None
    coverage: float | None
    best_sample_f1: float
    worst_sample_f1: float
    gold_dependencies: str
    # Of a run record whose scores have moved.
    recorded: dict[str, float]
    differs_because: str


class DataSummary(TypedDict, total=False):
    name: str
    hub_id: str
    splits: dict[str, dict[str, int]]  # Each one's `sentences`, `tokens` and `left_out`.
    extra_sentences: dict[str, int]
    also_in_training: dict[str, OverlapCounts]
    digests_also_in_training: str


class TrainingResults(TypedDict, total=False):
    """What a model's results.json holds."""

    format_version: int
    recipe: str
    init: str | None
    seed: int
    data: DataSummary
    steps: int
    best_step: int | None
    validation: Scores
    history: list[dict[str, float]]
    cost: dict[str, object]
    teacher: str  # From `distill`.
    # From `finetune`.
    scored_on: str
    before: Scores
    after: Scores
    new_tags: list[str]


class Header(Noted, total=False):
    """What was scored, how it was trained and decoded, and its scores."""

    run_record_version: int
    data: str
    split: str
    max_words: int | None
    sample: int | None
    reading: Settings
    settings: Settings
    training: TrainingResults
    init: "Header | str"  # In a study, the settings of the model that it started from, or the name of that starter.
    models: str | None  # A study's digest of the models that it used.
    decoding: Settings
    rerank: str
    scores: Scores
    tags: list[str | None]
    nodes: list[tuple[str, RuleJson, int, int]]


def rates(scores: Mapping[str, object]) -> dict[str, float]:
    """The scores without their counts and breakdowns."""
    return {name: value for name, value in scores.items() if isinstance(value, float)}
