from dataclasses import replace

import pytest
from penn_trees import TREES, converted, supertags
from toy_trees import sentence

from ccgformer.data_loading.penn_to_ccg.harmonising import harmonise
from ccgformer.data_loading.penn_to_ccg.nodes import Unconvertible
from ccgformer.data_loading.penn_to_ccg.tables import english


def harmonised(text, pos):
    return harmonise(replace(sentence(text), pos=pos.split()), english())


@pytest.mark.parametrize(
    ("text", "pos", "expected"),
    [
        (
            "{S[dcl] There:NP {IV is:TV {NP hay:N } } }",
            "EX VBZ NN",
            r"There|NP[thr] is|(S[dcl]\NP[thr])/NP hay|N",
        ),
        (
            "{S[q] {S[q]/NP Is:(S[q]/NP)/NP there:NP } {NP hay:N } }",
            "VBZ EX NN",
            "Is|(S[q]/NP)/NP[thr] there|NP[thr] hay|N",
        ),
        ("{NP {N $:N/N {N 5:N/N million:N } } }", "$ CD CD", "$|N/N[num] 5|N/N million|N[num]"),
        ("{NP {N June:N/N 5:N } }", "NNP CD", "June|N/N[num] 5|N[num]"),
        ("{NP we:NP {NP[conj] ,:conj you:NP } }", "PRP , PRP", "we|NP ,|, you|NP"),
        ("{N/N at:(N/N)/(N/N) least:N/N }", "IN JJS", r"at|(N/N)/(S[asup]\NP) least|S[asup]\NP"),
        ('{NP {NP ":RQU we:NP } ":LQU }', "`` PRP ''", '"|LQU we|NP "|RQU'),
        (
            r"{S[dcl] {S/S At:(S/S)/(S[asup]\NP) least:S[asup]\NP } {S[dcl] {NP {N two:N/N men:N } } ran:IV } }",
            "IN JJS CD NNS VBD",
            r"At|((N/N)/(N/N))/(S[asup]\NP) least|S[asup]\NP two|N/N men|N ran|S[dcl]\NP",
        ),
        (
            r"{IV hit:(S[dcl]\NP)/PP {PP at:PP/NP {NP {N least:N/N {N two:N/N men:N } } } } }",
            "VBD IN JJS CD NNS",
            r"hit|(S[dcl]\NP)/NP at|((N/N)/(N/N))/(S[asup]\NP) least|S[asup]\NP two|N/N men|N",
        ),
        (
            r"{IV went:IV {(S\NP)\(S\NP) to:((S\NP)\(S\NP))/NP it:NP } }",
            "VBD TO PRP",
            r"went|(S[dcl]\NP)/PP to|PP/NP it|NP",
        ),
        (r"{S[b]\NP Please:(S\NP)/(S\NP) sit:S[b]\NP }", "UH VB", r"Please|S/S sit|S[b]\NP"),
    ],
)
def test_conventions_become_the_converters(text, pos, expected):
    assert supertags(harmonised(text, pos)) == expected


def test_a_finite_verb_is_no_relative_clause():
    with pytest.raises(Unconvertible, match=r"S\[dcl\]\\NP => NP\\NP"):
        harmonised(r"{NP {NP dogs:N } {NP\NP bark:IV } }", "NNS VBP")


@pytest.mark.parametrize("name", TREES)
def test_the_converters_own_trees_stay_as_they_are(name):
    ours = converted(TREES[name])
    assert harmonise(ours, english()).tree == ours.tree
