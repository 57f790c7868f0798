"""Keep the traces that become slashes, and remove the rest.

What remains is an empty phrase in a complement's place, with its filler's index. An empty subject leaves nothing,
since its clause simply has the category of a verb phrase.
"""

from ....modeling.ccg.category import Category
from ..nodes import CLAUSES, WH_PHRASES, Node, Role, Unconvertible
from ..tables import Tables

EXTRACTED, RAISED, PASSIVE, ELIDED = "*T*", "*RNR*", "*", "*?*"
STRANDED = Category.parse("PP/NP")
EXPLETIVE = Category.parse("NP[expl]")
QUOTATIVE = Category.parse(r"S[dcl]\S[dcl]")


def collapse_empty_phrases(root: Node) -> None:
    """Make each phrase without words a leaf, with the kind and the index of its last trace."""
    for node in reversed(list(root.walk())):
        if node.children and all(child.trace for child in node):
            inner = node.children[-1]
            kept_index = node.label in WH_PHRASES or not inner.index  # An empty operator is an antecedent itself.
            node.trace, node.index, node.children = inner.trace, node.index if kept_index else inner.index, []


class Traces:
    def __init__(self, root: Node, tables: Tables) -> None:
        self.tables = tables
        self.parents = {child: node for node in root.walk() for child in node}
        self.indexed = [node for node in self.parents if node.index and (not node.trace or node.label in WH_PHRASES)]

    def resolve(self) -> None:
        elliptical = [phrase for node, phrase in self.parents.items() if node.trace == ELIDED and phrase.label == "VP"]
        for node in [node for node in self.parents if node.trace and node.label not in WH_PHRASES]:
            if not self._stays(node):
                self._remove(node)
        for node in [node for node in self.parents if node.trace and node.label in WH_PHRASES]:
            self.parents[node].functions.add("REL")
            self._remove(node)
        for phrase in elliptical:
            self._lift_remnants(phrase)

    def _lift_remnants(self, phrase: Node) -> None:
        """In "she would _ if he called", what is left of the verb phrase belongs to the auxiliary."""
        parent = self.parents[phrase]
        is_verbless = not any(child.form or child.parallel or child.label == "VP" for child in phrase)
        if is_verbless and phrase in parent.children and parent.verb:
            parent.lift(phrase)

    def _remove(self, node: Node) -> None:
        if node in self.parents[node].children:
            self.parents[node].children.remove(node)

    def _above(self, node: Node) -> list[Node]:
        line = []
        while node in self.parents:
            line.append(node := self.parents[node])
        return line

    def _antecedent(self, trace: Node) -> Node | None:
        """Where an index is used twice, the phrase that hangs from the nearest node above the trace."""
        candidates = [node for node in self.indexed if node.index == trace.index]
        hosts = {self.parents[node]: node for node in candidates if "SBJ" not in node.functions}
        return next((hosts[node] for node in self._above(trace) if node in hosts), next(iter(candidates), None))

    def _stays(self, trace: Node) -> bool:
        parent, antecedent = self.parents[trace], self._antecedent(trace)
        if trace.trace == "*EXP*" and parent.label != "NP":  # "make sure that", with an empty expletive
            if (adjective := parent.child("ADJP")) and parent.children[-2:] == [adjective, antecedent]:
                adjective.children.append(parent.children.pop())
                self.parents[adjective.children[-1]] = adjective
        elif trace.trace == "*EXP*":
            parent.category = EXPLETIVE
            if antecedent:
                antecedent.role = Role.COMPLEMENT
        elif trace.trace == PASSIVE and parent.label == "PP" and len(parent.children) == 2:  # "was laughed at"
            parent.category, parent.role = STRANDED, Role.COMPLEMENT
        elif trace.trace == "*ICH*" and antecedent and parent.label != "VP":
            antecedent.role = Role.ADJUNCT  # Extraposed, it modifies the phrase that it has moved to.
        elif trace.trace == RAISED and antecedent:
            return self._raised(trace, antecedent)
        elif trace.trace == EXTRACTED:
            return self._extracted(trace, antecedent)
        return False

    def _is_complement(self, trace: Node) -> bool:
        if trace.functions & self.tables.complement_functions:
            return True
        in_noun_phrase = self.parents[trace].label in ("NP", "N")
        is_adverbial = trace.functions & self.tables.adjunct_functions or trace.label in ("ADVP", "PP")
        return not is_adverbial and (not in_noun_phrase or trace.label in ("NP", "N"))

    def _raised(self, trace: Node, filler: Node) -> bool:
        parent = self.parents[trace]
        if parent.label in ("NP", "N", "ADJP", "QP") or not self._is_complement(trace):
            filler.functions.add("RNR")  # A shared noun or adjunct needs no gap.
            return False
        filler.role = Role.FILLER
        return True

    def _extracted(self, trace: Node, filler: Node | None) -> bool:
        above = self._above(trace)
        if trace.label in ("S", "SBAR", "SQ", "SBARQ", "FRAG", "INTJ") or (filler and filler in above):
            return self._quoted(trace, filler, above)
        if not filler or self.parents[filler] not in above:  # A slip in the indices.
            filler = next((wh for node in above if (wh := node.child(*WH_PHRASES)) and wh not in above), None)
        if not self._is_complement(trace) or above[0].label == "FRAG":  # "what about you"
            return False
        if not filler:
            raise Unconvertible("a trace has no filler")
        trace.index = filler.index = filler.index or f"@{id(filler)}"
        host = self.parents[filler]
        if filler.label not in WH_PHRASES:
            return self._fronted(trace, filler, host)
        if filler.label in ("WHADVP", "WHPP") and (host.label != "SBARQ" or "PRD" not in trace.functions):
            return False
        if trace.label in ("ADVP", "PP") and filler.label == "WHADVP" and filler.text.split()[:1] != ["how"]:
            trace.label = "NP"  # In "where is it" the verb is as in "what is it".
        if host is above[0]:
            raise Unconvertible("a trace is outside its clause")
        is_introduced = not filler.trace or any(child.text in ("as", "than") for child in host)
        (above[above.index(host) - 1] if is_introduced else host).binds = trace.index
        return self._subject(trace, above[: above.index(host)]) if "SBJ" in trace.functions else True

    def _subject(self, trace: Node, path: list[Node]) -> bool:
        """The subject of a lower clause becomes an argument of the verb above: "who we think _ left"."""
        verb_phrase = next((node for node in path[1:] if node.label == "VP"), None)
        if verb_phrase:
            clause = path[path.index(verb_phrase) - 1]
            gap = Node("NP", index=trace.index, trace=EXTRACTED)
            is_finite = clause.label == "SBAR" or any(word.form == "dcl" for word in clause.words()[:2])
            verb_phrase.children.insert(verb_phrase.children.index(clause) + is_finite, gap)
        return False

    def _fronted(self, trace: Node, filler: Node, host: Node) -> bool:
        if host.label == "SINV" and ("PRD" in trace.functions or trace.label == "VP"):  # "here comes the sun"
            filler.role = Role.COMPLEMENT
            return False
        if "SBJ" in trace.functions or (trace.label in ("PP", "ADVP") and "PRD" not in trace.functions):
            if self.parents[trace] is host and "SBJ" in trace.functions:
                filler.functions.add("SBJ")
            return False
        filler.role = Role.FILLER
        return True

    def _quoted(self, trace: Node, quotation: Node | None, above: list[Node]) -> bool:
        """A quotation before its verb is that verb's complement. One around it leaves a parenthetical."""
        if quotation and quotation not in above and self.parents[quotation] in above:
            quotation.role = Role.COMPLEMENT
            return False
        limit = above.index(quotation) if quotation in above else len(above)
        if clauses := [node for node in above[:limit] if node.label in CLAUSES]:
            clauses[-1 if quotation else 0].category = QUOTATIVE
        return False
