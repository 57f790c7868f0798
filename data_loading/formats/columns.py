"""Plain columns: a token and its tag on each line, and a blank line after each sentence.

A tab separates them, or else spaces do. `_` marks an untagged token, and `# id = NAME` names the next sentence.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ccgformer.data_loading.entries import REFUSE, Block, Faults, paragraphs
from ccgformer.data_loading.formats.escapes import escape, unescape
from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.data_loading.text_files import read_lines
from ccgformer.modeling.errors import InputError

_UNTAGGED = "_"
_ID = re.compile(r"# (?:sent_)?id = (.*)")
_QUOTED = re.compile(r'".+"')  # As a spreadsheet may save a cell. Taken as typed, it would be a wrong tag.
_QUOTED_QUOTE = '""""'  # The same for the word `"`.
_HEADER = re.compile(r"(?:token|word|form)s?[ \t]+(?:tag|pos|label|supertag|category)s?", re.IGNORECASE)


def read(path: Path, faults: Faults = REFUSE) -> Iterator[Sentence]:
    count = 0
    lines = (line for block in paragraphs(read_lines(path), path) for _, line in block)
    tabbed = any("\t" in line.strip() for line in lines if not line.startswith("# "))
    for block in paragraphs(read_lines(path), path):
        count += 1
        with faults.entry():
            name, tokens, tags = _parse(block, path, tabbed, may_have_header=count == 1)
            if tokens or name is not None:
                id = str(count) if name is None else name
                yield Sentence(id, tokens, [Analysis(tags)], place=f"{path}:{block[0][0]}")
            else:
                count -= 1


def _parse(
    block: Block, path: Path, tabbed: bool, *, may_have_header: bool
) -> tuple[str | None, list[str], list[str | None]]:
    name, tokens, tags = None, list[str](), list[str | None]()
    for number, line in block:
        line = line.strip(" \t")
        cells = [cell.strip(" ") for cell in re.split(r"\t+" if tabbed else " +", line, maxsplit=99)]
        is_first = may_have_header and name is None and not tokens
        if match := _ID.fullmatch(line):
            if tokens and name is not None:
                raise InputError(f"{path}:{number}: a second id within one sentence; is a blank line missing?")
            name = unescape(match[1])
        elif _is_comment(line, cells) or (is_first and _HEADER.fullmatch(line)):
            continue
        elif len(cells) != 2:
            separator = "a tab" if tabbed else "a tab or spaces"
            raise InputError(
                f"{path}:{number}: expected a token and a tag, separated by {separator}, "
                f"but found {len(cells)} column(s); write _ for a missing tag"
            )
        elif _QUOTED.fullmatch(cells[1]) or cells[0] == _QUOTED_QUOTE:
            raise InputError(f"{path}:{number}: expected the token and then its tag, without quotation marks")
        elif is_first and _HEADER.fullmatch(" ".join(cells[::-1])):
            raise InputError(f"{path}:{number}: expected the token and then its tag; swap the columns")
        else:
            tokens.append(unescape(cells[0]))
            tags.append(None if cells[1] == _UNTAGGED else unescape(cells[1]))
    return name, tokens, tags


def _is_comment(line: str, cells: list[str]) -> bool:
    """With two columns, "#" is a word, unless what follows is a CoNLL comment."""
    return line in ("# newdoc", "# newpar") or (line.startswith("# ") and len(cells) != 2)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        yield f"# id = {escape(sentence.id, chr(9))}\n"
        for word, tag in zip(sentence.tokens, sentence.tags, strict=True):
            token = escape(word, "\t#" if word.startswith("# ") else "\t", whole=_QUOTED_QUOTE)
            label = (
                _UNTAGGED if tag is None else escape(tag, '\t"' if _QUOTED.fullmatch(tag) else "\t", whole=_UNTAGGED)
            )
            yield f"{token}\t{label}\n"
        yield "\n"
