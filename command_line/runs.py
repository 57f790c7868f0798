"""Predictions beside their gold sentences, from a model, a run record or any tool's file."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import tee
from pathlib import Path
from typing import Any

import yaml

from ..data_loading.corpora.corpus import Corpus, within_length
from ..data_loading.corpora.samples import evenly_spread
from ..data_loading.files.text_files import file_suffix
from ..data_loading.sentences import Sentence
from ..data_loading.sources import DataOptions
from ..evaluation.run_records import is_record, read_header, read_record
from ..evaluation.scoring import Pair, paired
from ..inference.starters import model_location
from ..modeling.errors import InputError
from .rerank_flags import Reranker

logger = logging.getLogger(__name__)

_DIVISION = ("sections", "redistribute", "skip_bad")


@dataclass(frozen=True)
class Run:
    about: dict[str, Any]  # What a record's header says: the data, and any decoding, settings and training.
    pairs: Iterable[Pair]  # A model decodes as these are read.
    training_counts: Mapping[str, int] | None
    parses: bool
    corpus: Any


@dataclass(frozen=True)
class Gold:
    """The data as the flags state it. A model or a record supplies what they leave open."""

    data: str
    reading: DataOptions
    split: str | None
    max_words: int | None

    def of_model(self, name: str, predictor: Any, reranker: Reranker | None = None, **decoding: Any) -> Run:
        config, training = predictor.model.config, training_of(name)
        this = self._as_in_training(training)
        corpus, about = this._open(config.tagset)
        gold, inputs = tee(this._sentences(corpus, about["split"], parg=predictor.is_parser))
        predicted = predictor.many(inputs, **decoding)
        pairs = zip(map(reranker, predicted) if reranker else predicted, gold, strict=True)
        counts = dict(zip(config.tags, config.tag_counts, strict=False))
        return Run(about | {"decoding": decoding, **training}, pairs, counts, predictor.is_parser, corpus)

    def of_file(self, path: Path) -> Run:
        return self._of_record(path) if is_record(path) else self._of_predictions(path)

    def _of_record(self, path: Path) -> Run:
        header = read_header(path)
        read = header.get("reading", header.get("settings", {}))  # A study reads as it trains.
        division = {name: read[name] for name in _DIVISION if read.get(name) and not getattr(self.reading, name)}
        this = replace(
            self, reading=replace(self.reading, **division), max_words=self.max_words or header.get("max_words")
        )
        corpus, about = this._open(header.get("scores", {}).get("tagset"), header.get("split", "test"))
        gold = this._sentences(corpus, about["split"], parg=True)
        _, pairs = read_record(path, evenly_spread(list(gold), header["sample"]) if header.get("sample") else gold)
        known = {key: header[key] for key in ("decoding", "rerank", "sample", "settings", "training") if key in header}
        return this._finished(about | known, pairs, corpus)

    def _of_predictions(self, path: Path) -> Run:
        predicted = _predicted_sentences(path, self.reading.tagset)
        corpus, about = self._open(predicted[0].tagset if predicted else None)
        kept = (one for one in predicted if self.max_words is None or len(one.tokens) <= self.max_words)
        gold = list(self._sentences(corpus, about["split"], parg=True))
        return self._finished(about, list(paired(kept, gold, len(corpus.skipped))), corpus)

    def _finished(self, about: dict[str, Any], pairs: list[Pair], corpus: Any) -> Run:
        again, _ = self._open(corpus.tagset)  # What the training split skips is not the scored split's.
        training = again.read("train") if "train" in again.splits else ()
        counts = Counter(tag for sentence in training for tag in sentence.tags if tag is not None)
        parses = any(guess.tree or guess.analyses[0].dependencies is not None for guess, _ in pairs if guess.analyses)
        return Run(about, pairs, counts or None, parses, corpus)

    def _open(self, tagset: str | None, usual_split: str = "test") -> tuple[Any, dict[str, Any]]:
        corpus = replace(self.reading, tagset=self.reading.tagset or tagset).open(self.data)
        return corpus, {
            "data": Path(self.data).absolute().name,
            "split": self.split or corpus.default_split(usual_split),
            "max_words": self.max_words,
            "reading": {name: value for name, value in vars(self.reading).items() if value},
        }

    def _sentences(self, corpus: Any, split: str, *, parg: bool) -> Iterable[Sentence]:
        sentences = corpus.read(split, parg=parg) if isinstance(corpus, Corpus) else corpus.read(split)
        return within_length(sentences, self.max_words, split)

    def _as_in_training(self, training: dict[str, Any]) -> "Gold":
        """Split the training corpus as training did. Another division could put training sentences in the test."""
        reading = self.reading
        for name in ("sections", "redistribute"):
            used = training.get("settings", {}).get(name)
            if used and not getattr(reading, name):
                same = Path(self.data).absolute().name == training["training"]["data"]["name"]
                logger.warning("the model was trained with --%s %s%s", name, used, ", so that applies here too" * same)
                reading = replace(reading, **{name: used}) if same else reading
        return replace(self, reading=reading)


def named(run: str) -> tuple[str | None, str]:
    """The two parts of NAME=RUN."""
    name, _, source = run.partition("=") if "=" in run and not Path(run).exists() else ("", "", run)
    return name or None, source


def is_file(source: str) -> bool:
    """As opposed to a model. A missing record is not looked for on the Hub."""
    return Path(source).is_file() or file_suffix(Path(source)) == ".jsonl"


def training_of(model: str) -> dict[str, Any]:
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
