"""How much structure each token adds to a derivation.

Counts come from the best hypothesis just after the token, which need not continue the one that was best before it. With
`final_` before their names, they follow the most incremental way to build the finished parse instead.

- `stack_depth`: the trees on the stack. At 1, all words so far are connected.
- `nodes_right`: the inner nodes, unary ones included, that end at the token in the normal-form derivation of the words
  so far. A node that later words extend counts again at each.
- `nodes_left`: the same in the left-branching derivation, which raises subjects and composes as early as it can.
- `nodes_revealing`: the nodes that the parser builds at the token. An adjunction is one.
- `applications`, `compositions`, `raisings`: those of them that each kind of rule builds. Type changing, coordination,
  substitution and punctuation are in none.
- `locality`: for each binary one, the distance from the last token of its left part, summed. Only tokens with a letter
  or digit count, and absorbing punctuation costs nothing.
- `reveals`: the right adjuncts and conjuncts that are attached by revealing.
- `rotations`: the forward compositions that are rotated to keep the tree right-branching.
- `dependencies`: the dependencies that the token completes.
- `open_dependencies`: those that must be kept in mind after it: the arguments that the stack's trees still seek, on
  either side. A modifier seeks one thing to modify, a conjunct its first conjunct, and a raised subject its verb.

The counts by rule are of the kind that Kajikawa and others use, and `locality` is in the spirit of Isono's category
locality theory. Neither has been checked against those authors' code or figures, so report the definitions above.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from ...data_loading.sentences import Sentence
from ...modeling.ccg.category import Category
from ...modeling.ccg.dependencies import dependencies
from ...modeling.ccg.derivation import Derivation
from ...modeling.ccg.matching import is_adjunct, is_raised
from ...modeling.ccg.normal_form import normal_form
from ...modeling.ccg.rules import GLUE, PUNCT_LEFT, PUNCT_RIGHT, Rule, adjunction
from ...modeling.parser.system.oracle import OracleError, left_branching_ends, oracle
from ...modeling.parser.system.spine import rotations, to_derivation
from ...modeling.parser.system.transitions import SHIFT, Action, Stack, State, advance
from ..columns import COUNTS, FINAL_COUNTS, Measures, combined

logger = logging.getLogger(__name__)

_REMEMBERED = 16  # Trees whose dependencies are kept, since the next few tokens join them.


def prefix_counts(before: State, actions: Iterable[Action], tokens: Sequence[str]) -> Measures:
    """The counts at the token that these actions read, in the analysis as it stands after them."""
    counts, after = _action_counts(before, actions, tokens)
    right, left = _node_ends(*_derivations(after.stack))
    return counts | {"nodes_right": right[after.words - 1], "nodes_left": left[after.words - 1]}


def final_counts(sentence: Sentence, sizes: Sequence[int]) -> list[Measures]:
    """The `final_` columns of each word, from a whole tree. `sizes` says how many tokens each word has."""
    failure = [dict.fromkeys(FINAL_COUNTS) | {"final_failed": 1} for _ in sizes]
    if sentence.tree is None:
        return failure
    try:
        actions = oracle(sentence.tree).actions
    except OracleError as error:
        logger.warning("%s has no final counts, because the transitions cannot build it: %s", sentence.name, error)
        return failure
    right, left = _node_ends(sentence.tree, normal_form(sentence.tree))
    shifts = [end for end, action in enumerate(actions, 1) if action == SHIFT]
    state, by_token = State(), []
    for token, (start, end) in enumerate(pairwise([0, *shifts])):
        counts, state = _action_counts(state, actions[start:end], sentence.tokens)
        by_token.append(counts | {"nodes_right": right[token], "nodes_left": left[token]})
    words = [combined(by_token[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]
    status = {"final_failed": int(sentence.tree.rule is GLUE)}
    return [{f"final_{name}": word[name] for name in COUNTS} | status for word in words]


def _node_ends(tree: Derivation, normal: Derivation) -> tuple[Counter[int], Counter[int]]:
    """How many inner nodes end at each token, in the right-branching derivation and in the left-branching one."""
    right = (node.end - 1 for node in normal.nodes() if node.children and node.rule is not GLUE)
    return Counter(right), Counter(left_branching_ends(tree))


def _action_counts(before: State, actions: Iterable[Action], tokens: Sequence[str]) -> tuple[Measures, State]:
    state, kinds, rotated, rules, locality = before, Counter[str](), 0, list[Rule](), 0
    for action in actions:
        if rule := _rule(action, state):
            rules.append(rule)
            if rule.arity == 2 and rule not in (PUNCT_LEFT, PUNCT_RIGHT):
                # The left part ends just before the right one, which is on top of the stack.
                locality += sum(any(map(str.isalnum, one)) for one in tokens[state.stack.tree[0].start : state.words])
        if action.kind == "BINARY" and isinstance(action.value, Rule):
            rotated += rotations(action.value, state.stack.below.tree, state.stack.tree)
        kinds[action.kind] += 1
        state = advance(state, action)
    joined = kinds["BINARY"] + kinds["ADJOIN"]  # So many trees of the earlier stack are now part of the top one.
    counts = {
        "stack_depth": state.stack.depth,
        "nodes_revealing": kinds["UNARY"] + joined,
        "reveals": kinds["REVEAL"],
        "rotations": rotated,
        "dependencies": len(_links(state, 1, tokens) - _links(before, joined, tokens)),
        "open_dependencies": sum(_sought(tree[0].category) for tree in state.trees()),
        "applications": sum(bool(rule.direction) and not rule.degree for rule in rules),
        "compositions": sum(rule.degree > 0 and not rule.substitutes for rule in rules),
        "raisings": sum(rule.name in (">T", "<T") for rule in rules),
        "locality": locality,
    }
    return counts, state


def _sought(category: Category) -> int:
    if category.is_conjunct or is_adjunct(category) or is_raised(category):
        return 1
    return 1 + _sought(category.result) if category.is_functor else 0


def _rule(action: Action, state: State) -> Rule | None:
    """The rule of the node that the action builds in this state, if it builds one."""
    if isinstance(action.value, int):
        return adjunction(state.candidates()[action.value].category, state.stack.tree[0].category)
    return action.value if isinstance(action.value, Rule) else None


def _links(state: State, trees: int, tokens: Sequence[str]) -> set[tuple]:
    """The dependencies within the top trees of the stack."""
    links: set[tuple] = set()
    stack, end = state.stack, state.words
    for _ in range(trees):
        links |= _top_links(stack, tuple(tokens[:end]))
        stack, end = stack.below, stack.tree[0].start
    return links


@lru_cache(_REMEMBERED)
def _top_links(stack: Stack, tokens: tuple[str, ...]) -> frozenset[tuple]:
    return frozenset(link.labelled for link in dependencies(_derivations(stack)[1], tokens))


@lru_cache(1)
def _derivations(stack: Stack) -> tuple[Derivation, Derivation]:
    """The top tree as it stands, and in normal form."""
    tree = to_derivation(stack.tree)
    return tree, normal_form(tree)
