"""Other treebanks and languages, and what their users ask of a model."""

import json
from itertools import product

import pytest
from toy_trees import GERMAN, sentence
from toys import TAGGERS, random_tagger, tiny_settings

import ccgformer
from ccgformer.data_loading.formats.registry import write_text
from ccgformer.inference.predictor import Predictor

pytest_plugins = ["user_fixtures"]


@pytest.mark.parametrize(
    ("spelling", "standard"),
    [(r"((S\NP))/NP", r"(S\NP)/NP"), (r"<S\NP>/NP", None), ("NP[case=ga,mod=nm]",) * 2, (r"(S\NP", None)],
)
def test_another_banks_category_loads_or_is_refused_with_its_place(spelling, standard, cli, tmp_path):
    (path := tmp_path / "bank.auto").write_text(f"ID=1\n(<L {spelling} X X a {spelling}>)\n")
    status, out, error = cli("convert", path, "--to", "jsonl")
    if standard:
        assert json.loads(out)["tags"] == [standard]
    else:
        assert (status, out) == (2, "") and "bank.auto:2: " in error and f"'{spelling}' is not a category" in error


def test_a_german_treebank_gives_its_own_grammar(cli, backbones, tmp_path, caplog):
    nouns = product(["Otter", "Enten", "Möwen", "Krähen"], ["Muscheln", "Nüsse", "Krebse", "Eier", "Schnecken"])
    texts = [GERMAN.replace("Otter", subject).replace("Muscheln", food) for subject, food in nouns]
    trees = [sentence(text, f"de{number}") for number, text in enumerate(texts)]
    cycle = sentence("{N {NP[nom] Otter:N } }", "kreis")
    (bank := tmp_path / "bank.auto").write_text("".join(write_text([*trees, cycle], "auto")), "utf-8")

    report = json.loads(cli("inspect", bank, "--json")[1])
    assert (report["sentences"], report["oracle_replayed"]) == (21, 20)
    assert ["sentence kreis" in failure["sentence"] for failure in report["oracle_failures"]] == [True]

    ccgformer.train("parser-full", bank, tmp_path / "de", **tiny_settings("parser-full", backbones), max_steps=1)
    assert "sentence kreis is left out" in caplog.text and "can build 20 of the 21" in caplog.text
    parser = ccgformer.load(tmp_path / "de")
    grammar = parser.model.config.grammar
    assert set(grammar["supertags"]) == set(trees[0].tags) and grammar["roots"] == ["S[sub]"]
    assert ["tc", "N", "NP[nom]"] in grammar["rules"] and ["tc", "N", "NP[akk]"] in grammar["rules"]
    assert ["tc", "N", "NP"] not in grammar["rules"]
    assert parser(trees[0].tokens, pins=trees[0].tags, roots=["S[sub]"]).analyses[0].status == "ok"


def test_a_relative_clause_gives_a_long_range_dependency(parse):
    (result,) = parse("jsonl", "the shell that we cracked")
    links = {(link["predicate"], link["slot"]): (link["argument"], link["reach"]) for link in result["dependencies"]}
    assert (links[4, 2], links[4, 1]) == ((1, "U"), (3, ""))


@pytest.mark.parametrize("name", TAGGERS)
def test_every_tagger_ranks_distinct_tags_with_probabilities(name, backbones):
    (analysis,) = Predictor(*random_tagger(name, backbones.bert))(["Time", "flies"], top_k=3).analyses
    assert len(analysis.top_k) == 2
    for ranked in analysis.top_k:
        tags, chances = zip(*ranked, strict=True)
        assert len(set(tags)) == len(tags) == 3
        assert min(chances) > 0 and sum(chances) <= 1 + 1e-5
        # The published greedy search puts its own tag first, however probable the others are.
        ordered = chances[1:] if TAGGERS[name].get("tree_search") == "greedy" else chances
        assert list(ordered) == sorted(ordered, reverse=True)
