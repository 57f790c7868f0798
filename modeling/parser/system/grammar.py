"""What a parser learns from its treebank apart from weights: its actions, numbered, and which are legal when.

In a closed grammar a reduction may only produce a category that one produced in training. An open grammar allows
whatever its rules give, and the scorer charges for a new category.
"""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...ccg.category import Category
from ...ccg.matching import is_raised
from ...ccg.rules import (
    COMBINATORS,
    LEXICAL,
    MODIFIER,
    Rule,
    attaches_leftwards,
    combine,
    nearest_combinator,
    slashes_allow,
)
from ...errors import InputError
from .oracle import OracleError, Replay
from .spine import MAX_SPINE
from .transitions import (
    REVEAL,
    SHIFT,
    WORD,
    Action,
    Situation,
    Stack,
    State,
    adjunction_sites,
    advance,
    outcome,
    situation,
)

NOVEL_RESULT_COST = 4.0  # In nats, as scores are.
# Crossed composition into a raised argument can permute any words, so a new category from it is a last resort.
SCRAMBLING_COST = 20.0

# Raising for subjects, and for the objects in an argument cluster or after a gap.
_VERBS = (r"S\NP", r"(S\NP)/NP", r"(S\NP)/PP")
_RAISINGS = [
    Rule.from_json(rule)
    for rule in ([">T", "S", "NP"], *(["<T", verb, argument] for verb in _VERBS for argument in ("NP", "PP")))
]
# A special rule is taken for a treebank's slip if it is seen fewer than 5 times, and under once in 2,000 sentences.
_RARE_COUNT, _RARE_ONE_IN = 5, 2_000
_MAX_NOVEL_DEPTH = 8  # Composition could otherwise deepen a category at every word.
_MAX_MEMO = 2**18


class Choices(NamedTuple):
    """The legal parse actions, and what the grammar adds to the score of each parse action."""

    legal: tuple[int, ...]
    mask: bytes  # As float32: minus infinity if illegal, and less than 0 for a new category. Bytes join quickly.


def _cost_of_novelty(rule: Rule, left: Category | None, right: Category) -> float:
    passed_through = right if rule.direction == "/" else left
    return SCRAMBLING_COST if rule.crossed and passed_through and is_raised(passed_through) else NOVEL_RESULT_COST


class Grammar:
    """Supertags, rules, the categories that a reduction may produce, and the categories of whole sentences.

    Action ids follow the order of `supertags` and `rules`, which JSON keeps. Each phase has one run of ids:
    `parse_actions` (SHIFT is 0, REVEAL is 1, then the rules), `tag_actions`, `word_action` and `adjoin_actions`.
    `category_ids` and `rule_ids` number what a node can carry, for embeddings; they leave 0 for anything else.
    """

    def __init__(
        self,
        supertags: Iterable[Category],
        rules: Iterable[Rule],
        results: Iterable[Category],
        roots: Iterable[Category],
        is_open: bool = False,
    ) -> None:
        self.is_open = is_open
        self.supertags = tuple(supertags)
        self.rules = tuple(rules)
        self.results = frozenset(results)
        self.roots = frozenset(roots)

        self.actions = (
            SHIFT,
            REVEAL,
            *map(Action.reduce, self.rules),
            *(Action("TAG", tag) for tag in self.supertags),
            WORD,
            *(Action("ADJOIN", number) for number in range(MAX_SPINE)),
        )
        self.action_ids = {action: number for number, action in enumerate(self.actions)}
        if len(self.action_ids) != len(self.actions):
            raise InputError("the grammar lists a supertag or a rule twice")
        self.word_action = self.action_ids[WORD]
        self.parse_actions = range(2 + len(self.rules))
        self.tag_actions = range(self.parse_actions.stop, self.word_action)
        self.adjoin_actions = range(self.word_action + 1, len(self.actions))

        self.supertag_ids: dict[Category | None, int] = {tag: number for number, tag in enumerate(self.supertags)}
        categories = sorted({tag.plain for tag in self.supertags} | self.results, key=str)
        self.category_ids = {category: number for number, category in enumerate(categories, 1)}
        self.category_ids_by_text = {one.text: number for one, number in self.category_ids.items()}  # Quicker to hash.
        node_rules = dict.fromkeys((LEXICAL, *COMBINATORS, *self.rules))
        self.rule_ids = {rule: number for number, rule in enumerate(node_rules, 1)}

        # A treebank can have thousands of rules that each fit just one category or pair; () keys the general ones.
        self._rules_by_children: dict[tuple[Category | None, ...], list[int]] = defaultdict(list)
        for number, rule in enumerate(self.rules, 2):
            self._rules_by_children[rule.categories[:-1] if rule.name in ("tc", "tc2") else ()].append(number)
        self._rule_actions = {rule: number for number, rule in enumerate(self.rules, 2)}
        self._general_rules: dict[tuple, list[int]] = {}
        self._memo: dict[Situation, tuple[Choices, Choices | None]] = {}
        self._choices: dict[tuple, Choices] = {}  # Few are distinct, so situations share them.
        self._results_memo: dict[tuple[Category, ...], list[tuple[Rule, Category]]] = {}

    @classmethod
    def learn(cls, replays: Iterable[Replay], *, is_open: bool = False) -> "Grammar":
        """The grammar of these oracle sequences. Their order makes no difference.

        A closed one is the smallest that allows them all. An open one has every combinator and the usual raisings,
        and lacks the special rules that are too rare to trust.
        """
        actions: Counter[Action] = Counter()
        sentences = 0
        results: set[Category] = set()
        roots: set[Category] = set()
        for replay in replays:
            sentences += 1
            actions.update(replay.actions)
            results.update(replay.results)
            if replay.root:
                roots.add(replay.root)
        if not actions:
            raise InputError("there is no derivation to learn a grammar from")
        supertags = sorted((value for _, value in actions if isinstance(value, Category)), key=str)
        counts = {value: count for (_, value), count in actions.items() if isinstance(value, Rule)}
        rules = set(counts)
        if is_open:
            rare = {rule for rule, count in counts.items() if count < min(_RARE_COUNT, sentences / _RARE_ONE_IN)}
            rules -= {rule for rule in rare if rule.name in ("tc", "tc2") and nearest_combinator(rule) == rule}
            rules |= {*COMBINATORS, *_RAISINGS}
        return cls(supertags, sorted(rules, key=str), results, roots, is_open)

    @property
    def attaches_late(self) -> bool:
        """Whether the oracle may use the rule `mod`, which only a grammar that has met it holds."""
        return MODIFIER in self._rule_actions

    def legal(self, state: State) -> Sequence[int]:
        """The ids of the legal actions, ascending and never empty. The result is hashable, to key a mask on."""
        if state.phase == "parse":
            return self.choices(state.stack).legal
        if state.phase == "tag":
            return self.tag_actions
        if state.phase == "word":
            return (self.word_action,)
        return self.adjoin_actions[: len(state.sites)]

    def choices(self, stack: Stack) -> Choices:
        """For a state in the phase "parse"."""
        key = situation(stack)
        plain, revealing = self._memo.get(key) or self._work_out(key)
        return revealing if revealing and adjunction_sites(stack) else plain

    def results_for(self, *children: Category) -> list[tuple[Rule, Category]]:
        """Each rule that applies to these categories, with its result, whatever the state."""
        if children not in self._results_memo:
            if len(self._results_memo) >= _MAX_MEMO:
                self._results_memo.clear()
            rules = (self.rules[number - 2] for number in self._rules_to_try(children))
            self._results_memo[children] = [(rule, result) for rule in rules if (result := combine(rule, *children))]
        return self._results_memo[children]

    def _rules_to_try(self, children: tuple[Category, ...]) -> list[int]:
        """The general rules that the categories' slashes leave possible, and the special rules for just these."""
        outline = tuple((child.slash, child.slash and child.result.slash) for child in children)
        if outline not in self._general_rules:
            general = self._rules_by_children.get((), ())
            self._general_rules[outline] = [n for n in general if slashes_allow(self.rules[n - 2], *children)]
        return self._general_rules[outline] + self._rules_by_children.get(children, [])

    def _work_out(self, key: Situation) -> tuple[Choices, Choices | None]:
        """The legal actions without REVEAL and, if the top tree is the kind that adjoins, with it."""
        left, right, _, _ = key
        fitting = self.results_for(right) + (self.results_for(left, right) if left else [])
        results = {self._rule_actions[rule]: outcome(rule, key) for rule, _ in fitting}
        new = sorted(number for number, result in results.items() if self._is_novel(result))
        novel = tuple((number, _cost_of_novelty(self.rules[number - 2], left, right)) for number in new)
        reductions = sorted([*new, *(number for number, result in results.items() if result in self.results)])
        if len(self._memo) >= _MAX_MEMO:
            self._memo.clear()
            self._choices.clear()
        revealing = self._shared((0, 1, *reductions), novel) if left and attaches_leftwards(right) else None
        self._memo[key] = self._shared((0, *reductions), novel), revealing
        return self._memo[key]

    def _shared(self, legal: tuple[int, ...], costs: tuple[tuple[int, float], ...]) -> Choices:
        if (choices := self._choices.get((legal, costs))) is None:
            mask = array("f", [-math.inf]) * len(self.parse_actions)
            for action, cost in (dict.fromkeys(legal, 0.0) | dict(costs)).items():
                mask[action] = -cost
            choices = self._choices[legal, costs] = Choices(legal, mask.tobytes())
        return choices

    def _is_novel(self, result: Category | str) -> bool:
        is_category = self.is_open and isinstance(result, Category) and result.depth <= _MAX_NOVEL_DEPTH
        return is_category and result not in self.results

    def advance(self, state: State, action: int) -> State:
        """The state after one of its legal actions."""
        return advance(state, self.actions[action])

    def encode(self, actions: Iterable[Action]) -> list[int]:
        """The ids of an oracle sequence. One from outside the training set may need what the grammar lacks."""
        state, ids = State(), []
        for action in actions:
            number = self.action_ids.get(action)
            if number is None:
                missing = "a supertag" if action.kind == "TAG" else "a rule"
                raise OracleError(f"{missing} is not in the grammar", f"{action.value} at word {state.words}")
            if number not in self.legal(state):
                raise OracleError("a result is not in the grammar", f"that of {action} at word {state.words}")
            ids.append(number)
            state = advance(state, action)
        return ids

    def to_json(self) -> dict[str, object]:
        data: dict[str, object] = {
            "supertags": [tag.text for tag in self.supertags],
            "rules": [rule.to_json() for rule in self.rules],
            "results": sorted(category.text for category in self.results),
            "roots": sorted(category.text for category in self.roots),
        }
        return {**data, "open": True} if self.is_open else data

    @classmethod
    def from_json(cls, data: Mapping[str, object]) -> "Grammar":
        def listed(key: str) -> list:
            if not isinstance(values := data.get(key), list):
                raise InputError(f"the grammar has no list of {key}")
            return values

        supertags, rules, results, roots = map(listed, ("supertags", "rules", "results", "roots"))
        parse, is_open = Category.parse, bool(data.get("open"))
        return cls(map(parse, supertags), map(Rule.from_json, rules), map(parse, results), map(parse, roots), is_open)
