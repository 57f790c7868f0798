"""`python -m ccgformer.scripts.check_confidence`: real sentences against word salad. It is not public API."""

import random
from collections.abc import Sequence
from statistics import fmean, median

from ..command_line import options
from ..command_line.shell import new_app, report, run
from ..data_loading.corpora.corpus import Corpus
from ..modeling.errors import InputError

SENTENCES, LENGTHS = 200, range(5, 41)


def check_confidence(data: options.Data, model: options.Model = "en-parser", as_json: options.Json = False) -> None:
    """Report how well confidence tells random test sentences from a scrambled copy of each."""
    from ..inference.calibration import scrambled
    from ..inference.predictor import load

    predictor, corpus, generator = load(model), Corpus(data), random.Random(0)
    if not predictor.model.config.calibration:
        raise InputError(f"{model} gives no confidence; `ccgformer starter calibrate` adds it")
    usable = [[*one.tokens] for one in corpus.read(corpus.default_split("test")) if len(one.tokens) in LENGTHS]
    chosen = generator.sample(usable, min(SENTENCES, len(usable)))
    pairs = [(words, salad) for words in chosen if (salad := scrambled(words, generator)) != words]
    if not pairs:
        raise InputError(f"{data} has no test sentence of {LENGTHS[0]} to {LENGTHS[-1]} words to scramble")
    real, salads = ([one.confidence or 0.0 for one in predictor.many(side)] for side in zip(*pairs, strict=True))
    medians = {"real_median": median(real), "scrambled_median": median(salads)}
    print(
        report({"pairs": len(pairs), "area_percent": 100 * roc_area(real, salads)} | medians, as_json=as_json), end=""
    )


def roc_area(real: Sequence[float], salads: Sequence[float]) -> float:
    """The chance that a real sentence outranks a salad. A tie counts half."""
    return fmean((one > other) + (one == other) / 2 for one in real for other in salads)


if __name__ == "__main__":
    app = new_app()
    app.command()(check_confidence)
    run(app)
