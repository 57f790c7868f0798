"""spaCy's tagger, in the configuration that spaCy recommends for efficiency, trained briefly on the corpus."""

import hashlib
import logging
import random
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from huggingface_hub import cached_assets_path
from spacy.cli.init_config import init_config
from spacy.tokens import Doc
from spacy.training import Example

from ccgformer.data_loading.sentences import Analysis, Sentence, Tagset
from ccgformer.experiments.benchmark.own_models import scores_of
from ccgformer.experiments.benchmark.timing import WARM_UP, Bench, Figures, Task

logger = logging.getLogger(__name__)

TRAINING_SECONDS = 180  # Of CPU time.
BATCH_SENTENCES, DROPOUT = 32, 0.1


def trained_spacy(sentences: Sequence[Sentence]) -> Path:
    """The folder of a tagger for these sentences. It is kept, so only the first call trains."""
    described = repr([spacy.__version__, TRAINING_SECONDS, [(one.tokens, one.tags) for one in sentences]])
    folder = cached_assets_path("ccgformer", "spacy") / hashlib.sha256(described.encode()).hexdigest()[:12]
    if not folder.is_dir():
        logger.warning("training spaCy's tagger for %d CPU seconds, into %s", TRAINING_SECONDS, folder)
        with TemporaryDirectory(dir=folder.parent) as draft:
            _train(sentences).to_disk(Path(draft, "tagger"))
            Path(draft, "tagger").rename(folder)
    return folder


def spacy_tagger(folder: Path, tagset: Tagset, gold: Sequence[Sentence], bench: Bench) -> Task:
    nlp = spacy.load(folder)
    nlp(Doc(nlp.vocab, WARM_UP))

    def run() -> list[list[str]]:
        return [[word.tag_ for word in doc] for doc in nlp.pipe(Doc(nlp.vocab, list(one.tokens)) for one in gold)]

    def score(rows: list[list[str]]) -> Figures:
        tagged = (Sentence(one.id, one.tokens, [Analysis(tags, tagset)]) for one, tags in zip(gold, rows, strict=True))
        return scores_of(tagged, gold) | {"epochs": nlp.meta["epochs"]}

    return Task(len(gold), run, score)


def _train(sentences: Sequence[Sentence]) -> Any:
    spacy.util.fix_random_seed(0)
    nlp = spacy.util.load_model_from_config(init_config(lang="en", pipeline=["tagger"]), auto_fill=True)
    examples = [
        Example.from_dict(Doc(nlp.vocab, list(one.tokens)), {"tags": [tag or "" for tag in one.tags]})
        for one in sentences
    ]
    optimizer = nlp.initialize(lambda: examples)
    rate, start, steps = optimizer.learn_rate, time.process_time(), 0
    while (spent := (time.process_time() - start) / TRAINING_SECONDS) < 1:
        optimizer.learn_rate = 2 * rate * (1 - spent)  # A decay gets the most from so short a run.
        nlp.update(random.choices(examples, k=BATCH_SENTENCES), drop=DROPOUT, sgd=optimizer)
        steps += 1
    nlp.meta["epochs"] = steps * BATCH_SENTENCES / len(examples)
    return nlp
