import csv
import json
import warnings
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import stats

from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.experiments.ordering.choices import Choices, Lexicon, Row
from ccgformer.experiments.ordering.labels import literal_text
from ccgformer.experiments.ordering.report import write_ordering
from ccgformer.experiments.ordering.statistics import BINS, Ordering, ratio_estimate, shown_sentence
from ccgformer.modeling.errors import InputError

ORDERS = st.integers(1, 13).flatmap(lambda length: st.permutations(range(1, length + 1)))


def pair(tags, steps=None, *, words=None, predicted=None, passes=None, id="1", tagset="pos"):
    tags = tags.split() if isinstance(tags, str) else tags
    words = words.split() if words else [f"w{number}" for number in range(len(tags))]
    guess = Analysis(predicted.split() if predicted else tags, tagset, steps=steps, passes=passes)
    return Sentence(id, words, [guess]), Sentence(id, words, [Analysis(tags, tagset)])


def rows_of(tags, *, words=None, tagset="pos", counts=None, choices=None):
    gold = [pair(tags, words=words, tagset=tagset)[1]]
    figures = Lexicon(gold).rows((choices or Choices()).checked(gold), counts)
    return {name: [(row.label, *sorted(row.tags)) for row in rows] for name, rows in figures.items()}


def read_csv(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@given(st.lists(ORDERS, min_size=1, max_size=5))
def test_numbers_equal_those_from_cutting_each_step_into_tenths(orders):
    pairs = [
        pair(["AB"[place % 2] for place in range(len(steps))], steps, predicted="A " * len(steps), id=str(number))
        for number, steps in enumerate(orders)
    ]
    pieces = {"A": [], "B": []}
    for (_, gold), steps in zip(pairs, orders, strict=True):
        for tag, step in zip(gold.tags, steps, strict=True):
            pieces[tag] += [(step - 1 + (piece + 0.5) / BINS) / len(steps) for piece in range(BINS)]
    right, wrong = (np.histogram(pieces[tag], BINS, (0, 1))[0] for tag in "AB")

    ordering = Ordering("run", pairs)
    found = ordering.distribution(Row("A", {"A"}))
    assert found.tokens * BINS == len(pieces["A"])
    assert found.order.mean == pytest.approx(np.mean(pieces["A"]))
    assert found.first_half.mean == pytest.approx(np.mean(np.array(pieces["A"]) < 0.5))
    assert found.histogram == pytest.approx(right / right.sum())
    assert [rate.mean for rate in ordering.error_rates()] == pytest.approx(wrong / (right + wrong))
    if wrong.any():
        assert ordering.error_shares() == pytest.approx(wrong / wrong.sum())
    assert ordering.distribution(Row("all", {"A", "B"})).histogram == pytest.approx([1 / BINS] * BINS)


def test_pinned_words_take_no_step_and_untagged_ones_are_not_counted():
    ordering = Ordering("run", [pair(["A", "A", None], [0, 1, 2], passes=2), pair("A")])
    found = ordering.distribution(Row("A", {"A"}))
    assert (found.tokens, found.order.mean, ordering.failed, ordering.parallel) == (1, 0.25, 1, False)


def test_fixed_orders_correlate_fully_with_position():
    assert Ordering("run", [pair("A B C", [1, 2, 3]), pair("A B", [1, 2])]).rightwardness == pytest.approx(1)
    assert Ordering("run", [pair("A B C", [3, 2, 1])]).rightwardness == pytest.approx(-1)


def test_intervals_count_sentences_not_words():
    values = np.array([0.4, 0.5, 0.45, 0.6])
    interval = stats.ttest_1samp(values, 0).confidence_interval()
    assert ratio_estimate(7 * values, np.full(4, 7)) == pytest.approx((values.mean(), *interval))


def test_rows_for_parts_of_speech():
    rows = rows_of("DT NN VBZ VBZ VBZ POS POS NNS , : FW", words="a b 's 's 's 's 's c , , d")
    assert rows["tags"][:2] == [("VBZ", "VBZ"), ("POS", "POS")]
    assert {("nouns", "NN", "NNS"), ("punctuation", ",", ":"), ("other", "FW")} < set(rows["groups"])
    assert rows["words"][0] == ("'s", "POS", "VBZ")
    assert rows["words-with-tags"][:2] == [("VBZ", "VBZ"), ("POS", "POS")]
    assert rows["depth"] == rows["nodes"] == rows["frequency"] == []
    assert rows_of("NOUN PROPN AUX")["groups"] == [("nouns", "NOUN", "PROPN"), ("verbs", "AUX")]
    assert rows_of("ART NN VVFIN")["groups"] == []


def test_rows_for_supertags():
    verb, preposition, adverb = r"(S\NP)/NP", r"(NP\NP)/NP", r"(S\NP)\(S\NP)"
    counts, choices = {"N": 100, verb: 99, adverb: 10}, Choices(tags=[r"S\NP/NP"])
    rows = rows_of(["N", verb, preposition, adverb], tagset="supertag", counts=counts, choices=choices)
    assert rows["tags"] == [(verb, verb)]
    assert rows["depth"] == [("0", "N"), ("2", preposition, verb, adverb)]
    assert rows["nodes"] == [("1", "N"), ("5", preposition, verb), ("7", adverb)]
    assert rows["frequency"] == [("100+", "N"), ("10-99", verb, adverb), ("unseen", preposition)]
    assert dict(rows["groups"]) == {
        "atoms": "N",
        "other functors": verb,
        "modifiers with arguments": preposition,
        "modifiers": adverb,
    }


def test_the_default_sentence_is_readable_and_has_an_error():
    def sentence(id, length, last):
        return pair("A " * length, range(1, length + 1), predicted="A " * (length - 1) + last, id=id)

    run = [sentence("long", 40, "B"), sentence("right", 14, "A"), sentence("wrong", 11, "B")]
    assert [shown_sentence([run], id)[0] for id in (None, "long")] == ["wrong", "long"]


@pytest.mark.parametrize(
    ("steps", "message"), [(None, "run has no insertion order"), ([1, 1], "no order of"), ([1], "no order of")]
)
def test_a_run_without_a_proper_order_writes_nothing(steps, message, tmp_path):
    with pytest.raises(InputError, match=message):
        write_ordering({"run": [pair("A B", steps)]}, None, tmp_path / "report")
    assert not any(tmp_path.iterdir())


def test_text_stays_text_and_a_report_replaces_only_its_own_files(tmp_path, caplog):
    tags, words = r"$\frac$ PRP$ _x a,b", r"$1$ 漢字 \n =<b>"
    for name in ("depth.svg", "notes.txt"):
        (tmp_path / name).write_text("earlier")
    runs = {"_$a|b$": [pair(tags, [2, 1, 4, 3], words=words, passes=1)]}
    page = write_ordering(runs, None, tmp_path, picture_format="svg").read_text("utf-8")

    def texts(name):
        return set(ElementTree.parse(tmp_path / f"{name}.svg").getroot().itertext())

    assert texts("tags") > {*tags.split(), *runs, "(decoded in parallel)"}
    assert texts("trajectory") > {*words.split(), *tags.split()}
    orders = [(row["tag"], float(row["order"])) for row in read_csv(tmp_path / "tags.csv")]
    assert orders == [("PRP$", 0.125), (r"$\frac$", 0.375), ("a,b", 0.625), ("_x", 0.875)]
    assert read_csv(tmp_path / "trajectory.csv")[-1]["word"] == "'=<b>"
    assert r"\_\$a\|b\$ was decoded in parallel" in page and "--group" in page
    assert len(caplog.messages) == 1 and "decoded in parallel" in caplog.text
    assert (tmp_path / "notes.txt").exists() and not (tmp_path / "depth.svg").exists()


@pytest.mark.parametrize(("text", "expected"), [("\U0010fff0\U0010fff1漢", 1), ("Ⓐ, from a bundled font", 0)])
def test_only_characters_that_no_font_has_get_a_warning(text, expected, caplog):
    with warnings.catch_warnings(action="error"), literal_text([text], viewer_has_fonts=False):
        figure = Figure(figsize=(1, 1))
        figure.text(0, 0, text, fontweight="light")
        figure.savefig(BytesIO())
    assert len(caplog.messages) == caplog.text.count("--format svg") == expected


@pytest.fixture
def record(cli, trained, toy_corpus, tmp_path):
    def make(recipe, *flags):
        path = tmp_path / f"{recipe}.jsonl"
        assert cli("score", "--data", toy_corpus, "--model", trained(recipe), "--record", path, *flags)[0] == 0
        return path

    return make


@pytest.mark.slow
def test_a_model_gives_the_numbers_of_its_serial_record(cli, trained, record, toy_corpus, tmp_path, caplog):
    folder, runs = (
        tmp_path / "report",
        [f"model={trained('taginsert')}", f"record={record('taginsert', '--threshold', 1)}"],
    )
    flags = ["--group", "nominal=N N/N", "--word", "fish"]
    status, out, _ = cli(
        "ordering", *runs, "--data", toy_corpus, "--output", folder, *flags, "--sentence", "toy_2301.2"
    )
    assert (status, out) == (0, f"{folder / 'README.md'}\n") and "parallel" not in caplog.text
    pictures = list(folder.glob("*.png"))
    assert len(pictures) == 9
    for picture in pictures:
        assert f"({picture.name})" in (folder / "README.md").read_text("utf-8")
        rows = read_csv(picture.with_suffix(".csv"))
        model, recorded = ([row | {"run": ""} for row in rows if row["run"] == run] for run in ("model", "record"))
        assert model and model == recorded
    for name, column, value in [
        ("groups", "group", "nominal"),
        ("words", "word", "fish"),
        ("trajectory", "sentence", "toy_2301.2"),
    ]:
        assert {row[column] for row in read_csv(folder / f"{name}.csv")} == {value}
    status, _, error = cli("ordering", *runs, "--data", toy_corpus, "--output", folder)
    assert status == 2 and "--overwrite" in error


def test_bad_input_is_refused_and_writes_nothing(cli, trained, record, toy_corpus, tmp_path):
    run, shorter = record("taginsert"), tmp_path / "shorter.jsonl"
    header, *lines = run.read_text().splitlines()
    shorter.write_text("\n".join([json.dumps(json.loads(header) | {"max_words": 5}), *lines]))
    for arguments, message in [
        ([trained("classifier")], "tags all words at once"),
        ([trained("parser-full")], "is a parser"),
        ([record("classifier")], "has no insertion order"),
        ([trained("taginsert"), "--tagset", "pos"], "gives supertag tags"),
        ([tmp_path / "absent.jsonl"], "no such file"),
        ([tmp_path / "absent.jsonl.gz"], "no such file"),
        ([trained("taginsert") / "config.json"], "not a run record"),
        ([run, shorter], "differ in their sentences"),
        ([run, "--max_words", 1], "no gold tags"),
        ([run, run], "name them apart"),
        ([run, "--threshold", 1], "needs a model"),
        ([run, "--tag", "NP/N"], "no tag 'NP/N'; did you mean"),
        ([run, "--word", "oters"], "did you mean otters"),
        ([run, "--group", "nouns"], "needs a name and tags"),
        ([run, "--group", "nouns=NN"], "no tag 'NN'"),
        ([run, "--sentence", "7"], "no sentence '7'"),
    ]:
        status, _, error = cli("ordering", *arguments, "--data", toy_corpus, "--output", tmp_path / "report")
        assert status == 2 and message in error, error
    assert not (tmp_path / "report").exists()
