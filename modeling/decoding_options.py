"""The keywords that say how to decode. Each one that is left out, or None, comes from the model's config."""

from collections.abc import Sequence
from typing import Literal, TypedDict, cast


class TaggingOptions(TypedDict, total=False):
    """A tagger's. `InsertionConfig` describes `order` and `threshold`."""

    order: Literal["easiest", "left_to_right", "right_to_left", "random"] | None
    threshold: float | None
    top_k: int | None  # How many tags to give for each word.
    novelty_bonus: float | None  # How much a constructive model favours unseen categories.
    grammar_weight: float | None  # How much it favours categories that combine, if it has a grammar.
    seen_only: bool | None  # Keep such a model to the categories of its training.
    seed: int | None  # For random order, and for a parser's samples.


class StreamOptions(TypedDict, total=False):
    """Those of a parser that gets its words one at a time. `IncrementalCCGParserConfig` describes them."""

    beam: int | None
    word_beam: int | None
    prune: float | None
    merge: bool | None
    roots: Sequence[str] | None  # The only categories that a whole parse may have.


class ParsingOptions(StreamOptions, total=False):
    """Those of a parser that gets whole sentences."""

    search: Literal["beam", "word"] | None
    fragment_penalty: float | None
    nbest: int | None  # How many distinct readings to give.
    samples: int | None  # Draw this many derivations in place of a search.
    seed: int | None
    trace: bool | None  # Search word by word, and add the beam after each word to each analysis.


class DecodingOptions(TaggingOptions, ParsingOptions, total=False):
    """Those of any model. A model refuses the ones that do not apply to it."""


def stated_options(options: DecodingOptions) -> DecodingOptions:
    return cast(DecodingOptions, {name: value for name, value in options.items() if value is not None})
