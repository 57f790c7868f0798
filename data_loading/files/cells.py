"""Cells that a spreadsheet shows as they are, and never runs as formulas."""

import re

# A spreadsheet may drop spaces and quotation marks before the sign. Apostrophes count so that guarding can be undone.
_OPENS_FORMULA = re.compile(r"""'*["\s]*[-+=@＝＋－＠]""")
# A number, signs with no operand, and a treebank's name for a bracket.
_HARMLESS = re.compile(r"\s*([-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?|-+|[+=@]|-[A-Z]+-)\s*")


def guarded(cell: str) -> str:
    """The cell with an apostrophe in front, if a spreadsheet could take it for a formula."""
    return f"'{cell}" if _OPENS_FORMULA.match(cell) and not _HARMLESS.fullmatch(cell.lstrip("'")) else cell


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return cell[1:] if cell.startswith("'") and guarded(cell[1:]) == cell else cell
