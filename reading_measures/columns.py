"""The names of the measures, and how those of tokens add up to a word's, and those of words to a region's.

| Column | Holds |
|---|---|
| `word` | the word; it is left out if every row holds just one |
| `sentence_number`, `word_number` | the sentence's place in the table and the word's in the sentence, from 1 |
| `tokens`, `supertags` | the word's treebank tokens, and their supertags in the best hypothesis |
| `failed` | 1 if the sentence ends here in pieces; also 1, with no measures, from a word past the limits on |
| `reading_N` | the share of the beam's probability that has the Nth reading of `--follow` |
| `final_failed` | 1 if the finished parse is in pieces, or has no counts |

A value is the sum over a word's tokens, or a region's words. Only a state, such as `stack_depth`, `beam_entropy` or
`reading_N`, is the last one's. A new column whose name is taken gets the prefix `ccg_`.
"""

from collections.abc import Sequence
from typing import Any

Measures = dict[str, Any]

SURPRISALS = ("surprisal", "syntactic_surprisal", "lexical_surprisal")
IN_BITS = (*SURPRISALS, "lm_surprisal", "supertag_surprisal", "beam_entropy", "entropy_reduction")
REPAIRS = ("repair_distance", "repair_rebuilt", "repair_cost")
COUNTS = (
    *("stack_depth", "nodes_right", "nodes_left", "nodes_revealing", "applications", "compositions", "raisings"),
    *("locality", "reveals", "rotations", "dependencies", "open_dependencies"),
)
FINAL_COUNTS = tuple(f"final_{name}" for name in (*COUNTS, "failed"))
COVARIATES = ("word_length", "word_frequency", "punctuation", "sentence_end")
PHRASE_COUNTS = ("penn_top_down", "penn_bottom_up", "penn_left_corner")
NOT_LAGGED = (
    *("word", "region", "region_text", "sentence_number", "word_number", "tokens", "supertags"),
    *("failed", "final_failed"),
)

_OF_A_STATE = (
    *("stack_depth", "final_stack_depth", "open_dependencies", "final_open_dependencies"),
    *("beam_entropy", "reading_", "sentence_end"),
)


def combined(parts: Sequence[Measures]) -> Measures:
    """Sums, which are empty if a part is. A measure of a state, not of a change, is the last part's."""
    return {name: _combined(name, [part[name] for part in parts]) for name in parts[-1]}


def _combined(name: str, values: list[Any]) -> Any:
    if name.startswith(_OF_A_STATE):
        return values[-1]
    if None in values:
        return None
    if name in ("sentence_number", "word_number"):
        return values[0]
    if name.endswith(("failed", "punctuation")):
        return max(values)
    return " ".join(values) if isinstance(values[0], str) else sum(values)


def column_order(measures: Sequence[str], *, final: bool) -> list[str]:
    return [
        *("word", "sentence_number", "word_number", *COVARIATES),
        *(("tokens", "supertags", *measures, "failed") if measures else ()),
        *(FINAL_COUNTS if final else ()),
    ]
