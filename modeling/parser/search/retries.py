"""Searching cheaply first, and again more widely where that finds no whole parse."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...ccg.matching import is_punctuation
from ..network.scorer import Scorer
from ..system.grammar import Grammar
from .beam import Found, Search
from .expander import Job
from .options import SearchOptions

RETRY_WORDS = 250  # Longer sentences are searched once, which bounds the cost of text that has no parse.
SHORT_WORDS = 60  # Under spans, a longer sentence gets narrower retries, and none merely for ending in fragments.

# A hypothesis can put off breaking a span by leaving trees apart, and a beam full of those finds nothing in the end.
_TREE_COST = 6.0

Attempts = tuple[SearchOptions, ...]


def search_all(scorer: Scorer, jobs: Sequence[Job], options: SearchOptions) -> dict[int, Found]:
    """For each job's sentence, the best of its attempts. They end with the first result that pays no penalty."""
    groups: dict[Attempts, list[Job]] = defaultdict(list)
    for job in sorted(jobs, key=lambda job: -job.length):
        groups[_attempts(job, options, scorer.grammar)].append(job)
    best: dict[int, Found] = {}
    for attempts, unsolved in groups.items():
        for attempt in attempts:
            for job, found in zip(unsolved, Search(scorer, attempt, unsolved).run(), strict=True):
                earlier = best.setdefault(job.sentence, found).finished
                if found.finished and (not earlier or found.finished[0].score > earlier[0].score):
                    best[job.sentence] = found
            if not (unsolved := [job for job in unsolved if _may_do_better(scorer, options, job, best[job.sentence])]):
                break
    return best


def _attempts(job: Job, options: SearchOptions, grammar: Grammar) -> Attempts:
    def wider(times: int, tree_cost: float = 0.0) -> SearchOptions:
        """A constraint may rule out every likely analysis, so this prunes nothing."""
        return replace(options, beam=times * options.beam, word_beam=None, prune=None, tree_cost=tree_cost)

    if job.spans:
        options = replace(options, merge=False)  # Merging cannot see spans.
        if job.length > SHORT_WORDS:
            return options, wider(2, _TREE_COST), wider(4)
        return options, wider(4), wider(16), wider(16, _TREE_COST)
    if job.length > RETRY_WORDS:
        return (options,)
    if options.roots:
        return options, wider(4), wider(16)
    # A quick search serves only where a failure would be noticed and searched again. A pin may need an unlikely
    # analysis of the words before it, unless it only marks punctuation.
    pins_words = any(pin is not None and not is_punctuation(grammar.supertags[pin]) for pin in job.pins or ())
    if options.quick_prune is None or not options.fragment_penalty or pins_words:
        return (options,)
    halfway = options.prune and (options.quick_prune + options.prune) / 2
    return replace(options, prune=options.quick_prune, merge=True), replace(options, prune=halfway, merge=True)


def _may_do_better(scorer: Scorer, options: SearchOptions, job: Job, found: Found) -> bool:
    if not found.finished:
        return bool(job.spans)
    takes_fragments = job.spans and job.length > SHORT_WORDS and not options.roots
    return not takes_fragments and options.penalty(found.finished[0].state, scorer.grammar) > 0
