"""`ccgformer score`."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from itertools import tee
from pathlib import Path
from typing import Annotated, Any

import yaml
from typer import Option

from ccgformer.data_loading.corpus import Corpus, within_length
from ccgformer.data_loading.output_files import open_output
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.sources import DataOptions
from ccgformer.data_loading.starters import model_location
from ccgformer.evaluation.run_records import Recorder, is_record, read_record, recorded_tagset
from ccgformer.evaluation.scoring import Pair, paired, score_pairs
from ccgformer.modeling.errors import InputError
from ccgformer.scripts import options
from ccgformer.scripts.rerank_flags import Reranking
from ccgformer.scripts.shell import report
from ccgformer.scripts.skipping import SkipBad, without_skipped

logger = logging.getLogger(__name__)


def score(
    data: options.Data,
    split: options.Split = None,
    model: Annotated[str | None, Option(help=options.MODEL_HELP)] = None,
    predictions: Annotated[Path | None, Option(help="Any tool's output, or a run record.")] = None,
    max_words: Annotated[int | None, Option("--max_words", help="Leave out longer sentences.")] = None,
    as_json: options.Json = False,
    output: options.Output = None,
    record: Annotated[Path | None, Option(help="Also save scores and predictions, without corpus text.")] = None,
    overwrite: options.Overwrite = False,
    order: options.Order = None,
    threshold: options.Threshold = None,
    novelty_bonus: options.NoveltyBonus = None,
    search: options.Search = None,
    beam: options.Beam = None,
    word_beam: options.WordBeam = None,
    prune: options.Prune = None,
    samples: options.Samples = None,
    rerank: options.Rerank = None,
    mbr: options.Mbr = False,
    seed: options.Seed = None,
    device: options.Device = None,
    data_format: options.DataFormat = None,
    tagset: options.Tagset = None,
    sections: options.Sections = None,
    redistribute: options.Redistribute = None,
    token_column: options.TokenColumn = None,
    tag_column: options.TagColumn = None,
    skip_bad: SkipBad = False,
) -> None:
    """Score a model, or a file of predictions, on a corpus's test split."""
    decoding = options.stated(order=order, threshold=threshold, novelty_bonus=novelty_bonus, seed=seed)
    decoding |= options.stated(search=search, beam=beam, word_beam=word_beam, prune=prune)
    reranking = Reranking(rerank, mbr, samples)
    decoding |= reranking.sampling
    if (model is None) == (predictions is None):
        raise InputError("give either --model or --predictions")
    if predictions and decoding:
        raise InputError(f"--{next(iter(decoding))} needs --model; predictions are scored as they are")
    reading = DataOptions(data_format, tagset, sections, redistribute, token_column, tag_column, skip_bad)  # type: ignore[arg-type]
    training = _training_of(model) if model else {}
    reading = _as_in_training(reading, data, training)
    source = reading.open(data)
    split = split or source.default_split("test")
    pairs: Iterable[Pair]
    with ExitStack() as files:
        file = files.enter_context(open_output(output, overwrite=overwrite))
        record_file = record and files.enter_context(open_output(record, overwrite=overwrite))
        if predictions:
            pairs, counts, corpus = _read_predictions(predictions, data, reading, split, max_words)
            parses = any(
                guess.tree or guess.analyses[0].dependencies is not None for guess, _ in pairs if guess.analyses
            )
        else:
            from ccgformer.predictor import load

            predictor = load(str(model), device=device)
            config, parses = predictor.model.config, predictor.is_parser
            corpus = replace(reading, tagset=tagset or config.tagset).open(data)
            gold, inputs = tee(_gold(corpus, split, max_words, parg=parses))
            pairs = zip(
                map(reranking.chooser(predictor, device), predictor.many(inputs, **decoding)), gold, strict=True
            )
            counts = dict(zip(config.tags, config.tag_counts, strict=False))
        recorder = Recorder()
        scores = {"split": split} | score_pairs(
            recorder.watch(pairs) if record else pairs, counts, parses=parses, samples="samples" in decoding
        )
        if skip_bad:
            scores["skipped"] = len(corpus.skipped)
        if record_file:
            scored = {"data": Path(data).absolute().name, "split": split, "max_words": max_words}
            stated = {name: value for name, value in vars(reading).items() if value}
            about = {"reading": stated, "decoding": decoding | reranking.noted, **training}
            record_file.write(recorder.text(**scored, **about, scores=scores))
        file.write(report(scores, as_json=as_json))


def _gold(corpus: Any, split: str, max_words: int | None, *, parg: bool) -> Iterable[Sentence]:
    return within_length(
        corpus.read(split, parg=parg) if isinstance(corpus, Corpus) else corpus.read(split), max_words, split
    )


def _read_predictions(
    path: Path, data: str, reading: DataOptions, split: str, max_words: int | None
) -> tuple[Iterable[Pair], Mapping[str, int] | None, Any]:
    """The pairs to score, on the predictions' kind of tag, any training counts, and the corpus that was read."""
    predicted = None if is_record(path) else _predicted_sentences(path, reading.tagset)
    tagset = predicted[0].tagset if predicted else recorded_tagset(path)
    reading = replace(reading, tagset=reading.tagset or tagset)
    corpus, counts = reading.open(data), None
    if "train" in corpus.splits:
        training = reading.open(data).read("train")  # Its skipped entries are not the scored split's.
        counts = Counter(tag for sentence in training for tag in sentence.tags if tag is not None)
    gold = list(_gold(corpus, split, max_words, parg=True))
    if predicted is None:
        return read_record(path, gold)[1], counts, corpus
    predicted = [sentence for sentence in predicted if max_words is None or len(sentence.tokens) <= max_words]
    return list(paired(without_skipped(predicted, gold, len(corpus.skipped)), gold)), counts, corpus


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


def _training_of(model: str) -> dict[str, Any]:
    """The settings and results that training stored with the model, if it did."""
    from ccgformer.modeling.families import stored_file

    model = model_location(model)
    recipe, results = stored_file(model, "recipe.yaml"), stored_file(model, "results.json")
    if not recipe or not results:
        return {}
    return {"settings": yaml.safe_load(recipe.read_bytes()), "training": json.loads(results.read_bytes())}


def _as_in_training(reading: DataOptions, data: str, training: dict[str, Any]) -> DataOptions:
    """Split the training corpus as training did. Another division could put training sentences in the test split."""
    for name in ("sections", "redistribute"):
        used = training.get("settings", {}).get(name)
        if used and not getattr(reading, name):
            same = Path(data).absolute().name == training["training"]["data"]["name"]
            logger.warning("the model was trained with --%s %s%s", name, used, ", so that applies here too" * same)
            reading = replace(reading, **{name: used}) if same else reading
    return reading
