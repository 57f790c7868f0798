"""The plot of accuracy against speed."""

import json

import pytest

from ccgformer.experiments.benchmark.speed_plot import points_by_job, speed_plot
from ccgformer.modeling.errors import InputError
from ccgformer.scripts.plot_speed import plot_speed

DETAILS = {
    "small_tagging": {"spacy": {"sentences_per_second": 900, "accuracy": 94}},
    "parsing": {"ours": {"sentences_per_second": 20, "accuracy": 93, "labelled_f1": 88}},
    "startup": {"parse": {"sentences_per_second": 0.2}},
}


def test_each_measured_rival_is_drawn_at_its_speed_and_its_jobs_score():
    panels = speed_plot(points_by_job(DETAILS)).axes
    drawn = {panel.get_title(): [(label.get_text(), label.xy) for label in panel.texts] for panel in panels}
    assert drawn == {"POS tagging": [("spaCy", (900, 94))], "Parsing": [("en-parser", (20, 88))]}


def test_the_command_keeps_a_picture_and_names_a_file_that_is_no_report(tmp_path):
    (report := tmp_path / "report.json").write_text(json.dumps({"details": DETAILS}))
    plot_speed([report], picture := tmp_path / "speed.png")
    assert picture.read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="exists already"):
        plot_speed([report], picture)
    report.write_text("[]")
    with pytest.raises(InputError, match=r"report\.json is not a report"):
        plot_speed([report], picture, overwrite=True)
