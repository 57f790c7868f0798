"""Working through a job in steps that a stop does not lose, some of which may be started ahead."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ..data_loading.files.jobs import Job
from ..data_loading.sentences import Sentence, Tags
from .outcomes import Outcome
from .workers import Start


@dataclass
class _Step:
    places: list[int]  # In its chunk.
    sentences: list[Sentence]
    pins: list[Tags]
    wait: Callable[[], list[Outcome]] | None = None  # Once it is started.


class Chunk:
    """Each step takes `size` sentences of like length, so that small steps need no more padding than large ones.

    The longest come first, so that workers finish together. Sentences that have `outcomes` already are left out.
    """

    def __init__(self, sentences: list[Sentence], pins: list[Tags], outcomes: dict[int, Outcome], size: int) -> None:
        self.sentences, self.outcomes = sentences, outcomes
        open_places = (at for at in range(len(sentences)) if at not in outcomes)
        by_length = sorted(open_places, key=lambda at: -len(sentences[at].tokens))
        groups = (sorted(by_length[start : start + size]) for start in range(0, len(by_length), size))
        self.steps = deque(
            _Step(places, [_bare(sentences[at]) for at in places], [pins[at] for at in places]) for places in groups
        )


def worked_through(chunks: Iterable[Chunk], job: Job, start: Start, ahead: int) -> Iterator[tuple[Sentence, Outcome]]:
    """The sentences in order. `ahead` more chunks are read, and started once the journal has no more to give."""
    waiting: deque[Chunk] = deque()

    def next_outcomes() -> list[Outcome]:
        for step in (step for chunk in waiting for step in chunk.steps):
            step.wait = step.wait or start(step.sentences, step.pins)
        wait = waiting[0].steps[0].wait
        assert wait
        return wait()

    def finish_oldest() -> Iterator[tuple[Sentence, Outcome]]:
        chunk = waiting[0]
        while chunk.steps:
            step = chunk.steps[0]
            found = job.step(_inputs(step), next_outcomes, chunk.sentences[0].name) if job.is_kept else next_outcomes()
            chunk.outcomes.update(zip(chunk.steps.popleft().places, found, strict=True))
        waiting.popleft()
        yield from ((sentence, chunk.outcomes[at]) for at, sentence in enumerate(chunk.sentences))
        job.file.flush()

    for chunk in chunks:
        waiting.append(chunk)
        if len(waiting) > ahead:
            yield from finish_oldest()
    while waiting:
        yield from finish_oldest()


def _bare(sentence: Sentence) -> Sentence:
    """Without what a corpus gave it and no step reads."""
    is_bare = not (sentence.analyses or sentence.conllu or sentence.brackets)
    return sentence if is_bare else replace(sentence, analyses=(), conllu=None, brackets=None)


def _inputs(step: _Step) -> object:
    """All that the step's outcomes depend on, but for the places that messages name."""
    return [[*(vars(one) | {"place": None}).values()] for one in step.sentences], step.pins
