"""Searching again, and more widely, the sentences that a search left in pieces."""

from collections.abc import Sequence

from ..network.scorer import Scorer
from ..system.span_check import SpanCheck
from ..system.transitions import Hypothesis, State
from .array_search import ArraySearch
from .beam import Job
from .options import SearchOptions

RETRY_WORDS = 250  # Longer sentences are searched once, which bounds the cost of text that has no parse.


def search_until_whole(scorer: Scorer, jobs: Sequence[Job], attempts: Sequence[SearchOptions]) -> None:
    """Try each of the options in turn, until a job has a result that pays no penalty. It keeps its best try."""
    first, *retries = (ArraySearch(scorer, scorer.grammar, options) for options in attempts)
    first.best(jobs)
    for search in retries:
        unsolved = (job for job in jobs if (search.penalty(job.waiting[0].state) if job.waiting else job.spans))
        jobs = [job for job in unsolved if job.length <= RETRY_WORDS]
        again = [
            Job(job.sentence, job.length, job.pins, beams=None if job.beams is None else [], spans=job.spans)
            for job in jobs
        ]
        search.best(again)
        for job, retry in zip(jobs, again, strict=True):
            if retry.waiting and (not job.waiting or retry.waiting[0].score > job.waiting[0].score):
                job.waiting, job.beams = retry.waiting, retry.beams


def search_within_spans(scorer: Scorer, jobs: Sequence[Job], options: SearchOptions) -> None:
    """Like `search_until_whole`. A job whose hypotheses all broke a span starts again, keeping each span connected."""
    attempts = options.attempts_under_spans()
    search_until_whole(scorer, jobs, attempts)
    lost = [job for job in jobs if not job.waiting]
    for job in lost:
        assert job.spans
        job.live, job.beams = [Hypothesis(State())], None if job.beams is None else []
        job.spans = SpanCheck(job.spans.spans, job.length, connected=True)
    search_until_whole(scorer, lost, attempts[1:])
