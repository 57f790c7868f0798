import random
from dataclasses import replace

import numpy as np
import pytest
from parser_toys import random_parser

from ccgformer import InputError
from ccgformer.experiments.human_fit.human_data import TimedWord, read_effects, read_stories
from ccgformer.experiments.human_fit.regressions import GardenPaths, Stories
from ccgformer.reading_measures.columns import COVARIATES
from ccgformer.reading_measures.stimuli.garden_path_items import read_items

ITEMS = "item,condition,disambPositionUnamb,unambiguous,disambPositionAmb,ambiguous\n" + "".join(
    f'{item},{name}_UAMB,3,"We bake, {noun} crack shells.",2,We {noun} crack shells.\n'
    for item, noun in enumerate(["otters", "figs", "goats"], 1)
    for name in ("NPS", "MVRR")
)
EFFECTS = "item,ROI,coef,mean\n" + "".join(
    f"{item},{word},GPE_{name},{item * size + word}\n"
    for item in (1, 2, 3)
    for word in (0, 1, 2, 3)
    for name, size in (("MVRR", 100), ("NPS", 10))
)
STORIES = "word\tzone\titem\tmeanItemRT\tsdItemRT\tgmeanItemRT\n"


def saved(folder, name, text):
    (path := folder / name).write_text(text)
    return path


@pytest.fixture(scope="module")
def stories():
    """A time is 5 ms for each of the word's bits, and 2 for each of the word's before. `noise` tells nothing."""
    generator, texts, times = np.random.default_rng(0), [], []
    for story in range(3):
        names = [*COVARIATES, "surprisal", "noise"]
        rows = [dict(zip(names, generator.random(len(names)), strict=True)) for _ in range(200)]
        texts.append(
            [row | {"sentence_number": 20 * story + at // 10, "word_number": at % 10} for at, row in enumerate(rows)]
        )
        bits = np.array([row["surprisal"] for row in rows])
        means = 300 + 50 * story + 5 * bits + 2 * np.roll(bits, 1) + generator.normal(0, 0.2, 200)
        times.append([TimedWord("word", one, one) for one in means])
    return Stories(texts, times)


def test_only_a_true_predictor_gains_on_a_story_that_was_left_out(stories):
    true, by_story = stories.gain(["surprisal"], over=[])
    useless, _ = stories.gain(["noise"], over=["surprisal"])
    assert 1 < true.low < true.value < true.high and true.value == pytest.approx(np.mean(by_story))
    assert useless.value < 0 and len(stories.story) == 3 * 198
    assert stories.slopes(["surprisal"]) == pytest.approx([5, 2, 0], abs=0.1)


def garden_paths(effects, people):
    """Each effect falls on the disambiguating word."""
    flat = [{"a": 1, "b": 1}] * 5
    pairs = [([*flat[:2], {"a": 1 + a, "b": 1 + b}, *flat[:2]], flat) for a, b in effects]
    return GardenPaths(np.arange(len(people)) // 2, np.array(["NP/S", "NP/Z"] * (len(people) // 2)), people, pairs)


def test_an_items_own_effects_do_not_shape_its_prediction():
    effects = np.random.default_rng(0).random((12, 2))
    people = effects @ [30, 10]
    paths, changed = garden_paths(effects, people), garden_paths(effects, people + 500 * (np.arange(12) == 1))
    for within in (False, True):
        before, after = (one.predictions(["a", "b"], within=within) for one in (paths, changed))
        assert after[:2] == pytest.approx(before[:2]) and after[2] != pytest.approx(before[2])
    assert paths.predictions(["a", "b"]) == pytest.approx(people - people.mean())
    assert paths.effects(["a"]) @ [5, 2, 1] == pytest.approx(8 * effects[:, 0])
    assert replace(paths, words=1).effects(["a"]) @ [5, 2, 1] == pytest.approx(5 * effects[:, 0])


def test_a_difference_between_constructions_counts_for_nothing_within_them():
    level, own = np.array([0, 9] * 4), np.array([1, 1, 2, 2, 3, 3, 5, 5])
    paths = garden_paths(zip(level + own, own, strict=True), level - own)
    assert paths.correlation(["a"], within=False).value == pytest.approx(np.corrcoef(level + own, level - own)[0, 1])
    assert paths.correlation(["a"], within=True).value == pytest.approx(-1)
    assert paths.correlation(["a"], within=True, less=["b"]).value == pytest.approx(0)


def test_an_effect_is_summed_over_three_words(tmp_path):
    items = read_items(saved(tmp_path, "items.csv", ITEMS))
    assert read_effects(saved(tmp_path, "effects.csv", EFFECTS), items) == [33, 303, 63, 603, 93, 903]
    with pytest.raises(InputError, match="NP/S item '2' has no row with ROI 1"):
        read_effects(saved(tmp_path, "effects.csv", EFFECTS.replace("2,1,GPE_NPS,21\n", "")), items)


def test_stories_may_come_in_any_order_and_once_for_each_reader(tmp_path):
    rows = [f"w{zone}\t{zone}\t{item}\t{300 + zone}\t9\t{290 + item}\n" for item in (2, 4) for zone in range(1, 12)] * 2
    random.Random(0).shuffle(rows)
    expected = [[(f"w{zone}", 300 + zone, 290 + item) for zone in range(1, 12)] for item in (2, 4)]
    assert read_stories(saved(tmp_path, "stories.tsv", STORIES + "".join(rows))) == expected


def test_a_missing_word_gets_a_note(tmp_path, caplog):
    stories = read_stories(saved(tmp_path, "stories.tsv", STORIES + "a\t1\t1\t9\t9\t9\nb\t2\t2\t9\t9\t9\n"))
    assert [len(story) for story in stories] == [1, 1] and "story 2 has no zone 1" in caplog.text


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a 1 1 9 9 9", "at least two"),
        ("a 1 1 9 9 9|b 1 1 9 9 9", ":3: each zone"),
        ("a 1 1 NA 9 9", ":2: meanItemRT must be a number"),
        ("a 1 1 9 9 0", "above 0"),
    ],
)
def test_faulty_stories_are_refused(rows, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_stories(saved(tmp_path, "stories.tsv", STORIES + rows.replace(" ", "\t").replace("|", "\n")))


def test_the_command_writes_tables_and_a_plot(backbones, tmp_path, cli, monkeypatch):
    monkeypatch.setattr("ccgformer.experiments.human_fit.regressions._RESAMPLES", 5)
    for part in random_parser("subwords", backbones):
        part.save_pretrained(tmp_path / "model")
    words = ["We", "bake", "bread.", "Otters", "crack", "the", "shells."]
    rows = [
        f"{word}\t{zone}\t{item}\t{300 + zone**item}\t9\t{290 + zone**item}\n"
        for item in (2, 3)
        for zone, word in enumerate(words, 1)
    ]
    command = ["human-fit", "--output", tmp_path, "--model", tmp_path / "model", "--beam", 3]
    command += ["--items", saved(tmp_path, "items.csv", ITEMS)]
    assert "--items with --effects" in cli(*command)[2]
    command += ["--effects", saved(tmp_path, "effects.csv", EFFECTS)]
    assert cli(*command, "--stories", saved(tmp_path, "stories.tsv", STORIES + "".join(rows)))[0] == 0
    report = " ".join((tmp_path / "human-fit.md").read_text().split())
    assert all(part in report for part in ("| people | 63 (", "over 6 pairs |", "10 words.", "| with repair | "))
    assert (tmp_path / "human-fit.png").read_bytes().startswith(b"\x89PNG")
