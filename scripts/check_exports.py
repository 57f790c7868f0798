"""`python -m ccgformer.scripts.check_exports`: how many parses other tools can use. It is not part of the public API.

It needs the `readers` extra.
"""

import importlib.util
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from typer import Option

from ..command_line import options
from ..command_line.shell import new_app, report, run
from ..data_loading.corpora.corpus import Corpus
from ..data_loading.corpora.splits import WHOLE
from ..data_loading.formats.registry import write_text
from ..data_loading.sentences import Sentence
from ..data_loading.text.annotation import Tagger, with_lemmas_and_pos
from ..modeling.errors import InputError


def check_exports(
    corpus: options.CorpusArgument,
    split: options.Split = None,
    tagger: Annotated[str | None, Option(help="A model that gives Penn tags, if the parses have none.")] = None,
    as_json: options.Json = False,
) -> None:
    """Report the percentage of complete parses that give a lambeq diagram and a ccg2lambda formula."""
    if missing := [name for name in ("lambeq", "depccg") if not importlib.util.find_spec(name)]:
        raise InputError(f'{" and ".join(missing)} must be installed; run pip install ".[readers]"')

    def load_tagger() -> Tagger:
        if not tagger:
            raise InputError(f"{corpus} lacks POS tags, which ccg2lambda needs; name a model with --tagger")
        from ..inference.predictor import load

        return load(tagger)

    sentences = list(Corpus(corpus).read(split or WHOLE))
    best = [replace(sentence, analyses=sentence.analyses[:1]) for sentence in sentences if sentence.tree]
    complete = [sentence for sentence in best if sentence.analyses[0].status == "ok"]
    if not complete:
        raise InputError(f"{corpus} holds no complete parse")
    content = {"sentences": len(sentences), **coverage(list(with_lemmas_and_pos(complete, load_tagger)))}
    print(report(content, as_json=as_json), end="")


def coverage(sentences: Sequence[Sentence]) -> dict[str, Any]:
    """A formula is *reduced* if no lambda is left in it, as one is where no template fits a word or a rule."""
    failures: list[str] = []

    def attempt(reader: Callable[[Sentence], Any], sentence: Sentence) -> Any:
        try:
            return reader(sentence)
        except Exception as error:  # The readers have no error type of their own.
            failures.append(f"{sentence.id}: {reader.__name__}: {error!r:.120}")
            return None

    diagrams = [attempt(lambeq_diagram, sentence) is not None for sentence in sentences]
    formulas = [attempt(ccg2lambda_formula, sentence) for sentence in sentences]
    counts = {
        "lambeq_diagram": sum(diagrams),
        "ccg2lambda_formula": sum(map(bool, formulas)),
        "both": sum(bool(diagram and formula) for diagram, formula in zip(diagrams, formulas, strict=True)),
        "reduced_formula": sum("\\" not in formula for formula in formulas if formula),
    }
    percentages = {name: 100 * count / len(sentences) for name, count in counts.items()}
    return {"complete_parses": len(sentences), **percentages, "failures": failures}


def lambeq_diagram(sentence: Sentence) -> Any:
    from lambeq import CCGTree

    return CCGTree.from_json(json.loads(next(write_text([sentence], "lambeq")))).to_diagram()


def ccg2lambda_formula(sentence: Sentence) -> str:
    """What ccg2lambda's `parse` does for one sentence, except that errors are raised and templates loaded once."""
    from depccg.semantics.ccg2lambda.ccg2lambda_tools import assign_semantics_to_ccg
    from depccg.semantics.ccg2lambda.logic_parser import lexpr
    from depccg.semantics.ccg2lambda.nltk2normal import remove_true
    from lxml import etree

    element = etree.fromstring("".join(write_text([sentence], "jigg")).encode()).find(".//sentence")
    return str(remove_true(lexpr(assign_semantics_to_ccg(element, _templates()).get("sem"))))


@cache
def _templates() -> Any:
    from depccg.semantics.ccg2lambda.semantic_index import SemanticIndex

    return SemanticIndex(str(files("depccg.models") / "semantic_templates_en_event.yaml"))


if __name__ == "__main__":
    app = new_app()
    app.command()(check_exports)
    run(app)
