"""A rival for the benchmark that a new process can load without torch."""

import os

from ccgformer.experiments.benchmark.timing import Task


def filling(megabytes, bench):
    return Task(1, lambda: b"x" * megabytes * 10**6, lambda _: {"process": os.getpid()})
