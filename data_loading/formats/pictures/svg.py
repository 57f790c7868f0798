"""Derivations and tags as one SVG document, each analysis below the one before.

The text is monospaced, so its width is known without measuring a font. There is no style sheet, which would leak
into any page that holds the picture.
"""

from collections.abc import Iterable, Iterator
from html import escape
from tempfile import SpooledTemporaryFile

from ....meanings.english.lexicon import Lexicon
from ....modeling.ccg.drawing import GAP, Rows, column_edges, display_width, rule_label
from ...sentences import Sentence
from ..exports.xml_tags import DECLARATION
from .layout import Picture, checked_pictures

# In pixels. A monospaced character is about 0.6 of its font's size wide.
_FONT_SIZE, _CHARACTER = 14, 8.5
_SMALL_FONT_SIZE, _SMALL_CHARACTER = 11, 6.7
_MARGIN, _ROW, _RULE_ROW = 12, 20, 8
_FONTS = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_INK, _FAINT, _RULE_INK = "#1f2933", "#66727f", "#1d5fa8"


def write(sentences: Iterable[Sentence], lexicon: Lexicon | None = None) -> Iterator[str]:
    yield from _document(checked_pictures(sentences, lexicon), DECLARATION)


def draw(shown: Iterable[Picture]) -> str:
    """An `svg` element, for use inside a page."""
    return "".join(_document(shown))


def scrolling(svg: str) -> str:
    """HTML for a notebook, where a long sentence scrolls rather than shrinks, and MathJax ignores dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{svg}</div>'


def _document(shown: Iterable[Picture], prologue: str = "") -> Iterator[str]:
    # The opening tag states the size of the whole, so the rest waits, on disk if it is large.
    with SpooledTemporaryFile(2**24, "w+", encoding="utf-8") as body:
        width, height = 0.0, 0
        for picture in shown:
            elements, own_width, own_height = _elements(picture.caption, picture.rows)
            body.write(f'<g transform="translate({_MARGIN} {height + _MARGIN})">\n')
            body.writelines(f"{element}\n" for element in (*elements, "</g>"))
            width, height = max(width, own_width), height + own_height + 2 * _MARGIN
        across, down = round(width) + 2 * _MARGIN, height or 2 * _MARGIN
        yield (
            f'{prologue}<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
            f'viewBox="0 0 {across} {down}" font-family="{_FONTS}" font-size="{_FONT_SIZE}" text-anchor="middle" '
            f'fill="{_INK}" style="max-width:none;font-variant-ligatures:none">\n'
            '<rect width="100%" height="100%" fill="white"/>\n'
        )
        body.seek(0)
        yield from body
        yield "</svg>\n"


def _elements(caption: str, rows: Rows) -> tuple[list[str], float, int]:
    """One picture's elements, width and height."""
    edges, elements, baseline = column_edges(rows), [], 0
    if caption:
        baseline = _SMALL_FONT_SIZE
        elements.append(_text(caption, 0, baseline, _small("start", _FAINT)))
    for number, row in enumerate(rows):
        baseline += _ROW + (_RULE_ROW if row[0].rule else 0)
        for cell in row:
            left, right = edges[cell.start] * _CHARACTER, (edges[cell.end] - GAP) * _CHARACTER
            if cell.rule:
                label = rule_label(cell.rule)
                level, stop = baseline - _ROW + 2, right - len(label) * _SMALL_CHARACTER - 2
                elements.append(f'<path d="M{left:.1f} {level - 0.5}H{stop:.1f}" stroke="{_FAINT}"/>')
                elements += [_text(label, right, level + 3, _small("end", _RULE_INK))] if label else []
            elements.append(_text(cell.text, (left + right) / 2, baseline, "" if number else ' font-weight="bold"'))
    return elements, max((edges[-1] - GAP) * _CHARACTER, display_width(caption) * _SMALL_CHARACTER), baseline + 4


def _text(text: str, x: float, y: int, attributes: str) -> str:
    return f'<text x="{x:.1f}" y="{y}"{attributes}>{escape(text, quote=False)}</text>'


def _small(anchor: str, colour: str) -> str:
    return f' font-size="{_SMALL_FONT_SIZE}" text-anchor="{anchor}" fill="{colour}"'
