"""`python -m ccgformer.scripts.measure_speed`: the speed figures in the docs. It is not part of the public API."""

import math
import sys
from contextlib import redirect_stdout
from functools import partial
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from typer import Option

from ccgformer.data_loading.corpus import Corpus
from ccgformer.scripts import options
from ccgformer.scripts.shell import new_app, report, run


def measure_speed(
    data: options.Data,
    classifier: Annotated[str, Option(help="The supertagger that the others are measured against.")],
    tagger: Annotated[list[str] | None, Option(help="Another tagger, timed end to end. May be repeated.")] = None,
    parser: Annotated[str | None, Option(help="A parser, whose search is timed against depccg's.")] = None,
    max_margin: Annotated[
        str | None, Option("--max_margin", help="A BSO model, to time its training against decoding.")
    ] = None,
    streaming: Annotated[str | None, Option(help="A word-by-word parser, to time early and late words.")] = None,
) -> None:
    """Time models on a corpus's validation sentences, on one CPU thread."""
    import torch

    from ccgformer.evaluation import speed
    from ccgformer.predictor import load

    torch.set_num_threads(1)
    corpus = Corpus(data)
    sentences = [sentence.tokens for sentence in corpus.read(corpus.default_split("validation"))]
    loaded = {name: load(name, device="cpu") for name in [classifier, *(tagger or [])]}
    content: dict[str, Any] = {}
    if tagger:
        tasks = {name: partial(one.model.predict, one.tokenizer, sentences) for name, one in loaded.items()}
        content["tagging"] = speed.relative_speeds({**tasks}, len(sentences))
    if parser:
        ours, theirs = load(parser, device="cpu"), loaded[classifier]
        search = partial(speed.decoding_task, ours.model, ours.tokenizer, sentences)
        searches = {
            "depccg": speed.depccg_task(theirs.model, theirs.tokenizer, sentences),
            "beam 16, unpruned": search(search="beam", beam=16, prune=math.inf, retries=0),
            "word 16, unpruned": search(search="word", beam=16, prune=math.inf, retries=0),
            "the model's default": search(),
        }
        content["search"] = speed.relative_speeds(searches, len(sentences))
        content["growth"] = speed.search_growth(ours.model, ours.tokenizer, [w for words in sentences for w in words])
    if max_margin:
        content["beam training"] = _beam_training(load(max_margin, device="cpu"), corpus)
    if streaming:
        words = [word for words in sentences for word in words]
        content["streaming"] = speed.streaming_growth(load(streaming, device="cpu"), words)
    print(report(content, as_json=False), end="")


def _beam_training(parser: Any, corpus: Corpus) -> dict[str, dict[str, float]]:
    """An epoch over 160 training sentences against decoding them at the training beam, both on cached vectors."""
    from ccgformer import CcgformerArguments, CcgformerTrainer, CorpusBuilder
    from ccgformer.evaluation import speed

    rows, model = CorpusBuilder(corpus).load()["train"].shuffle(seed=0).select(range(160)), parser.model
    decode = speed.decoding_task(model, parser.tokenizer, list(rows["tokens"]), beam=model.config.training_beam)
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        arguments = CcgformerArguments(folder, num_train_epochs=1, per_device_train_batch_size=8, save_strategy="no")
        trainer = CcgformerTrainer(model, arguments, processing_class=parser.tokenizer, train_dataset=rows)
        return speed.relative_speeds({"decoding": decode, "training": trainer.train}, len(rows), rounds=1)


if __name__ == "__main__":
    app = new_app()
    app.command()(measure_speed)
    run(app)
