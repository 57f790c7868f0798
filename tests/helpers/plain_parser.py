"""The slow, obvious twins of the parser's scorer, search and finder of updates: one hypothesis at a time."""

import math
from typing import NamedTuple

import numpy as np
import torch
from parser_toys import scorer_for

from ccgformer.modeling.parser.network.node_features import node_features, site_features
from ccgformer.modeling.parser.search.histories import SHIFT_ID
from ccgformer.modeling.parser.system.transitions import EMPTY, State


class Entry(NamedTuple):
    score: float
    actions: tuple
    state: State


START = Entry(0.0, (), State())


class PlainParser:
    """For one sentence."""

    def __init__(self, model, tokenizer, words, options=None, pins=None):
        self.scorer, self.length = scorer_for(model, tokenizer, [words]), len(words)
        self.grammar, self.config, self.network = model.grammar, model.config, model.network
        self.options, self.pins = options, pins or [None] * len(words)
        self.gap = math.inf if options is None or options.prune is None else options.prune
        self.vectors = {EMPTY: self.network.empty_stack()}

    def vector(self, stack, end):
        if stack not in self.vectors:
            features = torch.tensor([node_features(self.grammar, stack.tree[0], stack.tree[-1], 0, end)])
            below = self.vector(stack.below, stack.tree[0].start)
            node = self.network.nodes(self.scorer.tables, features)
            self.vectors[stack] = self.network.push(node, below, torch.tensor([0]))
        return self.vectors[stack]

    def scores(self, state):
        """Of all the grammar's actions, and minus infinity for the illegal ones."""
        scorer, grammar, word = self.scorer, self.grammar, torch.tensor([state.words])
        stack = self.vector(state.stack, state.words - (state.phase == "tag"))
        vector = self.network.states(scorer.tables, stack, torch.tensor([0]), word)
        if state.phase == "tag":
            values = scorer.tag_scores(vector, word)
        elif state.phase == "parse":
            values = scorer.parse_scores(vector, [grammar.choices(state.stack)])
        elif state.phase == "adjoin":
            values = scorer.adjoin_scores(vector, np.array([*site_features(grammar, 0, state.stack, 0)]))
        else:
            tags = [grammar.supertag_ids.get(tag, -1) for tag in state.last_tags(self.config.hindsight)]
            values = scorer.word_scores(vector, word + 1, torch.tensor([tags]))
        first = grammar.legal(state)[0]
        return torch.nn.functional.pad(
            values[0], (first, len(grammar.actions) - first - len(values[0])), value=-math.inf
        )

    def along(self, actions):
        """The scores [steps, actions] at each state of a sequence."""
        state, rows = State(), []
        for action in actions:
            rows.append(self.scores(state))
            state = self.grammar.advance(state, action)
        return torch.stack(rows)

    def has_ended(self, entry):
        return entry.state.phase == "word" and entry.state.words == self.length

    def children(self, entry):
        scores, actions = self.scores(entry.state).tolist(), self.grammar.legal(entry.state)
        if entry.state.phase == "tag" and (pin := self.pins[entry.state.words - 1]) is not None:
            actions = [actions[pin]]
        for action in actions:
            child = Entry(
                entry.score + scores[action], (*entry.actions, action), self.grammar.advance(entry.state, action)
            )
            penalty = self.options.penalty(child.state, self.grammar) if self.options and self.has_ended(child) else 0
            yield child._replace(score=child.score - penalty)

    def every_sequence(self):
        found, pending = {}, [START]
        while pending:
            if self.has_ended(entry := pending.pop()):
                found[entry.actions] = entry.score
            else:
                pending += self.children(entry)
        return found

    def best_of(self, entries):
        entries = sorted(entries, key=lambda entry: -entry.score)
        return [entry for entry in entries if entry.score >= entries[0].score - self.gap][: self.options.beam]

    def step(self, beam):
        return self.best_of(child for entry in beam for child in self.children(entry))

    def read_word(self, beam):
        waiting = []
        while beam and (self.config.action_scores == "local" or len(waiting) < self.options.beam):
            beam = self.step(beam)
            waiting += [entry for entry in beam if entry.state.phase == "word"]
            beam = [entry for entry in beam if entry.state.phase != "word"]
            if self.options.merge and not all(map(self.has_ended, waiting)):
                waiting = [*{outline(one.state): one for one in sorted(waiting, key=lambda one: one.score)}.values()]
        return self.best_of(waiting)

    def search(self):
        beam, finished = [START], []
        if self.options.search == "word":
            for _ in range(self.length):
                beam = self.read_word(beam[: self.options.word_beam])
            return beam
        while beam := self.step(beam):
            finished += filter(self.has_ended, beam)
            beam = [entry for entry in beam if not self.has_ended(entry)]
        return self.best_of(finished)

    def updates(self, gold_actions):
        """Each one's gold prefix and competitors, as actions."""
        config, by_word = self.config, self.options.search == "word"
        gold, beam, finished, updates = START, [START], [], []
        for action in gold_actions:
            (gold,) = (child for child in self.children(gold) if child.actions[-1] == action)
            if by_word and action != SHIFT_ID:
                continue
            beam = self.read_word(beam)[: self.options.word_beam] if by_word else self.step(beam)
            others = [one for one in beam if one.actions != gold.actions]
            fell_out, at_end = len(others) == len(beam), self.has_ended(gold)
            others = sorted(others + finished * at_end, key=lambda one: -one.score)
            violations = [one for one in others if one.score + config.margin > gold.score]
            if not (at_end or fell_out or (config.objective == "bso" and others and violations == others)):
                finished += filter(self.has_ended, beam)
                beam = [one for one in beam if not self.has_ended(one)]
                continue
            against = others if config.objective == "crf" else violations[: None if config.violations == "all" else 1]
            updates += [(gold.actions, {one.actions for one in against})] if against else []
            if config.beam_update == "early":
                break
            beam, finished = [gold], []
        return updates


def outline(state):
    spine = frozenset(node.category for node in state.stack.tree)
    return *(tree[0].category for tree in state.trees()), *state.last_tags(2), spine
