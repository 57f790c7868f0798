"""Make a tree's leaves the tokens of CCGbank, and give each punctuation mark its atom."""

import re

from ..nodes import ADJECTIVES, CLAUSES, NOUNS, VERBS, Node
from ..tables import Tables

_OPENING = {"-LRB-", "-LSB-", "-LCB-", "[", "{"}
_CLOSING = {"-RRB-", "-RSB-", "-RCB-", "]", "}"}
_QUOTES = {"``", "''", '"', "`", "'"}
_PUNCTUATION_TAGS = {",", ".", ":", "NFP", "HYPH", "-LRB-", "-RRB-", *_QUOTES}
_TAGS = {"LRB": "-LRB-", "RRB": "-RRB-", "LQU": "``", "RQU": "''", ";": ":"}
_SPEAKER = "REF"
_HYPHENS = {"-", "‐", "‑", "–", "/"}
_NUMBER = re.compile(r"[A-Z]?[\d.,:]*\d[A-Za-z]?")
_ALPHANUMERIC = re.compile(r"[^\W_]")


def repair_tokens(root: Node, tables: Tables) -> None:
    for node in root.walk():
        if [child.word or child.label for child in node.children[:2]] == [_SPEAKER, ":"] and _SPEAKER in tables.dropped:
            del node.children[1]
        node.children = [child for child in node if not _is_dropped(child, tables)]
        if node.label in tables.relabel:
            node.label, *functions = tables.relabel[node.label].split("-")
            node.functions.update(functions)
        elif node.word == "%":
            node.label = "NN"
        for old, new in tables.spellings.items():
            node.word = node.word.replace(old, new)
        node.word = "_".join(node.word.split())
    _join_hyphenated(root)
    _name_marks(root.words())
    prune(root)


def _is_dropped(node: Node, tables: Tables) -> bool:
    return node.label in tables.dropped and node.word not in _OPENING | _CLOSING


def prune(node: Node) -> None:
    """Remove the phrases that have nothing left in them."""
    for phrase in reversed(list(node.walk())):
        phrase.children = [child for child in phrase if child.children or child.word or child.trace]


def hoist_marks(root: Node) -> None:
    """Move punctuation out of the phrases that it starts or ends, so that it stands between sisters."""
    for node in reversed(list(root.walk())):
        children = []
        for child in node:
            content = child.content
            if not child.children:
                children.append(child)
            elif not content:
                children += child.children
            else:
                start, end = child.children.index(content[0]), child.children.index(content[-1]) + 1
                children += [*child.children[:start], child, *child.children[end:]]
                child.children = child.children[start:end]
        node.children = children


def _join_hyphenated(root: Node) -> None:
    """The newer treebanks split "long-term", "and/or" and "3-5" into three tokens."""
    words = root.words()
    runs: list[list[Node]] = []
    for before, hyphen, after in zip(words, words[1:], words[2:], strict=False):
        if not _joins(before, hyphen, after):
            continue
        suspended = after.label == "," or (after.label == "CC" and before.label != "CC" and hyphen.word != "/")
        pieces = [hyphen] if suspended else [hyphen, after]  # "pre- and postnatal"
        if runs and runs[-1][-1] is before:
            runs[-1] += pieces
        else:
            runs.append([before, *pieces])
    for run in runs:
        _merge(root, run)


def _joins(before: Node, hyphen: Node, after: Node) -> bool:
    if hyphen.word not in _HYPHENS or before.label in _PUNCTUATION_TAGS:
        return False
    if after.label in _PUNCTUATION_TAGS and after.label != ",":
        return False
    is_range = _NUMBER.fullmatch(before.word) and _NUMBER.fullmatch(after.word)
    return hyphen.label == "HYPH" or (
        hyphen.label in ("SYM", "CC", "IN", "TO") and bool(is_range or hyphen.word == "/")
    )


def _merge(root: Node, run: list[Node]) -> None:
    """Make one word of several. It stands in the lowest phrase that had them all."""
    parents = {child: node for node in root.walk() for child in node}

    def ancestors(node: Node) -> list[Node]:
        line = [node]
        while line[-1] in parents:
            line.append(parents[line[-1]])
        return line

    first, last = ancestors(run[0]), ancestors(run[-1])
    phrase = next(node for node in first if node in last)
    is_whole = len(phrase.words()) == len(run)
    if not is_whole and (phrase.label in CLAUSES or (phrase.label == "VP" and parents[run[-1]] is not phrase)):
        return  # A dash, tagged as a hyphen.
    tag = _compound_tag([word for word in run if word.word not in _HYPHENS] or run, phrase)
    word = Node(tag, word="".join(word.word for word in run), tag=tag)
    if is_whole:
        phrase.children = [word]
        if phrase.label in ("PP", "S", "VP", "UCP") and tag not in VERBS:
            phrase.label = "ADJP"
        return
    # What is left of a phrase on the right joins the word: in "anti-(T cell)" and "1-(3 days)" it holds the head.
    right = last[last.index(phrase) - 1]
    for piece in run:
        piece.word = ""
    phrase.children.insert(phrase.children.index(right), word)
    prune(phrase)
    while right in phrase.children and right.label in ("N", "NP", "PP", "ADJP", "QP") and not right.child("CC"):
        phrase.lift(right)
        right = phrase.children[phrase.children.index(word) + 1]
    left = first[first.index(phrase) - 1]
    if left in phrase.children and left.label == phrase.label == "NP" and not left.child("NP"):
        phrase.lift(left)


def _compound_tag(parts: list[Node], phrase: Node) -> str:
    last = parts[-1].label
    if all(part.label == last for part in parts) and phrase.label != "ADJP":
        return last
    if phrase.label == "VP" and (verbs := [part.label for part in parts if part.label in VERBS]):
        return verbs[-1]
    if phrase.label == "ADVP":
        return "RB"
    if phrase.label in ("ADJP", "PP") or last in ADJECTIVES | VERBS:
        return "JJ"
    return next((part.label for part in reversed(parts) if part.label in NOUNS), "NN")


def _name_marks(words: list[Node]) -> None:
    open_quotes: set[str] = set()
    for word in words:
        if word.word in _OPENING or word.word in _CLOSING:
            word.label = "LRB" if word.word in _OPENING else "RRB"
        elif word.label not in _PUNCTUATION_TAGS and (word.word not in ('"', "``", "''") or word.label in NOUNS):
            continue
        elif word.word in _QUOTES:
            word.label = "LQU" if _opens(words, words.index(word), open_quotes) else "RQU"
            (open_quotes.add if word.label == "LQU" else open_quotes.discard)(word.word.replace("`", "'"))
        elif _ALPHANUMERIC.search(word.word) and not (word.label == "NFP" and word.word[0] in ":;=(-"):
            word.label = "SYM"
        elif word.word in (",", ";"):
            word.label = word.word
        else:
            word.label = "." if word.word == "." or not word.word.strip("?!") else ":"
        word.tag = _TAGS.get(word.label, word.label)


def _opens(words: list[Node], position: int, open_quotes: set[str]) -> bool:
    """Some treebanks give both quotation marks one tag, and a quotation may have begun in an earlier sentence."""
    quote, before, after = words[position], words[:position], words[position + 1 :]
    if quote.word.startswith("`") or not before:
        return True
    if quote.word == "''" or not after or quote.word in open_quotes:
        return False
    if quote.word == "'" and before[-1].label == "CD":  # A prime, as in "the 5' end".
        return False
    is_closed_later = sum(word.word == quote.word for word in after) % 2 == 1
    follows_closing = any(word.label == "RQU" for word in before)
    if before[-1].word == ":" or (is_closed_later and (follows_closing or not before[-1].is_mark)):
        return True
    if quote.label in ("``", "''"):
        return quote.label == "``"
    return before[-1].label != "." and (before[-1].label != "," or after[0].word[:1].isupper())
