"""CCGbank's AUTO format: an `ID=` header, then a derivation on one line.

    (<T category head children> child child )      (<L category POS POS word co-indexed-category>)

Words and categories can hold any bracket, so a line is split at spaces and its fields are counted.

A parse's header also has `SCORE=`, `RANK=` in an n-best list, and `FRAGMENTS=` if the tree joins pieces that did not
combine. A failure is a header alone, with `STATUS=failed` and its `WORDS=`. The POS tag `XX` means none.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...modeling.ccg.category import Category
from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.normal_form import fragments
from ...modeling.ccg.rules import GLUE
from ...modeling.errors import InputError
from ..files.entries import REFUSE, Faults, blocks, content_lines, split_fields
from ..files.text_files import NumberedLine, located, prefixed, read_lines
from ..sentences import Analysis, Sentence, Tags
from .escapes import as_field, nearest_field, treebank_word
from .reader_parts.parser_dialect import in_ccgbank_notation
from .reader_parts.parser_output import (
    Ranked,
    failure,
    in_fragments,
    n_best_lists,
    or_failure,
    with_score,
    without_stand_ins,
)

_HEADER = re.compile(r"ID=(\S+?),?(?:\s|$)")
_PROMISES_TREE = re.compile(r" PARSER=GOLD NUMPARSE=[1-9]")
_ENTITY_SUFFIX = re.compile(r"(?<=.)\|[BI]-[A-Z_:]+$")  # The rebanking library's `word|B-PERSON`.
_OF_ONE_TREE = r" (?:SCORE|log probability|FRAGMENTS)=\S*"
_NO_POS = "XX"
# EasyCCG puts a rule's name after an inner node's category, and gives a leaf seven fields.
_ITEM = re.compile(
    r"\(<T (?P<category>[^ ]++)(?: [^ ]++)?? (?P<head>[01]) (?P<arity>[12])>(?: |\Z)"
    r"|\(<L (?P<supertag>[^ ]++) (?P<fields>[^ ]++ [^ ]++ [^ ]++(?: (?!(?:\)|\(<[LT]) )[^ ]++ [^ ]++)??) "
    r"(?P<markup>[^ ]*)>\)(?=\)*+(?: |\Z)) ?|\)(?=\)*+(?: |\Z)) ?"
)
_EXPECTED = {
    "(<T": "an inner node needs a category, a head (0 or 1) and a child count (1 or 2)",
    "(<L": "a leaf needs five fields (category, POS, POS, word, category) and then '>)'",
}


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    """A header that no derivation follows, as parsers write for a failure, gives a failed sentence."""
    return n_best_lists(_entries(read_lines(path), str(path), faults))


def parse_entry(text: str) -> Sentence:
    """One derivation, with or without its header line."""
    for sentence, _ in _entries(enumerate(text.split("\n"), 1), "AUTO text", REFUSE):
        return sentence
    raise InputError("the AUTO text is empty")


def _entries(lines: Iterable[NumberedLine], source: str, faults: Faults) -> Iterator[Ranked]:
    in_bad_entry = False
    headed: tuple[str, Sentence] | None = None  # The last header, and the sentence under it.
    for count, (header, number, line) in enumerate(_headed(lines, source), 1):
        place = f"{source}:{number}"
        if in_bad_entry and not header:  # It may be a whole subtree of a derivation that was wrapped.
            faults.add(f"{place}: the line has no header, and follows a malformed derivation")
            continue
        in_bad_entry = bool(header)
        with faults.entry(), located(source, number):
            sentence = parse_tree(line, str(count), place) if line else None
            if header:
                entry = _under_header(header, sentence, place)
                headed = header, entry.sentence
            elif sentence and headed and headed[1].tokens == sentence.tokens:  # An n-best list under one header.
                entry = Ranked(_under_header(re.sub(_OF_ONE_TREE, "", headed[0]), sentence, place).sentence)
            else:
                assert sentence
                entry, headed = Ranked(or_failure(sentence)), None
            yield entry
            in_bad_entry = False


def _headed(lines: Iterable[NumberedLine], source: str) -> Iterator[tuple[str, int, str]]:
    """Each header with the number and text of its derivation's line. Either text may be empty."""
    content = content_lines(lines)
    for block in blocks(content, source, lambda last, this: not _HEADER.match(last[1]) or bool(_HEADER.match(this[1]))):
        (_, first), (number, last) = block[0], block[-1]
        yield (first, number, last if block[1:] else "") if _HEADER.match(first) else ("", number, last)


def _under_header(header: str, sentence: Sentence | None, place: str) -> Ranked:
    notes, _, words = header.partition(" WORDS=")
    id = next(_HEADER.finditer(header))[1]
    if sentence is None:
        if _PROMISES_TREE.search(notes):
            raise InputError(f"no derivation follows the header of {id[:80]}; is the file cut short?")
        return Ranked(failure(id, place, split_fields(words)), 1)
    sentence = replace(sentence, id=id)
    if "PARSER=" not in notes:
        sentence = or_failure(in_ccgbank_notation(sentence))
    if match := re.search(r" FRAGMENTS=(\d{1,6})", notes):
        sentence = in_fragments(sentence, int(match[1]))
    if match := re.search(r" (?:SCORE|log probability)=([^\s,]+)", notes):
        sentence = with_score(sentence, match[1])
    rank = re.search(r" RANK=(\d{1,9})", notes) or re.search(r" NUMPARSE=(1)\b", notes)
    return Ranked(sentence, int(rank[1]) if rank else None)


def parse_tree(text: str, id: str = "1", place: str = "") -> Sentence:
    """The sentence that one line of AUTO describes."""
    text, position = " ".join(split_fields(text)), 0
    words: list[tuple[str, str | None, str | None]] = []  # With their POS tags and lemmas.
    roots: list[Derivation] = []
    open_nodes: list[tuple[re.Match[str], list[Derivation]]] = []
    while position < len(text):
        if not (item := _ITEM.match(text, position)):
            expected = _EXPECTED.get(text[position : position + 3], "an AUTO file has '(<T', '(<L' or ')' here")
            raise InputError(f"{expected}, not '{text[position : position + 80]}'")
        position = item.end()
        if item["arity"]:
            open_nodes.append((item, []))
            continue
        if supertag := item["supertag"]:
            fields, markup = item["fields"].split(" "), "" if item["markup"] == supertag else item["markup"]
            word, tag, lemma = (fields[2], fields[0], None) if len(fields) == 3 else (fields[0], fields[2], fields[1])
            node = Derivation(Category.parse(supertag), len(words), len(words) + 1, markup=markup)
            words.append((_ENTITY_SUFFIX.sub("", word), None if tag == _NO_POS else tag, lemma))
        elif open_nodes:
            node = _close(*open_nodes.pop())
        else:
            raise InputError("a ')' closes nothing")
        (open_nodes[-1][1] if open_nodes else roots).append(node)
    if open_nodes:
        raise InputError(f"the derivation stops with {len(open_nodes)} node(s) unclosed; it must be whole on one line")
    if len(roots) != 1:
        raise InputError(f"expected one derivation on the line but found {len(roots)}")
    tokens, pos, lemmas = map(list, zip(*words, strict=True))
    analysis = Analysis([leaf.category.text for leaf in roots[0].leaves()], "supertag", roots[0])
    return without_stand_ins(Sentence(id, tokens, [analysis], pos=pos, lemmas=lemmas, place=place))


def _close(opening: re.Match[str], children: list[Derivation]) -> Derivation:
    category, head, arity = Category.parse(opening["category"]), int(opening["head"]), int(opening["arity"])
    if len(children) != arity:
        raise InputError(f"the node {category} announces {arity} child(ren) but has {len(children)}")
    return Derivation(category, children[0].start, children[-1].end, tuple(children), min(head, arity - 1))


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Every analysis, each under its own header. A failed sentence is a header alone, which keeps its words."""
    for sentence in sentences:
        if not re.fullmatch(r"[^\s\0]*[^\s\0,]", sentence.id):
            raise InputError(f"{sentence.name}: AUTO cannot hold an id with a space or a final comma; try jsonl")
        for rank, analysis in enumerate(sentence.analyses or [Analysis(sentence.tags)], 1):
            if analysis.tree is None and sentence.tokens and analysis.status != "failed":
                raise InputError(f"{sentence.name} has no CCG derivation, which AUTO needs; try jsonl or columns")
            with prefixed(sentence.name):
                yield _entry_text(sentence, analysis, rank)


def _entry_text(sentence: Sentence, analysis: Analysis, rank: int) -> str:
    if analysis.tree is None:
        words = " ".join(treebank_word(word, position, "AUTO") for position, word in enumerate(sentence.tokens))
        return f"ID={sentence.id} PARSER=ccgformer NUMPARSE=0 STATUS=failed WORDS={words}\n"
    count = len(sentence.analyses)
    notes = [f"ID={sentence.id}", "PARSER=GOLD" if analysis.score is None else "PARSER=ccgformer", f"NUMPARSE={count}"]
    if count > 1:
        notes.append(f"RANK={rank}")
    if analysis.score is not None:
        notes.append(f"SCORE={analysis.score:.4f}")
    if analysis.tree.rule is GLUE:
        notes.append(f"FRAGMENTS={len(list(fragments(analysis.tree)))}")
    return f"{' '.join(notes)}\n{tree_text(analysis.tree, sentence.tokens, sentence.pos)} \n"


def tree_text(tree: Derivation, tokens: Sequence[str], pos: Tags | None = None) -> str:
    """A derivation as one line of AUTO."""
    parts: list[str] = []
    for node, opens in tree.walk():
        if node.children:
            parts.append(f"(<T {node.category} {node.head} {len(node.children)}>" if opens else ")")
        elif opens:
            parts.append(_leaf_text(node, tokens[node.start], pos[node.start] if pos else None))
    return " ".join(parts)


def nearest_tree_text(tree: Derivation, tokens: Sequence[str], pos: Tags | None) -> str:
    """The same with the nearest words and tags that AUTO can hold, where the exact ones are kept elsewhere."""
    words = [_ENTITY_SUFFIX.sub(lambda match: f"_{match[0][1:]}", nearest_field(word)) for word in tokens]
    return tree_text(tree, words, pos and [tag and nearest_field(tag) for tag in pos])


def _leaf_text(leaf: Derivation, word: str, pos: str | None) -> str:
    if _ENTITY_SUFFIX.search(word):
        raise InputError(f"AUTO cannot hold word {leaf.start + 1}, {word!r:.60}, which ends like an entity tag")
    tag = as_field(pos, "AUTO", "a POS tag") if pos else _NO_POS
    return f"(<L {leaf.category} {tag} {tag} {treebank_word(word, leaf.start, 'AUTO')} {leaf.markup or leaf.category}>)"
