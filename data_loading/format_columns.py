"""Plain columns: a token and its tag on each line, and a blank line after each sentence.

A tab separates them, or else spaces do. `_` marks an untagged token, and `# id = NAME` names the next sentence.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ccgformer.data_loading.escapes import escape, unescape
from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.data_loading.text_files import paragraphs, read_lines
from ccgformer.modeling.errors import InputError

_UNTAGGED = "_"
_ID = re.compile(r"# (?:sent_)?id = (.*)")
_QUOTED = re.compile(r'".+"')  # As a spreadsheet may save a cell. Taken as typed, it would be a wrong tag.
_HEADER = re.compile(r"(?:token|word|form)s?[ \t]+(?:tag|pos|label|supertag|category)s?", re.IGNORECASE)


def read(path: Path) -> Iterator[Sentence]:
    count = 0
    tabbed = any("\t" in line.strip() for _, line in read_lines(path))
    for block in paragraphs(read_lines(path)):
        name, tokens, tags = None, [], []
        for number, line in block:
            line = line.strip(" \t")
            cells = [cell.strip(" ") for cell in re.split(r"\t+" if tabbed else " +", line)]
            if match := _ID.fullmatch(line):
                name = unescape(match[1])
            elif _is_comment(line, cells) or (number == 1 and _HEADER.fullmatch(line)):
                continue
            elif len(cells) == 2 and (
                _QUOTED.fullmatch(cells[1]) or (number == 1 and _HEADER.fullmatch(" ".join(cells[::-1])))
            ):
                raise InputError(f"{path}:{number}: expected the token and then its tag, without quotation marks")
            elif len(cells) == 2:
                tokens.append(unescape(cells[0]))
                tags.append(None if cells[1] == _UNTAGGED else unescape(cells[1]))
            else:
                raise InputError(
                    f"{path}:{number}: expected a token and a tag, separated by {'a tab' if tabbed else 'spaces'}, "
                    f"but found {len(cells)} column(s); write _ for a missing tag"
                )
        if tokens or name:
            count += 1
            yield Sentence(name or str(count), tokens, [Analysis(tags)], place=f"{path}:{block[0][0]}")


def _is_comment(line: str, cells: list[str]) -> bool:
    """With two columns, "#" is a word, unless what follows is a CoNLL comment."""
    return line in ("# newdoc", "# newpar") or (line.startswith("# ") and len(cells) != 2)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        yield f"# id = {escape(sentence.id, chr(9))}\n"
        for word, tag in zip(sentence.tokens, sentence.tags, strict=True):
            token = escape(word, "\t#" if _ID.match(word) else "\t")
            label = (
                _UNTAGGED if tag is None else escape(tag, '\t"' if _QUOTED.fullmatch(tag) else "\t", whole=_UNTAGGED)
            )
            yield f"{token}\t{label}\n"
        yield "\n"
