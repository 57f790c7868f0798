import json
from dataclasses import replace
from xml.etree import ElementTree

import conllu
import pytest
from toy_trees import BREAD, GOAT, TREEBANK, sentence

from ccgformer import InputError
from ccgformer.data_loading.formats.registry import read_file, write_text
from ccgformer.data_loading.text.raw_text import split_document
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.ccg.normal_form import glue, normal_form


def parsed(id):
    found = split_document("She feeds  the goat\nWe bake bread often.", id)
    return [replace(one, analyses=sentence(tree).analyses) for one, tree in zip(found, (GOAT, BREAD), strict=True)]


SENTENCES = [*parsed("a&b"), *parsed("c")]


def written(sentences, format):
    return "".join(write_text(sentences, format))


def read_back(text, format, tmp_path):
    (tmp_path / "file").write_text(text)
    return list(read_file(tmp_path / "file", format))


@pytest.mark.parametrize("format", ["jsonl", "conllu", "jigg", "auto", "candc", "lambeq", "prolog"])
def test_ids_and_offsets_read_back_where_they_have_a_place(format, tmp_path):
    found = read_back(written(SENTENCES, format), format, tmp_path)
    assert [one.id for one in found] == ["a&b.1", "a&b.2", "c.1", "c.2"]
    if format in ("jsonl", "conllu", "jigg"):
        assert [one.offsets for one in found] == [one.offsets for one in SENTENCES]
    if format in ("jsonl", "conllu"):
        assert [one.document for one in found] == ["a&b", "a&b", "c", "c"]


def test_jigg_has_an_element_for_each_document():
    root = ElementTree.fromstring(written(SENTENCES, "jigg").encode())
    assert [(document.get("id"), len(document.findall(".//sentence"))) for document in root] == [("a&b", 2), ("c", 2)]
    assert root.findall(".//sentence")[1].get("characterOffsetBegin") == "20"
    assert ElementTree.fromstring(written([], "jigg").encode()).find("document/sentences") is not None


def with_tree(example, tree):
    return replace(example, analyses=[replace(example.analyses[0], tree=tree)])


def test_conllu_has_heads_text_and_ranges():
    example = SENTENCES[1]
    (entry,) = conllu.parse(written([with_tree(example, normal_form(example.tree))], "conllu"))
    assert entry.metadata == {"newdoc id": "a&b", "sent_id": "a&b.2", "text": "We bake bread often."}
    assert [(row["head"], row["deprel"]) for row in entry] == [
        (2, "dep"),
        (0, "root"),
        (2, "dep"),
        (2, "dep"),
        (2, "punct"),
    ]
    assert (entry[3]["misc"]["SpaceAfter"], entry[3]["misc"]["TokenRange"]) == ("No", "34:39")


@pytest.mark.parametrize("in_fragments", [False, True])
@pytest.mark.parametrize("text", TREEBANK)
def test_conllu_heads_form_one_tree(text, in_fragments):
    example = sentence(text)
    if in_fragments:
        example = with_tree(example, glue([Derivation(leaf.category, *leaf.span) for leaf in example.tree.leaves()]))
    (entry,) = conllu.parse(written([example], "conllu"))
    reached = [entry.to_tree()]
    for node in reached:
        reached += node.children
    assert sorted(node.token["id"] for node in reached) == list(range(1, len(example.tokens) + 1))
    assert reached[0].token["form"] != '"'


def test_conllu_keeps_the_heads_that_came_with_it(tmp_path):
    (own,) = read_back("1\tWe\t_\t_\t_\t_\t0\troot\t_\t_\n2\tswim\t_\t_\t_\t_\t1\tacl\t_\t_\n\n", "conllu", tmp_path)
    (entry,) = conllu.parse(written([replace(own, analyses=sentence("{S[dcl] We:NP swim:IV }").analyses)], "conllu"))
    assert [row["deprel"] for row in entry] == ["root", "acl"]


def test_json_lines_hold_spans_confidence_and_whole_documents(tmp_path):
    example = replace(SENTENCES[0], spans=[(2, 4, "NP"), (1, 4)])
    example = replace(example, analyses=[replace(example.analyses[0], confidence=0.25)])
    line = written([example], "jsonl")
    assert json.loads(line)["spans"] == [[2, 4, "NP"], [1, 4]]
    documents = '{"id": 7, "text": "We swim. We\\ndive.", "paragraphs": true}\n{"text": "Yes"}\n'
    first, *others = read_back(line + documents, "jsonl", tmp_path)
    assert (first.spans, first.confidence) == ([(2, 4, "NP"), (1, 4, None)], 0.25)
    assert [(one.id, one.text) for one in others] == [("7.1", "We swim."), ("7.2", "We dive."), ("3.1", "Yes")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"tokens": ["a"], "spans": [[0, 2]]}', r"file:1: the span \(0, 2\) is not within the 1 words"),
        ('{"tokens": ["a"], "spans": "0-1"}', "file:1: spans must be a list"),
        ('{"text": "a b", "spans": [[0, 2]]}', 'give "tokens" in place of "text"'),
        ('{"text": 5}', '"text" must be a string'),
    ],
)
def test_bad_json_lines_are_refused(line, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_back(line, "jsonl", tmp_path)
