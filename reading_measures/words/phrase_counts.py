"""How many phrases of a Penn tree each of the three classic parsing strategies announces at each word.

`penn_top_down` counts a phrase at its first token, `penn_bottom_up` at its last, and `penn_left_corner` at the last
token of its first child. Part-of-speech nodes, a `ROOT` or `TOP`, traces and phrases of only traces do not count.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from ..columns import PHRASE_COUNTS, Measures, combined

_PART = re.compile(r"\((?P<label>[^() ]*)(?P<leaf> [^() ]+\))?|\)")
_WRAPPERS = ("", "ROOT", "TOP")


def phrase_counts(brackets: str, sizes: Sequence[int]) -> list[Measures]:
    """The `PHRASE_COUNTS` of each word, from `Sentence.brackets`. `sizes` says how many tokens each word has.

    A phrase counts at its first token top-down, at its last token bottom-up, and for the left corner at the last token
    of its first child. Part-of-speech nodes, and a wrapper around the whole tree, are no phrases.
    """
    top_down, bottom_up, left_corner = PHRASE_COUNTS
    tokens, read = [dict.fromkeys(PHRASE_COUNTS, 0) for _ in range(sum(sizes))], 0
    children: list[int] = []  # How many each open phrase has so far.
    for part in _PART.finditer(brackets):
        if part["leaf"]:
            read += 1
        elif part[0] != ")":
            if part.start() or part["label"] not in _WRAPPERS:
                tokens[read][top_down] += 1
                children.append(0)
            continue
        elif children:
            children.pop()
            tokens[read - 1][bottom_up] += 1
        if children:
            children[-1] += 1
            tokens[read - 1][left_corner] += children[-1] == 1
    return [combined(tokens[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]
