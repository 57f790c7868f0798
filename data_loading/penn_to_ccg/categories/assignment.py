"""Assign categories from the top down, and build the derivation outwards from each head, right side first."""

from ....modeling.ccg.category import Category
from ....modeling.ccg.derivation import Derivation
from ....modeling.ccg.matching import NP, VP, S, is_adjunct, matches
from ..bracketing.noun_phrases import PRONOUNS
from ..nodes import CLAUSES, WH_PHRASES, Node, Role, Unconvertible
from ..tables import Tables
from .clusters import cluster
from .phrase_categories import N, form_of, is_clausal, modifier, own_category
from .pieces import Piece, apply, join, leaf_at, over, topicalised

_CONJ = Category.atom("conj")
_DETERMINED = Category.atom("NP", "nb")
_WHOLE_NOUN_PHRASES = frozenset({"NP", "SBAR", "FRAG", "UCP", "PRN", *PRONOUNS, *CLAUSES, *WH_PHRASES, "VP"})
_ASIDE_OF_NOUN = frozenset({"NP", "N", "ADJP", "QP", "UCP"})


class Assignment:
    def __init__(self, root: Node, tables: Tables) -> None:
        self.tables = tables
        self.positions = {word: position for position, word in enumerate(root.words())}
        self.fillers = {node.index: node for node in root.walk() if node.role is Role.FILLER}

    def build(self, node: Node, category: Category | None = None) -> Piece:
        """The phrase's derivation, with the category asked for or else its own."""
        category = category or own_category(node, self.tables)
        if category and category.name == "NP" and node.label not in _WHOLE_NOUN_PHRASES:
            piece = self._changed(self.build(node, N), category)
        elif node.word:
            return self._leaf(node, category)
        elif category and (is_adjunct(category) or category.name in ("NP", "N")) and is_clausal(node):
            if node.category is category:
                node.category = None
            piece = self._changed(self._bound(node, self._phrase(node, own_category(node, self.tables))), category)
        else:
            piece = self._phrase(node, category)
        return self._bound(node, piece)

    def _leaf(self, node: Node, category: Category | None) -> Piece:
        if not category:
            raise Unconvertible("a word has no category", node.label)
        return Piece(leaf_at(category, self.positions[node]))

    def _mark(self, node: Node) -> Piece:
        return self._leaf(node, Category.atom(node.label))

    @staticmethod
    def _bound(node: Node, piece: Piece) -> Piece:
        return Piece(piece.tree) if piece.gap == node.binds else piece

    @staticmethod
    def _changed(piece: Piece, category: Category) -> Piece:
        if piece.gap:
            raise Unconvertible("a gap inside a type-changed phrase")
        return piece if piece.category is category else Piece(over(category, piece.tree))

    def _phrase(self, node: Node, category: Category | None) -> Piece:
        if node.with_role(Role.CONJUNCT):
            return self._coordination(node, category)
        if node.label == "CLUSTER":
            return Piece(cluster(node, self.build))
        head = node.with_role(Role.HEAD)
        assert head
        position = node.children.index(head)
        sisters = [(child, "/") for child in node.children[position + 1 :]]
        sisters += [(child, "\\") for child in reversed(node.children[:position])]
        complements = {
            child: self._complement(node, child, category)
            for child, _ in sisters
            if child.role in (Role.COMPLEMENT, Role.CLUSTER) and not child.trace
        }
        piece = self.build(head, self._head_category(node, category, sisters, complements))
        for child, side in sisters:
            piece = self._attach(node, piece, child, side, complements.get(child))
        return piece

    def _complement(self, node: Node, child: Node, category: Category | None) -> Piece:
        """An aside inside a noun has the category of what it modifies, as in "T (thymus) cells"."""
        if node.label == "PRN" and category and category.slash:
            modified, content = category.argument, child.with_role(Role.HEAD) or child
            is_in_noun = modified is N or (is_adjunct(modified) and next(modified.atoms()) is N)
            if child.label in ("CD", "QP") or (is_in_noun and (content.word or content.label in _ASIDE_OF_NOUN)):
                return self.build(child, modified)
        return self.build(child)

    def _head_category(
        self, node: Node, category: Category | None, sisters: list[tuple[Node, str]], complements: dict[Node, Piece]
    ) -> Category | None:
        arguments: list[tuple[str, Category]] = []  # Nearest first.
        for child, side in sisters:
            if child.role is Role.CLUSTER:
                sought = complements[child].category.argument
                while sought is not VP:
                    arguments.append(("/", sought.argument))
                    sought = sought.result
            elif child.role is Role.COMPLEMENT:
                arguments.append((side, self._gap_category(child) if child.trace else complements[child].category))
        if not arguments:
            return category
        if not category:
            raise Unconvertible("a phrase with complements has no category", node.label)
        if node.label == "NP" and category is NP and arguments == [("/", N)]:
            category = _DETERMINED
        for side, argument in reversed(arguments):
            category = Category.functor(category, side, argument.plain)
        return category

    def _gap_category(self, trace: Node) -> Category:
        filler = self.fillers.get(trace.index)
        category = self.build(filler).category if filler else own_category(trace, self.tables)
        if not category:
            raise Unconvertible("a trace has no category", trace.label)
        return category

    def _attach(self, node: Node, head: Piece, child: Node, side: str, complement: Piece | None) -> Piece:
        category = head.category
        if child.trace:
            if head.gap:
                raise Unconvertible("two gaps in one phrase")
            if side == "\\":
                raise Unconvertible("a gap inside a subject or other left argument")
            return Piece(head.tree, child.index)
        if complement and child.role is Role.CLUSTER:
            while not matches(category, VP) and category.slash:
                category = category.result
            return join(category, head, complement)
        if complement:
            return apply(head, complement, category.result)
        if child.role is Role.FILLER:
            if head.gap != child.index:
                raise Unconvertible("a moved phrase is not beside its gap")
            filler = self.build(child)
            if side == "/":
                return join(category, Piece(head.tree), filler)
            return join(category, Piece(topicalised(filler.tree)), Piece(head.tree))
        sister = self._mark(child) if child.role is Role.MARK else self._adjunct(node, child, category, side)
        if sister.gap and sister.gap == head.gap and side == "/":  # A parasitic gap.
            return Piece(over(head.tree.category, head.tree, sister.tree), head.gap)
        if sister.gap and side == "/":
            return apply(sister, head, category)
        return join(category, head, sister) if side == "/" else join(category, sister, head)

    def _adjunct(self, node: Node, child: Node, head: Category, side: str) -> Piece:
        is_imperative = node.label == "S" and matches(head, VP) and node.role in (Role.HEAD, Role.CONJUNCT)
        if is_imperative and side == "\\" and (form_of(node) == "b" or child.label in ("CC", "INTJ", "LST")):
            head = S  # What starts a sentence modifies it, though it has no subject.
        category = modifier(head, "\\" if side == "/" else "/")
        is_predicative = child.label == "ADJP" and len(child.words()) > 1 and (side == "/" or node.label in CLAUSES)
        if is_predicative and category.argument in (NP, N, S, VP):
            return self._changed(self.build(child), category)
        if child.label == "APPOSITIVE":
            return join(category, *(self._mark(part) if part.is_mark else self.build(part) for part in child))
        return self.build(child, category)

    def _coordination(self, node: Node, category: Category | None) -> Piece:
        """Coordination branches to the right, through `X[conj]`."""
        pieces = {child: self.build(child, category) for child in node if child.role is Role.CONJUNCT}
        first = next(iter(pieces.values()))
        if any(piece.gap != first.gap for piece in pieces.values()):
            raise Unconvertible("a gap in some conjuncts only")
        whole = first.tree.category.plain
        tree: Derivation | None = None
        for child in reversed(node.children):
            if child.role is Role.CONJUNCT:
                conjunct = pieces[child].tree
                tree = over(conjunct.category, conjunct, tree) if tree else conjunct
            elif child.role is Role.CONJUNCTION:
                assert tree
                word = self._mark(child) if child.is_mark else self.build(child, _CONJ)
                earlier = [pieces[sister] for sister in node.children[: node.children.index(child)] if sister in pieces]
                tree = over(Category.conjunct(earlier[-1].tree.category), word.tree, tree)
            elif child.role is Role.MARK and tree:
                tree = over(tree.category, self._mark(child).tree, tree)
            elif child.role is not Role.MARK:
                raise Unconvertible("a phrase between conjuncts belongs to neither")
        assert tree
        for mark in node.children[node.children.index(next(reversed(pieces))) + 1 :]:
            tree = over(whole, tree, self._mark(mark).tree)
        return Piece(tree, first.gap)
