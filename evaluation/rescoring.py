"""Why a run record's predictions get another score now than the one that it holds."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..data_loading.corpora.leaks import Overlap
from .reports import Header, Scores, rates
from .scoring import Pair, score_pairs

logger = logging.getLogger(__name__)

_HEADLINES = ("labelled_f1", "accuracy")


def rescored(path: Path, header: Header, pairs: Sequence[Pair], overlap: Overlap) -> Scores:
    """The scores now. If they have moved, `recorded` has the earlier ones, and `differs_because` the causes."""
    then = header.get("scores", {})
    parses = "labelled_f1" in then
    now = score_pairs(overlap.unseen(pairs), parses=parses)
    if not (moved := [name for name in _HEADLINES if _differ(then, now, name)]):
        return now
    was_left_out, is_left_out = (bool(one.get("also_in_training", {}).get("left_out")) for one in (then, overlap.noted))
    causes, alike = [], now
    if was_left_out != is_left_out and overlap.sentences:
        fate = "left out" if is_left_out else "scored"
        causes.append(f"the {overlap.sentences} sentences that also occur in training are now {fate}")
        alike = score_pairs(Overlap(overlap.seen, left_out=was_left_out).unseen(pairs), parses=parses)
    because = "; ".join([*causes, *_changes_of_gold(then, alike, has_trees="nodes" in header)])
    measure, old, new = moved[0].replace("_f1", " F1"), rates(then), rates(now)
    logger.warning("%s: its %s was %.2f, and is %.2f now: %s", path, measure, old[moved[0]], new[moved[0]], because)
    return now | {"recorded": {name: old[name] for name in _HEADLINES if name in old}, "differs_because": because}


def _changes_of_gold(then: Scores, now: Scores, *, has_trees: bool) -> Iterator[str]:
    if _differ(then, now, "sentences") or _differ(then, now, "tokens"):
        sizes = (f"{one['sentences']:,} sentences of {one['tokens']:,} words" for one in (then, now))
        yield "it scored {}, and --max_words or a changed corpus now gives {}".format(*sizes)
    elif _differ(then, now, "accuracy"):
        yield "the corpus's tags have changed since it was made, as they do when a bank is derived again"
    elif _differ(then, now, "labelled_f1"):
        if (source := str(then.get("gold_dependencies"))) != now["gold_dependencies"]:
            yield f"the gold dependencies were {source}, and are now {now['gold_dependencies']}"
        elif "PARG" in source:
            yield "the corpus's PARG files have changed" + ", or are older than this release's rules" * has_trees
        else:
            yield "the gold trees have changed, or this release reads other dependencies from them"
            if not has_trees:
                yield "the record has no trees to read again in the same way, so score its model for an exact figure"


def _differ(then: Scores, now: Scores, name: str) -> bool:
    old, new = then.get(name), now.get(name)
    return isinstance(old, int | float) and isinstance(new, int | float) and abs(old - new) >= 0.005
