"""Revising a sentence's inserted labels: unseen categories join each word's candidates, and the grammar chooses.

A tree model alone seldom prefers an unseen category, and most that it builds are blends of two seen ones. But a word
that needs one leaves its neighbours unable to combine, and a blend does not mend that. So the trees only propose.
"""

import math
from collections.abc import Container, Sequence

from ..ccg.lattice import Candidates, LatticeParser
from ..plain_results import Result

LABEL_CANDIDATES, TREE_CANDIDATES = 6, 16  # For each word.
SURE = 0.999  # A word whose label is this probable gets no trees.
_LEAST = 1e-30  # A probability can round to 0.


def merged(labels: Sequence[tuple[str, float]], unseen: Candidates) -> list[tuple[str, float]]:
    """Labels with their probabilities and unseen categories with their log-odds against all labels, as one ranking."""
    odds: dict[str, float] = {}
    for tag, score in unseen:  # A modifier can be built twice: by a copy, and spelt out.
        odds[tag] = odds.get(tag, 0) + math.exp(score)
    total = 1 + sum(odds.values())
    return sorted(((tag, chance / total) for tag, chance in (*labels, *odds.items())), key=lambda pair: -pair[1])


def revise(result: Result, parser: LatticeParser, labels: Container[str], weight: float, top_k: int) -> None:
    """Move the grammar's choice to the front of each word's `top_k`. Without productions, the most probable stays."""
    candidates = result["top_k"]
    if weight and parser.roots:
        offers = [_offered(ranked, labels) for ranked in candidates]
        scores = [[(tag, math.log(max(_LEAST, chance))) for tag, chance in offer] for offer in offers]
        for ranked, offer, chosen in zip(candidates, offers, parser.choose(scores, weight), strict=True):
            ranked.insert(0, ranked.pop(ranked.index(offer[chosen])))
    result["tags"] = [ranked[0][0] for ranked in candidates]
    result["confidences"] = [ranked[0][1] for ranked in candidates]
    result["top_k"] = [ranked[:top_k] for ranked in candidates]


def _offered(ranked: Sequence[tuple[str, float]], labels: Container[str]) -> list[tuple[str, float]]:
    """Without the labels that only a long `top_k` lists, so that asking for them changes no choice."""
    spare = {*[tag for tag, _ in ranked if tag in labels][LABEL_CANDIDATES:]}
    return [pair for pair in ranked if pair[0] not in spare]
