import json
from dataclasses import replace

import pytest
from toy_trees import sentence

import ccgformer
from ccgformer.experiments.checks.confidence import Outcome, calibration_error, confidence_scores, outcome, roc_area
from ccgformer.experiments.checks.garden_paths import is_grammatical
from ccgformer.experiments.checks.report import running_text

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


def test_the_area_counts_ties_as_half():
    assert (
        roc_area([Outcome(0.9, True, 1), Outcome(0.5, True, 1), Outcome(0.5, False, 1), Outcome(0.1, False, 1)])
        == 0.875
    )


def test_confidence_that_knows_only_the_length_is_at_chance():
    outcomes = [Outcome(0.75, right, 5) for right in (True, True, True, False)]
    outcomes += [Outcome(0.25, right, 40) for right in (True, False, False, False)]
    scores = confidence_scores(outcomes)
    assert (roc_area(outcomes), scores["area_percent"], scores["calibration_error_percent"]) == (0.75, 50, 0)


def test_errors_of_calibration_do_not_cancel_between_steps():
    assert calibration_error([Outcome(1.0, False, 1), Outcome(0.0, True, 1)]) == 1


def test_a_parse_is_right_only_with_every_dependency():
    gold = sentence(RELATIVE)
    assert outcome(gold, gold).right
    assert not outcome(sentence(FINITE_RELATIVE), gold).right


def test_the_report_on_a_parser_has_each_section_that_is_asked_for(trained, toy_corpus, tmp_path, cli):
    rows = "".join(f"1,{name}_UAMB,1,fish,2,otters swim.\n" for name in ("NPZ", "NPZ", "MVRR"))
    (items := tmp_path / "items.csv").write_text(
        "item,condition,disambPositionUnamb,unambiguous,disambPositionAmb,ambiguous\n" + rows
    )
    (text := tmp_path / "text.txt").write_text(f"otters swim.\n\notters {'x' * 10_001}\n")
    (suite := tmp_path / "suite.txt").write_text("# verbs\n: 2.1>1\n{otters} {swim} .\n: 1>2\n{otters} {swim} .\n")
    (tags := tmp_path / "gold.stagged").write_text("otters|NNS|N swim|VBP|PP\n")
    model = trained("parser-full")
    flags = ["--suite", suite, "--wrong", "--garden_paths", items, "--text", text, "--gold_tags", tags]
    found = json.loads(cli("check", model, "--data", toy_corpus, *flags, "--json")[1])
    assert found["constructions"]["verbs"] == {"right": 1, "of": 2, "percent": 50}
    assert found["constructions"]["wrong"] == ["verbs: otters swim .  otters>swim"]
    assert found["garden_paths"]["all"] == {"right": 2, "of": 3}
    assert found["running_text"] == {"sentences": 2, "not_whole": 1}
    assert found["gold_tags"] == {"gold.stagged": {"sentences": 1, "accuracy": 50}}
    scores = json.loads(cli("score", "--data", toy_corpus, "--model", model, "--json")[1])
    assert found["genres"]["all"] == {"sentences": 15, "labelled_f1": scores["labelled_f1"]}


def test_a_tagger_is_checked_on_its_own_kind_of_tag(tmp_path, cli):
    (tags := tmp_path / "gold.stagged").write_text("Otters|NNS|N swim|VBP|S[dcl]\\NP .|.|.\n")
    found = json.loads(cli("check", "en-pos-small", "--gold_tags", tags, "--json")[1])
    assert found["gold_tags"]["gold.stagged"]["accuracy"] == 100


def test_hard_wrapped_lines_run_on_in_the_text_that_is_checked(trained, tmp_path):
    (text := tmp_path / "text.txt").write_text(
        "The otters swim in the river near the old mill and the\n"
        "ducks dive under the bridge when the boats of the town\n"
        "come by.\n"
    )
    assert running_text(ccgformer.load(trained("parser-full")), text)["sentences"] == 1


def test_a_tagger_is_not_checked_for_parses(trained, cli):
    status, _, error = cli("check", trained("taginsert"), "--wrong")
    assert status == 2 and "is a tagger" in error
