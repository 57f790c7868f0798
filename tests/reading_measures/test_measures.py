import csv
import io
import math
import re

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from parser_toys import random_parser
from toy_trees import BREAD, FIGS, GOAT, TREEBANK, sentence

from ccgformer import Category, InputError, measures
from ccgformer.inference.predictor import Predictor
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.parser.network.scorer import Scorer
from ccgformer.modeling.parser.search.histories import SHIFT_ID
from ccgformer.modeling.parser.search.stream import word_stream
from ccgformer.modeling.parser.system.oracle import oracle
from ccgformer.modeling.parser.system.spine import to_derivation
from ccgformer.modeling.parser.system.transitions import SHIFT, State, advance
from ccgformer.reading_measures.columns import IN_BITS, PHRASE_COUNTS
from ccgformer.reading_measures.words.beam_measures import instances
from ccgformer.reading_measures.words.derivation_counts import final_counts, prefix_counts
from ccgformer.reading_measures.words.lockstep import read_together
from ccgformer.reading_measures.words.phrase_counts import phrase_counts
from ccgformer.reading_measures.words.read_ahead import ReadAhead
from ccgformer.reading_measures.words.sentences import SentenceMeasurer

COUNTS = ("stack_depth", "nodes_right", "nodes_left", "nodes_revealing", "reveals", "rotations", "dependencies")
COMBINATIONS = ("applications", "compositions", "raisings", "locality")
CHAIN = r"{S[dcl] We:NP {IV can:(S[dcl]\NP)/(S[b]\NP) {S[b]\NP bake:(S[b]\NP)/NP it:NP } } }"
AUTO = r"(<T S[dcl] 0 2> (<T S[dcl] 1 2> (<L NP X X We NP>) (<L S[dcl]\NP X X swim S[dcl]\NP>) ) (<L . . . . .>) )"


@pytest.fixture(scope="module")
def parser(backbones):
    return Predictor(*random_parser("subwords", backbones))


@pytest.fixture(scope="module")
def folder(parser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generative")
    parser.model.save_pretrained(folder)
    parser.tokenizer.save_pretrained(folder)
    return folder


def digits(rows, prefix="", names=COUNTS):
    return " ".join("".join(str(row[prefix + name]) for row in rows) for name in names)


# Each group has a digit a token: depth, right, left and revealing nodes, reveals, rotations, dependencies.
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GOAT, "1121 0003 1102 1102 0000 0001 0102"),
        (BREAD, "11111 00221 10221 11211 00010 00100 01110"),
        (FIGS, "11121 00005 11004 11202 00001 00100 01101"),
    ],
)
def test_final_counts_of_the_worked_examples(text, expected):
    example = sentence(text)
    assert digits(final_counts(example, [1] * len(example.tokens)), "final_") == expected


# Applications, compositions, raisings and locality.
@pytest.mark.parametrize(
    ("text", "expected"),
    [(GOAT, "0002 0100 1000 0103"), (BREAD, "00110 01000 10000 01110"), (FIGS, "00100 01000 10000 01103")],
)
def test_combinations_of_the_worked_examples(text, expected):
    example = sentence(text)
    assert digits(final_counts(example, [1] * len(example.tokens)), "final_", COMBINATIONS) == expected


@pytest.mark.parametrize("wrapper", ["{}", "( {})", "(ROOT {})"])
def test_each_strategy_announces_every_phrase_once(wrapper):
    tree = "(S (NP (DT The) (NN otter)) (VP (VBD swam) (PP (IN past) (NP (NNS weirs)))) (. .))"
    assert digits(phrase_counts(wrapper.format(tree), [1] * 6), "", PHRASE_COUNTS) == "201110 010031 111110"
    assert digits(phrase_counts(wrapper.format(tree), [4, 2]), "", PHRASE_COUNTS) == "41 14 41"


def test_a_chain_of_compositions_rotates_link_by_link():
    assert [row["final_rotations"] for row in final_counts(sentence(CHAIN), [1] * 4)] == [0, 0, 1, 2]


def test_incremental_counts_see_only_the_prefix():
    example, state, actions, rows = sentence(BREAD), State(), [], []
    for action in oracle(example.tree).actions:
        actions.append(action)
        if action == SHIFT:
            rows.append(prefix_counts(state, actions, example.tokens))
            while actions:
                state = advance(state, actions.pop(0))
    assert digits(rows) == "11111 11321 11221 11211 00010 00100 01110"


@pytest.mark.parametrize("text", TREEBANK)
def test_each_dependency_is_completed_once(text):
    example = sentence(text)
    (whole,) = final_counts(example, [len(example.tokens)])
    assert whole["final_dependencies"] == len(dependencies(example.tree, example.tokens))
    assert (whole["final_stack_depth"], whole["final_failed"]) == (1, 0)


WORDS = st.lists(
    st.sampled_from(["Mr.", "otters", "can't", "do", "n't", "swim.", "(", ".", "Xylophonists,"]), max_size=9
)


@pytest.mark.parametrize("context", [{}, {"context": True, "window": 40}])
@settings(max_examples=12)
@given(start=WORDS, ending=WORDS)
def test_later_words_change_no_bit_of_an_earlier_row(context, parser, start, ending):
    options = {"beam": 3, "follow": "1=NP", **context}
    rows, longer = measures(start, parser, **options), measures(start + ending, parser, final=True, **options)
    assert len(rows) == len(start) and all(
        row.items() <= other.items() for row, other in zip(rows, longer, strict=False)
    )


@pytest.mark.parametrize("name", ["subwords", "gen", "fit"])
def test_reading_ahead_gives_what_a_stream_gives(name, backbones):
    """The sentence is longer than the window."""
    model, tokenizer = random_parser(name, backbones, window=40)
    stream, tokens = word_stream(model, tokenizer, beam=3), ["Xylophonists", "crack", "otters"] * 12
    ahead = stream.fork()
    ahead.expect(tokens, list(ReadAhead(stream.encoder)(tokens, 40)))
    for token in tokens:
        slow, fast = stream.feed(token), ahead.feed(token)
        assert [one.score for one in fast.hypotheses] == pytest.approx([one.score for one in slow.hypotheses], abs=1e-3)
    assert model.word_pieces(tokenizer).count(tokens) > 60


@pytest.mark.parametrize("name", ["subwords", "gen", "fit"])
def test_sentences_read_together_give_what_each_stream_gives(name, backbones):
    start = word_stream(*random_parser(name, backbones), beam=20, word_beam=20, prune=math.inf, merge=False)
    sentences = [["We", "swim"], ["otters", "crack", "the", "shells", "often", "."], ["Figs"]] * 2
    streams = [start.fork() for _ in sentences]
    for stream, tokens in zip(streams, sentences, strict=True):
        stream.expect(tokens, list(ReadAhead(start.encoder)(tokens, 40)))
    for tokens, steps in zip(sentences, read_together(streams, with_ends=True), strict=True):
        alone = start.fork()
        alone._stacks._shares = False
        alone._stacks.distinct = lambda rows, _: (np.arange(len(rows)),) * 2
        slow = [alone.feed(token) for token in tokens[:-1]]
        slow += [alone.fork().feed(tokens[-1], last=last) for last in (False, True)]
        for one, other in zip(slow, steps, strict=True):
            scores = [[hypothesis.score for hypothesis in step.hypotheses] for step in (one, other)]
            assert scores[0] == pytest.approx(scores[1], abs=1e-3)
            for name in ("tags_before", "tags_after", "scores_after"):
                torch.testing.assert_close(getattr(one, name), getattr(other, name), atol=1e-3, rtol=0)


def test_context_changes_the_surprisals_of_later_sentences_only(parser):
    words = ["We", "swim.", "We", "swim."]
    alone, joined = measures(words, parser, beam=3), measures(words, parser, beam=3, context=True)
    for name in ("surprisal", "lm_surprisal"):
        assert [row[name] for row in alone[2:]] == [row[name] for row in alone[:2]] == [row[name] for row in joined[:2]]
        assert abs(joined[2][name] - alone[2][name]) > 1e-4


@pytest.mark.parametrize("name", ["subwords", "gen"])
def test_surprisal_splits_into_a_divergence_and_a_mean_surprisal(name, backbones):
    parser, words = Predictor(*random_parser(name, backbones)), ["otters", "crack", "the", "shells", "."]
    rows = measures(words, parser, beam=6)
    stream = word_stream(parser.model, parser.tokenizer, beam=6, word_beam=6, prune=math.inf, merge=False)
    total = 0.0
    for word, row in zip(words, rows, strict=True):
        step = stream.feed(word)
        prior, total = step.scores_before - total, step.log_probability
        likelihood = step.scores_after - step.scores_before
        posterior = (prior + likelihood).softmax(0)
        divergence = (posterior * (posterior.log() - prior)).sum().item() / math.log(2)
        assert row["syntactic_surprisal"] == pytest.approx(divergence, abs=1e-3) and row["syntactic_surprisal"] >= 0
        assert row["lexical_surprisal"] == pytest.approx(-(posterior @ likelihood).item() / math.log(2), abs=1e-3)
        assert row["lexical_surprisal"] == pytest.approx(row["surprisal"] - row["syntactic_surprisal"])
        assert row["lexical_surprisal"] > 0
    assert rows[0]["syntactic_surprisal"] == pytest.approx(0, abs=1e-6) and rows[1]["syntactic_surprisal"] > 0


def test_a_reading_is_the_share_of_the_beam_that_has_it(parser):
    stream = word_stream(parser.model, parser.tokenizer, beam=20)
    steps = [stream.feed(token) for token in ("We", "do", "n't", "swim")]
    tag = steps[-1].hypotheses[0].state.derivation().leaves()[1].category.text
    rows = measures(["We", "don't", "swim"], parser, beam=20, follow=[f"2={tag}", "1=N"])
    assert rows[0]["reading_1"] is None and rows[0]["reading_2"] > 0
    for row, step in zip(rows[1:], steps[2:], strict=True):
        weights = torch.tensor([one.score for one in step.hypotheses]).softmax(0)
        tags = [[leaf.category.text for leaf in one.state.derivation().leaves()] for one in step.hypotheses]
        expected = sum(weight for weight, own in zip(weights, tags, strict=True) if tag in own[1:3])
        assert row["reading_1"] == pytest.approx(float(expected), abs=1e-4) and expected > 0


def test_a_category_to_follow_may_leave_features_open():
    tags = [*map(Category.parse, [r"S[dcl]\NP", r"S[pss]\NP", r"S\NP", "NP[nb]/N"])]
    found = [instances(Category.parse(text), tags) for text in (r"S\NP", r"S[pss]\NP", "NP/N")]
    assert found == [set(tags[:3]), {tags[1]}, {tags[3]}]


def test_measures_follow_from_the_beam_and_a_word_takes_its_last_tokens_state(parser):
    tokens = ["Otters", "do", "n't", "swim", "."]
    stream = word_stream(parser.model, parser.tokenizer, beam=8)
    steps = [stream.feed(token) for token in tokens]
    rows, by_token = measures(["Otters", "don't", "swim."], parser, beam=8), measures(tokens, parser, beam=8)
    assert (rows[1]["stack_depth"], rows[1]["beam_entropy"]) == (
        by_token[2]["stack_depth"],
        by_token[2]["beam_entropy"],
    )

    tags = []
    for row, step in zip(by_token, steps, strict=True):
        weights = [math.exp(one.score - step.hypotheses[0].score) for one in step.hypotheses]
        assert row["beam_entropy"] == pytest.approx(
            -sum(w / sum(weights) * math.log2(w / sum(weights)) for w in weights)
        )
        assert 2 ** -row["supertag_surprisal"] == pytest.approx((step.tags_before.exp() @ step.tags_after.exp()).item())
        earlier, tags = tags, [leaf.category for leaf in step.hypotheses[0].state.derivation().leaves()]
        assert row["reanalysis"] == sum(old != new for old, new in zip(earlier, tags, strict=False))


def test_greedy_counts_add_up_to_the_stack(parser, monkeypatch):
    changes = Scorer.parse_scores

    def eager(*arguments):  # An untrained parser seldom reduces.
        scores = changes(*arguments)
        scores[:, SHIFT_ID] -= 50
        return scores

    monkeypatch.setattr(Scorer, "parse_scores", eager)
    words, stream = ["otters", "crack", "the", "shells"] * 3, word_stream(parser.model, parser.tokenizer, beam=1)
    state = [stream.feed(word) for word in words][-1].hypotheses[0].state
    inner = sum(bool(node.children) for tree in state.trees() for node in to_derivation(tree).nodes())
    rows = measures(words, parser, beam=1)
    assert sum(row["nodes_revealing"] for row in rows) == inner > 0
    assert sum(row["dependencies"] for row in rows) == len(dependencies(state.derivation(), words))
    assert not any(row["reanalysis"] or row["beam_entropy"] for row in rows)


def test_scores_that_are_no_probabilities_give_no_bits(backbones, caplog):
    (row,) = measures(["otters"], Predictor(*random_parser("fit", backbones)))
    assert not row.keys() & IN_BITS and row["stack_depth"] == 1
    assert caplog.text.count("not probabilities") == 1


def test_a_word_past_the_limit_fails_the_rest_of_its_sentence_only(parser):
    rows = measures(["We", "x" * 10_001, "swim.", "We"], parser, beam=2, final=True)
    assert [row["failed"] for row in rows] == [0, 1, 1, 0]
    assert rows[1]["surprisal"] is None and rows[0]["final_failed"] and rows[3]["surprisal"] == rows[0]["surprisal"]


@pytest.mark.parametrize(("words", "message"), [("We swim", "a list of words"), (["We", "a b"], "word 2 must be one")])
def test_bad_words_are_refused(words, message, parser):
    with pytest.raises(InputError, match=message):
        measures(words, parser)


def test_the_command_keeps_the_table(cli, folder, tmp_path):
    (path := tmp_path / "t.csv").write_text("Item;Word;surprisal\n007;Otters;NA\n007;don't;\n007;;x\n8;=SUM(A1);1,5\n")
    flags = ["--group", "item", "--model", folder, "--beam", 2, "--final"]
    status, out, _ = cli("measures", path, "--column", "word", *flags)
    rows = list(csv.DictReader(io.StringIO(out), delimiter=";"))
    assert status == 0 and "word" not in rows[0] and float(rows[0]["ccg_surprisal"]) > 0 and rows[0]["final_failed"]
    assert [[row[name] for name in ("Item", "Word", "surprisal", "word_number")] for row in rows] == [
        ["007", "Otters", "NA", "1"],
        ["007", "don't", "", "2"],
        ["007", "", "x", ""],
        ["8", "'=SUM(A1)", "1,5", "1"],
    ]


def test_formulas_are_written_as_text_unless_bare_cells_are_asked_for(cli, folder, tmp_path):
    (path := tmp_path / "t.csv").write_text("item,text\n1,Type =1+1 and ask @Maria\n")
    command = ["measures", path, "--column", "text", "--model", folder, "--beam", 2]
    safe, bare = ([*csv.DictReader(io.StringIO(cli(*command, *flag)[1]))] for flag in ([], ["--bare_cells"]))
    assert [row["word"] for row in safe] == ["Type", "'=1+1", "and", "ask", "'@Maria"]
    assert [row["word"] for row in bare] == ["Type", "=1+1", "and", "ask", "@Maria"]
    assert not [cell for row in safe for cell in row.values() if cell.startswith(("=", "@"))]


@pytest.mark.parametrize("flags", [["--context", "--window", 40, "--final"], ["--final_only"]])
def test_a_stopped_run_goes_on_to_the_same_files(flags, cli, folder, tmp_path, monkeypatch):
    story = "1,We swim.\n1,Xylophonists crack the shells.\n1,Otters don't dive (often).\n1,Figs sink.\n"
    (path := tmp_path / "t.csv").write_text(f"item,text\n{story}2,We bake.\n{story.replace('1,', '3,')}")
    calls, result, stop_at = [], SentenceMeasurer._result, None

    def watched(measurer, text, index, *rest):
        if index == stop_at or (len(calls) == stop_at and "--context" not in flags):
            raise KeyboardInterrupt
        calls.append(text[index][0].text)
        return result(measurer, text, index, *rest)

    def run(name, beam=2):
        files = ["--output", tmp_path / f"{name}.csv", "--save_trees", tmp_path / f"{name}.auto"]
        calls.clear()
        return cli(
            "measures", path, "--column", "text", "--group", "item", "--model", folder, "--beam", beam, *files, *flags
        )

    monkeypatch.setattr(SentenceMeasurer, "_result", watched)
    assert run("whole")[0] == 0 and len(calls) == 5
    stop_at = 2
    assert run("broken")[0] != 0 and not (tmp_path / "broken.csv").exists()
    stop_at = None
    status, _, error = run("broken", beam=3)
    assert status == 2 and "differs in beam" in error
    assert run("broken")[0] == 0 and calls == ["Otters", "Figs", "We"]
    for suffix in ("csv", "auto"):
        assert (tmp_path / f"broken.{suffix}").read_text() == (tmp_path / f"whole.{suffix}").read_text()
    assert re.findall(r"^ID=(\d+) ", (tmp_path / "broken.auto").read_text(), re.MULTILINE) == [*"123456789"]


def test_progress_shows_at_a_terminal(cli, folder, tmp_path, monkeypatch):
    (path := tmp_path / "t.csv").write_text("word\nWe\nswim\n")
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    status, out, _ = cli("measures", path, "--column", "word", "--model", folder, "--beam", 2)
    assert (status, out.count("\n")) == (0, 3) and "2/2" in terminal.getvalue()


def test_the_command_takes_corrected_trees(cli, folder, tmp_path):
    path, trees = tmp_path / "t.tsv", tmp_path / "t.auto"
    trees.write_text(AUTO)

    def run(text):
        path.write_text(f"id\ttext\n1\t{text}\n")
        return cli("measures", path, "--column", "text", "--model", folder, "--beam", 2, "--trees", trees)

    rows = csv.DictReader(io.StringIO(run("We swim.")[1]), delimiter="\t")
    assert [(row["word"], row["final_nodes_right"]) for row in rows] == [("We", "0"), ("swim.", "2")]
    for text, message in (
        ("We dive.", "t.tsv:2 has 'dive.'"),
        ("We", "goes on after"),
        ("We swim. Yes", "ends before"),
    ):
        status, out, error = run(text)
        assert (status, out) == (2, "") and message in error and "t.auto" in error
