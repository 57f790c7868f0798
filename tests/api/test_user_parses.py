"""Sentences with no parse, chosen roots, n-best lists, and the same answer for the same input."""

import json
from xml.etree import ElementTree

import pytest
from rule_check import check_tree

from ccgformer import Corpus

pytest_plugins = ["user_fixtures"]

BUNS = "Baking salted and sweet buns takes time , flour , and luck ."
OF = r"(NP\NP)/NP"


@pytest.mark.slow
def test_a_sentence_with_no_parse_keeps_its_place_and_its_tags(parse, tmp_path, caplog):
    # A parser may always guess that `of` is a noun, so the tags are pinned where it would have to know the word.
    given = {
        "Otters swim .": [None] * 3,
        "of of the the": [OF, OF, "NP[nb]/N", "NP[nb]/N"],
        "We left .": [None, r"S[dcl]\NP", None],
    }
    lines = (json.dumps({"tokens": text.split(), "tags": tags}) for text, tags in given.items())
    (path := tmp_path / "in.jsonl").write_text("\n".join(lines))
    results = parse("jsonl", "--input", path, "--input_format", "jsonl", "--pin_tags")
    assert [" ".join(result["tokens"]) for result in results] == list(given)
    assert all(len(result["tags"]) == len(result["tokens"]) and all(result["tags"]) for result in results)
    assert [result["status"] for result in results] == ["ok", "fragments", "ok"]
    assert "did not combine" in results[1]["reason"] and "of 3 sentences, 1 fragments" in caplog.text


def test_every_node_of_a_coordination_has_a_rule_that_can_be_rechecked(otter_parser):
    parsed = otter_parser(BUNS.split())
    check_tree(parsed.tree, 13, otter_parser.model.grammar.rules)
    assert parsed.analyses[0].status == "ok" and {"conj", "coord"} <= {node.rule.name for node in parsed.tree.nodes()}


def test_lambeq_draws_a_parsed_coordination(parse):
    lambeq = pytest.importorskip("lambeq")
    diagram = lambeq.CCGTree.from_json(*parse("lambeq", BUNS)).to_diagram()
    assert str(diagram.cod) == "s" and {box.name for box in diagram.boxes} >= set(filter(str.isalpha, BUNS.split()))


@pytest.mark.parametrize(("root", "tags"), [("S[dcl]", ["N", r"S[dcl]\NP"]), ("NP", ["N/N", "N"])])
def test_the_root_can_be_fixed(root, tags, parse):
    # Only one of the two roots can be the model's favourite, so filtering a single best tree would not do.
    (single,), (listed,) = (parse("jsonl", "Ducks dive", "--root", root, "--nbest", count) for count in (1, 5))
    assert single["tags"] == tags
    assert all(one["tree"].startswith(f"(<T {root} ") for one in (single, listed, *listed.get("alternatives", [])))


def test_an_unknown_root_is_named(cli, otter_folder):
    status, out, error = cli("parse", "Ducks dive", "--root", "S[dlc]", "--model", otter_folder)
    assert (status, out) == (2, "") and "no category 'S[dlc]'; did you mean S[dcl]" in error


def test_a_long_n_best_list_holds_whole_distinct_trees_in_order(parse):
    document = ElementTree.fromstring(parse("jigg", "We watched otters with binoculars", "--nbest", 50))
    trees, shapes = document.findall(".//ccg"), set()
    for tree in trees:
        children = {child for span in tree for child in span.get("child", "").split()}
        (root,) = (span for span in tree if span.get("id") not in children)
        assert (root.get("id"), root.get("begin"), root.get("end")) == (tree.get("root"), "0", "5")
        assert tree.get("status") == "ok"
        shapes.add(tuple((span.get("begin"), span.get("end"), span.get("category")) for span in tree))
    ids = [element.get("id") for element in document.iterfind(".//*[@id]")]
    scores = [float(tree.get("score")) for tree in trees]
    assert 1 < len(shapes) == len(trees) <= 50 and len(set(ids)) == len(ids) and scores == sorted(scores, reverse=True)


def test_a_very_long_sentence_gives_sound_xml_and_spares_the_next(parse):
    text = "the otter near " * 80 + "the weir swims"
    long, short = ElementTree.fromstring(parse("candc", f"{text}\nWe crack shells"))
    (alone,) = ElementTree.fromstring(parse("candc", "We crack shells"))
    assert [leaf.get("word") for leaf in long.iter("lf")] == text.split()
    assert (long.get("status") == "ok") == (long.find("rule").get("type") != "glue")
    assert short.get("status") == "ok" and ElementTree.tostring(short[0]) == ElementTree.tostring(alone[0])


def test_neighbours_in_a_batch_change_nothing(otter_parser):
    words, long = ["The", "old", "man", "boats", "."], ["the", "otter", "near"] * 20
    alone = otter_parser(words)
    for other in (*otter_parser.many([words, words]), list(otter_parser.many([long, words]))[1]):
        assert (other.tags, other.tree) == (alone.tags, alone.tree)
        assert other.analyses[0].score == pytest.approx(alone.analyses[0].score, abs=1e-3)


def test_a_parse_leaves_nothing_behind(otter_parser):
    first, _, third = (otter_parser(text.split()) for text in ("We swim", "the shell that we cracked", "We swim"))
    assert first == third


def test_blank_lines_keep_the_numbers_in_step(parse):
    assert [result["id"] for result in parse("jsonl", "We swim\n\nWe dive")] == ["1", "3"]
    assert [line[:2] for line in parse("stagged", "We swim\n\nWe dive").splitlines()] == ["We", "", "We"]


@pytest.mark.parametrize("format", ["auto", "jsonl", "prolog"])
@pytest.mark.parametrize(("flags", "status"), [([], "fragments"), (["--root", "S[dcl]"], "failed")])
def test_a_failure_keeps_its_words_and_says_that_it_failed(format, flags, status, parse, tmp_path):
    parse(format, "of of", "--pin", f"1={OF}", "--pin", f"2={OF}", *flags, "--output", tmp_path / "out")
    (again,) = Corpus(tmp_path / "out", format).read()
    assert (again.tokens, again.analyses[0].status) == (["of", "of"], status)
