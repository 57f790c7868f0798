import pytest
from toy_trees import category

from ccgformer.modeling.ccg.coindexation import from_markup, from_shape
from ccgformer.modeling.errors import InputError


def atoms(part):
    return [atom for child in part.children for atom in atoms(child)] or [part]


def links(part):
    """For each atom, the first atom with its variable, and its reach."""
    variables = [atom.variable for atom in atoms(part)]
    return [(variables.index(atom.variable), atom.reach) for atom in atoms(part)]


def slots(part):
    return [*slots(part.children[0]), part.children[1].slot] if part.children else []


@pytest.mark.parametrize(
    ("word", "markup", "expected_slots"),
    [
        ("the", "NP[nb]_1/N_1", [1]),
        ("in", r"((S_1\NP_2)_1\(S_1\NP_2)_1)/NP_3", [0, 2, 3]),
        ("will", r"(S[dcl]\NP_1)/(S[b]_2\NP_1:B)_2", [1, 2]),
        ("to", r"(S[to]\NP_1)/(S[b]_2\NP_1:B)_2", [0, 2]),
        ("ask", r"((S[dcl]\NP_1)/(S[to]_2\NP_3:B)_2)/NP_3", [1, 2, 3]),
        ("Promised", r"((S[dcl]\NP_1)/(S[to]_2\NP_1:B)_2)/NP_3", [1, 2, 3]),
        ("does", r"(S[q]/(S[b]_1\NP_2:B)_1)/NP_2", [1, 2]),
        ("that", r"(NP_1\NP_1)/(S[dcl]_2/NP_1:U)_2", [1, 2]),
        ("who", r"(N_1\N_1)/(S[dcl]_2\NP_1:B)_2", [1, 2]),
        ("whose", r"((NP_1\NP_1)/(S[dcl]_2\NP_3:B)_2)/N_3", [1, 2, 3]),
        ("by", r"((S_1\NP_2)_1\(S_1\NP_2)_1)/(S[ng]_3\NP_2:B)_3", [0, 2, 3]),
        ("easy", r"(S[adj]\NP_1)/((S[to]_2\NP_3)_2/NP_1:U)_2", [1, 2]),
        ("think", r"((S[dcl]\NP_1)/NP_2)/(S[dcl]_3\NP_2:U)_3", [1, 2, 3]),
        ("is", r"(S[dcl]\NP[expl]_1)/(S[to]_2\NP_3)_2", [1, 2]),
        ("crack", r"((S[dcl]{_}\NP{Y}<1>){_}/NP{Z}<2>){_}@ARG0", [1, 2]),
        ("that", r"((NP{Y}\NP{Y}<1>){_}/(S[dcl]{Z}<2>/NP{Y*}){Z}){_}", [1, 2]),
    ],
)
def test_shape_and_markup_agree(word, markup, expected_slots):
    shaped, marked = from_shape(category(markup), word), from_markup(markup, category(markup))
    assert links(shaped) == links(marked)
    assert slots(shaped) == slots(marked) == expected_slots


def test_markup_of_another_category_is_refused():
    with pytest.raises(InputError, match="'N_1/N_1' is not of the category NP/N"):
        from_markup("N_1/N_1", category("NP/N"))
