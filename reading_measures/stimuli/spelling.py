"""The words that readers saw or heard, from a cell as experiment software wrote it.

A placeholder such as `NA`, `n/a` or `<sil>` is no word, so its row is kept without measures. Escapes such as `%2C` are
undone, and an underscore between words is a space. `--as_typed` turns all of this off.
"""

import re
from urllib.parse import unquote

_PLACEHOLDER = re.compile(
    r"NA|N/A|n/a|\#N/A|NaN|nan|NULL"  # A missing value, from R, BIDS, Excel, pandas or a database.
    r"|sil|SIL|sp|spn|<[^<>\s]+>|\{[^{}\s]+\}"  # A forced aligner's silence or noise.
    r"|(?i:[\[(](sil|silence|pause|noise|breath|cough|laughs?|laughter|music|applause|unk|inaudible|bracketed)[\])])"
)
_UNRECOGNISED = re.compile(r"(?i)spn|[<\[(](unk|inaudible)[>\])]")  # Speech, but no word that the aligner knew.
_ALSO_WORDS = ("nan", "NA", "NULL")  # A forced aligner has no missing values, so it writes these only for speech.
_ESCAPE = re.compile("%(2C|2c|0A|20|22|25|27)")  # Ibex and PCIbex write these in their results.
_JOINING_UNDERSCORE = re.compile(r"(?<=[^\s_])_(?=[^\W_]|[\"'“‘($]\w)")
_ADDRESS = re.compile(r"://|^www\.|@")


def words_in(cell: str, *, is_aligned: bool = False) -> tuple[list[str], str | None]:
    """The words, and a note if they are not as typed."""
    typed = cell.split()
    if typed and is_missing(cell, is_aligned=is_aligned):
        return [], "placeholders and silences are no words, so their rows get no measures"
    unescaped = [word for one in typed for word in (unquote(one) if _is_marked(one, _ESCAPE) else one).split()]
    words = [word for one in unescaped for word in _parted(one)]
    if unescaped != typed:
        return words, "escapes such as %2C for a comma are undone"
    return words, "underscores between words are read as spaces" if words != typed else None


def is_missing(cell: str, *, is_aligned: bool = False) -> bool:
    text = cell.strip()
    return not text or (bool(_PLACEHOLDER.fullmatch(text)) and not (is_aligned and text in _ALSO_WORDS))


def is_unrecognised(cell: str) -> bool:
    return bool(_UNRECOGNISED.fullmatch(cell.strip()))


def _is_marked(word: str, mark: re.Pattern[str]) -> bool:
    return bool(mark.search(word)) and not _ADDRESS.search(word)


def _parted(word: str) -> list[str]:
    return _JOINING_UNDERSCORE.split(word) if _is_marked(word, _JOINING_UNDERSCORE) else [word]
