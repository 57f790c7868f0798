"""Word-by-word measures for reading studies."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..data_loading.text.tokeniser import ends_sentence
from ..modeling.errors import InputError
from .columns import Measures, column_order
from .covariates import check_language
from .measured_table import MeasuredTable
from .options import BEAM, READER_BEAM, MeasureOptions, Word, reading_from, split_follow
from .stimuli.layouts import Layout
from .stimuli.rows import sentence_slices

if TYPE_CHECKING:
    from ..inference.predictor import Predictor


def measures(
    words: Iterable[str],
    model: "str | Path | Predictor" = "en-generative",
    *,
    beam: int = BEAM,
    reader_beam: int = READER_BEAM,
    final: bool = False,
    context: bool = False,
    window: int | None = None,
    lm: str | Path | None = None,
    roots: Sequence[str] | None = None,
    follow: str | Sequence[str] = (),
    language: str = "en",
) -> list[Measures]:
    r"""One dict a word, with the columns of `ccgformer measures`. The words are as typed, with their punctuation.

    Surprisals and entropy are in bits.

    Args:
        model: A word-by-word parser's name or folder, or what `load` returned.
        reader_beam: How many analyses the reader of the `repair_` columns holds.
        final: Add the `final_` counts, which do depend on later words. `roots` limits their parse's category.
        context: Let surprisal depend on the earlier sentences, as far back as `window` subwords.
        lm: The causal language model for `lm_surprisal`. By default the parser's backbone.
        follow: Readings such as "3=S[pss]\NP", which says that word 3 has that category.
        language: That of `word_frequency`.
    """
    from .words.sentences import SentenceMeasurer

    if isinstance(words, str):
        raise InputError(f"give a list of words, not the string {words!r:.60}")
    words = list(words)
    for number, word in enumerate(words, 1):
        if not isinstance(word, str) or word.split() != [word]:
            raise InputError(f"word {number} must be one word with no spaces, not {word!r:.60}")
    readings = tuple(reading_from(*split_follow(text)) for text in _listed(follow))
    lm = str(lm) if lm else None
    options = MeasureOptions(beam, context, window, lm, final, False, roots, len(readings), language, reader_beam)
    check_language(language)
    measurer = SentenceMeasurer(load_parser(model), options)
    item = [tuple(Word(text, ends_sentence(text), readings) for text in words[part]) for part in sentence_slices(words)]
    names = column_order(measurer.names, final=final)
    return [{name: row.get(name) for name in names} for rows, _ in measurer([item]) for row in rows]


def measure_table(
    table: str | Path,
    column: str | Sequence[str],
    model: "str | Path | Predictor" = "en-generative",
    *,
    group: str | Sequence[str] = (),
    position: str | None = None,
    rows: str | None = None,
    region: str | None = None,
    marker: str | None = None,
    pause: float | None = None,
    one_text: bool = False,
    as_typed: bool = False,
    text: str | Path | None = None,
    by: str = "word",
    lags: int = 0,
    language: str = "en",
    context: bool = False,
    window: int | None = None,
    lm: str | Path | None = None,
    beam: int | None = None,
    reader_beam: int = READER_BEAM,
    follow: str | Sequence[str] = (),
    final: bool = False,
    final_only: bool = False,
    roots: Sequence[str] | None = None,
    trees: str | Path | None = None,
    penn_trees: str | Path | None = None,
    save_trees: str | Path | None = None,
    overwrite: bool = False,
) -> list[Measures]:
    """The rows of `ccgformer measures`, whose flags these are, as dicts that `pandas.DataFrame` takes.

    The table's own cells stay text. A measure that is missing is None.
    """
    if not column:
        raise InputError("name the column that holds the text")
    lm = str(lm) if lm else None
    measured = MeasuredTable(
        Path(table),
        Layout(_listed(column), _listed(group), rows, position, region, marker, pause, one_text, as_typed, _path(text)),
        MeasureOptions(beam, context, window, lm, final, final_only, roots, language=language, reader_beam=reader_beam),
        by=by,
        lags=lags,
        follow=_listed(follow),
        trees=_path(trees),
        penn_trees=_path(penn_trees),
        save_trees=_path(save_trees),
    )
    header, *found = measured.rows(lambda: load_parser(model), overwrite=overwrite)
    return [dict(zip(map(str, header), cells, strict=True)) for cells in found]


def load_parser(model: "str | Path | Predictor", device: str | None = None) -> "Predictor":
    """torch is imported only here, since counts from a user's own trees need none."""
    from ..inference.predictor import Predictor, load

    return model if isinstance(model, Predictor) else load(model, device=device, precision="float32")


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _path(name: str | Path | None) -> Path | None:
    return None if name is None else Path(name)
