import pytest
from toy_trees import category

from ccgformer.modeling.ccg.matching import is_adjunct, is_plain_modifier, is_punctuation, is_verbal, matches


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("S", "S[dcl]", True), ("S[b]", "S[dcl]", False), ("NP[nb]", "NP[expl]", True), ("S/NP", r"S\NP", False),
     ("NP[conj]", "NP", False), ("NP", "NP/N", False), ("NP|NP", "NP|NP[x]", True)],
)  # fmt: skip
def test_matching_is_symmetric(first, second, expected):
    assert matches(category(first), category(second)) == matches(category(second), category(first)) == expected


@pytest.mark.parametrize(
    ("test", "yes", "no"),
    [
        (is_punctuation, ", . LRB -RRB- 。", "conj N NP/N ,[conj]"),
        (is_plain_modifier, r"N/N ADV NP[nb]\NP", r"N S[dcl]/S[dcl] DET"),
        (is_adjunct, r"ADV (S[adj]\NP)/(S[adj]\NP) NP[nom]\NP[nom]", r"(S[b]\NP)/(S[b]\NP) TV"),
        (is_verbal, "TV S", r"S[adj]\NP ADV NP"),
    ],
)
def test_kinds_of_category(test, yes, no):
    assert all(test(category(text)) for text in yes.split())
    assert not any(test(category(text)) for text in no.split())
