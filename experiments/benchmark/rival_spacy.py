"""spaCy's published small English model, with only the components that the job needs."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ...data_loading.sentences import Analysis, Sentence
from ...modeling.errors import InputError
from .own_models import scores_of
from .timing import WARM_UP, Bench, Figures, Task

if TYPE_CHECKING:
    from spacy import Language
    from spacy.tokens import Doc

MODEL = "en_core_web_sm"


def require_spacy() -> None:
    if not (find_spec("spacy") and find_spec(MODEL)):
        raise InputError(f"spaCy's {MODEL} is not installed; run: pip install spacy && spacy download {MODEL}")


def spacy_tagger(gold: Sequence[Sentence], bench: Bench) -> Task:
    nlp = _loaded("tagger")

    def score(rows: list[list[str]]) -> Figures:
        tagged = (Sentence(one.id, one.tokens, [Analysis(tags, "pos")]) for one, tags in zip(gold, rows, strict=True))
        return scores_of(tagged, gold)

    return Task(len(gold), lambda: [[word.tag_ for word in doc] for doc in _analysed(nlp, gold)], score)


def spacy_parser(gold: Sequence[Sentence], bench: Bench) -> Task:
    """Its dependencies are not CCG's, so they get no score."""
    nlp = _loaded("parser")
    return Task(len(gold), lambda: list(_analysed(nlp, gold)))


def _loaded(component: str) -> "Language":
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(MODEL, enable=["tok2vec", component])
    nlp(Doc(nlp.vocab, WARM_UP))
    return nlp


def _analysed(nlp: "Language", sentences: Sequence[Sentence]) -> Iterator["Doc"]:
    from spacy.tokens import Doc

    return nlp.pipe(Doc(nlp.vocab, list(one.tokens)) for one in sentences)
