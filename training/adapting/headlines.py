"""Copies of labelled sentences as headlines: in Title Case or capitals, with no full stop, and often no articles.

A small model learns all that it knows of spelling from its training text, where a capital nearly always marks a name.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from ...data_loading.formats.jsonl import from_record
from ...data_loading.formats.rows import to_row
from ...data_loading.sentences import Analysis, Sentence
from ...modeling.ccg.derivation import Derivation
from ..rows import Row

_ONE_IN, _MOST_WORDS = 8, 20
_SMALL_WORD = 3  # Letters. One style leaves words as short as this alone.
_CLITICS, _ARTICLES = ("n't", "n’t"), ("a", "an", "the")


def _start_case(word: str) -> str:
    return word if word in _CLITICS else word[:1].upper() + word[1:]


def _title_case(word: str) -> str:
    return _start_case(word) if len(word) > _SMALL_WORD else word


def headlines(rows: Sequence[Row]) -> Iterator[Row]:
    """For one short sentence in eight, with the styles in turn. The tags are those of the sentence as it was typed."""
    short = [row for row in rows if len(row["tokens"]) <= _MOST_WORDS]
    styles = cycle([_start_case, str.upper, _title_case])
    for row, style, is_terse in zip(short[::_ONE_IN], styles, cycle([True, True, True, False]), strict=False):
        if any(style(word) != word for word in row["tokens"]):
            yield to_row(_restyled(from_record(row, row["id"]), style, is_terse))


def _restyled(sentence: Sentence, style: Callable[[str], str], is_terse: bool) -> Sentence:
    words, tree = sentence.tokens, sentence.tree
    if len(words) > 1 and words[-1] == "." and (not tree or tree.children[0].end == len(words) - 1):
        words, tree = words[:-1], tree and tree.children[0]
    articles = {at for at, word in enumerate(words[:-1]) if is_terse and word.lower() in _ARTICLES}
    if tree:
        articles &= {node.start for node in tree.nodes() if _has_determiner(node)}
        tree = _without(tree, articles)
    kept = [at for at in range(len(words)) if at not in articles]
    analysis = Analysis([sentence.tags[at] for at in kept], sentence.tagset, tree)
    first, *others = (style(words[at]) for at in kept)
    return Sentence(sentence.id, [_start_case(first), *others], [analysis])


def _has_determiner(node: Derivation) -> bool:
    """Whether it is an NP of one word and an N, which could be an NP alone."""
    if len(node.children) != 2 or node.children[0].children:
        return False
    return (node.category.plain.text, node.children[1].category.text) == ("NP", "N")


def _without(node: Derivation, articles: set[int]) -> Derivation:
    start, end = (edge - sum(at < edge for at in articles) for edge in node.span)
    children = tuple(_without(one, articles) for one in node.children if one.children or one.start not in articles)
    if len(children) < len(node.children):
        return Derivation(node.category.plain, start, end, children)
    return Derivation(node.category, start, end, children, node.head, node.markup, node.rule)
