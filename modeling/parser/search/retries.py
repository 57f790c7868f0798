"""Searching again, and more widely, the sentences that a search left in pieces."""

from collections.abc import Sequence

from ..network.scorer import Scorer
from ..system.span_check import SpanCheck
from .beam import Found, Search
from .expander import Job
from .options import SearchOptions

RETRY_WORDS = 250  # Longer sentences are searched once, which bounds the cost of text that has no parse.


def search_all(scorer: Scorer, jobs: Sequence[Job], options: SearchOptions) -> dict[int, Found]:
    """What was found for each job, by its sentence."""

    def can_retry(job: Job) -> bool:
        """A quick search serves only where a failure would be noticed and searched again."""
        return bool(options.fragment_penalty) and not job.pins and job.length <= RETRY_WORDS

    jobs = sorted(jobs, key=lambda job: -job.length)  # The longest start first, so that few steps are nearly empty.
    free = [job for job in jobs if not job.spans]
    return (
        _until_whole(scorer, [job for job in free if can_retry(job)], options.attempts(quick_first=True))
        | _until_whole(scorer, [job for job in free if not can_retry(job)], options.attempts())
        | _within_spans(scorer, [job for job in jobs if job.spans], options)
    )


def _until_whole(scorer: Scorer, jobs: Sequence[Job], attempts: Sequence[SearchOptions]) -> dict[int, Found]:
    """Try each of the options in turn, until a job has a result that pays no penalty. It keeps its best try."""
    best: dict[int, Found] = {}
    for options in attempts:
        if not jobs:
            break
        unsolved = []
        for job, found in zip(jobs, Search(scorer, options, jobs).run(), strict=True):
            earlier = best.setdefault(job.sentence, found).finished
            if found.finished and (not earlier or found.finished[0].score > earlier[0].score):
                best[job.sentence] = found
            finished = best[job.sentence].finished
            if options.penalty(finished[0].state, scorer.grammar) if finished else job.spans:
                unsolved.append(job)
        jobs = [job for job in unsolved if job.length <= RETRY_WORDS]
    return best


def _within_spans(scorer: Scorer, jobs: Sequence[Job], options: SearchOptions) -> dict[int, Found]:
    """A job whose hypotheses all broke a span starts again, keeping each span connected."""
    attempts = options.attempts_under_spans()
    found = _until_whole(scorer, jobs, attempts)
    lost = [job for job in jobs if not found[job.sentence].finished]
    for job in lost:
        assert isinstance(job.spans, SpanCheck)
        job.spans.connected = True
    return found | _until_whole(scorer, lost, attempts[1:])
