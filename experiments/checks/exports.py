"""How many parses lambeq and ccg2lambda can use. It needs the `readers` extra."""

import importlib.util
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

from ...data_loading.formats.registry import write_text
from ...data_loading.sentences import Sentence
from ...data_loading.text.annotation import Tagger, with_lemmas_and_pos
from ...modeling.errors import InputError


def export_coverage(sentences: Sequence[Sentence], tagger: Callable[[], Tagger] | None) -> dict[str, object]:
    """Percentages of the complete parses. `tagger` gives a model for the Penn tags that ccg2lambda needs."""
    if missing := [name for name in ("lambeq", "depccg") if not importlib.util.find_spec(name)]:
        raise InputError(f'{" and ".join(missing)} must be installed; run pip install ".[readers]"')
    complete = [replace(one, analyses=one.analyses[:1]) for one in sentences if one.tree and one.status == "ok"]
    figures = coverage(list(with_lemmas_and_pos(complete, tagger))) if complete else {"complete_parses": 0}
    return {"sentences": len(sentences), **figures}


def coverage(sentences: Sequence[Sentence]) -> dict[str, object]:
    """A formula is *reduced* if no lambda is left in it, as one is where no template fits a word or a rule."""
    failures: list[str] = []

    def attempt(reader: Callable[[Sentence], object], sentence: Sentence) -> object:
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
        "reduced_formula": sum("\\" not in str(formula) for formula in formulas if formula),
    }
    percentages = {name: 100 * count / len(sentences) for name, count in counts.items()}
    return {"complete_parses": len(sentences), **percentages, "failures": failures}


def lambeq_diagram(sentence: Sentence) -> object:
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
def _templates() -> object:
    from depccg.semantics.ccg2lambda.semantic_index import SemanticIndex

    return SemanticIndex(str(files("depccg.models") / "semantic_templates_en_event.yaml"))
