"""The scripts behind the figures on the starters' cards."""

import json
from dataclasses import replace

import pytest
from toy_trees import sentence
from toys import tiny_settings

import ccgformer
from ccgformer import InputError
from ccgformer.data_loading.formats.auto import parse_entry
from ccgformer.scripts.check_confidence import check_confidence, roc_area
from ccgformer.scripts.check_finetuning import relabelled
from ccgformer.scripts.check_genres import check_genres
from ccgformer.scripts.check_readings import check_readings, is_grammatical
from ccgformer.scripts.check_whole import check_whole

COMPLEMENT = r"{S[dcl] We:NP {IV saw:(S[dcl]\NP)/S[dcl] {S[dcl] it:NP sank:IV } } }"
MAIN_CLAUSE = "{S[dcl] {S/S When:(S/S)/S[dcl] {S[dcl] we:NP rowed:IV } } {S[dcl] it:NP sank:IV } }"
RELATIVE = r"{S[dcl] {NP Boats:NP {NP\NP {S[pss]\NP sent:(S[pss]\NP)/NP it:NP } } } sank:IV }"
FINITE_RELATIVE = r"{S[dcl] Boats:NP {IV sent:TV {NP it:NP {NP\NP sank:IV } } } }"
PARTICIPLE = FINITE_RELATIVE.replace("sank:IV", r"sank:S[pss]\NP")
READINGS = {COMPLEMENT: "NP/S", MAIN_CLAUSE: "NP/Z", RELATIVE: "MV/RR", FINITE_RELATIVE: None, PARTICIPLE: None}


@pytest.mark.parametrize("text", READINGS)
def test_a_parse_is_the_reading_of_its_own_construction_alone(text):
    plain = sentence(text)
    headed = plain.tree.fold(lambda node, parts: node.over(node.category, node.rule, *parts) if parts else node)
    parsed = replace(plain, analyses=[replace(plain.analyses[0], tree=headed)])
    for construction in ("NP/S", "NP/Z", "MV/RR"):
        assert is_grammatical(parsed, len(parsed.tokens) - 1, construction) == (construction == READINGS[text])


def test_readings_are_counted_by_construction(trained, tmp_path, capsys):
    rows = "".join(f"{name}_UAMB,1,fish,2,otters swim.\n" for name in ("NPZ", "NPZ", "MVRR"))
    (items := tmp_path / "items.csv").write_text(
        "condition,disambPositionUnamb,unambiguous,disambPositionAmb,ambiguous\n" + rows
    )
    model = str(trained("parser-full"))
    check_readings(items, model)
    assert capsys.readouterr().out == "  2 of   2  NP/Z\n  0 of   1  MV/RR\n  2 of   3  all\n"


@pytest.mark.slow
def test_a_genres_score_is_that_of_its_sentences(trained, toy_corpus, tmp_path, cli, capsys):
    pytest.importorskip("depccg")
    record = tmp_path / "run.jsonl"
    _, scores, _ = cli("score", "--data", toy_corpus, "--model", trained("parser-full"), "--record", record, "--json")
    check_genres([f"ours={record}"], str(toy_corpus), str(trained("taginsert")))
    header, _, toy, everything = capsys.readouterr().out.splitlines()
    assert header == "| Genre | Sentences | ours | depccg |" and everything == toy.replace("toy", "All")
    assert toy.startswith(f"| toy | 15 | {json.loads(scores)['labelled_f1']:.1f} | ")


@pytest.mark.slow
@pytest.mark.parametrize("measures", [False, True])
def test_sentences_in_pieces_are_counted(measures, trained, tmp_path, capsys):
    (text := tmp_path / "text.txt").write_text(f"otters swim.\n\notters {'x' * 10_001}\n")
    model = str(trained("parser-incremental"))
    capsys.readouterr()
    check_whole(text, model, measures)
    assert capsys.readouterr().out.split() == ["sentences", "2", "not", "whole", "1"]


def test_only_a_bare_demonstrative_gets_the_new_category():
    phrase = r"(<T NP 0 2> (<L NP/N DT DT this NP/N>) (<L N NN NN otter N>) )"
    verb = r"(<T S\NP 0 2> (<L (S\NP)/NP VBZ VBZ is (S\NP)/NP>) " + phrase + " )"
    changed = relabelled(parse_entry(f"ID=1\n(<T S 1 2> (<L NP DT DT That NP>) {verb} )"))
    assert changed.tags == ["NP[dem]", r"(S\NP)/NP", "NP/N", "N"]


def test_the_area_counts_ties_as_half():
    assert roc_area([0.9, 0.5], [0.5, 0.1]) == 3.5 / 4


@pytest.mark.slow
def test_confidence_is_checked_only_on_a_model_that_has_it(trained, toy_corpus, backbones, tmp_path, capsys):
    with pytest.raises(InputError, match="gives no confidence"):
        check_confidence(str(toy_corpus), str(trained("taginsert")))
    ccgformer.train("taginsert", toy_corpus, tmp_path, sections="02/21/23", **tiny_settings("taginsert", backbones))
    capsys.readouterr()
    check_confidence(str(toy_corpus), str(tmp_path), as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert found["area_percent"] > 50 and found["real_median"] > found["scrambled_median"]
