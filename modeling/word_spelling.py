"""Treebank escapes, which spell the same word in two ways."""

BRACKET_ESCAPES = {"(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-"}
_UNESCAPED = {escape: bracket for bracket, escape in BRACKET_ESCAPES.items()} | {
    "-LSB-": "[",
    "-RSB-": "]",
    "-LAB-": "<",
    "-RAB-": ">",
    "-LANGLE-": "<",
    "-RANGLE-": ">",
}


def natural_spelling(word: str) -> str:
    r"""The word as running text has it: `-LRB-` is `(`, and the Penn Treebank's `1\/2` is `1/2`."""
    return _UNESCAPED.get(word) or word.replace("\\/", "/").replace("\\*", "*")
