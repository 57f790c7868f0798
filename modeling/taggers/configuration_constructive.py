"""Configuration of the supertaggers that build each category as a tree."""

from dataclasses import field
from typing import ClassVar, Literal

from huggingface_hub.dataclasses import strict

from ..ccg.category import MAX_DEPTH, Category
from ..errors import InputError
from .configuration_insertion import InsertionConfig


@strict
class ConstructiveSupertaggerConfig(InsertionConfig):
    """The models of Bais (2024), section 3.2, and a Constructive TagInsert whose two halves both see trees.

    Args:
        architecture: "addrmlp" builds every word's tree at once (Prange et al. 2021). "taginsert" builds them in an
            order of its choosing, each in the light of those before.
        addresses: How a node's place in its tree is encoded: Prange et al.'s "features", the thesis's "embedded"
            addresses, or "two_ended" features that read the path from the node as well as from the root.
        leaf_context: AddrMLP's view of its neighbours' finished leaves: the thesis's V1 ("concatenated"), V2
            ("weighted") or V3 ("informed").
        leaf_window, leaf_width: How many neighbours on each side are seen, and the size of a leaf's embedding.
        inserted_tags: With "nodes", the decoder embeds a category from its nodes, and the most probable tree goes in
            first. With "opaque", as in the thesis, it sees labels, and a classifier over them picks the next slot.
            With "labels", it inserts training tags as TagInsert does. Trees then propose unseen categories for the
            doubtful words, and the grammar chooses among both.
        max_depth: The most slashes on a path of a generated category.
        tree_search: "exact" finds the most probable tree. "greedy" takes the most probable symbol at each node.
        novelty_bonus: Added to the log-probability of unseen categories that are made of seen parts and differ from a
            seen category only in features. Training makes those too improbable. It applies to a word's eight best.
            With "labels", every unseen category gets it.
        grammar_weight: With "labels", how much log-probability the categories may lose in order to combine.
        tree_width: The size of a node's vector, if not that of a word's.
        productions: With "labels", the treebank's special rules and the categories of its whole sentences.
        atoms, slashes: The symbols of the training categories.
    """

    model_type = "constructive-supertagger"
    derived_fields: ClassVar = (*InsertionConfig.derived_fields, "atoms", "slashes", "productions")

    architecture: Literal["addrmlp", "taginsert"] = "taginsert"
    addresses: Literal["features", "embedded", "two_ended"] = "two_ended"
    leaf_context: Literal["none", "concatenated", "weighted", "informed"] = "none"
    leaf_window: int = 3
    leaf_width: int = 32
    inserted_tags: Literal["nodes", "opaque", "labels"] = "nodes"
    max_depth: int = 6
    tree_search: Literal["exact", "greedy"] = "exact"
    novelty_bonus: float | int = 0.0
    grammar_weight: float | int = 4.0
    tree_width: int | None = None

    productions: list[list[str]] = field(default_factory=list)
    atoms: list[str] = field(default_factory=list)
    slashes: list[str] = field(default_factory=list)

    def __post_init__(self, **kwargs: object) -> None:
        self.require_between(0, MAX_DEPTH, "max_depth")
        self.require_between(1, None, "leaf_window", "leaf_width", "tree_width")
        self.require_between(0, 20, "novelty_bonus", "grammar_weight")
        if self.has_decoder and self.leaf_context != "none":
            raise InputError("leaf_context is an option of the addrmlp architecture only")
        if self.novelty_bonus and self.tree_search == "greedy":
            raise InputError("novelty_bonus needs tree_search: exact")
        if self.revises and (not self.has_decoder or self.tree_search == "greedy"):
            raise InputError("inserted_tags: labels needs architecture: taginsert and tree_search: exact")
        if self.tagset in ("pos", "upos"):
            raise InputError(
                f"a constructive model needs CCG categories, not {self.tagset} tags; use taginsert for those"
            )
        self.tagset = "supertag"
        super().__post_init__(**kwargs)

    def derive_from_tags(self) -> None:
        """Symbols that cover the tags stay as they are, so that a trained head serves for new categories."""
        atoms, slashes = _symbols(self.tags)
        if not {*atoms, *slashes} <= {*self.atoms, *self.slashes}:
            self.atoms, self.slashes = atoms, slashes

    @property
    def has_decoder(self) -> bool:
        return self.architecture == "taginsert"

    @property
    def revises(self) -> bool:
        """Whether trees only revise the training tags that were inserted."""
        return self.inserted_tags == "labels"


def _symbols(tags: list[str]) -> tuple[list[str], list[str]]:
    """The atoms and slashes. A lexical `X[conj]` counts as an atom."""
    atoms, slashes = set(), set()
    pending = [Category.parse(tag) for tag in tags]
    while pending:
        category = pending.pop()
        if category.is_functor:
            slashes.add(category.slash)
            pending += [category.result, category.argument]
        else:
            atoms.add(category.text)
    return sorted(atoms), sorted(slashes)
