"""The measures that compare a parser's beam after each token with its beam before.

Surprisal splits by Bayes' rule, over the analyses h of the tokens before the token w:

    -log p(w) = sum_h p(h | w) log(p(h | w) / p(h))  +  sum_h p(h | w) (-log p(w | h))

The first, syntactic, term is a Kullback-Leibler divergence, and the second, lexical, one is a mean of surprisals, so
neither is negative. An analysis that the beam has dropped has p(h | w) = 0, so giving it up is a syntactic cost.

- `surprisal` is log2(P(i-1) / P(i)), where P(i) is a generative parser's probability of the first i tokens, summed over
  the beam. The end of a sentence is not scored.
- `syntactic_surprisal` and `lexical_surprisal` are those two terms. They are not the split of Roark et al. (2009),
  whose parser generates the tag before the word.
- `supertag_surprisal` is -log2 of the sum over supertags c of P(c | earlier tokens) P(c | tokens up to this one). It
  needs a parser with `word_fit`.
- `beam_entropy` is the entropy of the beam's probabilities, scaled to sum to 1.
- `entropy_reduction` is by how much that falls at the token, or 0 if it rises. It is over the analyses of the tokens so
  far, and not, like Hale's, over all the ways in which the sentence could go on.
- `reanalysis` counts the earlier tokens whose supertag differs between the best hypotheses before and after this one.
"""

import math
from collections.abc import Sequence

import torch

from ...modeling.ccg.category import Category
from ...modeling.ccg.matching import matches
from ...modeling.errors import InputError
from ...modeling.parser.search.histories import Hypothesis
from ...modeling.parser.search.stream import Step, WordStream
from ...modeling.parser.search.trace import ancestors
from ...modeling.parser.system.transitions import State
from ..columns import Measures
from .derivation_counts import prefix_counts
from .repair import RepairingReader

_NATS_A_BIT = math.log(2)


class BeamReader:
    """Reads one sentence."""

    def __init__(self, stream: WordStream, reader_beam: int) -> None:
        """The stream expects the sentence's tokens."""
        self.stream, self.step = stream, Step([Hypothesis(State())], log_probability=0.0)
        self._repairing, self._entropy = RepairingReader(reader_beam), 0.0

    def read(self, after: Step) -> Measures:
        """From what the next token gave."""
        if not after.hypotheses:
            raise InputError("the model's scores are not finite")
        before, self.step, best = self.step, after, after.hypotheses[0]
        parents = ancestors(after.hypotheses, before.hypotheses)
        place, taken = parents[0], best.actions(since=before.hypotheses[parents[0]].history)
        parent, earlier = before.hypotheses[place].state, best.state.words - 1
        actions = [self.stream.model.grammar.actions[one] for one in taken]
        measures = prefix_counts(parent, actions, self.stream.expected)
        old, new = before.hypotheses[0].state.last_tags(earlier), parent.last_tags(earlier)
        measures["reanalysis"] = sum(one is not other for one, other in zip(old, new, strict=True))
        measures |= self._repairing.read(parents)
        if before.log_probability is not None and after.scores_before is not None and after.scores_after is not None:
            measures |= _surprisals(before.log_probability, after.scores_before, after.scores_after)
        if after.tags_before is not None and after.tags_after is not None:  # Arehalli et al. (2022).
            measures["supertag_surprisal"] = -(after.tags_before + after.tags_after).logsumexp(0).item() / _NATS_A_BIT
        if self.stream.model.config.gives_probabilities:
            entropy = torch.special.entr(self._shares()).sum().item() / _NATS_A_BIT
            measures |= {"beam_entropy": entropy, "entropy_reduction": max(self._entropy - entropy, 0.0)}
            self._entropy = entropy
        return measures

    def share(self, tokens: range, supertags: frozenset[Category]) -> float:
        """The probability, within the beam, that one of these tokens has one of these supertags."""
        back = self.step.hypotheses[0].state.words - tokens.start
        agree = [not supertags.isdisjoint(one.state.last_tags(back)[-len(tokens) :]) for one in self.step.hypotheses]
        return self._shares()[torch.tensor(agree)].sum().item()

    def _shares(self) -> torch.Tensor:
        return torch.tensor([one.score for one in self.step.hypotheses], dtype=torch.float64).softmax(0)


def _surprisals(prefix: float, before: torch.Tensor, after: torch.Tensor) -> Measures:
    """From log p(the earlier tokens), and each analysis's log-probability without the token and with it."""
    whole = prefix - after.logsumexp(0).item()
    lexical = (after.softmax(0) * (before - after)).nansum().item()
    lexical = min(max(lexical, 0), whole)  # Only rounding can take it outside.
    parts = {"surprisal": whole, "syntactic_surprisal": whole - lexical, "lexical_surprisal": lexical}
    return {name: nats / _NATS_A_BIT for name, nats in parts.items()}


def instances(pattern: Category, supertags: Sequence[Category]) -> frozenset[Category]:
    """The supertags that are this category, with any feature where it has none."""

    def has_features(tag: Category) -> bool:
        atoms = zip(pattern.plain.atoms(), tag.plain.atoms(), strict=True)
        return all(wanted is found or not wanted.feature for wanted, found in atoms)

    return frozenset(tag for tag in supertags if matches(pattern, tag) and has_features(tag))
