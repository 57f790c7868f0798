from collections import Counter
from pathlib import Path

import pytest
from gap_trees import gap_sentence
from penn_trees import converted
from toy_trees import sentence

from ccgformer import Corpus, InputError
from ccgformer.experiments.checks.suite import read_suite

ROOT = Path(__file__).parents[2]
ITEMS = {" ".join(item.words): item for item in read_suite()}

PLAYS = "(NP-SBJ-1 (NNP Marta)) (VP (VBZ plays) {})"
CELLO, OBOE, DIEGO = "(NP-2 (DT the) (NN cello))", "(NP=2 (DT the) (NN oboe))", "(NP-SBJ=1 (NNP Diego))"
SENT = "(S (NP-SBJ (PRP We)) {} (. .))"
MAYOR, LETTER = "(NP=1 (DT the) (NN mayor))", "(NP=2 (DT a) (NN letter))"
PRESS, COPY = "(NP=1 (DT the) (NN press))", "(NP=2 (DT a) (NN copy))"
DELETE = """(SBARQ (WHNP-1 (WP What)) (SQ (VBD did) (NP-SBJ (PRP you)) (VP (VB delete) (NP (-NONE- *T*-1))
    (PP-TMP (IN before) (S-NOM (NP-SBJ (-NONE- *)) (VP (VBG saving) {}))))) (. ?))"""
TRUNK = """(S (NP-SBJ (DT The) (NN trunk)) (VP (VBD was) (ADJP-PRD (RB too) (JJ heavy) {})) (. .))"""
LIFT = "(S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB lift) {})))"
TRACE = "(NP (-NONE- *T*-1))"
PLAYING = "(VP (VBG playing) (NP (DT a) (NN guitar)))"
THERE = "(S (NP-SBJ (EX There)) (VP (VBZ is) {}) (. .))"
CATS = r"{S[dcl] %s .:. }"

# For one sentence of the suite: its sound analyses, and wrong ones with much the same supertags.
ANALYSES = {
    "gapping": (
        [f"(S (S {PLAYS.format(CELLO)}) (CC and) (S {DIEGO} {OBOE}) (. .))"],
        [f"(S {PLAYS.format(f'(NP (NP {CELLO} (CC and) (NP (NNP Diego))) (NP-ADV (DT the) (NN oboe)))')} (. .))"],
    ),
    "cluster": (
        [SENT.format(f"(VP (VP (VBD sent) {MAYOR} {LETTER}) (CC and) (VP {PRESS} {COPY}))")],
        [
            SENT.format(f"(VP (VBD sent) {MAYOR} (NP {LETTER} (CC and) (NP {PRESS} (NP-ADV (DT a) (NN copy)))))"),
            SENT.format(f"(VP (VBD sent) (NP (NP {MAYOR} (NP-ADV (DT a) (NN letter))) (CC and) {PRESS}) {COPY})"),
        ],
    ),
    "parasitic gap": ([DELETE.format(TRACE)], [DELETE.format("")]),
    "too": (
        [
            TRUNK.format(f"(SBAR (WHNP-1 (-NONE- 0)) {LIFT.format(TRACE)})"),
            CATS
            % r"""{S[dcl] {NP The:DET trunk:N } {IV was:(S[dcl]\NP)/(S[adj]\NP) {S[adj]\NP
            {(S[adj]\NP)/((S[to]\NP)/NP) too:((S[adj]\NP)/((S[to]\NP)/NP))/(S[adj]\NP) heavy:S[adj]\NP }
            {(S[to]\NP)/NP to:(S[to]\NP)/(S[b]\NP) lift:(S[b]\NP)/NP } } } }""",
        ],
        [TRUNK.format(LIFT.format(""))],
    ),
    "participle": (
        [THERE.format(f"(NP-PRD (NP (DT no) (NN man)) {PLAYING})")],
        [THERE.format(f"(NP-PRD (DT no) (NN man)) (S-ADV (NP-SBJ (-NONE- *)) {PLAYING})")],
    ),
    "bound": (
        [
            CATS
            % r"""{S[dcl] {NP {N {N/N {(N/N)/(N/N) At:((N/N)/(N/N))/(S[asup]\NP) least:S[asup]\NP } three:N/N }
            cats:N } } sleep:IV }"""
        ],
        [
            CATS
            % r"{S[dcl] {S/S At:(S/S)/(S[asup]\NP) least:S[asup]\NP } {S[dcl] {NP {N three:N/N cats:N } } sleep:IV } }"
        ],
    ),
}


@pytest.mark.parametrize("name", ANALYSES)
def test_sound_analyses_pass_and_wrong_ones_fail(name):
    for is_sound, texts in zip((True, False), ANALYSES[name], strict=True):
        for text in texts:
            parse = converted(text) if text.startswith("(") else sentence(text)
            assert (ITEMS[" ".join(parse.tokens)].faults(parse) == []) == is_sound, text


@pytest.mark.parametrize(
    ("conditions", "faults"),
    [
        ("2.1>1 2.1>4 2>3 3~2 ^2 1=N !1>2 1>2|2>1", []),
        ("2.1>1", ["!reads.1>Sue"]),
        ("2.2>1", ["reads.2>Ann", "!reads.2>novels", "!reads.2>poems"]),
        ("!2>5 ^1 1=NP 1~3 =S[q]", ["!reads>poems", "^Ann", "Ann=NP", "Ann~novels", "=S[q]"]),
    ],
)
def test_each_kind_of_condition(conditions, faults, tmp_path):
    (path := tmp_path / "suite.txt").write_text(
        f"# a\n: {conditions}\n{{Ann}} {{reads}} {{novels}} and {{Sue}} {{poems}}"
    )
    assert read_suite(path)[0].faults(gap_sentence("gapping")) == faults


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# a\n: 3>1\n{otters} {swim}\n", r"suite\.txt:3: '3>1' needs word 3"),
        ("# a\n: 2->1\n{otters} {swim}\n", r"suite\.txt:3: '2->1' above is not a condition"),
        ("# a\n{otters} {swim}\n", r"suite\.txt:2: put a line"),
        ("% nothing\n", "holds no sentences"),
    ],
)
def test_a_faulty_suite_is_refused(text, message, tmp_path):
    (path := tmp_path / "suite.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_suite(path)


def test_each_construction_has_15_sentences_and_none_is_trained_on():
    assert min(Counter(item.construction for item in ITEMS.values()).values()) >= 15
    trained_on = {
        " ".join(one.tokens) for name in ("sample", "questions") for one in Corpus(ROOT / "treebanks" / name).read()
    }
    trained_on |= set((ROOT / "training/adapting/rehearsal.txt").read_text().splitlines())
    assert {" ".join(item.words) for item in read_suite()} & trained_on == set()
