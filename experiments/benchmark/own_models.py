"""Our own models as the benchmark's rivals."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Unpack, cast

import numpy as np
import torch

from ...data_loading.sentences import Sentence
from ...evaluation.scoring import score_pairs
from ...inference.encoding import encode_once
from ...inference.predictor import Predictor
from ...modeling.decoding_options import DecodingOptions
from ...modeling.errors import InputError
from ...modeling.taggers.modeling_taginsert import TagInsertModel
from ...reading_measures.measuring import measures
from ...reading_measures.stimuli.clitics import typed_words
from .timing import Bench, Figures, Task

_SCORES = ("labelled_f1", "accuracy", "passes_per_sentence", "failed")
STREAM_WORDS, STREAMS = 105, 10


def scores_of(predicted: Iterable[Sentence], gold: Sequence[Sentence], *, parses: bool = False) -> Figures:
    if not gold[0].analyses:
        return {"failed": sum(one.analyses[0].status == "failed" for one in predicted)}
    pairs = ((one, truth.with_tagset(one.tagset)) for one, truth in zip(predicted, gold, strict=True))
    scores = score_pairs(pairs, parses=parses)
    return {name: scores.get(name) for name in _SCORES if name in scores}


def load_classifier(bench: Bench, model: str) -> Predictor:
    """A classifier, or the one inside a TagInsert model whose decoder only corrects it."""
    predictor = bench.load(model)
    config = predictor.model.config
    if config.model_type != "taginsert" or (config.has_decoder and not config.word_residual):
        raise InputError(f"{model} holds no per-word classifier; give a model of that recipe as --classifier")
    config.architecture, cast(TagInsertModel, predictor.model).decoder = "classifier", None
    return predictor


def predicting(
    model: str,
    gold: Sequence[Sentence],
    bench: Bench,
    *,
    precision: str | None = None,
    **options: Unpack[DecodingOptions],
) -> Task:
    """Everything from words to analyses."""
    return _predicting(bench.load(model, precision), gold, options)


def classifying(model: str, gold: Sequence[Sentence], bench: Bench) -> Task:
    return _predicting(load_classifier(bench, model), gold, {})


def decoding(model: str, gold: Sequence[Sentence], bench: Bench, **options: Unpack[DecodingOptions]) -> Task:
    """Everything after the backbone."""
    predictor = bench.load(model)
    decode = encode_once(predictor.model, predictor.tokenizer, gold)
    return Task(len(gold), partial(decode, **options), partial(scores_of, gold=gold, parses=predictor.is_parser))


def bare_backbone(model: str, gold: Sequence[Sentence], bench: Bench, *, our_products: bool) -> Task:
    """The backbone's forward pass alone, on our batches, ready made."""
    predictor = bench.load(model)
    encoder, pieces = predictor.model.encoder, predictor.model.word_pieces(predictor.tokenizer)
    with torch.inference_mode():
        calls = [
            {name: inputs[name][part] for name in ("input_ids", "attention_mask")}
            for _, inputs in predictor.model.batches(pieces, {i: one.tokens for i, one in enumerate(gold)})
            for part in encoder.parts(inputs["attention_mask"])
        ]
    masks = torch.cat([call["attention_mask"].flatten() for call in calls])

    @torch.inference_mode()
    def run() -> None:
        for call in calls:
            vectors = (
                encoder.run(**call, kernels=None)[0] if our_products else encoder.backbone(**call).last_hidden_state
            )
        vectors[0, 0, 0].item()  # This waits for an accelerator to finish.

    return Task(len(gold), run, lambda _: {"padding_percent": 100 - 100 * masks.float().mean().item()})


def word_by_word(model: str, words: Sequence[str], bench: Bench) -> Task:
    """Streams of a little over 100 words, with the milliseconds that a word takes early and late."""
    parser = bench.load(model)

    def run() -> np.ndarray:
        times = np.zeros((STREAMS, 1 + STREAM_WORDS))
        for row, text in zip(times, np.resize(words, (STREAMS, STREAM_WORDS)).tolist(), strict=True):
            stream, row[0] = parser.stream(), bench.now()
            for position, word in enumerate(text, 1):
                stream.feed(word)
                row[position] = bench.now()
        return 1e3 * np.diff(times)

    return Task(STREAMS, run, lambda ms: {"ms_at_word_10": ms[:, 5:15].mean(), "ms_at_word_100": ms[:, 95:].mean()})


def measuring(model: str, sentences: Sequence[Sentence], bench: Bench) -> Task:
    """The default columns of `measures --context`, with the sentences as one text. It always runs in float32."""
    words = ["".join(parts) for one in sentences for parts in typed_words(one.tokens)]
    run = partial(measures, model=bench.load(model, "float32"), context=True)
    run(["One", "sentence", "comes", "first."])

    def timed() -> float:
        start = bench.now()
        run(words)
        return bench.now() - start

    return Task(len(sentences), timed, lambda seconds: {"words": len(words), "ms_a_word": 1e3 * seconds / len(words)})


def _predicting(predictor: Predictor, gold: Sequence[Sentence], options: DecodingOptions) -> Task:
    return Task(
        len(gold),
        lambda: list(predictor.many((one.tokens for one in gold), **options)),
        partial(scores_of, gold=gold, parses=predictor.is_parser),
    )
