"""The plot of accuracy against speed."""

import pytest

from ccgformer.experiments.benchmark.speed_plot import speed_plot
from ccgformer.modeling.errors import InputError

DETAILS = {
    "small_tagging": {"spacy": {"sentences_per_second": 900, "accuracy": 94}},
    "parsing": {"ours": {"sentences_per_second": 20, "accuracy": 93, "labelled_f1": 88}},
    "startup": {"parse": {"sentences_per_second": 0.2}},
}


def test_each_measured_rival_is_drawn_at_its_speed_and_its_jobs_score():
    panels = speed_plot(DETAILS).axes
    drawn = {panel.get_title(): [(label.get_text(), label.xy) for label in panel.texts] for panel in panels}
    assert drawn == {"POS tagging": [("spaCy", (900, 94))], "Parsing": [("en-parser", (20, 88))]}
    with pytest.raises(InputError, match="nothing to plot"):
        speed_plot({"startup": DETAILS["startup"]})
