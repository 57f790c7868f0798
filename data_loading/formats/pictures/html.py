"""One self-contained page that steps through each parse word by word, or through a tagger's insertions.

Its parts are in the folder `stepper`. Each analysis is one block of JSON, read when its sentence is chosen.

The beam that it shows is the five best hypotheses, their ancestors, and enough descendants to follow each until the
search drops it. Scores are running totals, and at the last word include any penalty for fragments. The last step is the
result, in normal form, while the stack keeps the parser's own raising and low punctuation. A hypothesis that is
followed or compared is shown finished there too. The page's address holds the sentence, step, readings, zoom and theme,
as in `#sentence=1&step=6&rival=5.1`, for rank 1 at word 5, or `rival=result2`, for the second of an n-best list.

A corpus's tree, a sample, and a parse that a search by action or the chart found are stepped through by the oracle's
actions, with no beam. A tree that the oracle cannot replay has only its result.
"""

import json
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from ...sentences import Sentence
from .layout import Picture, checked_pictures
from .steps import steps_of

_TITLE_LENGTH = 120
# Each uses only those before it.
_SCRIPTS = ("elements", "parse", "readings", "keeping", "trees", "viewer", "lists", "steps", "page")


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    opening, _, closing = _asset("page.html").partition("<!-- analyses -->\n")
    yield opening.replace("/* stepper.css */", _asset("page.css"))
    for sentence in sentences:
        ranked = [*checked_pictures([sentence])]
        yield from (_block(picture, nth, len(ranked)) for nth, picture in enumerate(ranked))
    scripts = [_asset(f"{name}.js") for name in _SCRIPTS]
    yield closing.replace("/* stepper.js */", "\n".join(['"use strict";', *scripts]))


def _block(picture: Picture, nth: int, among: int) -> str:
    tokens = [cell.text for row in picture.rows[:1] for cell in row]
    data = {"caption": picture.caption, "tokens": tokens, "nth": nth, "among": among} | steps_of(picture)
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # The only sequences that can end a script element, or keep it from ending.
    text = text.replace("</", r"<\/").replace("<!", r"<\u0021")
    title = escape(f"{picture.caption} · {' '.join(tokens)[:_TITLE_LENGTH]}")
    return f'<script type="application/json" data-title="{title}">{text}</script>\n'


def _asset(name: str) -> str:
    return files(__package__).joinpath("stepper", name).read_text(encoding="utf-8")
