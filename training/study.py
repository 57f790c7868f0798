"""Running a study. Each model and each score is kept as soon as it exists, so the same command resumes."""

import copy
import hashlib
import json
import logging
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch

from ccgformer.data_loading.corpus import Corpus
from ccgformer.data_loading.model_results import analyses_from
from ccgformer.data_loading.output_files import open_output
from ccgformer.data_loading.sentences import Sentence
from ccgformer.evaluation import reranking
from ccgformer.evaluation.run_records import Recorder
from ccgformer.evaluation.scoring import score_pairs
from ccgformer.modeling.errors import InputError, did_you_mean
from ccgformer.predictor import Predictor, load
from ccgformer.training.model_card import RESULTS
from ccgformer.training.output_folder import is_finished
from ccgformer.training.recipes import Recipe
from ccgformer.training.run import train
from ccgformer.training.study_plan import Plan, Reading
from ccgformer.training.study_report import write_report

logger = logging.getLogger(__name__)


class Study:
    """The folder gets one subfolder a model, run records in `records`, and the report in `report`."""

    def __init__(self, plan: Plan, data: str, folder: Path, settings: dict[str, Any]) -> None:
        self.plan, self.data, self.folder, self.settings = plan, data, folder, settings
        recipes = [Recipe.load(run.recipe or name, run.settings | settings) for name, run in plan.models.items()]
        corpus = recipes[0].data_options().open(data)
        if not isinstance(corpus, Corpus):
            raise InputError(f"{data}: a study needs a treebank's files, not a dataset")
        self.gold = {split: list(corpus.read(split, parg=True)) for split in ("validation", "test")}
        self._samples = cache(self._draw)
        self._claim_folder()

    def run(self, only: Sequence[str] = ()) -> Path | None:
        """Train and score the models, or `only` some. Once every score exists, write the report and give its folder."""
        for name in set(only) - self.plan.models.keys():
            raise InputError(f"the study has no model '{name}'; {did_you_mean(name, self.plan.models)}")
        readings = {reading.key: reading for reading in self.plan.readings()}
        for name in only or self.plan.models:
            self._train(name)
        for name in only or self.plan.models:
            # A reranking has no stamp, and so waits, until its sampler is trained.
            ready = [one for one in readings.values() if one.model == name and self._stamp(one)]
            if missing := [one for one in ready if not self._scores(one)]:
                self._score(name, missing)
        scores = {key: self._scores(reading) for key, reading in readings.items()}
        if not all(scores.values()):
            return None
        return write_report(self.plan, scores, self.folder / "report")

    def _claim_folder(self) -> None:
        marker, this = self.folder / "study.json", {"data": Path(self.data).absolute().name, "settings": self.settings}
        if not marker.exists() or not any(self.folder.glob("*/**/model.safetensors")):
            with open_output(marker, overwrite=True) as file:
                json.dump(this, file)
        elif (earlier := json.loads(marker.read_bytes())) != this:
            raise InputError(f"{self.folder} holds a study of {earlier}; repeat that, or choose another folder")

    def _train(self, name: str) -> Path:
        run, folder = self.plan.models[name], self.folder / name
        if not is_finished(folder):
            init = self._train(run.init) if run.init else None
            logger.warning("training %s", name)
            train(run.recipe or name, self.data, folder, init=init, **run.settings | self.settings)
        return folder

    def _results(self, name: str) -> dict[str, Any]:
        return json.loads((self.folder / name / RESULTS).read_bytes())

    def _stamp(self, reading: Reading) -> str | None:
        """It changes when a model that the reading depends on is trained again, and is None until they exist."""
        names = [reading.model, *([str(self.plan.sampler)] if reading.rerank else [])]
        if not all(is_finished(self.folder / name) for name in names):
            return None
        return hashlib.sha256(repr([self._results(name) for name in names]).encode()).hexdigest()[:16]

    def _record(self, reading: Reading) -> Path:
        return self.folder / "records" / f"{reading.key}.jsonl"

    def _scores(self, reading: Reading) -> dict[str, Any]:
        if not self._record(reading).is_file():
            return {}
        with self._record(reading).open(encoding="utf-8") as file:
            header = json.loads(file.readline())
        return header["scores"] if header["models"] == self._stamp(reading) else {}

    def _score(self, name: str, readings: list[Reading]) -> None:
        parser = load(self.folder / name)
        encoded = cache(lambda split: _encode(parser, self.gold[split]))
        judged = cache(lambda split: [parser.score(one) if one.tree else [] for one, _ in self._samples(split)])
        for reading in readings:
            logger.warning("scoring %s", reading.key)
            gold, recorder = self.gold[reading.split], Recorder()
            predicted: Iterable[Sentence]
            if reading.rerank:
                samples = zip(self._samples(reading.split), judged(reading.split), strict=True)
                predicted = (reranking.reranked(*drawn, scores, reading.rerank) for drawn, scores in samples)
            else:
                predicted = _decode(parser, encoded(reading.split), gold, reading)
            pairs = recorder.watch(zip(predicted, gold, strict=True))
            scores = score_pairs(pairs, parses=True, samples=bool(reading.rerank))
            about = {"data": Path(self.data).absolute().name, "split": reading.split, "models": self._stamp(reading)}
            with open_output(self._record(reading), overwrite=True) as file:
                file.write(
                    recorder.text(
                        **about, decoding=reading.options | reading.config, training=self._results(name), scores=scores
                    )
                )

    def _draw(self, split: str) -> list[tuple[Sentence, list[int]]]:
        sampler = load(self.folder / str(self.plan.sampler))
        return [reranking.distinct(one) for one in sampler.many(self.gold[split], samples=self.plan.samples)]


@torch.inference_mode()
def _encode(parser: Predictor, sentences: list[Sentence]) -> list[tuple[list[int], dict[str, Any]]]:
    """The backbone's part, which every beam size shares."""
    model = parser.model
    batches = model.batches(model.word_pieces(parser.tokenizer), {i: one.tokens for i, one in enumerate(sentences)})
    return [(batch, model.with_vectors(inputs)) for batch, inputs in batches]


@torch.inference_mode()
def _decode(parser: Predictor, batches: Any, sentences: list[Sentence], reading: Reading) -> list[Sentence]:
    model, options = copy.copy(parser.model), reading.options
    model.config = copy.deepcopy(model.config)
    model.config.update(reading.config)
    model.check_options(**options)
    results: dict[int, dict[str, Any]] = {}
    for batch, inputs in batches:
        words = [sentences[index].tokens for index in batch]
        results.update(zip(batch, model.decode(inputs, words, [None] * len(batch), **options), strict=True))
    return [Sentence(one.id, one.tokens, analyses_from(results[i], "supertag")) for i, one in enumerate(sentences)]
