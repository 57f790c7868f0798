"""How much of a treebank the transition system can build, and how soon it connects the words.

- A tree is *replayed* if all the oracle's actions are legal and build its normal form.
- *Connectedness* is the mean stack size when a word arrives. At 1, all earlier words always form one tree.
- *Waiting time* is the mean number of further words read before the two words of a dependency share a tree.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..data_loading.sentences import Sentence
from ..modeling.ccg.dependencies import Dependency, dependencies
from ..modeling.parser.system.oracle import OracleError, oracle
from ..modeling.parser.system.transitions import Action
from .dependency_scores import labelled


@dataclass
class Incrementality:
    """Running totals over the trees that `add` has seen. The means cover the trees that replay.

    Every failure is counted in `causes`, and the first `max_failures` are listed in `failures`.
    """

    max_failures: int = 1000
    trees: int = 0
    replayed: int = 0
    dependencies_changed: int = 0  # Trees whose replay has other labelled dependencies.
    causes: Counter[str] = field(default_factory=Counter)
    failures: list[dict[str, str]] = field(default_factory=list)
    _totals: Counter[str] = field(default_factory=Counter, repr=False)

    def add(self, sentence: Sentence) -> None:
        """Replay the sentence's tree, if it has one."""
        if sentence.tree is None:
            return
        self.trees += 1
        try:
            replay = oracle(sentence.tree)
        except OracleError as error:
            self.causes[error.cause] += 1
            if len(self.failures) < self.max_failures:
                self.failures.append({"sentence": sentence.name, "message": str(error)})
            return
        self.replayed += 1
        before = dependencies(sentence.tree, sentence.tokens)
        after = dependencies(replay.state.derivation(), sentence.tokens)
        self.dependencies_changed += labelled(before) != labelled(after)
        self._totals.update(_measure(replay.actions, before))

    def summary(self) -> dict[str, object]:
        """The figures as plain JSON."""
        return {
            "trees": self.trees,
            "oracle_replayed": self.replayed,
            "dependencies_changed": self.dependencies_changed,
            "connectedness": self._mean("stacked", "words"),
            "waiting_time": self._mean("waited", "dependencies"),
            "actions_per_word": self._mean("actions", "words"),
            "oracle_failure_causes": dict(self.causes.most_common()),
            "oracle_failures": self.failures,
        }

    def _mean(self, total: str, count: str) -> float | None:
        return self._totals[total] / self._totals[count] if self._totals[count] else None


def _measure(actions: list[Action], found: Iterable[Dependency]) -> Counter[str]:
    arriving: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for first, last in (dependency.unlabelled for dependency in found):
        if first != last:
            arriving[last].append((first, last))
    totals = Counter(actions=len(actions), dependencies=sum(map(len, arriving.values())))
    # For each tree: where it starts, and the dependencies that reach from it into an earlier tree.
    stack: list[tuple[int, list[tuple[int, int]]]] = []
    word = -1
    for action in actions:
        if action.kind == "TAG":
            word += 1
            totals["stacked"] += len(stack)
            stack.append((word, arriving[word]))
        elif action.kind in ("BINARY", "ADJOIN"):
            _, pairs = stack.pop()
            start, still_open = stack[-1]
            totals["waited"] += sum(word - last for first, last in pairs if first >= start)
            still_open.extend(pair for pair in pairs if pair[0] < start)
    totals["words"] = word + 1
    return totals
