"""What a parser learns from its treebank apart from weights: its actions, numbered, and which are legal when."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..ccg.category import Category
from ..ccg.rules import COMBINATORS, LEXICAL, Rule, attaches_leftwards
from ..errors import InputError
from .oracle import OracleError, Replay
from .spine import MAX_SPINE, sites
from .transitions import REVEAL, SHIFT, WORD, Action, Situation, State, advance, outcome, situation

_MAX_MEMO = 2**18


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
    ) -> None:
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
        node_rules = dict.fromkeys((LEXICAL, *COMBINATORS, *self.rules))
        self.rule_ids = {rule: number for number, rule in enumerate(node_rules, 1)}

        # A treebank can have thousands of rules that each fit just one category or pair; () keys the general ones.
        self._rules_by_children: dict[tuple[Category | None, ...], list[int]] = defaultdict(list)
        for number, rule in enumerate(self.rules, 2):
            self._rules_by_children[rule.categories[:-1] if rule.name in ("tc", "tc2") else ()].append(number)
        self._memo: dict[Situation, tuple[tuple[int, ...], tuple[int, ...]]] = {}

    @classmethod
    def learn(cls, replays: Iterable[Replay]) -> "Grammar":
        """The smallest grammar that allows these oracle sequences. Their order makes no difference."""
        actions: set[Action] = set()
        results: set[Category] = set()
        roots: set[Category] = set()
        for replay in replays:
            actions.update(replay.actions)
            results.update(replay.results)
            if replay.state.stack.depth == 1:
                roots.add(replay.state.stack.tree[0].category)
        if not actions:
            raise InputError("there is no derivation to learn a grammar from")
        supertags = sorted((value for _, value in actions if isinstance(value, Category)), key=str)
        rules = sorted((value for _, value in actions if isinstance(value, Rule)), key=str)
        return cls(supertags, rules, results, roots)

    def legal(self, state: State) -> Sequence[int]:
        """The ids of the legal actions, ascending and never empty. The result is hashable, to key a mask on."""
        if state.phase == "parse":
            key = situation(state.stack)
            plain, revealing = self._memo.get(key) or self._work_out(key)
            return revealing if revealing and sites(state.stack.below.tree, key[1]) else plain
        if state.phase == "tag":
            return self.tag_actions
        if state.phase == "word":
            return (self.word_action,)
        return self.adjoin_actions[: len(state.sites)]

    def _work_out(self, key: Situation) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The legal actions without REVEAL and, if the top tree is the kind that adjoins, with it."""
        left, right, _, _ = key
        fitting = (
            number for children in ((), (right,), (left, right)) for number in self._rules_by_children.get(children, ())
        )
        reductions = sorted(number for number in fitting if outcome(self.rules[number - 2], key) in self.results)
        if len(self._memo) >= _MAX_MEMO:
            self._memo.clear()
        self._memo[key] = (0, *reductions), (0, 1, *reductions) if left and attaches_leftwards(right) else ()
        return self._memo[key]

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

    def to_json(self) -> dict[str, Any]:
        return {
            "supertags": [tag.text for tag in self.supertags],
            "rules": [rule.to_json() for rule in self.rules],
            "results": sorted(category.text for category in self.results),
            "roots": sorted(category.text for category in self.roots),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Grammar":
        for key in ("supertags", "rules", "results", "roots"):
            if not isinstance(data.get(key), list):
                raise InputError(f"the grammar has no list of {key}")
        supertags, results, roots = (map(Category.parse, data[key]) for key in ("supertags", "results", "roots"))
        return cls(supertags, map(Rule.from_json, data["rules"]), results, roots)
