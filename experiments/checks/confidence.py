"""Whether a model's confidence is the chance that its analysis is right.

A parse is right if it has exactly the gold labelled dependencies. The area under the ROC curve is averaged over
sentences of 1-10, 11-20, 21-30 and more words, so that length earns nothing. Calibration error uses ten equal steps.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ...data_loading.sentences import Sentence
from ...evaluation.dependency_scores import is_all_right

BANDS = (10, 20, 30)  # The most words in each band of length but the last.
BINS = 10

# Model-written. An English model can be right about none of them.
OTHER_LANGUAGES = {
    "Dutch": ("Mijn zus koopt elke ochtend brood .", "De trein had vertraging .", "Wij wonen in een dorp ."),
    "French": ("Ma sœur achète du pain chaque matin .", "Le train était en retard .", "Il pleut sur la ville ."),
    "German": ("Meine Schwester kauft frisches Brot .", "Der Zug kam zu spät .", "Wir wohnen in einem Dorf ."),
    "Italian": ("Mia sorella compra il pane ogni mattina .", "Il treno era in ritardo .", "Noi viviamo in un paese ."),
    "Spanish": ("Mi hermana compra pan cada mañana .", "El tren llegó una hora tarde .", "Vivimos en un pueblo ."),
}


class Outcome(NamedTuple):
    confidence: float
    right: bool
    words: int


def outcome(predicted: Sentence, gold: Sentence) -> Outcome:
    return Outcome(predicted.confidence or 0.0, is_all_right(predicted, gold), len(gold.tokens))


def confidence_scores(outcomes: Sequence[Outcome]) -> dict[str, object]:
    """Length alone predicts errors, so the area is taken within bands of length, and then averaged."""
    names = [*(f"{low + 1}-{high}" for low, high in zip((0, *BANDS), BANDS, strict=False)), f"over {BANDS[-1]}"]
    bands = ([one for one in outcomes if bisect_left(BANDS, one.words) == band] for band in range(len(names)))
    areas = {
        f"{name} words": area for name, band in zip(names, bands, strict=True) if (area := roc_area(band)) is not None
    }
    return {
        "right_percent": 100 * fmean(one.right for one in outcomes),
        "mean_confidence_percent": 100 * fmean(one.confidence for one in outcomes),
        "calibration_error_percent": 100 * calibration_error(outcomes),
        "area_percent": 100 * fmean(areas.values()) if areas else None,
        "area_percent_by_length": {name: 100 * area for name, area in areas.items()},
    }


def roc_area(outcomes: Sequence[Outcome]) -> float | None:
    """The chance that a right analysis has more confidence than a wrong one. A tie counts half."""
    right, wrong = ([one.confidence for one in outcomes if one.right is side] for side in (True, False))
    return fmean((one > other) + (one == other) / 2 for one in right for other in wrong) if right and wrong else None


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    """How far confidence is from accuracy in equal steps of confidence, with each step weighted by its sentences."""
    excess: dict[int, float] = defaultdict(float)
    for one in outcomes:
        excess[min(int(one.confidence * BINS), BINS - 1)] += one.confidence - one.right
    return sum(map(abs, excess.values())) / len(outcomes)
