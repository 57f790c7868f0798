"""JSON lines: one object a sentence. It is the one format that holds everything a model says.

The best analysis's fields stand beside the sentence's own, and any further analyses follow under `alternatives`.
An object with `text` in place of `tokens` is a document, and reads as its sentences.

A record has `id`, `tokens`, `tags` (null for an untagged word), `tagset` and `status`, and whichever of these apply:

| Key | Value |
|---|---|
| `reason` | why the status is `fragments` or `failed` |
| `document`, `offsets` | the document's id, and each token's characters |
| `confidence` | the chance that the whole analysis is right |
| `spans` | the constituents that a parse must have, as `[start, end]` or `[start, end, category]` |
| `confidences`, `top_k` | each tag's probability, and ranked pairs of tag and probability |
| `steps`, `passes` | when each tag was inserted, from 1 (0 if pinned), and how often the decoder ran |
| `unseen` | from a constructive model: whether each tag is one that its training lacked |
| `tree`, `fragments`, `score` | AUTO text, the number of joined pieces, and the model's score less any penalty |
| `dependencies` | `predicate`, `category`, `slot`, `argument` and `reach`; positions count from 0 |
| `entities` | each token's named entity, such as `B-PERSON`, from a spaCy `Doc` |
| `pos`, `upos`, `lemmas`, `brackets` | from the corpus; a model passes the first three through |
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, get_args

from ...modeling.ccg.coindexation import Reach
from ...modeling.ccg.dependencies import Dependency
from ...modeling.ccg.normal_form import fragments
from ...modeling.ccg.rules import GLUE
from ...modeling.ccg.spans import read_spans
from ...modeling.errors import InputError
from ..files.entries import REFUSE, Faults, check_parts, content_lines
from ..files.json_lines import JsonObject, decoded
from ..files.text_files import located, read_lines
from ..model_results import dependencies_from
from ..sentences import Analysis, Sentence, Tagset
from ..text.raw_text import split_document
from .auto import nearest_tree_text, parse_tree
from .reader_parts.parser_output import restore_glue

Value = TypeVar("Value")

_SENTENCE_COLUMNS = ("pos", "upos", "lemmas", "entities", "offsets")
_ANALYSIS_COLUMNS = ("confidences", "steps", "top_k", "unseen")
_ANALYSIS_VALUES = ("status", "reason", "score", "confidence", "passes")
_NUMBERS = ("score", "confidence", "passes", "confidences", "steps")  # The other plain values are strings.


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    for number, line in content_lines(read_lines(path, lenient=faults.skip)):
        with faults.entry(), located(path, number):
            record, place = decoded(line), f"{path}:{number}"
            if isinstance(record, dict) and "text" in record and "tokens" not in record:
                yield from _document(record, str(number), place)
            else:
                yield from_record(record, str(number), place)


def _document(record: JsonObject, default_id: str, place: str) -> Iterator[Sentence]:
    if not isinstance(record["text"], str):
        raise InputError('"text" must be a string')
    if counted := sorted({"spans", "tags"} & record.keys()):
        raise InputError(f'"{counted[0]}" goes by the tokens of one sentence, so give "tokens" in place of "text"')
    id = default_id if record.get("id") is None else str(record["id"])
    paragraphs = None if record.get("paragraphs") is None else bool(record["paragraphs"])
    sentences = split_document(record["text"], id, paragraphs=paragraphs)
    return (replace(sentence, place=place) for sentence in sentences)


def from_record(given: object, default_id: str, place: str = "") -> Sentence:
    record = given if isinstance(given, dict) else {}
    tokens = record.get("tokens")
    if not isinstance(tokens, list) or not all(isinstance(token, str) for token in tokens):
        raise InputError('expected an object whose "tokens" is a list of strings')
    check_parts(len(tokens))
    columns = {name: _column(record, name, len(tokens)) for name in _SENTENCE_COLUMNS}
    alternatives = record.get("alternatives") or []
    if not isinstance(alternatives, list) or not all(isinstance(other, dict) for other in alternatives):
        raise InputError('"alternatives" must be a list of objects')
    analyses = [_analysis(fields, len(tokens)) for fields in (record, *alternatives)]
    name = default_id if record.get("id") is None else str(record["id"])
    brackets, document = _checked(record.get("brackets"), "brackets"), record.get("document")
    spans = None if record.get("spans") is None else read_spans(record["spans"], tokens)
    document = None if document is None else str(document)
    return Sentence(name, tokens, analyses, brackets=brackets, place=place, document=document, spans=spans, **columns)


def _analysis(record: JsonObject, length: int) -> Analysis:
    parsed = parse_tree(str(record["tree"])) if record.get("tree") else None
    if parsed and len(parsed.tokens) != length:
        raise InputError(f"the tree has {len(parsed.tokens)} leaves, but there are {length} tokens")
    tagset: Tagset = record.get("tagset") or ("supertag" if parsed else "tag")
    if tagset not in get_args(Tagset):
        raise InputError(f'"tagset" must be one of {", ".join(get_args(Tagset))}, not {tagset!r}')
    pieces = record.get("fragments", 1)
    if not isinstance(pieces, int):
        raise InputError(f'"fragments" must be a count, not {pieces!r}')
    return Analysis(
        _column(record, "tags", length) or (parsed.tags if parsed else [None] * length),
        tagset,
        restore_glue(parsed.tree, pieces) if parsed and parsed.tree else None,
        dependencies=_dependencies(record.get("dependencies"), length),
        **{name: _column(record, name, length) for name in _ANALYSIS_COLUMNS},
        **{name: _checked(record[name], name) for name in _ANALYSIS_VALUES if record.get(name) is not None},
    )


def _dependencies(records: list[JsonObject] | None, length: int) -> list[Dependency] | None:
    if records is None:
        return None
    with suppress(TypeError, KeyError):
        links = dependencies_from(records)
        if all(_is_link(link, length) for link in links):
            return links
    raise InputError('each of "dependencies" needs a category, a slot, and predicate and argument positions from 0')


def _is_link(link: Dependency, length: int) -> bool:
    are_whole = all(type(number) is int for number in (link.predicate, link.argument, link.slot))
    return are_whole and 0 <= link.predicate < length and 0 <= link.argument < length and link.reach in get_args(Reach)


def _checked(value: Value, name: str) -> Value:
    if value is not None and not (isinstance(value, int | float) if name in _NUMBERS else isinstance(value, str)):
        kind = "numbers" if name in _NUMBERS else "strings"
        raise InputError(f'"{name}" must hold {kind}, and null where there is none')
    return value


def _column(record: JsonObject, name: str, length: int) -> Any:
    values = record.get(name)
    if values is None:
        return None
    if not isinstance(values, list) or len(values) != length:
        raise InputError(f'"{name}" must be a list with one entry for each of the {length} tokens')
    try:
        if name == "offsets":
            return [(start, end) for start, end in values]
        if name == "top_k":
            return [[(tag, chance) for tag, chance in ranked] for ranked in values]
    except (TypeError, ValueError):
        raise InputError(f'"{name}" must hold pairs') from None
    if name != "unseen":
        return [_checked(value, name) for value in values]
    if not all(isinstance(value, bool) for value in values):
        raise InputError('"unseen" must hold true or false')
    return values


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        yield json.dumps(to_record(sentence), ensure_ascii=False) + "\n"


def to_record(sentence: Sentence) -> JsonObject:
    best, *others = [
        _analysis_record(analysis, sentence) for analysis in sentence.analyses or [Analysis(sentence.tags)]
    ]
    own = {name: getattr(sentence, name) for name in (*_SENTENCE_COLUMNS, "brackets", "document")}
    if sentence.spans:
        spans = read_spans(sentence.spans, sentence.tokens)
        own["spans"] = [[start, end, category.text] if category else [start, end] for start, end, category in spans]
    record = {"id": sentence.id, "tokens": sentence.tokens, **best, **own, "alternatives": others or None}
    record = {name: value for name, value in record.items() if value is not None}
    return {**record, "tree": record.get("tree")} if "dependencies" in record else record


def _analysis_record(analysis: Analysis, sentence: Sentence) -> JsonObject:
    record = {name: getattr(analysis, name) for name in ("tags", "tagset", *_ANALYSIS_VALUES, *_ANALYSIS_COLUMNS)}
    if analysis.dependencies is not None:
        record["dependencies"] = [link._asdict() | {"category": link.category.text} for link in analysis.dependencies]
    if analysis.tree and analysis.tree.rule is GLUE:
        record["fragments"] = len(list(fragments(analysis.tree)))
    if analysis.tree:
        record["tree"] = nearest_tree_text(analysis.tree, sentence.tokens, sentence.pos)
    return {name: value for name, value in record.items() if value is not None}
