"""Running a study. Each model and each score is kept as soon as it exists, so the same command resumes."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

from transformers import TrainingArguments

from ...data_loading.corpora.corpus import Corpus, within_length
from ...data_loading.corpora.leaks import Overlap, tags_and_digests
from ...data_loading.corpora.samples import evenly_spread
from ...data_loading.files.output_files import open_output
from ...data_loading.sentences import Sentence, tagset_named
from ...data_loading.sources import DataOptions
from ...evaluation.reports import Header, Settings, TrainingResults
from ...evaluation.run_records import Recorder, defining_settings, read_header
from ...evaluation.scoring import score_pairs
from ...modeling.errors import InputError
from ...training.hub.model_card import RESULTS
from ...training.output_folder import is_finished
from ...training.recipes import Recipe
from ...training.run import train
from .decoding import Decodings
from .plan import Evaluation, Plan
from .report import Findings, write_report

logger = logging.getLogger(__name__)

_DEFAULT_SEED = TrainingArguments.seed

Seed = int | None


class Study:
    """The folder gets one subfolder a model, run records in `records`, and the report in `report`.

    With seeds, each has its models and records under `seed-N`.

    Args:
        settings: For every model, over those of the plan.
        earlier: Run records that may stand in for the study's own.
    """

    def __init__(self, plan: Plan, data: str, folder: Path, settings: Settings, earlier: Iterable[Path] = ()) -> None:
        if "seed" in settings and any(plan.seeds_of(name) != [None] for name in plan.models):
            raise InputError("this study has several seeds; choose them with --seeds, as in --seeds 1,2,3")
        self.plan, self.data, self.folder, self.settings = plan, data, folder, settings
        self.data_name = Path(data).absolute().name
        self.recipes = {
            name: Recipe.load(run.recipe or name, self._settings_of(name)) for name, run in plan.models.items()
        }
        corpus = _shared_reading(self.recipes).open(data)
        if not isinstance(corpus, Corpus):
            raise InputError(f"{data}: a study needs a treebank's files, not a dataset")
        self.corpus, self.gold, self.overlap = corpus, cache(self._read_gold), cache(self._overlap)
        for evaluation, _ in plan.scorings():  # Faults show before any training does.
            self.gold(evaluation.split)
            self.recipes[evaluation.model].model_config()
        self.earlier = {path: read_header(path) for path in earlier}
        self._claim_folder()

    def run(self, only: Sequence[str] = ()) -> Path | None:
        """Train and score the models, or `only` some. Once every score exists, write the report and give its folder."""
        scorings, runs = self.plan.scorings(), self.plan.runs(only)
        if self.earlier:
            self._check_reuse([(one, seed) for one, seed in scorings if (one.model, seed) in runs])
        decodings = Decodings(self.gold, self.plan.samples)
        for name, seed in runs:
            own = [one for one, its_seed in scorings if (one.model, its_seed) == (name, seed)]
            missing = [evaluation for evaluation in own if not self._record(evaluation, seed)]
            if missing or all(one.model != name for one, _ in scorings):  # Some models are only an `init`.
                self._train(name, seed)
            for evaluation in missing:
                if self._stamp(evaluation, seed) or not only:  # Another process may be training a reranking's sampler.
                    self._score(evaluation, seed, decodings)
        records = {(one.key, seed): path for one, seed in scorings if (path := self._record(one, seed))}
        if len(records) < len(scorings):
            return None
        findings = Findings(self.plan, records, self.gold, self.overlap, self.training_counts)
        return write_report(findings, self.folder / "report")

    @cached_property
    def _training(self) -> tuple[Counter[str], set[str]]:
        return tags_and_digests(self.corpus.read("train"))

    @property
    def training_counts(self) -> Counter[str]:
        return self._training[0]

    def _overlap(self, split: str) -> Overlap:
        return Overlap.of(self._training[1], (sentence.tokens for sentence in self.gold(split)), split)

    def _check_reuse(self, scorings: Sequence[tuple[Evaluation, Seed]]) -> None:
        """Before any training, say what the earlier records do not cover, and stop if they cover nothing."""
        missing = {(one.model, seed): one for one, seed in scorings if not self._record(one, seed)}
        reasons = [
            f"{name}{f' with seed {seed}' * (seed is not None)} ({self._why_not_reused(one, seed)})"
            for (name, seed), one in missing.items()
            if not is_finished(self._home(seed) / name)
        ]
        if reasons and not any(self._earlier_record(*scoring) for scoring in self.plan.scorings()):
            raise InputError(
                f"none of the {len(self.earlier)} run records under --reuse fits this study: there is none for "
                f"{reasons[0]}; give the right records, or leave --reuse out to train"
            )
        for reason in reasons:
            logger.warning("--reuse has no record for %s, so it will be trained", reason)

    def _why_not_reused(self, evaluation: Evaluation, seed: Seed) -> str:
        if evaluation.rerank:
            return "a record cannot say which model drew the samples"
        differences = {path: self._differences(header, evaluation, seed) for path, header in self.earlier.items()}
        nearest = min(differences, key=lambda path: len(differences[path]))
        return f"the nearest, {nearest}, differs in {', '.join(differences[nearest][:5])}"

    def _settings_of(self, name: str) -> Settings:
        return self.plan.settings | self.plan.models[name].settings | self.settings

    def _read_gold(self, split: str) -> list[Sentence]:
        sentences = list(within_length(self.corpus.read(split, parg=True), self.plan.max_words, split))
        return evenly_spread(sentences, sample) if (sample := self._sample(split)) else sentences

    def _sample(self, split: str) -> int | None:
        return self.plan.validation_sentences if split == "validation" else None

    def _claim_folder(self) -> None:
        marker, this = self.folder / "study.json", {"data": self.data_name, "settings": self.settings}
        if not marker.exists() and any(self.folder.glob("report/*")):
            raise InputError(f"{self.folder} holds a report that is no study's; choose another folder")
        has_begun = any(self.folder.glob("*/**/model.safetensors")) or any(self.folder.glob("*/**/.*.lock"))
        if not marker.exists() or not has_begun:
            with open_output(marker, overwrite=True) as file:
                json.dump(this, file)
        elif (earlier := json.loads(marker.read_bytes())) != this:
            raise InputError(f"{self.folder} holds a study of {earlier}; repeat that, or choose another folder")

    def _home(self, seed: Seed) -> Path:
        return self.folder if seed is None else self.folder / f"seed-{seed}"

    def _train(self, name: str, seed: Seed) -> Path:
        run, folder = self.plan.models[name], self._home(seed) / name
        settings: Settings = self._settings_of(name) | ({} if seed is None else {"seed": seed})
        if not is_finished(folder):
            init = self._train(run.init, seed) if run.init in self.plan.models else run.init
            logger.warning("training %s", folder.relative_to(self.folder))
            train(run.recipe or name, self.data, folder, init=init, **settings)
        return folder

    def _results(self, name: str, seed: Seed) -> TrainingResults:
        return json.loads((self._home(seed) / name / RESULTS).read_bytes())

    def _stamp(self, evaluation: Evaluation, seed: Seed) -> str | None:
        """It changes when a model that the evaluation depends on is trained again, and is None until they exist."""
        names = [evaluation.model, *([str(self.plan.sampler)] if evaluation.rerank else [])]
        if not all(is_finished(self._home(seed) / name) for name in names):
            return None
        return hashlib.sha256(repr([self._results(name, seed) for name in names]).encode()).hexdigest()[:16]

    def _own_record(self, evaluation: Evaluation, seed: Seed) -> Path:
        return self._home(seed) / "records" / f"{evaluation.key}.jsonl"

    def _record(self, evaluation: Evaluation, seed: Seed) -> Path | None:
        """The study's own record if it is up to date, or else an earlier one of the same run."""
        own = self._own_record(evaluation, seed)
        noted = read_header(own) if own.is_file() else None
        wanted = self._stamp(evaluation, seed), self.plan.max_words, self._sample(evaluation.split)
        if noted and (noted["models"], noted.get("max_words"), noted.get("sample")) == wanted:
            return own
        return self._earlier_record(evaluation, seed)

    def _earlier_record(self, evaluation: Evaluation, seed: Seed) -> Path | None:
        """A record does not say enough about a reranking's samples, so those never match."""
        if evaluation.rerank:
            return None
        return next((path for path, one in self.earlier.items() if not self._differences(one, evaluation, seed)), None)

    def _about(self, evaluation: Evaluation) -> Header:
        """What a record's header says was scored."""
        return {
            "data": self.data_name,
            "split": evaluation.split,
            "max_words": self.plan.max_words,
            "sample": self._sample(evaluation.split),
            "decoding": evaluation.options,
            **self._lineage(evaluation.model),
        }

    def _lineage(self, name: str) -> Header:
        """A model's settings, and the same for any model whose weights it starts from."""
        recipe, init = self.recipes[name], self.plan.models[name].init
        lineage: Header = {"settings": {"family": recipe.family, **defining_settings(recipe.settings)}}
        if init:
            lineage["init"] = self._lineage(init) if init in self.recipes else init
        return lineage

    def _differences(self, header: Header, evaluation: Evaluation, seed: Seed) -> list[str]:
        """The names of all in which a record's run is not the one wanted."""
        wanted, training = self._about(evaluation), header.get("training", {})
        own_seed = self.recipes[evaluation.model].settings.get("seed", _DEFAULT_SEED) if seed is None else seed
        settings = wanted.pop("settings"), defining_settings(header.get("settings", {}))
        stated = {key: header.get(key) for key in (*wanted, "rerank")}
        stated |= {"seed": training.get("seed"), "init": header.get("init", training.get("init"))}
        stated["training data"] = training.get("data", {}).get("name")
        facts = wanted | {"seed": own_seed, "training data": self.data_name}, stated
        return [name for one, other in (facts, settings) for name in one | other if one.get(name) != other.get(name)]

    def _score(self, evaluation: Evaluation, seed: Seed, decodings: Decodings) -> None:
        sampler = self._train(str(self.plan.sampler), seed) if evaluation.rerank else None
        logger.warning("scoring %s", evaluation.key if seed is None else f"{evaluation.key}, seed {seed}")
        predicted = decodings.of(self._home(seed) / evaluation.model, evaluation, sampler)
        recorder, overlap = Recorder(), self.overlap(evaluation.split)
        scores = score_pairs(
            overlap.unseen(recorder.watch(zip(predicted, self.gold(evaluation.split), strict=True))),
            self.training_counts,
            parses=self.recipes[evaluation.model].family == "incremental-ccg-parser",
            samples=bool(evaluation.rerank),
        )
        header = self._about(evaluation) | ({"rerank": evaluation.rerank} if evaluation.rerank else {})
        header |= {"models": self._stamp(evaluation, seed), "training": self._results(evaluation.model, seed)}
        with open_output(self._own_record(evaluation, seed), overwrite=True) as file:
            file.write(recorder.text(**header, scores=scores | overlap.noted))


def _shared_reading(recipes: dict[str, Recipe]) -> DataOptions:
    """All models are scored on the first one's gold sentences, so all must have its splits and its kind of tag."""
    options = {name: recipe.data_options() for name, recipe in recipes.items()}
    if len({(one.sections, one.redistribute, tagset_named(one.tagset or "supertag")) for one in options.values()}) > 1:
        raise InputError("the study's models differ in sections, redistribute or tagset; state these once, for all")
    return next(iter(options.values()))
