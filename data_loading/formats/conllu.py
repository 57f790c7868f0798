"""CoNLL-U. The tokens are the syntactic words: multiword tokens and empty nodes are kept only for writing back.

Supertags have no column, so they go in MISC as `Supertag=`, and offsets as `TokenRange=`. A derivation fills HEAD,
unless the sentence came with heads of its own.

The library `conllu` is not used: it also splits a row at two spaces, which words may hold, and names no line in errors.

From a parse, DEPREL is `root`, `punct` or `dep`. The heads are CCG's, not those of Universal Dependencies, so
auxiliaries and prepositions head their phrases. CoNLL-X is read too.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path

from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.matching import is_punctuation
from ...modeling.errors import InputError
from ..files.entries import REFUSE, Block, Faults, paragraphs
from ..files.text_files import first_lines, read_lines
from ..sentences import Analysis, Sentence, Tags
from .escapes import escape, unescape
from .reader_parts.column_roles import SAMPLE_LINES, kind_of

Row = dict[str, str]

_FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_NOT_A_WORD = re.compile(r"[1-9][0-9]*-[1-9][0-9]*|[0-9]+\.[1-9][0-9]*")  # A multiword token or an empty node.
_SUPERTAG = "Supertag="
_TOKEN_RANGE = re.compile(r"\bTokenRange=([0-9]{1,18}):([0-9]{1,18})\b")
_RESERVED = "\t"


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    count, filled, document = 0, _filled_columns(path), None
    for block in paragraphs(read_lines(path), path):
        count += 1
        with faults.entry():
            _check(block, path)
            lines = [line for _, line in block]
            pairs = (line[1:].partition("=") for line in lines if line.startswith("#"))
            notes = {key.strip(): value.strip() for key, _, value in pairs}
            if {"newdoc", "newdoc id"} & notes.keys():
                document = unescape(notes.get("newdoc id", "")) or None
            if not all(line.startswith("#") for line in lines) or "sent_id" in notes:
                id = unescape(notes.get("sent_id") or str(count))
                yield _sentence(lines, filled, id, f"{path}:{block[0][0]}", document)
            else:
                count -= 1


def _sentence(lines: list[str], filled: set[str], id: str, place: str, document: str | None) -> Sentence:
    words = [row for row in _rows(lines) if row["id"].isdigit()]
    pos, upos, lemmas = (
        [_value(row[name]) for row in words] if name in filled else None for name in ("xpos", "upos", "lemma")
    )
    if "supertag" in filled:
        analysis = Analysis([_supertag(row["misc"]) for row in words], "supertag")
    else:
        pos = pos or (upos if "coarse" in filled else None)
        is_universal = upos and "coarse" not in filled
        analysis = Analysis(pos, "pos") if pos and not is_universal else Analysis(upos or [None] * len(words), "upos")
    tokens = [unescape(row["form"]) for row in words]
    ranges = [(int(found[1]), int(found[2])) for row in words if (found := _TOKEN_RANGE.search(row["misc"]))]
    offsets = ranges if ranges and len(ranges) == len(words) else None
    return Sentence(id, tokens, [analysis], pos, upos, lemmas, offsets, place=place, conllu=lines, document=document)


def _filled_columns(path: Path) -> set[str]:
    """Which columns are used anywhere in the file, so that all its sentences have tags of one kind."""
    filled: set[str] = set()
    for _, line in chain.from_iterable(paragraphs(read_lines(path, quiet=True), path)):
        if line[:1].isdigit() and len(cells := _cells(line)) == len(_FIELDS):
            filled.update(name for name, cell in zip(_FIELDS, cells, strict=True) if cell != "_")
            filled.update(["supertag"] if _supertag(cells[-1]) else [])
    rows = (_cells(line) for line in first_lines(path, SAMPLE_LINES) if line[:1].isdigit())
    if kind_of(row[3] for row in rows if row[3:]) == "pos":  # CoNLL-X has the treebank's own tags where UPOS now is.
        filled.add("coarse")
    return filled


def _check(block: Block, path: Path) -> None:
    words = 0
    for number, line in block:
        if line.startswith("#"):
            continue
        cells = _cells(line)
        if len(cells) != len(_FIELDS) or not all(cells):
            found = sum(map(bool, cells))
            raise InputError(f"{path}:{number}: expected 10 tab-separated columns but found {found}; write _ for none")
        if cells[0] == str(words + 1):
            words += 1
        elif not _NOT_A_WORD.fullmatch(cells[0]):
            raise InputError(
                f"{path}:{number}: expected word {words + 1} but found '{cells[0][:40]}'; is a blank line missing?"
            )


def _rows(lines: Sequence[str]) -> list[Row]:
    return [dict(zip(_FIELDS, _cells(line), strict=True)) for line in lines if not line.startswith("#")]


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
        if sentence.conllu is None:
            comments, rows = _blank_entry(sentence, is_new)
        else:
            comments, rows = [line for line in sentence.conllu if line.startswith("#")], _rows(sentence.conllu)
        words = [row for row in rows if row["id"].isdigit()]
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
        yield "\n".join([*comments, *("\t".join(row.values()) for row in rows)]) + "\n\n"


def _blank_entry(sentence: Sentence, starts_document: bool) -> tuple[list[str], list[Row]]:
    blank, words = dict.fromkeys(_FIELDS, "_"), enumerate(sentence.tokens, 1)
    rows = [blank | {"id": str(index), "form": escape(word, _RESERVED)} for index, word in words]
    notes = {"newdoc id": sentence.document if starts_document else None, "sent_id": sentence.id}
    if sentence.offsets:
        notes["text"] = sentence.text
        gaps = pairwise(sentence.plain_offsets or sentence.offsets)
        touches = [*(end == start for (_, end), (start, _) in gaps), False]
        for row, (start, end), touches_next in zip(rows, sentence.offsets, touches, strict=True):
            row["misc"] = "SpaceAfter=No|" * touches_next + f"TokenRange={start}:{end}"
    return [f"# {key} = {escape(value, _RESERVED)}" for key, value in notes.items() if value is not None], rows


def _fill_heads(words: list[Row], tree: Derivation) -> None:
    """At each node, the head word of one child depends on that of the head child. Punctuation heads no word."""

    def attach(node: Derivation, heads: list[Derivation]) -> Derivation:
        if len(heads) < 2:
            return heads[0] if heads else node
        head, other = heads[node.head], heads[1 - node.head]
        if is_punctuation(head.category) and not is_punctuation(other.category):
            head, other = other, head
        words[other.start].update(head=str(head.start + 1), deprel="punct" if is_punctuation(other.category) else "dep")
        return head

    words[tree.fold(attach).start].update(head="0", deprel="root")
