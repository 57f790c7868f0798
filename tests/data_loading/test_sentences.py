import copy
import pickle
from dataclasses import replace

import pytest
from toy_trees import BREAD, GOAT, LONG, sentence

from ccgformer import Analysis, Document, InputError, Sentence
from ccgformer.data_loading.formats.registry import write_text
from ccgformer.modeling.ccg.normal_form import normal_form


def with_heads(text):
    toy = sentence(text)
    return replace(toy, analyses=[replace(toy.analyses[0], tree=normal_form(toy.tree))]).tree


def test_a_node_has_its_text_span_category_rule_head_word_and_children():
    subject, phrase = with_heads(GOAT).children
    assert (phrase.text, phrase.span, phrase.head_word, phrase.rule.name) == ("feeds the goat", (1, 4), "feeds", ">0")
    assert [(node.text, node.head_word) for node in phrase.nodes() if node.category == "NP"] == [("the goat", "goat")]
    assert repr(subject) == "<NP She>"
    assert str(phrase.children[1]).split("\n") == ["  the     goat", "NP[nb]/N   N", "------------->", "      NP"]


def test_text_is_spaced_as_it_was_typed():
    typed = replace(sentence(BREAD), offsets=[(0, 2), (3, 7), (10, 15), (16, 21), (21, 22)])
    assert typed.text == typed.tree.text == "We bake bread often." and sentence(BREAD).text == "We bake bread often ."


def test_two_sentences_can_share_a_tree_and_copies_keep_their_words():
    first = sentence(GOAT)
    first = replace(first, analyses=[replace(first.analyses[0], dependencies=first.dependencies)])
    second = replace(first, tokens=["He", "sees", "a", "cow"])
    for one in (first, second, pickle.loads(pickle.dumps(second)), copy.deepcopy(first)):
        assert (one.tree.children[1].text, one.dependencies[0].argument_word) == (
            " ".join(one.tokens[1:]),
            one.tokens[0],
        )
    assert first.tree == second.tree and first.dependencies == second.dependencies


def test_a_deep_tree_knows_its_words():
    assert with_heads(LONG["clauses"]).head_word == "say"


def test_a_dependency_names_its_words_and_stays_a_tuple_of_five():
    link = sentence(GOAT).dependencies[0]
    assert (link.predicate_word, link.category, link.slot, link.argument_word) == ("feeds", r"(S[dcl]\NP)/NP", 1, "She")
    assert tuple(link) == (1, link.category, 1, 0, "") and len(link._asdict()) == 5
    assert repr(link) == r"Dependency(feeds_1, (S[dcl]\NP)/NP, slot 1, She_0)"


def test_a_sentence_answers_for_its_best_analysis():
    tagged = Sentence("1", ["a"], [Analysis(["N"], confidence=0.5), Analysis([None], status="failed")])
    assert (tagged.status, tagged.confidence, tagged.dependencies) == ("ok", 0.5, [])
    assert (Sentence("1", ["a"]).status, Sentence("1", ["a"]).confidence) == (None, None)


@pytest.mark.parametrize("format", ["auto", "conllu", "jigg", "jsonl", "text"])
def test_sentences_and_documents_become_strings(format):
    both = [replace(sentence(text), pos=["UH"] * len(sentence(text).tokens)) for text in (GOAT, BREAD)]
    both = [replace(one, lemmas=one.tokens) for one in both]
    assert Sentence.of(both[0]).to(format) == "".join(write_text(both[:1], format))
    assert Document("", both).to(format) == "".join(write_text(both, format))


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="did you mean jigg"):
        Sentence.of(sentence(GOAT)).to("jig")
