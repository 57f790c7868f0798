"""Choosing among a sentence's sampled derivations by another model's scores (Stanojević and Steedman 2020, section 5).

The choice is the sample with the highest score s, or by minimum Bayes risk (MBR) the sample y that maximises

    sum over all samples y' of exp(s(y')) * labelled_f1(y, y').

Shapes: equal samples are scored once, so MBR multiplies [distinct, distinct] F1 scores by [distinct] weights.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..data_loading.sentences import Analysis, Sentence
from .dependency_scores import labelled, labelled_f1

CHOICES = ("score", "mbr")


def distinct(sentence: Sentence) -> tuple[Sentence, list[int]]:
    """The sentence with each derivation once, and how often each was listed."""
    copies = Counter(analysis.tree for analysis in sentence.analyses)
    firsts = {analysis.tree: analysis for analysis in reversed(sentence.analyses)}
    return replace(sentence, analyses=[firsts[tree] for tree in copies]), list(copies.values())


def reranked(sentence: Sentence, copies: Sequence[int], scores: Sequence[float], by: str) -> Sentence:
    """The analyses with their new scores, best first. If the model can build none of them, nothing changes.

    Args:
        by: "score", or "mbr" for minimum Bayes risk: the mean labelled F1 against all samples, each weighted by the
            exponential of its score.
    """
    if max(scores, default=-math.inf) == -math.inf:
        return sentence
    merits = np.array(scores)
    if by == "mbr":
        found = [_labelled_dependencies(sentence, analysis) for analysis in sentence.analyses]
        weights = np.exp(merits - merits.max()) * copies
        merits = np.array([[labelled_f1(one, other) for other in found] for one in found]) @ weights
    order = sorted(range(len(scores)), key=lambda index: (-merits[index], -scores[index]))
    analyses = [replace(sentence.analyses[i], score=scores[i] if scores[i] > -math.inf else None) for i in order]
    return replace(sentence, analyses=analyses)


def extremes(sentence: Sentence, gold: Sentence) -> dict[str, Sentence]:
    """The sentence with only its `best`, and only its `worst`, analysis by labelled F1."""
    wanted = labelled(gold.dependencies)
    ranked = sorted(
        sentence.analyses, key=lambda analysis: labelled_f1(_labelled_dependencies(sentence, analysis), wanted)
    )
    return {"best": replace(sentence, analyses=ranked[-1:]), "worst": replace(sentence, analyses=ranked[:1])}


def _labelled_dependencies(sentence: Sentence, analysis: Analysis) -> set:
    return labelled(replace(sentence, analyses=[analysis]).dependencies)
