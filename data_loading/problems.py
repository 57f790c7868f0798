"""Entailment problems, as JSON lines with `id`, `premises`, `hypothesis`, and perhaps `label` and `section`.

A label is `entailment`, `contradiction` or `neutral`, or else `yes`, `no` or `unknown`. With `--format jsonl`,
an answer has `id`, `label`, `reason`, the terms of its `premises` and `hypothesis`, and the `axioms` used.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..modeling.errors import InputError, did_you_mean
from .files.entries import content_lines
from .files.json_lines import decoded
from .files.text_files import NumberedLine, located

_LABELS = {
    **dict.fromkeys(("entailment", "yes"), "entailment"),
    **dict.fromkeys(("contradiction", "no"), "contradiction"),
    **dict.fromkeys(("neutral", "unknown", "non-entailment", "not_entailment"), "neutral"),
}


class Problem(NamedTuple):
    id: str | int
    premises: tuple[str, ...]
    hypothesis: str
    label: str | None = None
    section: str | None = None

    @staticmethod
    def of(record: object, default_id: str) -> "Problem":
        if not isinstance(record, dict):
            raise InputError('expected an object with "premises" and "hypothesis"')
        premises, hypothesis = record.get("premises", record.get("premise")), record.get("hypothesis")
        premises = [premises] if isinstance(premises, str) else premises
        if not isinstance(premises, list | tuple) or not all(isinstance(premise, str) for premise in premises):
            raise InputError('"premises" must be a string or a list of strings')
        if not isinstance(hypothesis, str) or not hypothesis.strip():
            raise InputError('"hypothesis" must be a string that is not empty')
        id, label, section = record.get("id"), record.get("label"), record.get("section")
        if any("\ud800" <= letter <= "\udfff" for letter in f"{id}{section}{hypothesis}{''.join(premises)}"):
            raise InputError("the text has a byte or an escape that is no character; remove it")
        label = None if label in (None, "", "-") else str(label).strip().lower()  # SNLI marks no consensus by "-".
        if label and label not in _LABELS:
            raise InputError(f"{label!r:.40} is not a label; {did_you_mean(label, _LABELS)}")
        section = None if section is None else str(section)
        return Problem(default_id if id is None else id, tuple(premises), hypothesis, label and _LABELS[label], section)


def read_problems(lines: Iterable[NumberedLine], name: str) -> Iterator[Problem]:
    """A problem without an id is known by its line's number."""
    for number, line in content_lines(lines):
        with located(name, number):
            yield Problem.of(decoded(line), str(number))
