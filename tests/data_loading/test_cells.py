import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccgformer.data_loading.files.cells import guarded, unguarded


@pytest.mark.parametrize("cell", ["=1+1", "@Maria", "-1+2", "+A1", "-ish", " =A1", "\t=A1", '"=A1"', "＝A1", "'=A1"])
def test_a_formula_gets_an_apostrophe(cell):
    assert guarded(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["", "a=b", "-1.5", "+1,5e-3", "-", "--", "=", "-LRB-", "'s", "''", "'-", "'-1"])
def test_other_cells_are_left_alone(cell):
    assert guarded(cell) == cell == unguarded(cell)


@given(st.text("'\"=-@ 1A", max_size=5))
def test_guarding_can_be_undone(cell):
    assert unguarded(guarded(cell)) == cell
