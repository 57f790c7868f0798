"""What PDFs, the web and chat add to plainly typed text, as edits that take it away again.

HTML tags and Markdown's marks go, entities and garbled UTF-8 are decoded, and a word that was hyphenated at a line's
end is put together. What is only like markup stays: `a < b`, `<ann@example.org>`, `snake_case` and a lone `*`.

Block tags such as `<p>` end a sentence. A line-end hyphen stays if the halves are words and the whole is none. A token
that was decoded or put together differs from the text at its offsets. Corpora and `--tokenized` text are not cleaned.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from .english import is_word, words
from .tokeniser import EMOJI

BREAK = "\u2029"  # The paragraph separator stands for a tag that ends a sentence.

_BLOCKS = words(
    """article aside blockquote body br caption center dd div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6 head
    header hr html li main nav ol p pre section table tbody td tfoot th thead title tr ul"""
)
_INLINE = words("a abbr b big cite code del em font i ins kbd mark q s small span strike strong sub sup tt u wbr")
_PREFIXES = words("anti ex non quasi self semi")  # Before a whole word, these keep their hyphen.

_MAY_HAVE_MARKUP = regex.compile(r"[<>&*_`~\]#\x1bÂÃÄÅâïð]|[-‐\xad]\s")
_LINK_TARGET = r"""\]\((?=[^\s()]*[./\#])(?:[^\s()]|\([^\s()]*\)){1,2000}(?:\ "[^"]{0,200}")?\)"""
_MARKUP = regex.compile(
    rf"""(?P<hidden> (?s:<!--.{{0,5000}}?--> | (?i:<(?P<program>script|style)\b.{{0,5000}}?</(?P=program)>))
        | <[!?](?i:doctype|xml)[^<>]*> | !\[[^\[\]]{{0,300}}{_LINK_TARGET} )
    | (?P<tag> </?(?P<name>[a-zA-Z][a-zA-Z\d]*)(?:\s+[\w:-]+(?=[^<>]{{0,2000}}=)[^<>]{{0,2000}}|\s*/?)> )
    | (?P<entity> &(?:amp;)*\#?\w{{1,32}}; )
    | (?P<garbled> (?:[ÂÃÄÅâïð][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]{{1,3}}){{1,40}} )
    | (?P<mark> \[(?=[^\[\]]{{1,300}}{_LINK_TARGET}) | (?<=\[[^\[\]]{{1,300}}){_LINK_TARGET}
        | \x1b\[[\d;]{{0,30}}[mK]   # A terminal's colours.
        | (?m:^(?:\#{{1,6}}\ |\ {{0,3}}>(?:\ ?>)*+(?!\ ?[\d=:_.<]))(?!\d)) )
    | (?P<code> (?<![\w`])`[^`\s](?:[^`\n]{{0,200}}[^`\s])?`(?![\w`]) )
    | (?P<emphasis> (?:[*_]|~~)++ )
    | (?<=(?P<head>[\p{{L}}\d]{{1,60}})) (?P<hyphen>[-‐\xad]) (?:[^\S\n]*\n[\s>]*|\ ) (?=(?P<tail>[\p{{L}}\d]{{1,60}}))
    | (?<!\w)(?=(?i:https?://|www\.))[^\s&*<>()]+(?<!_)   # An address keeps its underscores.
    """,
    regex.VERBOSE,
)
_EMPHASISED = regex.compile(rf"""[\w"'“‘(\[<&`$£€@#]|{EMOJI}""")
_LOWER_CASE_NEXT = regex.compile(r"\s*\p{Ll}")


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""  # What takes the place of these characters.


class Cleaner:
    """Makes a text plain, piece by piece, and leads back from the plain text to the text as it was typed."""

    def __init__(self, start: int) -> None:
        """Positions in both count from `start`."""
        self._typed_length = self.length = start
        self._edits: deque[tuple[int, int, Edit]] = deque()  # Each after its start and end in the plain text.
        self._shift = 0

    def add(self, typed: str) -> str:
        """The plain form of the text's next piece."""
        parts, done = [], 0
        for start, end, text in edits(typed):
            parts += [typed[done:start], text]
            plain_start, done = self.length + start - done, end
            self.length = plain_start + len(text)
            self._edits.append((plain_start, self.length, Edit(self._typed_length + start, self._typed_length + end)))
        self.length += len(typed) - done
        self._typed_length += len(typed)
        return "".join([*parts, typed[done:]]) if parts else typed

    def typed_spans(self, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Where these stretches of the plain text were typed. They must be asked for in order."""
        if not self._edits and not self._shift:
            return spans
        return [(self._typed_span(start)[0], self._typed_span(end - 1)[1]) for start, end in spans]

    def _typed_span(self, position: int) -> tuple[int, int]:
        while self._edits and self._edits[0][1] <= position:
            _, plain_end, edit = self._edits.popleft()
            self._shift = edit.end - plain_end
        if self._edits and self._edits[0][0] <= position:
            return self._edits[0][2][:2]
        return position + self._shift, position + self._shift + 1


def edits(text: str) -> list[Edit]:
    """What makes the text plain, in order."""
    if not _MAY_HAVE_MARKUP.search(text):
        return []
    found: list[Edit] = []
    unclosed: defaultdict[str, list[int]] = defaultdict(list)  # Where each mark of emphasis has opened.
    for match in _MARKUP.finditer(text):
        start, end = match.span()
        if match["hidden"] or match["mark"]:
            found.append(Edit(start, end, " " if match["hidden"] else ""))
        elif match["code"]:
            found += [Edit(start, start + 1), Edit(end - 1, end)]
        elif match["tag"]:
            found += _tag(match)
        elif match["entity"] or match["garbled"]:
            found += _decoded(match)
        elif match["emphasis"]:
            found += _emphasis(match, unclosed)
        elif match["hyphen"]:
            found += _line_end_hyphen(match)
    return sorted(found)


def _tag(match: regex.Match[str]) -> Iterator[Edit]:
    """Without a slash or attributes, a name that HTML lacks is text, as in `<Enter>`, unless it is closed soon."""
    name, text, end = match["name"].lower(), match.string, match.end()
    if name in _BLOCKS:
        yield Edit(match.start(), match.end(), " " if name == "br" and _LOWER_CASE_NEXT.match(text, end) else BREAK)
    elif name in _INLINE:
        yield Edit(*match.span())
    elif "/" in match[0] or "=" in match[0] or text.find(f"</{match['name']}>", end, end + 5000) > 0:
        yield Edit(match.start(), match.end(), " ")


def _decoded(match: regex.Match[str]) -> Iterator[Edit]:
    import ftfy  # Slow to import.

    typed = match[0]
    text = ftfy.fixes.unescape_html(regex.sub("^&(?:amp;)+(?=.)", "&", typed)) if match["entity"] else typed
    text = ftfy.fix_encoding(text) if match["garbled"] else text
    if text == typed:
        return
    sizes = [len(character.encode()) for character in text]
    if match["entity"] or len(text) == 1:
        yield Edit(match.start(), match.end(), text)
    elif sum(sizes) == len(typed):  # Each byte was shown as a character.
        bounds = pairwise(accumulate(sizes, initial=match.start()))
        yield from (Edit(start, end, character) for (start, end), character in zip(bounds, text, strict=True))


def _emphasis(match: regex.Match[str], unclosed: defaultdict[str, list[int]]) -> Iterator[Edit]:
    """A mark goes only with its partner. It opens where a word starts, and closes where one ends."""
    (start, end), text = match.span(), match.string
    before, after = text[start - 1 : start].strip(), text[end : end + 1]
    if max(map(match[0].count, "*_~")) > 3:
        return
    closes = bool(before) and (not after.isalnum() or (match[0] == "**" and not before.isalnum()))
    opens = not before.isalnum() and before != "\\" and bool(_EMPHASISED.match(text, end))
    for position, mark in enumerate(match[0], start):
        if closes and unclosed[mark] and unclosed[mark][-1] < start:
            opening = unclosed[mark].pop()
            yield from [Edit(opening, opening + 1), Edit(position, position + 1)]
        elif opens:
            unclosed[mark].append(position)


def _line_end_hyphen(match: regex.Match[str]) -> Iterator[Edit]:
    """The hyphen goes if it was only for the break, as in `exam-ined`, and stays in `long-term`.

    Copying often turns the line end into a space. Then the halves are joined only if one of them is no word.
    """
    head, tail, is_soft = match["head"], match["tail"], match["hyphen"] == "\xad"
    is_same_case = (head + tail).isalpha() and (tail.islower() or (head + tail).isupper())
    if "\n" not in match[0]:
        if tail.islower() and is_word(head + tail) and not (is_word(head) and is_word(tail)):
            yield Edit(*match.span())
    elif is_soft or (is_same_case and is_word(head + tail, or_name=head.istitle())):
        yield Edit(*match.span())
    elif tail not in ("and", "or", "to") or match.string.startswith("-", match.end("tail")):  # Not pre- and post-war.
        is_compound = not is_same_case or len(head) == 1 or _are_two_words(head, tail)
        yield Edit(match.start() + is_compound, match.end())


def _are_two_words(head: str, tail: str) -> bool:
    return (head.lower() in _PREFIXES or is_word(head) or head.isupper() != tail.isupper()) and is_word(tail)
