"""Reading and checking all of a run's data before any training starts."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import datasets

from ..data_loading.builders import tables_of
from ..data_loading.corpora.base_corpus import BaseCorpus
from ..data_loading.corpora.corpus import report_dropped
from ..data_loading.corpora.leaks import Overlap, digest_of
from ..data_loading.corpora.samples import evenly_spread, with_rare_tags
from ..data_loading.sources import HUB_PREFIX, DataOptions, Source
from ..evaluation.reports import DataSummary
from ..modeling.errors import InputError
from ..modeling.limits import limit_exceeded
from .recipes import Recipe
from .rows import Row

logger = logging.getLogger(__name__)


@dataclass
class TrainingData:
    train: datasets.Dataset
    validation: datasets.Dataset | None
    summary: DataSummary  # The corpus's name and counts, for the model card.
    held_out_words: list[Sequence[str]] = field(default_factory=list)
    whole_validation: datasets.Dataset | None = None  # With the sentences that training has too, if there are any.

    @classmethod
    def load(cls, source: Source, recipe: Recipe) -> "TrainingData":
        corpus, run = recipe.data_options().open(source), recipe.run_options()
        parts = _splits(corpus)
        summary: DataSummary = {"name": Path(corpus.path).absolute().name}
        if isinstance(source, str) and source.startswith(HUB_PREFIX):
            summary["hub_id"] = source.removeprefix(HUB_PREFIX)
        for extra in run.extra_data or ():
            added = _splits(
                DataOptions(tagset=parts["train"][0]["tagset"], skip_bad=recipe.data_options().skip_bad).open(extra)
            )["train"]
            parts["train"] = datasets.concatenate_datasets([parts["train"], added])
            summary = _with_extra(summary, Path(extra).absolute().name, len(added))
        if "validation" not in parts:
            logger.warning("%s has no validation split, so the last epoch will be kept, unscored", corpus.path)
        kept, counts = {}, {}
        limits = {"train": (run.max_words, run.train_sentences), "validation": (run.eval_max_words, run.eval_sentences)}
        for split, (max_words, most) in limits.items():
            if split in parts:
                kept[split] = _usable(parts[split], max_words, split)
                if most:
                    chosen = evenly_spread(range(len(kept[split])), most)
                    if split == "train" and run.tag_examples:
                        chosen = with_rare_tags(chosen, kept[split]["tags"][:], run.tag_examples)
                    kept[split] = kept[split].select(chosen)
                counts[split] = {
                    "sentences": len(kept[split]),
                    "tokens": sum(map(len, kept[split]["tokens"])),
                    "left_out": len(parts[split]) - len(kept[split]),
                }
        test: list[Sequence[str]] = []
        if "test" in corpus.splits:
            with suppress(InputError):  # Only a dataset's can be faulty here, and training has no other use for it.
                test = parts["test"]["tokens"][:] if "test" in parts else [one.tokens for one in corpus.read("test")]
        held_out = [*test, *(parts["validation"]["tokens"] if "validation" in parts else ())]
        data = cls(kept["train"], kept.get("validation"), summary | {"splits": counts}, held_out)
        return data._without_leaks(test)

    def _without_leaks(self, test: Sequence[Sequence[str]]) -> "TrainingData":
        """Validation loses the sentences that training has. The summary counts them, and names them for `score`."""
        trained_on = {*map(digest_of, self.train["tokens"])}
        if not (seen := trained_on.intersection(map(digest_of, self.held_out_words))):
            return self
        words = self.validation["tokens"][:] if self.validation else []
        overlaps = {split: Overlap.of(seen, own, split) for split, own in (("validation", words), ("test", test))}
        counts = {split: one.noted["also_in_training"] for split, one in overlaps.items() if one.sentences}
        summary = self.summary | {"also_in_training": counts, "digests_also_in_training": " ".join(sorted(seen))}
        unseen = [index for index, one in enumerate(words) if overlaps["validation"].counts(one)]
        validation = self.validation and self.validation.select(unseen)
        return replace(self, validation=validation, summary=summary, whole_validation=self.validation)

    def with_rows(self, name: str, rows: list[Row], copies: int = 1) -> "TrainingData":
        """These rows too, after that many copies of the training sentences. The card counts them under `name`."""
        added = datasets.Dataset.from_list(rows, self.train.features)
        train = datasets.concatenate_datasets([*[self.train] * copies, added])
        return replace(self, train=train, summary=_with_extra(self.summary, name, len(rows)))

    def digest(self) -> str:
        digest = hashlib.sha256()
        for part in filter(None, (self.train, self.whole_validation or self.validation)):
            for rows in part.iter(1_000):
                digest.update(repr(rows).encode())
        return digest.hexdigest()


def _with_extra(summary: DataSummary, name: str, sentences: int) -> DataSummary:
    """Sources of one name are counted together."""
    extras = summary.get("extra_sentences", {})
    return summary | {"extra_sentences": extras | {name: extras.get(name, 0) + sentences}}


def _splits(corpus: BaseCorpus) -> datasets.DatasetDict:
    parts = tables_of(corpus, [split for split in corpus.splits if split in ("all", "train", "validation")])
    if "train" not in parts:
        raise InputError(f"{corpus.path} has no split 'train'; it has {', '.join(corpus.splits)}")
    return parts


def _usable(dataset: datasets.Dataset, max_words: int | None, split: str) -> datasets.Dataset:
    kept, too_long = [], 0
    for index, row in enumerate(dataset.select_columns(["id", "tokens", "tags"])):
        if max_words is not None and len(row["tokens"]) > max_words:
            too_long += 1
        elif reason := limit_exceeded(row["tokens"]) or (None if any(row["tags"]) else "it has no tags"):
            logger.warning("%s: sentence %s is left out because %s", split, row["id"], reason)
        else:
            kept.append(index)
    report_dropped(split, too_long, len(dataset), max_words)
    if not kept:
        raise InputError(f"no {split} sentence is left; check --tagset and the length cut-offs")
    return dataset if len(kept) == len(dataset) else dataset.select(kept)
