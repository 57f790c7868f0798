"""spaCy's tagger, in the configuration that spaCy recommends for efficiency, trained until it stops improving."""

import hashlib
import logging
import random
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from huggingface_hub import cached_assets_path
from spacy.cli.init_config import init_config
from spacy.tokens import Doc
from spacy.training import Example

from ...data_loading.sentences import Analysis, Sentence, Tagset
from .own_models import scores_of
from .timing import WARM_UP, Bench, Figures, Task

logger = logging.getLogger(__name__)

BATCH_SENTENCES, DROPOUT = 32, 0.1
# An epoch that sets no record on validation data divides the learning rate by DECAY. So many of them end training.
STALLS, DECAY = 3, 3


def trained_spacy(training: Sequence[Sentence], validation: Sequence[Sentence]) -> Path:
    """The folder of a tagger for these sentences. It is kept, so only the first call trains."""
    described = repr([spacy.__version__, STALLS, [(one.tokens, one.tags) for one in (*training, *validation)]])
    folder = cached_assets_path("ccgformer", "spacy") / hashlib.sha256(described.encode()).hexdigest()[:12]
    if not folder.is_dir():
        logger.warning("training spaCy's tagger until it stops improving, into %s", folder)
        with TemporaryDirectory(dir=folder.parent) as draft:
            _train(training, validation).to_disk(Path(draft, "tagger"))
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


def _train(training: Sequence[Sentence], validation: Sequence[Sentence]) -> spacy.Language:
    spacy.util.fix_random_seed(0)
    nlp = spacy.util.load_model_from_config(init_config(lang="en", pipeline=["tagger"]), auto_fill=True)
    examples, held_out = _examples(nlp, training), _examples(nlp, validation)
    optimizer = nlp.initialize(lambda: examples)
    best, kept, stalls, epochs = -1.0, b"", 0, 0
    while stalls < STALLS:
        random.shuffle(examples)
        for batch in spacy.util.minibatch(examples, BATCH_SENTENCES):
            nlp.update(batch, drop=DROPOUT, sgd=optimizer)
        nlp.meta["epochs"] = epochs = epochs + 1
        accuracy = 100 * nlp.evaluate(held_out)["tag_acc"]
        logger.warning("spaCy's epoch %d: %.2f on validation data", epochs, accuracy)
        if accuracy > best:
            best, kept = accuracy, nlp.to_bytes()
        else:
            stalls += 1
            optimizer.learn_rate /= DECAY
    return nlp.from_bytes(kept)


def _examples(nlp: spacy.Language, sentences: Sequence[Sentence]) -> list[Example]:
    return [
        Example.from_dict(Doc(nlp.vocab, list(one.tokens)), {"tags": [tag or "" for tag in one.tags]})
        for one in sentences
    ]
