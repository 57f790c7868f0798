"""Word-by-word values as a regression needs them."""

import csv
import io
import math

import pytest
from parser_toys import random_parser

import ccgformer
from ccgformer.reading_measures.columns import IN_BITS

BEAM = 4


@pytest.fixture(scope="module")
def folder(backbones, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generative")
    for part in random_parser("subwords", backbones):
        part.save_pretrained(folder)
    return folder


@pytest.fixture
def measure(cli, folder, tmp_path):
    def run(table, *flags):
        (path := tmp_path / "stimuli.csv").write_text(table)
        command = ["measures", path, "--column", "text", "--model", folder, "--beam", BEAM, *flags]
        return list(csv.DictReader(io.StringIO(cli(*command)[1])))

    return run


def test_regions_keep_their_ids_and_sum_their_pieces_and_clitics(measure, folder):
    rows = measure("item,zone,text\n07,1,Otters\n07,2,don't\n07,3,hibernate.\n")
    assert [(row["item"], row["zone"], row["tokens"]) for row in rows] == [
        ("07", "1", "Otters"),
        ("07", "2", "do n't"),
        ("07", "3", "hibernate ."),
    ]
    tokens = ccgformer.measures(["Otters", "do", "n't", "hibernate", "."], folder, beam=BEAM)
    for name in ("surprisal", "supertag_surprisal", "reanalysis", "nodes_revealing", "dependencies"):
        sums = [sum(token[name] for token in word) for word in (tokens[:1], tokens[1:3], tokens[3:])]
        assert [float(row[name]) for row in rows] == pytest.approx(sums, abs=1e-5)


def test_surprisal_is_in_bits_from_the_first_word_and_never_looks_ahead(measure, cli, folder):
    texts = ["The otter swam past the weir sank", "The otter swam past the weir today"]
    rows = measure("\n".join(["text", *texts]))
    sank, today = rows[:7], rows[7:]
    unshared = {"text": None, "sentence_number": None}
    assert [row | unshared for row in sank[:6]] == [row | unshared for row in today[:6]]
    assert sank[6]["surprisal"] != today[6]["surprisal"]
    # The first word has no analysis to revise, so its syntactic part is 0.
    positive = {*IN_BITS} - {"syntactic_surprisal", "entropy_reduction"}
    assert all(0 < float(row[name]) < math.inf for row in rows for name in positive)
    assert all(0 <= float(row["entropy_reduction"]) < math.inf for row in rows)  # It is 0 where entropy rises.
    assert all(0 <= float(row["syntactic_surprisal"]) < float(row["surprisal"]) for row in rows)
    assert "in bits" in " ".join(cli("measures", "--help")[1].split())

    stream = ccgformer.load(folder).stream(beam=BEAM, word_beam=BEAM, prune=math.inf, merge=False)
    *_, whole = map(stream.feed, texts[0].split())
    assert sum(float(row["surprisal"]) for row in sank) == pytest.approx(-whole.log_probability / math.log(2))
