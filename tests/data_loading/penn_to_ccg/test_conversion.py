import random
import re
from contextlib import suppress

import pytest
from penn_trees import CONSTRUCTIONS, TREES, converted, supertags
from toy_trees import by_rules

from ccgformer.data_loading.penn_to_ccg.nodes import Unconvertible
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.ccg.rules import GLUE
from ccgformer.modeling.parser.system.oracle import oracle


def links(sentence, far_only=False):
    words = sentence.tokens
    found = [link for link in dependencies(sentence.tree, words) if link.reach or not far_only]
    return [f"{words[link.predicate]}.{link.slot}={words[link.argument]}" for link in found]


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_construction(name):
    expected, sentence = CONSTRUCTIONS[name], converted(TREES[name])
    assert supertags(sentence) == expected["supertags"]
    assert by_rules(sentence.tree, sentence.tokens) == expected["derivation"]
    assert links(sentence, far_only=True) == expected["far"].split()


def test_a_verb_takes_the_arguments_of_every_cluster():
    assert {"gave.3=dog", "gave.2=bone", "gave.3=cat", "gave.2=fish"} < set(
        links(converted(TREES["argument clusters"]))
    )


def test_both_conventions_give_one_analysis():
    original = converted("(NP (DT a) (JJ long-term) (NN goat) (NN milk) (NN plan))")
    assert original.tree == converted(TREES["newer conventions"]).tree


def test_an_index_may_stand_on_the_phrase_above_a_trace():
    moved = re.sub(r"\(NP \(-NONE- \*T\*-1\)\)", "(NP-1 (-NONE- *T*))", TREES["long question"])
    assert moved != TREES["long question"] and converted(moved) == converted(TREES["long question"])


@pytest.mark.parametrize(
    ("brackets", "tokens"),
    [
        ("(NP (ADJP (NML (NN T) (NN cell)) (HYPH -) (JJ specific)) (NNS genes))", "T cell-specific genes"),
        ("(NP (NML (NN end) (HYPH -) (PP (IN to) (HYPH -) (NP (NN end)))) (NNS tests))", "end-to-end tests"),
        ("(NP (ADJP (AFX pre) (HYPH -) (CC and) (JJ postnatal)) (NN care))", "pre- and postnatal care"),
        ("(NP (QP (CD 3) (SYM –) (CD 5)) (NNS days))", "3–5 days"),
        ("(NP (NP (NNP Kim) (POS RSQUOs)) (NN dog))", "Kim 's dog"),
        ("(S (CODE <t>) (EDITED (NP (PRP I))) (NP-SBJ (PRP I)) (VP (VBD left)) (SU /))", "I left"),
    ],
)
def test_tokens_are_ccgbanks(brackets, tokens):
    assert converted(brackets).tokens == tokens.split()


def test_quotation_marks_with_one_tag_open_and_close():
    sentence = converted('(S (NP-SBJ (PRP I)) (VP (VBD read) (" ") (NP (NNP Emma)) (" ")))')
    assert (sentence.tags[2], sentence.tags[4]) == ("LQU", "RQU")
    assert (sentence.pos[2], sentence.pos[4]) == ("``", "''")


@pytest.mark.parametrize(("verb", "category"), [("depends", r"(S[dcl]\NP)/PP"), ("sleeps", r"S[dcl]\NP")])
def test_the_table_says_which_unmarked_prepositions_are_complements(verb, category):
    assert converted(f"(S (NP-SBJ (PRP It)) (VP (VBZ {verb}) (PP (IN on) (NP (NN hay)))))").tags[1] == category


def test_the_governing_verb_corrects_a_participles_tag():
    assert converted("(S (NP-SBJ (PRP I)) (VP (VBP have) (VP (VBD walked))))").tags[2] == r"S[pt]\NP"


def test_mark_up_alone_is_no_tree():
    assert converted("( (CODE <turn>))") is None


@pytest.mark.parametrize(
    ("brackets", "cause"),
    [
        ("(S (NP-SBJ (PRP I)) (VP (VBD saw) (NP (-NONE- *T*-9))))", "a trace has no filler"),
        ("(S-UNF (NP-SBJ (PRP I)) (VP (VBD was)))", "a phrase is marked as unfinished"),
        ("(S (NP-SBJ (PRP I)) (VP (RB not)))", "a verb phrase has no verb"),
        ("(NP (NP (NNS dogs)) (VP (VBP bark)))", "a type change is not in the tables"),
        ("(FRAG (. .))", "nothing but punctuation"),
        ("(NP " * 3000 + "(NN dog)" + ")" * 3000, "the tree is too deep"),
        (
            """(S (S (NP-SBJ=1 (NNP Kim)) (VP (VBD ate) (NP=2 (NNS figs)))) (CC and)
            (S (NP-SBJ=1 (NNP Lee)) (NP=3 (NNS nuts))))""",
            "gapping",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_tree_is_refused_with_its_cause(brackets, cause):
    with pytest.raises(Unconvertible) as raised:
        converted(brackets)
    assert raised.value.cause == cause


def test_a_tree_with_any_labels_is_converted_whole_or_refused():
    generator, count = random.Random(0), 0
    labels = sorted({label for tree in TREES.values() for label in re.findall(r"\(([A-Z][\w=-]*)", tree)})

    def change(label):
        return "(" + generator.choice(labels) if generator.random() < 0.15 else label[0]

    for brackets in list(TREES.values()) * 20:
        with suppress(Unconvertible):
            sentence = converted(re.sub(r"\([A-Z][\w=-]*", change, brackets))
            assert sentence.tree.end == len(sentence.tokens) and sentence.tree.rule is not GLUE
            assert oracle(sentence.tree).state.derivation() == sentence.tree
            count += 1
    assert count > 300
