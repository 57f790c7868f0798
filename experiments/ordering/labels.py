"""Drawing people's words and tags as they are, in whatever script."""

import logging
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from matplotlib import font_manager, style

from ...data_loading.formats.pictures.layout import visible

logger = logging.getLogger(__name__)

FONT, FONT_SIZE = "DejaVu Sans", 9
_LONGEST_LABEL = 60


def label(text: str) -> str:
    """The text, without its middle if it would crowd out the picture, and with control characters spelt out."""
    text, half = visible(text), _LONGEST_LABEL // 2
    return text if len(text) <= _LONGEST_LABEL else f"{text[:half]}…{text[-half:]}"


def row_label(text: str) -> str:
    """A lone punctuation mark is easily overlooked, so its name goes with it."""
    is_mark = len(text) == 1 and unicodedata.category(text).startswith("P")
    return f"({unicodedata.name(text).lower()})  {text}" if is_mark else label(text)


def inches(labels: Iterable[str]) -> float:
    """Roughly how wide the labels' widest line is."""
    lines = (line for text in labels for line in text.split("\n"))
    ems = (sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.58 for letter in line) for line in lines)
    return max(ems, default=0) * FONT_SIZE / 72


@contextmanager
def literal_text(texts: Iterable[str], *, viewer_has_fonts: bool) -> Iterator[None]:
    """Settings under which `$` starts no formula, and installed fonts supply the characters of `texts`."""
    families, missing = _fonts_for({letter for text in texts for letter in label(text)})
    if missing and not viewer_has_fonts:
        logger.warning(
            "no font that matplotlib knows has %s, so the pictures show boxes; "
            "pass --format svg, which leaves the fonts to the viewer",
            " ".join(sorted(missing)[:5]) + " ..." * (len(missing) > 5),
        )
    settings = {
        "font.family": [*families, "sans-serif"],
        "font.size": FONT_SIZE,
        "text.parse_math": False,
        "svg.fonttype": "none",
        "pdf.fonttype": 42,
    }
    with style.context(["default", settings]), warnings.catch_warnings(), ExitStack() as undo:
        # A font with no bold or italic face would be reported for every size of text.
        font_log = logging.getLogger(font_manager.__name__)
        undo.callback(font_log.setLevel, font_log.level)
        font_log.setLevel(logging.ERROR)
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def _fonts_for(letters: set[str]) -> tuple[list[str], set[str]]:
    """Font families that have the letters between them, and the letters that none has."""
    upright = (font for font in font_manager.fontManager.ttflist if font.style == "normal")
    families = [FONT]
    for font in sorted(upright, key=lambda font: (font.name != FONT, "Sans" not in font.name, font.name)):
        # The Last Resort font has a box for every character.
        if letters and not font.name.replace(" ", "").lstrip(".").startswith("LastResort"):
            try:
                face = font_manager.get_font(font.fname)
            except (OSError, RuntimeError):  # Removed since matplotlib listed it.
                continue
            if found := {letter for letter in letters if face.get_char_index(ord(letter))}:
                families.append(font.name)
                letters = letters - found
    return [*dict.fromkeys(families)], letters
