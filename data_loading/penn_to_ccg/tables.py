"""The converter's knowledge of labels and words, which a user can replace."""

from functools import cache, cached_property
from pathlib import Path
from typing import Literal, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from ...modeling.ccg.category import Category
from ...modeling.errors import InputError
from ..files.text_files import prefixed, read_lines

ENGLISH = Path(__file__).with_name("english.yaml")
_ANY_VERB = "any verb"

VerbTable = Literal["infinitive_verbs", "reporting_verbs", "asking_verbs", "control_verbs", "object_control_verbs"]


class HeadRule(BaseModel):
    model_config = ConfigDict(extra="forbid")

    start: Literal["left", "right"]
    labels: list[str]


class Tables(BaseModel):
    """`english.yaml` explains each table."""

    model_config = ConfigDict(extra="forbid")

    heads: dict[str, HeadRule]
    relabel: dict[str, str]
    dropped: set[str]
    spellings: dict[str, str]
    complement_functions: set[str]
    adjunct_functions: set[str]
    complementisers: dict[str, str]
    months: set[str]
    adjunct_prepositions: set[str]
    infinitive_verbs: list[str]
    reporting_verbs: list[str]
    asking_verbs: list[str]
    control_verbs: list[str]
    object_control_verbs: list[str]
    gapless_nouns: set[str]
    time_nouns: set[str]
    tough_adjectives: set[str]
    prepositional_verbs: dict[str, str]
    type_changes: dict[str, list[str]]

    @cached_property
    def verb_prepositions(self) -> frozenset[tuple[str, str]]:
        """Each form of a verb with each preposition that it selects."""
        return frozenset(
            (form, preposition)
            for preposition, verbs in self.prepositional_verbs.items()
            if verbs != _ANY_VERB
            for form in _inflected(verbs.split())
        )

    def forms(self, table: VerbTable) -> frozenset[str]:
        """Every form of the verbs in a table."""
        return self._forms[table]

    @cached_property
    def _forms(self) -> dict[str, frozenset[str]]:
        return {table: _inflected(getattr(self, table)) for table in get_args(VerbTable)}

    def selects(self, verb: str, preposition: str) -> bool:
        return (verb, preposition) in self.verb_prepositions or preposition in self.free_prepositions

    @cached_property
    def free_prepositions(self) -> frozenset[str]:
        """Those that any verb may select."""
        return frozenset(word for word, verbs in self.prepositional_verbs.items() if verbs == _ANY_VERB)

    @cached_property
    def allowed_changes(self) -> list[tuple[Category, Category]]:
        return [(Category.parse(old), Category.parse(new)) for old, news in self.type_changes.items() for new in news]


def _inflected(verbs: list[str]) -> frozenset[str]:
    from lemminflect import getAllInflections, getAllInflectionsOOV  # Slow to import, above all beside spaCy.

    paradigms = (getAllInflections(verb, "VERB") or getAllInflectionsOOV(verb, "VERB") for verb in verbs)
    return frozenset(form for paradigm in paradigms for forms in paradigm.values() for form in forms)


@cache
def english() -> Tables:
    return load_tables(None)


def load_tables(path: Path | None) -> Tables:
    """The English tables, with those that the file at `path` has in place of ours."""
    try:
        tables = Tables(**_read(ENGLISH) | (_read(path) if path else {}))
        with prefixed(f"{path}: type_changes"):
            _ = tables.allowed_changes
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}; compare {ENGLISH}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None
    return tables


def _read(path: Path) -> dict:
    # Without YAML's guessing of types, the prepositions "on" and "off" stay words.
    content = yaml.load("\n".join(line for _, line in read_lines(path)), yaml.BaseLoader)
    if not isinstance(content, dict):
        raise InputError(f"{path} should hold tables by name, as {ENGLISH} does")
    return content
