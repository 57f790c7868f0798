"""All that steers a parser's search, in one object: a caller's keywords, checked and completed from the config."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from ...ccg.category import Category
from ...decoding_options import DecodingOptions, ParsingOptions, stated_options
from ...errors import InputError, did_you_mean
from ..configuration_parser import IncrementalCCGParserConfig
from ..system.grammar import Grammar
from ..system.transitions import State

_FROM_CONFIG = ("search", "beam", "word_beam", "merge", "prune", "fragment_penalty")
_LEAST = {"beam": 1, "word_beam": 1, "nbest": 1, "samples": 1, "prune": 0, "fragment_penalty": 0}
_SAME_SEARCH = {"nbest", "seed", "trace"}  # Any other keyword skips the quick search.
_BARRED_ROOT = 1e4  # A penalty that any allowed parse beats. It is finite, so that every sentence has some result.


@dataclass(frozen=True)
class SearchOptions:
    """`IncrementalCCGParserConfig` describes the first group of fields, and `ParsingOptions` the second."""

    search: Literal["beam", "word"] = "beam"
    beam: int = 16
    word_beam: int | None = None
    merge: bool = False
    prune: float | None = None
    fragment_penalty: float = 0.0
    quick_prune: float | None = None

    roots: frozenset[Category] | None = None
    nbest: int = 1
    samples: int | None = None
    seed: int = 0
    trace: bool = False

    tree_cost: float = 0.0  # What each tree on the stack costs a hypothesis. It is paid back when the sentence ends.

    @classmethod
    def from_keywords(cls, config: IncrementalCCGParserConfig, grammar: Grammar, keywords: DecodingOptions) -> Self:
        """The options for this model, or an InputError that says which keyword it cannot honour."""
        stated = stated_options(keywords)
        _check(stated, config)
        roots = frozenset(_root(text, grammar) for text in stated.get("roots") or ()) or None
        fields = {name: getattr(config, name) for name in _FROM_CONFIG}
        fields.update(stated, roots=roots)
        options = cls(**fields)
        if options.trace:
            options = replace(options, search="word")
        if options.nbest > 1:
            # Several derivations can give one reading, and pruning would leave few readings.
            return replace(options, beam=max(options.beam, 4 * options.nbest), prune=stated.get("prune"), merge=False)
        return replace(options, quick_prune=config.quick_prune) if stated.keys() <= _SAME_SEARCH else options

    def penalty(self, state: State, grammar: Grammar) -> float:
        """What it costs to end the sentence in this state."""
        depth, root = state.stack.depth, state.stack.tree[0].category
        if self.roots is not None:
            return 0.0 if depth == 1 and root in self.roots else _BARRED_ROOT
        return self.fragment_penalty * (depth - 1 or root not in grammar.roots)


def _check(stated: DecodingOptions, config: IncrementalCCGParserConfig) -> None:
    known = list(ParsingOptions.__annotations__)
    for name in stated.keys() - known:
        raise InputError(f"a parser has no option '{name}'; {did_you_mean(name, known)}")
    if stated.get("search", "beam") not in ("beam", "word"):
        raise InputError(f"search must be beam or word, not '{stated['search']}'; for greedy search, set beam to 1")
    if stated.get("trace") and stated.get("search") == "beam":
        raise InputError("a trace holds the beam after each word, so search must be word, not beam")
    for name, least in _LEAST.items():
        if isinstance(value := stated.get(name, least), str) or not value >= least:  # type: ignore[operator]
            raise InputError(f"{name} must be at least {least}, not {value!r}")
    if "samples" in stated and not config.gives_probabilities:
        raise InputError("this model's scores are not probabilities, so it cannot sample; use it to rerank")
    if "samples" in stated and (clash := stated.keys() - {"samples", "seed"}):
        raise InputError(f"samples are drawn without search, so {min(clash)} does not apply")
    if isinstance(stated.get("roots"), str):
        raise InputError(f"roots must be a list of categories, such as ['{stated['roots']}']")


def _root(text: str, grammar: Grammar) -> Category:
    category = Category.parse(str(text)).plain
    if category not in grammar.category_ids:
        raise InputError(
            f"the grammar has no category '{text}'; {did_you_mean(category.text, map(str, grammar.roots))}"
        )
    return category
