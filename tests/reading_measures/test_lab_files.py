"""TextGrids, BIDS events and EyeLink reports, from the file to the table that an analysis reads."""

import json

import pandas as pd
import pytest
from parser_toys import random_parser
from praatio import textgrid

from ccgformer import InputError, measure_table, measures
from ccgformer.inference.predictor import Predictor
from ccgformer.reading_measures.sidecars import described
from ccgformer.reading_measures.stimuli.textgrids import read_textgrid

WORDS = [(0.5, 1, "we"), (1, 1.5, "swim"), (1.5, 2, "sp"), (2.5, 3, "zoë"), (3, 3.25, "dives"), (3.25, 4, "far")]
PHONES = [(number / 4, (number + 1) / 4, "x") for number in range(16)]


@pytest.fixture(scope="module")
def parser(backbones):
    return Predictor(*random_parser("subwords", backbones))


@pytest.fixture
def run(cli, parser, monkeypatch):
    monkeypatch.setattr("ccgformer.scripts.measures.load_parser", lambda *_: parser)
    return lambda *arguments: cli("measures", *arguments, "--beam", 2)


@pytest.fixture
def saved(tmp_path):
    def save(tiers, form="long_textgrid", name="talk.TextGrid"):
        grid = textgrid.Textgrid()
        for tier, spans in tiers.items():
            grid.addTier(textgrid.IntervalTier(tier, spans, 0, 4))
        grid.addTier(textgrid.PointTier("tones", [(1, "H*")], 0, 4))
        grid.save(str(tmp_path / name), form, includeBlankSpaces=True)
        return tmp_path / name

    return save


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("latin-1", "\r")])
def test_a_textgrid_is_read_however_it_was_saved(form, encoding, ending, saved):
    path = saved({"words": WORDS, "phones": PHONES, "utterances": [(0, 4, 'a = "b"\tc')]}, form)
    path.write_bytes(path.read_text("utf-8").strip().replace("\n", ending).encode(encoding))
    table = read_textgrid(path, "words")
    assert table.header.cells == ["onset", "duration", "trial_type", "words", "utterances"]
    assert [row.cells[3] for row in table.rows] == ["we", "swim", "zoë", "dives", "far"]
    assert table.rows[-1].cells == ["3.25", "0.75", "word", "far", 'a = "b" c']


def test_times_keep_their_sign_and_exponent(saved):
    path = saved({"words": [(0, 0.5, "we"), (0.5, 4, "swim")]})
    path.write_text(path.read_text().replace("xmin = 0 ", "xmin = -0.25 ").replace("= 0.5", "= 5e-05"))
    assert [row.cells[:2] for row in read_textgrid(path, "words").rows] == [
        ["-0.25", "0.25005"],
        ["0.00005", "3.99995"],
    ]


def test_a_damaged_textgrid_is_refused(saved):
    path = saved({"words": WORDS})
    with pytest.raises(InputError, match="no interval tier 'word'; did you mean words"):
        read_textgrid(path, "word")
    path.write_text(path.read_text("utf-8").partition('"dives"')[0], "utf-8")
    with pytest.raises(InputError, match="should have 8 intervals, but has 6; the file is cut short"):
        read_textgrid(path, "words")
    path.write_text("word\nwe\n")
    with pytest.raises(InputError, match="it is no TextGrid"):
        read_textgrid(path, "words")


def test_a_recording_is_one_text_and_its_capitals_are_not_shouted(saved, parser):
    path = saved({"words": [(start, end, word.upper()) for start, end, word in WORDS if word != "sp"]}, name="talk.txt")
    rows = measure_table(path, "words", parser, beam=2, lags=1)
    assert column(rows, "sentence_number") == [1, 1, 2, 2, 2] and rows[2]["word_length_lag1"] == len("swim")
    assert (rows[0]["words"], rows[0]["surprisal"]) == ("WE", measures(["we"], parser, beam=2)[0]["surprisal"])


@pytest.mark.parametrize(
    ("start", "words", "sentences"),
    [(2, "we all swim yes they dive", [1, 1, 1, 2, 3, 3]), (1.25, "we all yes swim they dive", [1, 1, 2, 1, 1, 1])],
)
def test_speakers_take_turns_or_else_have_a_text_each(start, words, sentences, saved, parser):
    ann = [(0.5, 1, "we"), (1, 1.5, "all"), (1.5, 2, "swim"), (2.2, 3, "they"), (3, 4, "dive")]
    tiers = {
        "Ann - words": ann,
        "Ann - phones": PHONES,
        "Bo - words": [(start, start + 0.2, "yes")],
        "Bo - phones": PHONES,
    }
    rows = measure_table(saved(tiers), "words", parser, beam=2, context=True)
    assert (column(rows, "words"), column(rows, "sentence_number")) == (words.split(), sentences)
    assert [row["words"] for row in rows if row["speaker"] == "Bo"] == ["yes"] and "phones" not in rows[0]
    assert column(measure_table(saved(tiers), "Bo - words", parser, beam=2), "Bo - words") == ["yes"]


def test_conversations_whose_times_start_again_are_not_shuffled_together(parser, tmp_path):
    rows = ["1,A,0,.3,we", "1,A,.3,.3,swim", "1,B,.7,.3,yes", "2,A,.1,.3,figs", "2,A,.4,.3,sink", "2,B,.8,.3,no"]
    (path := tmp_path / "talks.csv").write_text("\n".join(["conversation,speaker,onset,duration,word", *rows]))
    rows = measure_table(path, "word", parser, beam=2)
    assert (column(rows, "sentence_number"), column(rows, "word_number")) == ([1, 1, 2, 3, 3, 4], [1, 2, 1, 1, 2, 1])


def test_an_event_that_is_no_word_overlaps_no_speaker(parser, tmp_path):
    rows = ["onset duration speaker word", "0 9 n/a n/a", "0 .3 A we", ".3 .3 A swim", ".6 .3 B why", ".9 .3 A figs"]
    (path := tmp_path / "events.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    assert column(measure_table(path, "word", parser, beam=2), "sentence_number") == [None, 1, 1, 2, 3]


def test_a_column_or_tier_called_text_labels_no_items(saved, parser, tmp_path):
    tiers = {"A - words": [(0, 1, "we"), (1, 2, "swim")], "B - words": [(0.5, 1.5, "yes")]}
    rows = measure_table(saved(tiers | {"A - text": [(0, 2, "We swim")]}), "words", parser, beam=2)
    assert column(rows, "sentence_number") == [1, 2, 1]
    (path := tmp_path / "talk.csv").write_text("speaker,start,end,text\nA,0,1,we\nB,0.5,1.5,yes\nA,1,2,swim")
    assert column(measure_table(path, "text", parser, beam=2), "sentence_number") == [1, 2, 1]
    rows = measure_table(saved({"text": WORDS}), "text", parser, beam=2, lags=1)
    assert column(rows, "word_length_lag1") == [None, 2, 4, 3, 5]


@pytest.mark.parametrize("text", ["my nan swims", "NULL AND VOID"])
def test_a_spoken_word_is_no_missing_value(text, saved, parser):
    spans = [(start, start + 1, word) for start, word in enumerate(text.split())]
    rows = measure_table(saved({"words": spans}), "words", parser, beam=2)
    assert (column(rows, "words"), column(rows, "word_number")) == (text.split(), [1, 2, 3])


@pytest.mark.parametrize(("label", "sentences"), [("<unk>", [1, 1, None, 1, 1]), ("<sil>", [1, 1, 2, 2])])
def test_a_word_that_the_aligner_did_not_know_keeps_its_row_and_is_no_pause(label, sentences, saved, parser):
    spans = [(0, 0.3, "we"), (0.3, 0.6, "met"), (0.6, 1.6, label), (1.6, 1.9, "last"), (1.9, 2.2, "night")]
    assert column(measure_table(saved({"words": spans}), "words", parser, beam=2), "sentence_number") == sentences


def test_a_textgrid_gives_the_events_that_nilearn_and_mne_need(saved, run, tmp_path):
    """Both want numbers for onset and duration, and a trial_type. MNE splits lines at tabs, and knows only n/a."""
    (script := tmp_path / "script.txt").write_text('"We swim." Zoë dives far.', "utf-8")
    command = saved({"words": WORDS, "phones": PHONES}), "--column", "words", "--text", script, "--lags", 1, "--output"
    output = tmp_path / "task-talk_events.tsv"
    assert run(*command, output)[0] == 0
    events, lines = pd.read_csv(output, sep="\t"), output.read_text("utf-8").splitlines()
    assert events.iloc[0, :5].tolist() == [0.5, 0.5, "word", "we", '"We'] and events.onset.is_monotonic_increasing
    assert list(events)[:3] == ["onset", "duration", "trial_type"] and events.surprisal.notna().all()
    assert all(len([*filter(None, line.split("\t"))]) == len(events.columns) for line in lines)
    assert lines[1].endswith("\tn/a") and events.surprisal_lag1.tolist()[1:] == events.surprisal.tolist()[:-1]
    sidecar = json.loads(output.with_suffix(".json").read_text("utf-8"))
    assert list(sidecar) == list(events)[3:] and sidecar["surprisal_lag1"]["Units"] == "bit"
    assert not [name for name in list(sidecar)[1:] if described(name)["Description"].startswith(name)]
    assert run(*command, tmp_path / "talk.csv")[0] == 0 and pd.read_csv(tmp_path / "talk.csv").equals(events)


@pytest.mark.parametrize("transcript", ['{"segments": []}', "[]"])
def test_json_beside_a_textgrid_is_not_its_sidecar(transcript, saved, run, tmp_path):
    (path := saved({"words": WORDS})).with_suffix(".json").write_text(transcript)
    assert run(path, "--column", "words", "--output", output := tmp_path / "events.tsv")[0] == 0
    assert list(json.loads(output.with_suffix(".json").read_text("utf-8"))) == list(pd.read_csv(output, sep="\t"))[3:]


def test_an_events_table_keeps_its_rows_and_its_sidecars_entries(run, tmp_path):
    rows = ["onset duration trial_type word", "0 2 fixation n/a", "2.0 .3 word We", "2.3 n/a word swim."]
    (path := tmp_path / "events.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    path.with_suffix(".json").write_text('{"word": {"Description": "As shown"}}')
    command = path, "--column", "word", "--output", (output := tmp_path / "new_events.tsv")
    assert run(*command)[0] == 0
    written = [line.split("\t") for line in output.read_text().splitlines()]
    assert [" ".join(cells[:4]) for cells in written] == rows and {*written[1][4:]} == {"n/a"}
    assert json.loads(output.with_suffix(".json").read_text())["word"] == {"Description": "As shown"}
    output.unlink()
    assert "new_events.json exists already" in run(*command)[2]


def test_an_eyelink_report_needs_no_flags_for_its_shuffled_trials(run, tmp_path):
    trials = {("p1", 1): "We swim. Otters dive", ("p1", 2): "Figs sink", ("p2", 1): "Figs sink"}
    lines = ["RECORDING_SESSION_LABEL\tTRIAL_INDEX\tIA_ID\tIA_LABEL\tIA_DWELL_TIME"]
    for (reader, trial), text in trials.items():
        lines += [f"{reader}\t{trial}\t{area}\t{word} \t." for area, word in enumerate(text.split(), 1)]
    (path := tmp_path / "report.xls").write_text("\r\n".join(lines), "utf-16", newline="")
    assert run(path, "--column", "IA_LABEL", "--context", "--lags", 1, "--output", tmp_path / "out.tsv")[0] == 0
    table = pd.read_csv(tmp_path / "out.tsv", sep="\t")
    assert table.word_length_lag1.fillna(0).tolist() == [0, 2, 4, 6, 0, 4, 0, 4]
    assert table.surprisal.tolist()[4:6] == table.surprisal.tolist()[6:]
