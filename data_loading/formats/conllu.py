"""CoNLL-U. The tokens are the syntactic words: multiword tokens and empty nodes are kept only for writing back.

Supertags have no column, so they go in MISC as `Supertag=`, and offsets as `TokenRange=`. A derivation fills HEAD,
unless the sentence came with heads of its own.
"""

import copy
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import conllu
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_id_value

from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.matching import is_punctuation
from ...modeling.errors import InputError
from ..files.entries import REFUSE, Block, Faults, paragraphs
from ..files.text_files import first_lines, read_lines
from ..sentences import Analysis, Sentence, Tags
from .escapes import escape, unescape
from .reader_parts.column_roles import SAMPLE_LINES, kind_of

_SUPERTAG = "Supertag="
_TOKEN_RANGE = re.compile(r"\bTokenRange=([0-9]{1,18}):([0-9]{1,18})\b")
_RESERVED = "\t"


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    count, filled, document = 0, _filled_columns(path), None
    for block in paragraphs(read_lines(path), path):
        count += 1
        with faults.entry():
            entry = _parse(block, path)
            if {"newdoc", "newdoc id"} & entry.metadata.keys():
                document = unescape(entry.metadata.get("newdoc id") or "") or None
            if entry or "sent_id" in entry.metadata:
                yield _sentence(entry, filled, str(count), f"{path}:{block[0][0]}", document)
            else:
                count -= 1


def _sentence(entry: conllu.TokenList, filled: set[str], default_id: str, place: str, document: str | None) -> Sentence:
    words = [row for row in entry if isinstance(row["id"], int)]
    pos, upos, lemmas = (
        [_value(row[name]) for row in words] if name in filled else None for name in ("xpos", "upos", "lemma")
    )
    if "supertag" in filled:
        analysis = Analysis([_supertag(row["misc"]) for row in words], "supertag")
    else:
        pos = pos or (upos if "coarse" in filled else None)
        is_universal = upos and "coarse" not in filled
        analysis = Analysis(pos, "pos") if pos and not is_universal else Analysis(upos or [None] * len(words), "upos")
    id, tokens = unescape(entry.metadata.get("sent_id") or default_id), [unescape(row["form"]) for row in words]
    ranges = [(int(found[1]), int(found[2])) for row in words if (found := _TOKEN_RANGE.search(row["misc"]))]
    offsets = ranges if ranges and len(ranges) == len(words) else None
    return Sentence(id, tokens, [analysis], pos, upos, lemmas, offsets, place=place, conllu=entry, document=document)


def _filled_columns(path: Path) -> set[str]:
    """Which columns are used anywhere in the file, so that all its sentences have tags of one kind."""
    filled: set[str] = set()
    for _, line in chain.from_iterable(paragraphs(read_lines(path, quiet=True), path)):
        if line[:1].isdigit() and len(cells := _cells(line)) == len(DEFAULT_FIELDS):
            filled.update(name for name, cell in zip(DEFAULT_FIELDS, cells, strict=True) if cell != "_")
            filled.update(["supertag"] if _supertag(cells[-1]) else [])
    rows = (_cells(line) for line in first_lines(path, SAMPLE_LINES) if line[:1].isdigit())
    if kind_of(row[3] for row in rows if row[3:]) == "pos":  # CoNLL-X has the treebank's own tags where UPOS now is.
        filled.add("coarse")
    return filled


def _parse(block: Block, path: Path) -> conllu.TokenList:
    """Rows are split here, because the library also splits at two spaces and cannot say which line is wrong."""
    entry = conllu.TokenList([], conllu.Metadata())
    words = 0
    for number, line in block:
        if line.startswith("#"):
            key, separator, value = line[1:].partition("=")
            entry.metadata[key.strip()] = value.strip() if separator else None
            continue
        cells = _cells(line)
        if len(cells) != len(DEFAULT_FIELDS) or not all(cells):
            found = sum(map(bool, cells))
            raise InputError(f"{path}:{number}: expected 10 tab-separated columns but found {found}; write _ for none")
        try:
            position = parse_id_value(cells[0])
        except (ParseException, ValueError):
            position = None
        words += isinstance(position, int)
        if position is None or (isinstance(position, int) and position != words):
            expected = words + (position is None)
            raise InputError(
                f"{path}:{number}: expected word {expected} but found '{cells[0][:40]}'; is a blank line missing?"
            )
        entry.append(conllu.Token(zip(DEFAULT_FIELDS, [position, *cells[1:]], strict=True)))
    return entry


def _cells(line: str) -> list[str]:
    return [cell.strip(" ") or cell for cell in line.rstrip().split("\t", 99)]


def _value(cell: str) -> str | None:
    return None if cell == "_" else unescape(cell)


def _supertag(misc: str) -> str | None:
    return next(
        (unescape(item.removeprefix(_SUPERTAG)) for item in misc.split("|") if item.startswith(_SUPERTAG)), None
    )


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    document = None
    for sentence in sentences:
        is_new, document = sentence.document != document, sentence.document
        entry = copy.deepcopy(sentence.conllu) if sentence.conllu is not None else _blank_entry(sentence, is_new)
        words = [row for row in entry if isinstance(row["id"], int)]
        if sentence.tree and all(row["head"] == "_" for row in words):
            _fill_heads(words, sentence.tree)
        columns: dict[str, Tags | None] = {
            "lemma": sentence.lemmas,
            "upos": sentence.tags_of("upos"),
            "xpos": sentence.tags_of("tag") or sentence.tags_of("pos"),
        }
        for name, values in columns.items():
            for row, value in zip(words, values or [], strict=False):
                row[name] = "_" if value is None else escape(value, _RESERVED, whole="_")
        for row, tag in zip(words, sentence.tags_of("supertag") or [], strict=False):
            kept = [item for item in row["misc"].split("|") if item != "_" and not item.startswith(_SUPERTAG)]
            row["misc"] = "|".join(kept + ([] if tag is None else [_SUPERTAG + escape(tag, "|\t ")])) or "_"
        yield entry.serialize() if entry else f"# sent_id = {escape(sentence.id, _RESERVED)}\n\n"


def _blank_entry(sentence: Sentence, starts_document: bool) -> conllu.TokenList:
    blank = dict.fromkeys(DEFAULT_FIELDS, "_")
    rows = [blank | {"id": index, "form": escape(word, _RESERVED)} for index, word in enumerate(sentence.tokens, 1)]
    notes = {"newdoc id": sentence.document if starts_document else None, "sent_id": sentence.id}
    if sentence.offsets:
        notes["text"] = sentence.text
        next_starts = [*(start for start, _ in sentence.offsets[1:]), None]
        for row, (start, end), following in zip(rows, sentence.offsets, next_starts, strict=True):
            row["misc"] = "SpaceAfter=No|" * (end == following) + f"TokenRange={start}:{end}"
    metadata = conllu.Metadata({key: escape(value, _RESERVED) for key, value in notes.items() if value is not None})
    return conllu.TokenList([conllu.Token(row) for row in rows], metadata)


def _fill_heads(words: list[conllu.Token], tree: Derivation) -> None:
    """At each node, the head word of one child depends on that of the head child. Punctuation heads no word."""

    def attach(node: Derivation, heads: list[Derivation]) -> Derivation:
        if len(heads) < 2:
            return heads[0] if heads else node
        head, other = heads[node.head], heads[1 - node.head]
        if is_punctuation(head.category) and not is_punctuation(other.category):
            head, other = other, head
        words[other.start].update(head=head.start + 1, deprel="punct" if is_punctuation(other.category) else "dep")
        return head

    words[tree.fold(attach).start].update(head=0, deprel="root")
