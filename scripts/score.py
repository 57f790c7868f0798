"""`ccgformer score`."""

import json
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
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.sources import DataOptions
from ccgformer.data_loading.text_files import open_output
from ccgformer.evaluation.run_records import Recorder, is_record, read_record
from ccgformer.evaluation.scoring import Pair, paired, score_pairs
from ccgformer.modeling.errors import InputError
from ccgformer.scripts import options
from ccgformer.scripts.shell import report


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
    search: options.Search = None,
    beam: options.Beam = None,
    word_beam: options.WordBeam = None,
    prune: options.Prune = None,
    seed: options.Seed = None,
    device: options.Device = None,
    data_format: options.DataFormat = None,
    tagset: options.Tagset = None,
    sections: options.Sections = None,
    redistribute: options.Redistribute = None,
    token_column: options.TokenColumn = None,
    tag_column: options.TagColumn = None,
) -> None:
    """Score a model, or a file of predictions, on a corpus's test split."""
    decoding = options.stated(order=order, threshold=threshold, seed=seed)
    decoding |= options.stated(search=search, beam=beam, word_beam=word_beam, prune=prune)
    if (model is None) == (predictions is None):
        raise InputError("give either --model or --predictions")
    if predictions and decoding:
        raise InputError(f"--{next(iter(decoding))} needs --model; predictions are scored as they are")
    reading = DataOptions(data_format, tagset, sections, redistribute, token_column, tag_column)  # type: ignore[arg-type]
    corpus = reading.open(data)
    split = split or corpus.default_split("test")
    pairs: Iterable[Pair]
    with ExitStack() as files:
        file = files.enter_context(open_output(output, overwrite=overwrite))
        record_file = record and files.enter_context(open_output(record, overwrite=overwrite))
        if predictions:
            pairs, counts = _read_predictions(predictions, corpus, split, max_words)
            parses = any(
                guess.tree or guess.analyses[0].dependencies is not None for guess, _ in pairs if guess.analyses
            )
        else:
            from ccgformer.predictor import load

            predictor = load(str(model), device=device)
            config, parses = predictor.model.config, predictor.is_parser
            if isinstance(corpus, Corpus):
                corpus = replace(corpus, tagset=tagset or config.tagset)
            gold, inputs = tee(_gold(corpus, split, max_words, parg=parses))
            pairs = zip(predictor.many(inputs, **decoding), gold, strict=True)
            counts = dict(zip(config.tags, config.tag_counts, strict=False))
        recorder = Recorder()
        scores = {"split": split} | score_pairs(recorder.watch(pairs) if record else pairs, counts, parses=parses)
        if record_file:
            source = {"data": Path(data).absolute().name, "split": split, "max_words": max_words}
            about = {"reading": options.stated(**vars(reading)), "decoding": decoding, **_training_of(model)}
            record_file.write(recorder.text(**source, **about, scores=scores))
        file.write(report(scores, as_json=as_json))


def _gold(corpus: Any, split: str, max_words: int | None, *, parg: bool) -> Iterable[Sentence]:
    return within_length(
        corpus.read(split, parg=parg) if isinstance(corpus, Corpus) else corpus.read(split), max_words, split
    )


def _read_predictions(
    path: Path, corpus: Any, split: str, max_words: int | None
) -> tuple[Iterable[Pair], Mapping[str, int] | None]:
    """The pairs to score, and the corpus's training counts if it has a training split."""
    counts = None
    if "train" in corpus.splits:
        counts = Counter(tag for sentence in corpus.read("train") for tag in sentence.tags if tag is not None)
    gold = _gold(corpus, split, max_words, parg=True)
    if is_record(path):
        return read_record(path, gold)[1], counts
    predicted = (s for s in Corpus(path).read() if max_words is None or len(s.tokens) <= max_words)
    return list(paired(predicted, gold)), counts


def _training_of(model: str | None) -> dict[str, Any]:
    folder = Path(model or "")
    if model is None or not (folder / "results.json").is_file() or not (folder / "recipe.yaml").is_file():
        return {}
    recipe = yaml.safe_load((folder / "recipe.yaml").read_bytes())
    return {"settings": recipe, "training": json.loads((folder / "results.json").read_bytes())}
