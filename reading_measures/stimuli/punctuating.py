"""Giving a transcript's words the capitals and punctuation of the text that was read aloud."""

import logging
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from ...data_loading.files.text_files import read_lines
from ...data_loading.text.tokeniser import ends_sentence
from ...modeling.errors import InputError
from .layouts import Stimulus

logger = logging.getLogger(__name__)

_LEAST_MATCHED = 0.5
_CLOSING_MARKS = re.compile(r"\W*$")


def punctuated(stimuli: Sequence[Stimulus], path: Path) -> list[Stimulus]:
    """Each spoken word stays one word. Where the speaker departs from the text, only a sentence's end carries over."""
    spoken, typed = [word for one in stimuli for word in one.words], _typed_words(path)
    matcher = SequenceMatcher(None, [*map(_letters, spoken)], [*map(_letters, typed)], autojunk=False)
    words, matched = list[str](), 0
    for kind, start, end, typed_start, typed_end in matcher.get_opcodes():
        written = typed[typed_start:typed_end]
        words += written if kind == "equal" else spoken[start:end]
        matched += len(written) * (kind == "equal")
        if kind != "equal" and written:
            _carry_marks(words, start, written)
    if matched < _LEAST_MATCHED * len(spoken):
        raise InputError(f"{path} has only {matched} of the table's {len(spoken)} words; give the text that was spoken")
    if matched < len(spoken):
        logger.warning("%s lacks %d of the table's words, which are read as spoken", path, len(spoken) - matched)
    rest = iter(words)
    return [one.respelt(rest) for one in stimuli]


def _carry_marks(words: list[str], start: int, written: Sequence[str]) -> None:
    """`words[start:]` were spoken in place of these. Those at the end of both may be one word, split differently."""
    end = len(words)
    for word in reversed(written):
        spelt = next((at for at in range(start, end) if _letters("".join(words[at:end])) == _letters(word)), None)
        if end and words[end - 1][-1].isalnum() and (spelt is not None or ends_sentence(word)):
            words[end - 1] += word.removeprefix(_CLOSING_MARKS.sub("", word))
        if spelt is not None:
            words[spelt] = words[spelt][0].upper() + words[spelt][1:] if word[0].isupper() else words[spelt]
            end = spelt


def _typed_words(path: Path) -> list[str]:
    """A mark that stands alone, such as a dash, is not spoken, so it joins the word before it."""
    words: list[str] = []
    for word in (word for _, line in read_lines(path) for word in line.split()):
        if _letters(word):
            words.append(word)
        elif words:
            words[-1] += word
    return words


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))
