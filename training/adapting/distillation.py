"""Distillation: a small model learns from a large one's analyses of plain text, and from any gold data."""

import logging
import os
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import datasets

from ...data_loading.builders import FEATURES
from ...data_loading.corpora.corpus import Corpus
from ...data_loading.corpora.recognition import corpus_format
from ...data_loading.files.locks import locked
from ...data_loading.files.text_files import read_lines
from ...data_loading.same_words import comparable
from ...data_loading.sentences import Sentence
from ...data_loading.sources import Source
from ...data_loading.text.raw_text import read_text
from ...evaluation.reports import TrainingResults
from ...inference.precision import FastKernels
from ...inference.predictor import Predictor, placed
from ...inference.starters import open_model
from ...modeling.errors import InputError
from ..initialisation import shares_tags
from ..output_folder import OutputFolder
from ..recipes import Recipe
from ..rows import Row
from ..run import run_recipe
from ..training_data import TrainingData
from .headlines import headlines
from .teacher_labels import teacher_labels

logger = logging.getLogger(__name__)

_PARSER = "incremental-ccg-parser"
_STUDENTS = {"taginsert": "small-tagger", "constructive-supertagger": "small-constructive", _PARSER: "small-parser"}
_HELD_OUT_ONE_IN, _MOST_HELD_OUT = 20, 2_000


def distill(
    teacher: str | Path,
    text: str | Path | Sequence[str | Path],
    output: str | Path,
    *,
    data: "Source | None" = None,
    recipe: str | Path | None = None,
    init: str | Path | None = None,
    tokenized: bool = False,
    paragraphs: bool | None = None,
    precision: str = "float32",
    overwrite: bool = False,
    **settings: object,
) -> TrainingResults:
    """Train a small model on the teacher's analyses of `text`, and return what its results.json holds.

    The same call resumes an unfinished run.

    Args:
        teacher: A starter's name, a model's folder, or a Hub id.
        text: One file or several. Of a corpus, the words are used.
        data: A gold corpus to train on too, and to validate on. Without it, validation is on the teacher's analyses.
        recipe: The student's. By default, the `small-` recipe of the teacher's kind.
        init: A trained model for the student to start from, as for `train`.
        precision: The teacher's, as for `load`.
        settings: Any of the recipe's settings.
    """
    paths = [Path(text)] if isinstance(text, str | os.PathLike) else [*map(Path, text)]
    sentences = [sentence for path in paths for sentence in _read(path, tokenized, paragraphs)]
    kernels, labeller = FastKernels(precision), Predictor(*open_model(teacher))
    plan = _recipe(labeller, recipe, settings)
    args = plan.arguments(Path(output))  # This gives each process its device.
    labeller = placed(labeller.model, labeller.tokenizer, args.device, kernels)
    if Path(output).resolve() == Path(labeller.model.name_or_path or "").resolve():
        raise InputError(f"{output} is the teacher itself; give another folder")
    with locked(output):
        folder = OutputFolder(Path(output), overwrite=overwrite)
        gold = None if data is None else TrainingData.load(data, plan)
        if gold and not shares_tags(labeller.model.config, gold.train):
            raise InputError(
                f"{teacher} gives tags of the kind '{labeller.model.config.tagset}', and most of the corpus's are not "
                "among them; check --tagset"
            )
        rows = list(teacher_labels(labeller, _unseen(sentences, gold, plan), args.process_index, args.world_size))
        del labeller, kernels
        name = ", ".join(path.name for path in paths)
        if not rows:
            raise InputError(f"{name}: there is no new sentence that {teacher} analyses whole")
        logger.warning("%s gave whole analyses of %d of the %d sentences", teacher, len(rows), len(sentences))
        corpus = _with_labels(gold, name, rows)
        return run_recipe(plan, corpus, folder, init, lambda _: {"teacher": Path(teacher).name})


def _read(path: Path, tokenized: bool, paragraphs: bool | None) -> Iterable[Sentence]:
    if not (format := corpus_format(path)):
        return read_text(read_lines(path), tokenized=tokenized, paragraphs=paragraphs)
    corpus = Corpus(path, format)
    split = "train" if "train" in corpus.splits else "all"
    logger.warning("%s is a corpus, so the teacher labels the words of its split '%s'", path, split)
    return (Sentence(one.id, one.tokens) for one in corpus.read(split))


def _recipe(teacher: Predictor, name: str | Path | None, settings: dict[str, object]) -> Recipe:
    config = teacher.model.config
    if name is None:
        name = "small-incremental" if getattr(config, "incremental", False) else _STUDENTS[config.model_type]
        if getattr(config, "generative", False):
            logger.warning("the student parses word by word, but unlike its teacher gives no word probabilities")
    plan = Recipe.load(name, settings)
    if plan.family == _PARSER and not teacher.is_parser:
        raise InputError(f"the recipe {name} trains a parser, which needs trees, and the teacher is a tagger")
    if plan.family != "taginsert" and config.tagset != "supertag":
        raise InputError(f"the recipe {name} needs supertags, and the teacher's tags are of the kind '{config.tagset}'")
    return Recipe.load(name, {"tagset": config.tagset} | settings) if config.tagset != "tag" else plan


def _unseen(sentences: Iterable[Sentence], gold: TrainingData | None, plan: Recipe) -> list[Sentence]:
    """Each sentence once, unless it is empty or too long, or the gold corpus has it in any split."""
    known = {*map(comparable, [*gold.train["tokens"][:], *gold.held_out_words] if gold else ())}
    longest = plan.run_options().max_words
    new: dict[tuple[str, ...], Sentence] = {}
    for sentence in sentences:
        if (words := comparable(sentence.tokens)) not in known and 0 < len(words) <= (longest or len(words)):
            new.setdefault(words, sentence)
    return list(new.values())


def _with_labels(gold: TrainingData | None, name: str, rows: list[Row]) -> TrainingData:
    corpus = gold.with_rows(name, rows) if gold else _own_splits(name, rows)
    held_out = {*map(comparable, corpus.held_out_words)}
    trained_on = [row for row in rows if comparable(row["tokens"]) not in held_out]
    copies = [row for row in headlines(trained_on) if comparable(row["tokens"]) not in held_out]
    return corpus.with_rows("copies as headlines", copies) if copies else corpus


def _own_splits(name: str, rows: list[Row]) -> TrainingData:
    random.Random(0).shuffle(rows)
    held_out = min(len(rows) // _HELD_OUT_ONE_IN, _MOST_HELD_OUT)
    splits = {split: part for split, part in (("train", rows[held_out:]), ("validation", rows[:held_out])) if part}
    counts = {
        split: {"sentences": len(part), "tokens": sum(len(row["tokens"]) for row in part), "left_out": 0}
        for split, part in splits.items()
    }
    tables = {split: datasets.Dataset.from_list(part, FEATURES) for split, part in splits.items()}
    words = [row["tokens"] for row in rows[:held_out]]
    return TrainingData(tables["train"], tables.get("validation"), {"name": name, "splits": counts}, words)
