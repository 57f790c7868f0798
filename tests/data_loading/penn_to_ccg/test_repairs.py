"""Trees that bracket a construction in another way, or that lack function tags or traces."""

import re

import pytest
from penn_trees import TREES, converted

from ccgformer.data_loading.penn_to_ccg.nodes import Unconvertible, parse
from ccgformer.modeling.ccg.dependencies import dependencies

BOUND = "(N/N)/(N/N)"


def stripped(brackets, *, tags, traces):
    def spell(node):
        index = [node.index] if traces and node.index else []
        if node.trace:
            return f"(-NONE- {'-'.join([node.trace, *index])})" if traces else ""
        inner = node.word or " ".join(filter(None, map(spell, node)))
        label = "-".join([node.label, *(sorted(node.functions) if tags else []), *index])
        return inner and f"({label}{node.parallel and '='}{node.parallel} {inner})"

    return spell(parse(brackets))


def tree(text):
    """`word/TAG` stands for a leaf."""
    return re.sub(r"([^\s()]+)/([^\s()]+)", r"(\2 \1)", text)


def tags(text):
    sentence = converted(tree(text))
    return dict(zip(sentence.tokens, sentence.tags, strict=True))


def links(text):
    sentence = converted(tree(text))
    words = sentence.tokens
    return {f"{words[link.predicate]}>{words[link.argument]}" for link in dependencies(sentence.tree, words)}


@pytest.mark.parametrize(
    ("subject", "link"),
    [
        ("(ADVP At/IN least/JJS) (NP-SBJ two/CD dogs/NNS)", "At>two"),
        ("(NP-SBJ (ADVP At/RB most/RBS) two/CD dogs/NNS)", "At>two"),
        ("(NP-SBJ (NP (ADVP At/RB least/RB) (NP two/CD dogs/NNS)) (PP of/IN (NP mine/PRP)))", "At>two"),
        ("(NP-SBJ (NP No/DT fewer/JJR) (PP than/IN (NP two/CD dogs/NNS)))", "than>two"),
        ("(NP-SBJ (QP (QP More/JJR) (PP than/IN (NP two/CD))) dogs/NNS)", "than>two"),
        ("(NP-SBJ (QP Up/RP to/IN) two/CD dogs/NNS)", "to>two"),
        ("(NP-SBJ (QP (ADJP As/RB many/JJ) (PP as/IN (NP two/CD))) dogs/NNS)", "as>two"),
        ("(NP-SBJ Over/IN two/CD dogs/NNS)", "Over>two"),
    ],
)
def test_a_bound_modifies_its_number(subject, link):
    assert {link, "two>dogs", "bark>dogs"} <= links(f"(S {subject} (VP bark/VBP))")


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("(S (ADVP At/IN least/JJS) (NP-SBJ the/DT dogs/NNS) (VP bark/VBP))", "At>bark"),
        ("(S (NP-SBJ I/PRP) (VP walked/VBD (PP-DIR up/IN (PP to/TO (NP two/CD men/NNS)))))", "to>men"),
        ("(S (NP-SBJ I/PRP) (VP am/VBP (ADJP-PRD (ADJP taller/JJR) (PP than/IN (NP two/CD men/NNS)))))", "than>men"),
    ],
)
def test_what_only_looks_like_a_bound_stays(text, link):
    assert link in links(text)


@pytest.mark.parametrize(
    ("phrases", "link"),
    [
        ("is/VBZ (ADJP-PRD taller/JJR) (SBAR than/IN (S (NP-SBJ Sue/NNP) (VP is/VBZ)))", "than>taller"),
        ("reads/VBZ (NP more/JJR books/NNS) (SBAR than/IN (S (NP-SBJ Sue/NNP) (VP does/VBZ)))", "than>books"),
        ("runs/VBZ (ADVP as/RB fast/RB) (PP as/IN (NP Sue/NNP))", "as>fast"),
        ("reads/VBZ (NP books/NNS) (PP as/IN (NP a/DT hobby/NN))", "as>reads"),
    ],
)
def test_a_standard_of_comparison_belongs_to_its_comparative(phrases, link):
    assert link in links(f"(S (NP-SBJ Ann/NNP) (VP {phrases}))")


@pytest.mark.parametrize(
    "clause",
    [
        "(SBAR-ADV (SINV Had/VBD (NP-SBJ she/PRP) (VP called/VBN)))",
        "(SBAR-ADV (SQ Had/VBD (NP-SBJ she/PRP) (VP called/VBN)))",
        "(SINV-ADV (VP Had/VBD) (NP-SBJ she/PRP) (VP called/VBN))",
    ],
)
def test_an_inverted_conditional_is_an_adjunct(clause):
    text = f"(S {clause} ,/, (NP-SBJ we/PRP) (VP would/MD (VP know/VB)))"
    assert tags(text)["Had"] == r"(S[inv]/(S[pt]\NP))/NP" and {"called>she", "know>we"} <= links(text)
    assert converted(tree(text)).tree.category.text == "S[dcl]"


@pytest.mark.parametrize(
    ("phrases", "is_complement"),
    [
        ("migrated/VBD (PP into/IN (NP it/PRP))", True),
        ("is/VBZ (ADJP-PRD located/JJ (PP-LOC in/IN (NP it/PRP)))", True),
        ("is/VBZ (VP required/VBN (NP */-NONE-) (PP-PRP for/IN (NP it/PRP)))", True),
        ("grew/VBD (PP-TMP from/IN (NP May/NNP))", False),
        ("grew/VBD ,/, (PP to/IN (NP my/PRP$ joy/NN))", False),
        ("grew/VBD (PP in/IN (NP it/PRP))", False),
    ],
)
def test_prepositions_are_complements_without_a_function_tag(phrases, is_complement):
    assert ("PP/NP" in tags(f"(S (NP-SBJ This/DT) (VP {phrases}))").values()) == is_complement


@pytest.mark.parametrize(
    ("text", "word", "category"),
    [
        ("(S (S (NP-SBJ I/PRP) (VP ran/VBD)) (S (ADVP so/RB) (NP-SBJ he/PRP) (VP hid/VBD)))", "so", r"(S\S)/S[dcl]"),
        ("(S (NP-SBJ I/PRP) (VP ran/VBD) ;/: (S (NP-SBJ he/PRP) (VP hid/VBD)))", "hid", r"S[dcl]\NP"),
        ("(S (NP-SBJ I/PRP) (VP (VP ran/VBD) (ADVP then/RB) (VP hid/VBD)))", "then", "conj"),
        ("(S (NP-SBJ I/PRP) (VP would/MD (VP *?*/-NONE- (ADVP too/RB))))", "would", r"S[dcl]\NP"),
        ("(S (NP-SBJ I/PRP) (VP (VP did/VBD n't/RB) (VP go/VB)))", "did", r"(S[dcl]\NP)/(S[b]\NP)"),
        ("(S (INTJ-TPC-1 Oh/UH) ,/, (NP-SBJ I/PRP) (VP said/VBD (INTJ *T*-1/-NONE-)))", "said", r"(S[dcl]\S[intj])\NP"),
        ("(S (S-ADV (NP-SBJ */-NONE-) (NP-PRD A/DT poet/NN)) ,/, (NP-SBJ I/PRP) (VP sang/VBD))", "A", "NP[nb]/N"),
        ("(NP the/DT (NML (VP Log/VB (PRT Out/RP))) button/NN)", "Out", "N/N"),
        ("(NP (NML the/DT cleft/JJ palate/NN) gene/NN)", "the", "NP[nb]/N"),
        ("(NP (QP 50/CD mM/NN) salt/NN)", "50", BOUND),
        ("(NP (NP tea/NN) (CONJP rather/RB than/IN) (NP milk/NN))", "than", r"(NP\NP)/NP"),
        (
            "(VP make/VB (SINV (ADJP-PRD sure/JJ) (SBAR-SBJ (S (NP-SBJ I/PRP) (VP go/VBP)))))",
            "sure",
            r"(S[adj]\NP)/S[dcl]",
        ),
        ("(SBAR (WHADVP how/WRB) (S (NP-SBJ men/NNS) (VP live/VB)))", "live", r"S[dcl]\NP"),
        ("(VP have/VB (NP friends/NNS) --/: (NP me/PRP))", "have", r"(S[b]\NP)/NP"),
        ("(FRAG (NP Nothing/NN) ,/, (NP-SBJ I/PRP) (VP hope/VBP))", "hope", r"(S[dcl]\S[dcl])\NP"),
        ("(S (NP-SBJ men/NNS) (PP-LOC in/IN (NP the/DT town/NN)) (VP rang/VBD))", "in", r"(NP\NP)/NP"),
        ("(S (NP-SBJ men/NNS) (PP in/IN (NP fact/NN)) (VP rang/VBD))", "in", r"((S\NP)/(S\NP))/NP"),
        ("(VP stay/VB (ADJP-PRD high/JJ) (PP-LOC in/IN (NP it/PRP)))", "stay", r"(S[b]\NP)/(S[adj]\NP)"),
        ("(UCP (NP Thanks/NNS) --/: (NP-SBJ I/NNP) (VP will/MD (VP go/VB)))", "I", "NP"),
        ("(SBAR-ADV If/IN (S (NP-SBJ you/PRP) (VP want/VBP)))", "If", "PP/S[dcl]"),
        ("(NP (LST b/LS) (NP cells/NNS))", "b", "NP/NP"),
    ],
)
def test_loose_brackets_are_mended(text, word, category):
    assert tags(text)[word] == category


def test_quotation_marks_that_are_tagged_alike_pair_up():
    sentence = converted(tree("""(NP (NP men/NNS) (PP of/IN "/'' (NP note/NN)) "/'')"""))
    assert (sentence.tags[2], sentence.tags[4]) == ("LQU", "RQU")


def test_a_clause_after_coordinated_clusters_is_an_adjunct():
    clusters = "(VP (VP be/VB (ADJP-PRD-2 red/JJ) (PP-3 in/IN (NP acid/NN))) but/CC (VP (ADJP-PRD=2 blue/JJ) "
    clusters += "(PP=3 in/IN (NP water/NN))))"
    absolute = "(S (NP-SBJ change/NN) (VP being/VBG (ADJP-PRD quick/JJ)))"
    assert {"be>red", "be>blue", "being>change"} <= links(
        f"(S (NP-SBJ It/PRP) (VP may/MD (VP {clusters} ,/, {absolute})))"
    )


@pytest.mark.parametrize("name", TREES)
def test_a_tree_without_subject_tags_converts_as_with_them(name):
    assert converted(TREES[name].replace("-SBJ", "")).tags == converted(TREES[name]).tags


REFUSED = {"extraposition", "cleft", "topicalisation", "locative inversion", "right node raising"}


@pytest.mark.parametrize("with_tags", [True, False])
@pytest.mark.parametrize("name", TREES)
def test_a_tree_without_traces_converts_as_with_them_or_is_refused(name, with_tags):
    bare = stripped(TREES[name], tags=with_tags, traces=False)
    if name in REFUSED:
        with pytest.raises(Unconvertible, match=r"lacks (a )?trace"):
            converted(bare)
    elif with_tags or not re.search("-(CLR|PUT)", TREES[name]):
        assert converted(bare).tags == converted(TREES[name]).tags


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("(NP (NP boats/NNS) (SBAR (S (NP we/PRP) (VP built/VBD))))", "built>boats"),
        (
            "(NP (NP boats/NNS) (SBAR (WHNP that/WDT) (S (NP I/PRP) (VP (VP built/VBD) and/CC (VP sold/VBD)))))",
            "sold>boats",
        ),
        ("(NP (NP men/NNS) (SBAR that/IN (S (NP I/PRP) (VP talked/VBD (PP to/TO)))))", "to>men"),
        ("(NP (NP knives/NNS) (S (VP to/TO (VP cut/VB (NP bread/NN) (PP with/IN)))))", "with>knives"),
        (
            "(SBARQ (WHNP Who/WP) (SQ did/VBD (NP we/PRP) (VP ask/VB (S (VP to/TO (VP buy/VB (NP it/PRP)))))))",
            "ask>Who",
        ),
    ],
)
def test_a_gap_with_one_possible_place_is_restored(text, link):
    assert link in links(text)


@pytest.mark.parametrize(
    "text",
    [
        "(SBARQ (WHNP Who/WP) (SQ do/VBP (NP you/PRP) (VP want/VB (S (VP to/TO (VP leave/VB))))))",
        "(NP (NP the/DT day/NN) (SBAR (WHNP that/WDT) (S (NP we/PRP) (VP left/VBD))))",
        "(NP (NP books/NNS) (S (VP to/TO (VP read/VB))))",
        "(S (NP Tea/NN) (VP is/VBZ (ADJP too/RB hot/JJ (S (VP to/TO (VP drink/VB))))))",
        "(S (NP She/PRP) (VP 's/VBZ (VP left/VBN)))",
        "(S (NP I/PRP) (VP met/VBD (NP men/NNS) (NP today/NN) (SBAR (WHNP who/WP) (S (VP sang/VBD)))))",
    ],
)
def test_a_tree_with_two_readings_for_want_of_a_trace_is_refused(text):
    with pytest.raises(Unconvertible, match="lacks a trace"):
        converted(tree(text))
