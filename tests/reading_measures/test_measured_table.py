import logging
import re

import pytest
from parser_toys import random_parser

from ccgformer import InputError, measure_table, measures
from ccgformer.inference.predictor import Predictor
from ccgformer.reading_measures.words.word_measures import WordMeasurer


@pytest.fixture(scope="module")
def parser(backbones):
    return Predictor(*random_parser("subwords", backbones))


@pytest.fixture
def measure(parser, tmp_path):
    def run(table, column="text", model=parser, **options):
        (path := tmp_path / "t.csv").write_text(table.replace(";", "\n"))
        return measure_table(path, column, model, **{"beam": 3} | options)

    return run


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("item,text;1,We all | don't swim.", {"marker": "|"}),
        ("item,1,2;1,We all,don't swim.", {"column": "1,2"}),
        ("item,region,text;1,1,We all;1,2,don't swim.", {"region": "region"}),
        ("item,region,text;1,1,We;,1,all;,2,don't;,2,swim.", {"region": "region", "group": "item"}),
    ],
)
def test_a_region_sums_its_words_and_ends_in_its_last_words_state(table, options, measure, parser):
    words = measures(["We", "all", "don't", "swim."], parser, beam=3, final=True, follow="1=N")
    rows = measure(table, by="region", final=True, follow="1=N", **options)
    described = [
        [row[name] for name in ("item", "region", "region_text", "region_words", "word_number")] for row in rows
    ]
    assert described == [["1", "1", "We all", 2, 1], ["1", "2", "don't swim.", 2, 3]]
    for name in ("surprisal", "lm_surprisal", "lexical_surprisal", "locality", "final_nodes_left"):
        assert column(rows, name) == pytest.approx([sum(column(part, name)) for part in (words[:2], words[2:])])
    for name in ("stack_depth", "final_stack_depth", "beam_entropy", "reading_1"):
        assert column(rows, name) == column(words[1::2], name)
    assert column(measure(table, **options), "region") == ["1", "1", "2", "2"]


def test_an_empty_region_keeps_its_row(measure):
    rows = measure("a,b,c;We,,swim", ["a", "b", "c"], by="region")
    assert column(rows, "region_words") == [1, 0, 1] and rows[1]["surprisal"] is None


def test_a_column_that_varies_within_a_region_is_left_empty(measure, caplog):
    rows = measure("roi,text,rt;a,We,300;a,all,310;b,swim,320", region="roi", by="region")
    assert column(rows, "rt") == ["", ""] and "left empty: rt" in caplog.text


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("reader,zone,text;a,1,We;b,1,We;a,2,swim.;b,2,swim.", {}),
        ("reader,zone,text;b,2,swim.;a,1,We;a,2,swim.;b,1,We", {"position": "zone"}),
        ("reader,zone,text;a,1,We;a,2,swim.;b,1,We;b,2,swim.", {"group": "reader", "context": True}),
    ],
)
def test_each_readers_rows_get_values_that_are_measured_once(table, options, measure, parser, monkeypatch):
    expected = {row["word"]: row["surprisal"] for row in measures(["We", "swim."], parser, beam=3)}
    calls, sentence = [], WordMeasurer._sentence
    monkeypatch.setattr(WordMeasurer, "_sentence", lambda *arguments: calls.append(1) or sentence(*arguments))
    rows = measure(table, **options)
    assert [",".join(list(row.values())[:3]) for row in rows] == table.split(";")[1:] and len(calls) == 1
    assert column(rows, "surprisal") == [expected[text] for text in column(rows, "text")]


def test_context_runs_through_an_items_rows_and_no_further(measure, parser):
    rows = measure("item,text;1,We swim.;1,We dive;2,We dive", group="item", context=True)
    story = measures(["We", "swim.", "We", "dive"], parser, beam=3, context=True)
    assert column(rows, "lm_surprisal") == column(story + measures(["We", "dive"], parser, beam=3), "lm_surprisal")


def test_another_language_model_serves_any_parser(measure, backbones):
    other = Predictor(*random_parser("fit", backbones))
    (row,) = measure("text;We", model=other, lm=backbones.gpt2, context=True)
    assert row["lm_surprisal"] == measure("text;We")[0]["lm_surprisal"] and "surprisal" not in row


def test_the_word_to_follow_can_differ_by_row(measure):
    rows = measure("text,at,tag;We swim.,1,N;We swim.,2.0,NP;We swim.,,N", follow="at=tag")
    assert [value is None for value in column(rows, "reading_1")] == [False, False, True, False, True, True]
    assert rows[3]["reading_1"] == measure("text;We swim.", follow="2=NP")[1]["reading_1"]


@pytest.mark.parametrize("how", ["final", "final_only"])
def test_saved_trees_give_the_same_counts_back_with_no_model(how, measure, tmp_path):
    table, trees = f"text;We (all) don't swim.;{'x' * 10_001} swims.;Otters.", tmp_path / "t.auto"
    rows = measure(table, save_trees=trees, **{how: True})
    again = measure(table, model="no such model", trees=trees, final_only=True)
    assert ("surprisal" in rows[0]) == (how == "final") and rows[0]["final_nodes_right"] is not None
    assert all(row.items() <= other.items() for row, other in zip(again, rows, strict=True))


def test_a_root_constrains_the_final_parse_alone(measure, backbones, tmp_path):
    free, rooted = measure("text;figs"), measure("text;figs", final=True, roots=["NP"], save_trees=tmp_path / "a")
    assert free[0].items() <= rooted[0].items() and re.search(r"\n\(<[TL] NP ", (tmp_path / "a").read_text())
    whole = Predictor(*random_parser("full", backbones))
    assert column(measure("text;figs", model=whole, final_only=True, roots=["N"]), "final_nodes_right") == [0]


def test_penn_trees_are_matched_to_the_words(measure, tmp_path):
    (trees := tmp_path / "t.mrg").write_text(
        "( (S (`` ``) (NP (-NONE- *)) (VP (VB Do) (RB n't) ('' '') (NP (NNP U.S.))) (. .)) )\n(NP (NN Fish))\n"
    )
    rows = measure("text;“Don’t” U.S.;Fish", penn_trees=trees, rows="sentences")
    assert column(rows, "penn_top_down") == [2, 1, 1] and column(rows, "penn_bottom_up") == [0, 3, 1]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("'We swim,' she said.", "`` We swim , '' she said ."),
        ("“We swim,” she said.", "` We swim , ' she said ."),
        ("“We ‘swim’” — yes.", "`` We ` swim ' '' -- yes ."),
    ],
)
def test_any_quotation_mark_matches_a_trees(text, tokens, measure, tmp_path):
    (trees := tmp_path / "t.mrg").write_text(f"(S {' '.join(f'(X {token})' for token in tokens.split())})")
    rows = measure(f"text;{text}", penn_trees=trees)
    assert column(rows, "penn_top_down") == [1, 0, 0, 0] and column(rows, "penn_bottom_up") == [0, 0, 0, 1]


@pytest.mark.parametrize("typed", ["The oter swims.", "The ot ter swims.", "The otter swims far.", "Theotter swims!"])
def test_a_typo_costs_its_sentence_alone_its_counts(typed, measure, tmp_path, caplog):
    (trees := tmp_path / "t.mrg").write_text("(S (D The) (N otter) (V swims) (. .))\n(S (N We) (V dive) (. .))\n")
    rows = measure(f"text;{typed};We dive.", penn_trees=trees)
    assert "so this sentence gets no counts" in caplog.text
    assert column(rows, "penn_top_down") == [None] * len(typed.split()) + [1, 0]


def test_a_condition_is_measured_without_its_twin(measure):
    twins = ["The keeper noticed the otter needed fish.", "The keeper noticed that the otter needed fish."]
    table = f"item,kind,text;1,a,{twins[0]};1,b,{twins[1]}"
    alone = column(measure(table), "lm_surprisal")
    assert column(measure(table, group="item", context=True), "lm_surprisal") == pytest.approx(alone, abs=1e-4)
    primed = column(measure(table, group="item", context=True, one_text=True), "lm_surprisal")
    assert primed != pytest.approx(alone, abs=1e-4)


def test_placeholder_rows_are_kept_and_change_no_words_values(measure):
    rows = measure("onset,text;0,She;1,began;2,n/a;3,to;4,<sil>;5,sing.")
    clean = column(measure("text;She;began;to;sing."), "surprisal")
    assert column(rows, "surprisal") == [*clean[:2], None, clean[2], None, clean[3]] and rows[2]["text"] == "n/a"


def test_a_sentence_without_a_stop_fails_if_it_ends_in_pieces(measure):
    rows = measure("sentence,text;1,we;1,we;1,the;2,the;2,figs;2,we")
    assert column(rows, "failed") == [int(row["word_number"] == 3 and row["stack_depth"] > 1) for row in rows]
    assert any(column(rows, "failed"))


def test_an_accent_or_a_vowel_sign_is_no_punctuation(measure):
    rows = measure("text;cafe\u0301 पानी पानी। —", language="hi")
    assert column(rows, "word_length") == [4, 4, 4, 0] and column(rows, "punctuation") == [0, 0, 1, 1]
    assert rows[1]["word_frequency"] == rows[2]["word_frequency"] > 5


def test_every_word_has_its_covariates(measure):
    rows = measure('text;"The otter, (Xqzv) left."', rows="sentences")
    assert column(rows, "word_length") == [3, 5, 4, 4] and column(rows, "punctuation") == [0, 1, 1, 1]
    the, otter, unknown, left = column(rows, "word_frequency")
    assert 8 > the > left > otter > 3 and unknown == 0 and column(rows, "sentence_end") == [0, 0, 0, 1]
    assert measure("text;und", language="de")[0]["word_frequency"] > 7 > measure("text;und")[0]["word_frequency"]
    regions = measure('text;"We, all | dive."', marker="|", by="region")
    assert [column(regions, name) for name in ("word_length", "punctuation", "sentence_end")] == [
        [5, 4],
        [1, 1],
        [0, 1],
    ]


@pytest.mark.parametrize(
    ("options", "one_back", "two_back"),
    [
        ({"group": "item"}, [None, 1, None, 2, 3, None, 5], [None, None, None, 1, 2, None, None]),
        ({}, [None, 1, None, None, 3, None, 5], [None] * 7),
    ],
)
def test_lags_skip_silences_and_never_cross_an_item(options, one_back, two_back, measure):
    rows = measure("item,text;1,I;1,go.;1,<sil>;1,You;1,swim.;2,Ducks;2,paddle.", lags=2, **options)
    assert (column(rows, "word_length_lag1"), column(rows, "word_length_lag2")) == (one_back, two_back)
    assert rows[1]["surprisal_lag1"] == rows[0]["surprisal"] and "word_number_lag1" not in rows[0]


def test_lags_cross_the_sentences_of_one_text(measure):
    assert column(measure("text;I;go.;You;swim.", lags=1, one_text=True), "word_length_lag1") == [None, 1, 2, 3]


def test_lags_follow_the_text_and_not_the_rows(measure):
    rows = measure("zone,text;2,go.;1,I;2,go.", position="zone", lags=1)
    assert column(rows, "word_length_lag1") == [1, None, 1]
    rows = measure("roi,text;a,I;n/a,n/a;a,do;b,swim.", region="roi", by="region", lags=1)
    assert column(rows, "roi") == ["a", "b"] and column(rows, "word_length_lag1") == [None, 3]


def test_a_transcript_takes_the_punctuation_of_its_text(measure, tmp_path):
    (text := tmp_path / "story.txt").write_text('"We swim," Ann said - very\nsoftly. Well-fed otters can\'t dive.\n')
    rows = measure("text;we;swim;uh;ann;said;<sil>;very;well;fed;otters;cant;dive", text=text)
    assert (
        " ".join(row["word"] or "_" for row in rows) == '"We swim," uh Ann said- _ very. Well fed otters can\'t dive.'
    )
    with pytest.raises(InputError, match="has only 1 of the table's 3 words"):
        measure("text;ducks;dive;deep", text=text)


def test_single_quotation_marks_cost_the_parser_what_double_ones_do(parser):
    single, double = (measures(f"{mark}We swim,{mark} she said.".split(), parser, beam=3) for mark in "'\"")
    assert column(single, "surprisal") == column(double, "surprisal") and single[0]["tokens"] == "' We"


def test_split_words_get_a_note(measure, caplog):
    with caplog.at_level(logging.WARNING):
        measure("text;do;n't")
    assert """reads "do n't" as "don't\"""" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"window": 20}, "needs --context"),
        ({"window": 9_000, "context": True}, "reads at most"),
        ({"roots": ["S"]}, "needs --final"),
        ({"save_trees": "x"}, "needs --final"),
        ({"final_only": True, "context": True}, "--context does not apply"),
        ({"follow": "N"}, "a word's number and a category"),
        ({"follow": "text=N"}, "t.csv:2: the word to follow must be a number"),
        ({"follow": "1=PP/PP"}, "no supertag 'PP/PP'"),
        ({"lags": -1}, "how many words"),
        ({"language": "english"}, "no word frequencies"),
        ({"by": "sentence"}, "word or region"),
        ({"lm": "./no-such-folder"}, "cannot load the language model"),
    ],
)
def test_options_that_cannot_be_honoured_are_refused(options, message, measure):
    with pytest.raises(InputError, match=message):
        measure("text;We swim.", **options)
