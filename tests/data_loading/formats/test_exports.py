"""The exports as text. `test_export_readers.py` gives them to the tools they are for."""

import json
from dataclasses import replace
from itertools import count, islice
from xml.etree import ElementTree

import pytest
from export_examples import AWKWARD_WORDS, BY_RULE, FAILED, FRAGMENTS, OTTERS, SPECIAL, annotated, n_best, nouns
from hypothesis import given
from hypothesis import strategies as st
from toy_trees import LONG, TREEBANK, sentence

from ccgformer import Analysis, Corpus, InputError, Sentence
from ccgformer.data_loading.formats.registry import HOLD_SEVERAL, NEED_LEMMAS, write_text
from ccgformer.modeling.ccg.normal_form import normal_form
from ccgformer.modeling.ccg.rules import COMBINATORS

EXPORTS = ["candc", "jigg", "prolog", "lambeq"]


def export(format, *sentences):
    return "".join(write_text(sentences, format))


def xml(format, *sentences):
    return ElementTree.fromstring(export(format, *sentences).encode())


def records(*sentences):
    return [json.loads(line) for line in export("lambeq", *sentences).splitlines()]


def through_prolog(folder, *sentences):
    (folder / "parses.pl").write_text(export("prolog", *sentences), encoding="utf-8")
    return list(Corpus(folder / "parses.pl").read())


def test_the_table_says_what_formats_hold_and_need():
    assert {"auto", "jsonl", "text", *EXPORTS} <= set(HOLD_SEVERAL) and "parg" not in HOLD_SEVERAL
    assert sorted(NEED_LEMMAS) == ["candc", "jigg", "prolog"]


def test_candc():
    (ccg,) = xml("candc", OTTERS)
    assert ccg.attrib == {"sentence": "1", "id": "1", "name": "otters", "status": "ok"}
    assert [(rule.get("type"), rule.get("cat")) for rule in ccg.iter("rule")] == [
        ("ba", "S[dcl]"), ("lex", "NP"), ("fa", r"S[dcl]\NP"), ("lex", "NP"),
    ]  # fmt: skip
    leaf = {"start": "0", "span": "1", "word": "Otters", "lemma": "otter", "pos": "NNS", "cat": "N"}
    assert ccg.find(".//lf").attrib == {**leaf, "chunk": "O", "entity": "O"}


def test_jigg():
    element = xml("jigg", OTTERS).find("document/sentences/sentence")
    assert [token.get("base") for token in element.find("tokens")] == ["otter", "crack", "shell"]
    spans = {span.get("id"): span for span in element.find("ccg")}
    root = spans[element.find("ccg").get("root")]
    assert [root.get(name) for name in ("begin", "end", "category", "root")] == ["0", "3", "S[dcl=true]", "true"]
    assert [spans[child].get("category") for child in root.get("child").split()] == ["NP", r"S[dcl=true]\NP"]


def test_jigg_gives_a_value_only_to_features_without_one():
    leaf = xml("jigg", sentence(r"a:(S[mod=nm,fin]\NP[case=ga])/,")).find(".//span")
    assert leaf.get("category") == r"(S[mod=nm,fin=true]\NP[case=ga])/,"


def test_prolog():
    assert " ".join(export("prolog", OTTERS).split()).endswith(
        "ccg_analysis(1, 1, 'otters', ok, none, ['Otters', 'crack', 'shells']). "
        "ccg(1, ba(s:dcl, lx(np, n, t(n, 'Otters', 'otter', 'NNS', 'O', 'O')), "
        r"fa(s:dcl\np, t((s:dcl\np)/np, 'crack', 'crack', 'VBP', 'O', 'O'), "
        "lx(np, n, t(n, 'shells', 'shell', 'NNS', 'O', 'O'))))). id('otters', [1])."
    )


def test_lambeq():
    (record,) = records(OTTERS)
    subject, predicate = record.pop("children")
    assert record == {"sentence": 1, "id": "otters", "rank": 1, "status": "ok", "type": "s", "rule": "BA"}
    assert subject == {"type": "np", "rule": "U", "children": [{"type": "n", "rule": "L", "text": "Otters"}]}
    assert predicate["children"][0]["type"] == r"(s\np)/np"


def test_the_examples_cover_every_rule():
    rules = {node.rule.name for text in BY_RULE for node in normal_form(sentence(text).tree).nodes()}
    assert rules == {rule.name for rule in COMBINATORS} | {"lex", "tc", "tc2", ">T", "<T"}


@pytest.mark.parametrize(("text", "names"), BY_RULE.items())
def test_every_rule_has_a_name(text, names):
    example = annotated(text)
    in_xml, in_prolog, in_lambeq = names.split()
    assert xml("candc", example).find("ccg/rule").get("type") == in_xml
    assert xml("jigg", example).find(".//span").get("rule") == in_xml
    assert f"ccg(1,\n {in_prolog}(" in export("prolog", example)
    assert records(example)[0]["rule"] == in_lambeq
    assert not any("[conj]" in export(format, example) for format in EXPORTS)


def test_a_rule_without_a_name_is_a_type_change_and_an_application():
    rules = [(rule.get("type"), rule.get("cat")) for rule in xml("candc", annotated(SPECIAL)).iter("rule")]
    assert rules == [("ba", "S[dcl]"), ("lex", r"S[dcl]\S[dcl]")]


@pytest.mark.parametrize("format", EXPORTS)
def test_needless_raising_and_composition_leave_no_trace(format):
    incremental = r"{S[dcl] {S[dcl]/NP {S[dcl]/(S[dcl]\NP) We:NP } crack:TV } {NP them:NP .:. } }"
    conventional = "{S[dcl] {S[dcl] We:NP {IV crack:TV them:NP } } .:. }"
    assert export(format, annotated(incremental)) == export(format, annotated(conventional))


def test_each_tree_of_an_n_best_list_has_its_sentence_and_rank():
    sentences = [OTTERS, n_best()]
    expected = [(1, 1), (2, 1), (2, 2)]
    assert [(int(ccg.get("sentence")), int(ccg.get("id"))) for ccg in xml("candc", *sentences)] == expected
    assert [(record["sentence"], record["rank"]) for record in records(*sentences)] == expected
    jigg = xml("jigg", *sentences)
    ranked = [(ccg.get("rank"), ccg.get("score")) for ccg in jigg.findall(".//sentence[@id='s1']/ccg")]
    assert ranked == [("1", "-0.5000"), ("2", "-1.5000")]
    ids = [element.get("id") for element in jigg.iterfind(".//*[@id]")]
    assert len(ids) == len(set(ids))


def test_incomplete_parses_keep_their_words_and_their_place():
    sentences = [FAILED, Sentence("empty", []), FRAGMENTS, OTTERS]
    statuses, words = ["failed", "failed", "fragments", "ok"], [example.tokens for example in sentences]
    candc, jigg = xml("candc", *sentences), xml("jigg", *sentences).findall(".//sentence")
    assert [[element.get("status") for element in file] for file in (candc, jigg)] == [statuses] * 2
    assert [[leaf.get("word") for leaf in ccg.iter("lf")] for ccg in candc] == words
    assert [[token.get("surf") for token in element.iter("token")] for element in jigg] == words
    assert [len(element.findall("ccg")) for element in jigg] == [0, 0, 1, 1]
    assert [record["status"] for record in records(*sentences)] == statuses
    prolog = export("prolog", *sentences)
    assert [f"ccg({number}," in prolog for number in (1, 2, 3, 4)] == [False, False, True, True]


def test_prolog_is_read_back_whole(tmp_path):
    sentences = [FAILED, n_best(), FRAGMENTS, OTTERS, OTTERS]
    again = through_prolog(tmp_path, *sentences)
    assert [(s.id, s.tokens, s.lemmas) for s in again] == [(s.id, s.tokens, s.lemmas) for s in sentences]
    for ours, theirs in zip(sentences, again, strict=True):
        assert [(a.tree, a.status, a.score) for a in theirs.analyses] == [
            (a.tree, a.status, a.score) for a in ours.analyses
        ]


@pytest.mark.parametrize("text", [*TREEBANK, *BY_RULE, r"a:(S[mod=nm,fin]\NP[Nom])/-LRB-"])
def test_prolog_keeps_supertags(text, tmp_path):
    assert through_prolog(tmp_path, annotated(text))[0].tags == sentence(text).tags


@pytest.mark.slow
@given(st.lists(st.sampled_from(AWKWARD_WORDS) | st.text(st.characters(codec="utf-8"), max_size=4), min_size=1))
def test_any_token_survives(words):
    example = nouns(words)
    texts = []
    json.loads(export("lambeq", example), object_hook=lambda node: texts.append(node.get("text")))
    assert [text for text in texts if text is not None] == words
    illegal = {code: f"&#{code};" for code in (*range(32), 0xFFFE, 0xFFFF) if chr(code) not in "\t\n\r"}
    in_xml = [word.translate(illegal) for word in words]
    assert [leaf.get("word") for leaf in xml("candc", example).iter("lf")] == in_xml
    assert [token.get("surf") for token in xml("jigg", example).iter("token")] == in_xml


@pytest.mark.parametrize("format", EXPORTS)
def test_a_lone_surrogate_is_written_by_its_number(format):
    assert any(number in export(format, nouns(["\ud800"])).encode() for number in (b"#55296;", b"\\ud800"))


@pytest.mark.parametrize("format", EXPORTS)
@pytest.mark.parametrize("shape", ["clauses", "punctuation"])
def test_deep_trees(format, shape):
    example = annotated(LONG[shape])
    leaf = {"candc": "<lf ", "jigg": " terminal=", "prolog": " t(", "lambeq": '"text"'}[format]
    assert export(format, example).count(leaf) == len(example.tokens) == 2000


@pytest.mark.parametrize("format", NEED_LEMMAS)
def test_words_stand_for_missing_lemmas_with_one_warning(format, caplog):
    bare = replace(OTTERS, lemmas=None, pos=None)
    text = export(format, OTTERS, bare, bare)
    assert "XX" not in text and len(caplog.records) == 1 and "missing lemma" in caplog.text
    assert text == export(format, OTTERS, *[replace(bare, lemmas=bare.tokens)] * 2)


@pytest.mark.parametrize("format", EXPORTS)
def test_a_sentence_that_was_only_tagged_is_refused_before_any_output(format):
    with pytest.raises(InputError, match=f"sentence 7 has no CCG derivation, which {format} needs"):
        next(write_text([Sentence("7", ["We"], [Analysis(["PRP"], "pos")])], format))


@pytest.mark.parametrize("format", EXPORTS)
def test_writers_stream(format):
    numbers = count()
    list(islice(write_text((replace(OTTERS, id=str(number)) for number in numbers), format), 2))
    assert next(numbers) == 2


@pytest.mark.parametrize("format", ["candc", "jigg"])
def test_no_sentences_still_make_a_document(format):
    assert not xml(format).findall(".//ccg")


@pytest.mark.parametrize("format", EXPORTS)
def test_convert(format, cli, tmp_path):
    (tmp_path / "a.jsonl").write_text(export("jsonl", OTTERS))
    assert cli("convert", tmp_path / "a.jsonl", "--to", format)[:2] == (0, export(format, OTTERS))
