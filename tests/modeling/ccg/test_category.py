import copy
import gzip
import pickle
import re

import pytest
from fuzz_targets import exercise
from hypothesis import given
from hypothesis import strategies as st

from ccgformer import Category, InputError

atoms = st.sampled_from(["S", "S[dcl]", "NP[nb]", "NP[case=ga,mod=nm]", "conj", ",", "VZ", "名"]).map(Category.parse)
categories = st.recursive(
    atoms, lambda parts: st.builds(Category.functor, parts, st.sampled_from("/\\|"), parts), max_leaves=12
)


@given(categories | categories.map(Category.conjunct))
def test_printing_then_parsing_gives_the_same_object(category):
    assert Category.parse(str(category)) is category
    assert pickle.loads(pickle.dumps(category)) is copy.deepcopy(category) is category


@given(st.text("SN()/\\|[]{}<>_1:conj., ", max_size=14))
def test_any_text_parses_stably_or_is_refused(text):
    exercise("category", text.encode(), None)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (r"S\NP/NP", r"(S\NP)/NP"),
        (r"((S\NP))/NP", r"(S\NP)/NP"),
        (r"((S[b]\NP)/NP)/", r"(S[b]\NP)/NP"),
        (r"(S[dcl]\NP_1)/(S[b]_2\NP_1:B)_2", r"(S[dcl]\NP)/(S[b]\NP)"),
        (r"((S[dcl]{_}\NP{Y}<1>){_}/NP{Z*}<2>){_}@A0", r"(S[dcl]\NP)/NP"),
        (r"(NP/(N/PP))\NP", r"(NP/(N/PP))\NP"),
        (r"((S[dcl]\NP)/NP)/PR", r"((S[dcl]\NP)/NP)/PR"),
    ],
)
def test_spellings(text, printed):
    assert str(Category.parse(text)) == printed


def test_conj_covers_the_whole_category_and_nb_is_only_spelling():
    assert Category.parse(r"S[dcl]\NP[conj]").conjoined is Category.parse(r"S[dcl]\NP")
    assert Category.parse("NP[nb]/N").plain is Category.parse("NP/N")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"(S\NP", "never closed"),
        (r"<S\NP>/NP", "unexpected '<'"),
        ("S/", "no argument"),
        ("", "an atom is missing"),
        ("S[conj]/NP", "only end"),
        ("N" + "/N" * 33, "more than 32"),
        ("(" * 100_000, "never closed"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        Category.parse(text)


def test_categories_cannot_be_changed():
    with pytest.raises(AttributeError):
        Category.parse("N").name = "S"


def test_every_category_of_the_open_corpora_round_trips(corpora):
    texts = set()
    for path in corpora.rglob("*.auto*"):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        texts.update(re.findall(r"\(<[LT] (\S+)", content.decode()))
    assert len(texts) > 500
    assert [text for text in texts if str(Category.parse(text)) != text] == []


def test_a_category_equals_only_the_string_that_has_its_hash():
    verb = Category.parse(r"S\NP/NP")
    assert verb == r"(S\NP)/NP" and r"(S\NP)/NP" in {verb} and verb in {r"(S\NP)/NP"}
    assert verb != r"S\NP/NP" and Category.parse("NP") not in ("(NP)", "NP_1", "NP[nb]", None)
