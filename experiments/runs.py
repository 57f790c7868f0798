"""Predictions beside their gold sentences, from a model, a run record or any tool's file."""

import json
import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING, cast

import yaml

from ..data_loading.corpora.base_corpus import BaseCorpus
from ..data_loading.corpora.corpus import Corpus, within_length
from ..data_loading.corpora.leaks import Overlap, tags_and_digests
from ..data_loading.corpora.samples import evenly_spread
from ..data_loading.files.text_files import file_suffix
from ..data_loading.sentences import Sentence
from ..data_loading.sources import DataOptions
from ..evaluation.reports import Header, Scores, Settings
from ..evaluation.rescoring import rescored
from ..evaluation.run_records import Recorder, is_record, read_header, read_record
from ..evaluation.scoring import Pair, paired, score_pairs
from ..inference.starters import model_location
from ..modeling.errors import InputError

if TYPE_CHECKING:
    from ..inference.predictor import Predictor

logger = logging.getLogger(__name__)


_DIVISION = ("sections", "redistribute", "skip_bad")


@dataclass(frozen=True)
class Run:
    about: Header  # What a record's header says: the data, and any decoding, settings and training.
    pairs: Iterable[Pair]  # A model decodes as these are read.
    training_counts: Mapping[str, int] | None
    parses: bool
    corpus: BaseCorpus
    overlap: Overlap
    remarks: Scores = field(default_factory=Scores)  # On a record whose scores have moved.

    def scores(self, recorder: Recorder | None = None, *, samples: bool = False) -> Scores:
        """The `recorder` gets every prediction, also those that scores leave out."""
        pairs = self.overlap.unseen(recorder.watch(self.pairs) if recorder else self.pairs)
        scores = score_pairs(pairs, self.training_counts, parses=self.parses, samples=samples)
        skipped: Scores = {"skipped": len(self.corpus.skipped)} if self.about["reading"].get("skip_bad") else {}
        return {"split": self.about["split"], **scores, **self.overlap.noted, **skipped}


@dataclass(frozen=True)
class Gold:
    """The data as the flags state it. A model or a record supplies what they leave open.

    Where a method takes `seen`, that is digests of sentences which count as trained on, beside the run's own.
    """

    data: str
    reading: DataOptions
    split: str | None
    max_words: int | None
    keep_seen: bool = False  # Whether sentences that also occur in training are scored.

    def of_model(
        self,
        name: str,
        predictor: "Predictor",
        decoding: Settings,
        finish: Callable[[Sentence], Sentence] | None = None,
        seen: Collection[str] = (),
    ) -> Run:
        config, training = predictor.model.config, training_of(name)
        this, seen = self._as_in_training(training), [*seen, *_seen_in(training)]
        corpus, about = this._open(config.tagset)
        gold, overlap = this._sentences(corpus, about["split"], parg=predictor.is_parser), Overlap()
        if seen or _is_held_out(corpus, about["split"]):
            gold = list(gold)
            overlap, _ = this._beside_training(corpus, about["split"], gold, seen)
        gold, inputs = tee(gold)
        predicted = predictor.many(inputs, **decoding)
        pairs = zip(map(finish, predicted) if finish else predicted, gold, strict=True)
        counts = dict(zip(config.tags, config.tag_counts, strict=False))
        return Run(about | {"decoding": decoding, **training}, pairs, counts, predictor.is_parser, corpus, overlap)

    def of_stored_model(self, name: str, device: str | None, seen: Collection[str] = ()) -> Run:
        from ..inference.predictor import load

        return self.of_model(name, load(name, device=device, precision="float32"), {}, seen=seen)

    def of_file(self, path: Path, seen: Collection[str] = ()) -> Run:
        return self._of_record(path, seen) if is_record(path) else self._of_predictions(path, seen)

    @staticmethod
    def seen_by(source: str) -> list[str]:
        """The digests of the held-out sentences that a model, or a record's, says it was trained on."""
        if is_file(source):
            return _seen_in(read_header(Path(source))) if is_record(Path(source)) else []
        return _seen_in(training_of(source))

    def _of_record(self, path: Path, seen: Collection[str]) -> Run:
        header = read_header(path)
        read = header["reading"] if "reading" in header else header.get("settings", {})  # A study reads as it trains.
        division = {name: read[name] for name in _DIVISION if read.get(name) and not getattr(self.reading, name)}
        this = replace(
            self, reading=replace(self.reading, **division), max_words=self.max_words or header.get("max_words")
        )
        corpus, about = this._open(header.get("scores", {}).get("tagset"), header.get("split", "test"))
        gold = this._sentences(corpus, about["split"], parg=True)
        _, pairs = read_record(path, evenly_spread(list(gold), most) if (most := header.get("sample")) else gold)
        known = {key: header[key] for key in ("decoding", "rerank", "sample", "settings", "training") if key in header}
        run = this._finished(about | cast(Header, known), pairs, corpus, [*seen, *_seen_in(header)])
        now = rescored(path, header, pairs, run.overlap) if header.get("scores") else {}
        remarks = {key: now[key] for key in ("recorded", "differs_because") if key in now}
        return replace(run, remarks=cast(Scores, remarks))

    def _of_predictions(self, path: Path, seen: Collection[str]) -> Run:
        predicted = _predicted_sentences(path, self.reading.tagset)
        corpus, about = self._open(predicted[0].tagset if predicted else None)
        kept = (one for one in predicted if self.max_words is None or len(one.tokens) <= self.max_words)
        gold = list(self._sentences(corpus, about["split"], parg=True))
        return self._finished(about, list(paired(kept, gold, len(corpus.skipped))), corpus, seen)

    def _finished(self, about: Header, pairs: list[Pair], corpus: BaseCorpus, seen: Collection[str]) -> Run:
        overlap, counts = self._beside_training(corpus, about["split"], [gold for _, gold in pairs], seen)
        parses = any(guess.tree or guess.analyses[0].dependencies is not None for guess, _ in pairs if guess.analyses)
        return Run(about, pairs, counts or None, parses, corpus, overlap)

    def _beside_training(
        self, corpus: BaseCorpus, split: str, gold: list[Sentence], seen: Collection[str]
    ) -> tuple[Overlap, Counter[str]]:
        """The gold sentences that the corpus's training split has too, and how often it has each tag."""
        again, _ = self._open(corpus.tagset)  # What the training split skips is not the scored split's.
        counts, digests = tags_and_digests(again.read("train") if "train" in again.splits else ())
        training = chain(digests if _is_held_out(corpus, split) else (), seen if split != "train" else ())
        return Overlap.of(training, (sentence.tokens for sentence in gold), split, keep=self.keep_seen), counts

    def _open(self, tagset: str | None, usual_split: str = "test") -> tuple[BaseCorpus, Header]:
        corpus = replace(self.reading, tagset=self.reading.tagset or tagset).open(self.data)
        return corpus, {
            "data": Path(self.data).absolute().name,
            "split": self.split or corpus.default_split(usual_split),
            "max_words": self.max_words,
            "reading": {name: value for name, value in vars(self.reading).items() if value},
        }

    def _sentences(self, corpus: BaseCorpus, split: str, *, parg: bool) -> Iterable[Sentence]:
        return within_length(corpus.read(split, parg=parg), self.max_words, split)

    def _as_in_training(self, training: Header) -> "Gold":
        """Split the training corpus as training did. Another division could put training sentences in the test."""
        reading = self.reading
        for name in ("sections", "redistribute"):
            used = training.get("settings", {}).get(name)
            if used and not getattr(reading, name):
                same = Path(self.data).absolute().name == training["training"]["data"]["name"]
                logger.warning("the model was trained with --%s %s%s", name, used, ", so that applies here too" * same)
                reading = replace(reading, **{name: used}) if same else reading
        return replace(self, reading=reading)


def _is_held_out(corpus: BaseCorpus, split: str) -> bool:
    return "train" in corpus.splits and split not in ("train", "all")


def _seen_in(about: Header) -> list[str]:
    return about.get("training", {}).get("data", {}).get("digests_also_in_training", "").split()


def named(run: str) -> tuple[str | None, str]:
    """The two parts of NAME=RUN."""
    name, _, source = run.partition("=") if "=" in run and not Path(run).exists() else ("", "", run)
    return name or None, source


def is_file(source: str) -> bool:
    """As opposed to a model. A missing record is not looked for on the Hub."""
    return Path(source).is_file() or file_suffix(Path(source)) == ".jsonl"


def training_of(model: str) -> Header:
    """The settings and results that training stored with the model, if it did."""
    from ..modeling.families import stored_file

    model = model_location(model)
    recipe, results = stored_file(model, "recipe.yaml"), stored_file(model, "results.json")
    if not recipe or not results:
        return {}
    return {"settings": yaml.safe_load(recipe.read_bytes()), "training": json.loads(results.read_bytes())}


def _predicted_sentences(path: Path, tagset: str | None) -> list[Sentence]:
    file = Corpus(path)
    if file.file_format == "parg":
        raise InputError(f"{path}: PARG lacks most words and tags; score the parser's AUTO output instead")
    if file.file_format != "conllu":
        return list(file.read())
    sentences = list(replace(file, tagset=tagset).read())
    if not tagset and sum(any(s.tags_of(kind) for s in sentences) for kind in ("supertag", "pos", "upos")) > 1:
        raise InputError(f"{path} has several kinds of tag; say which is the prediction with --tagset")
    return sentences
