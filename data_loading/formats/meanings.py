"""Sentences' meanings, one a line in a notation of logic, or as JSON lines with every notation.

`ccgformer meaning` writes them. A record has `id`, `text`, `status`, `reason`, `type`, and `term`, `fol`, `nltk`,
`tptp`, `drs` and `latex`, each null where it has none. `readings`, if asked for, has the same for each scope.
"""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ...meanings.english.lexicon import Lexicon
from ...meanings.meaning import NOTATIONS, Meaning
from ...modeling.ccg.drawing import visible
from ...modeling.errors import InputError
from ..sentences import Sentence
from .pictures import svg, text

logger = logging.getLogger(__name__)

CHOICES = [*NOTATIONS, "jsonl", "text", "svg"]


def write(sentences: Iterable[Sentence], format: str, lexicon: Lexicon, *, readings: bool = False) -> Iterator[str]:
    """With `readings`, each scope has a line, and an empty line ends a sentence."""
    if format in ("text", "svg"):
        yield from (text if format == "text" else svg).write(sentences, lexicon)
        return
    statuses = Counter[str]()
    for number, sentence in enumerate(sentences, 1):
        meaning = sentence.tree.interpreted(lexicon) if sentence.tree else sentence.meaning
        statuses[meaning.status] += 1
        scopes = (readings and meaning.readings()) or [meaning]
        if format == "jsonl":
            record = {"id": sentence.id, "text": sentence.text, "status": meaning.status, "reason": meaning.reason}
            record |= _notations(meaning)
            listed = {"readings": [_notations(scope) for scope in scopes if scope]} if readings else {}
            yield json.dumps(record | listed, ensure_ascii=False) + "\n"
            continue
        yield from (_line(scope, format, f"s{number}_{rank}") for rank, scope in enumerate(scopes, 1))
        yield "\n" * readings
    if lacking := statuses.total() - statuses["ok"]:
        logger.warning("of %d sentences, %d got no meaning", statuses.total(), lacking)


def _notations(meaning: Meaning) -> dict[str, str | None]:
    written = {"type": meaning.type} | dict.fromkeys(NOTATIONS)
    for notation in NOTATIONS:
        with suppress(InputError):
            written[notation] = meaning.to(notation)
    return written


def _line(meaning: Meaning, notation: str, name: str) -> str:
    try:
        return meaning.to(notation).replace("fof(sentence,", f"fof({name},", 1) + "\n"
    except InputError as error:
        comment = "% " if notation in ("tptp", "latex") else ""
        return f"{comment}no meaning: {visible(meaning.reason or str(error))}\n"
