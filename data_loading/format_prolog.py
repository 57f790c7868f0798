r"""Prolog derivations, as Boxer reads them and the Parallel Meaning Bank publishes them.

    ccg(1, ba(s:dcl, t(np, 'We', 'we', 'PRP', 'I-NP', 'O'), t(s:dcl\np, 'swim', [lemma:'swim', pos:'VBP']))).

A leaf has Boxer's fields or the PMB's attribute list. Directives and facts other than `ccg/2` are passed over.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from ccgformer.data_loading.boxer_trees import BoxerNode, to_sentence
from ccgformer.data_loading.sentences import Sentence
from ccgformer.data_loading.text_files import read_lines
from ccgformer.modeling.ccg_category import Category
from ccgformer.modeling.errors import InputError, did_you_mean

_BINARY_RULES = "fa ba fc bc fxc bxc gfc gbc gfxc gbxc fs bs fxs bxs conj lp rp ltc rtc funny appo"
_ARITIES = {"t": 0, "lx": 1, "tr": 1} | dict.fromkeys(_BINARY_RULES.split(), 2)
_PUNCTUATION = {"comma": ",", "period": ".", "colon": ":", "semi": ";", "semicolon": ";", "conj": "conj"}

_QUOTED = r"'(?:[^'\\]|\\.|'')*'"
_VALUE = rf"{_QUOTED}|[^\s,()\[\]']+"
_CLAUSE_START = re.compile(r"\s*ccg\(")
_OTHER_CLAUSE = re.compile(r"\s*(?:$|%|:-|/\*|[a-z]\w*\(.*\)\.\s*$)")
_SPACE = re.compile(r"(?:\s+|%.*)*")
_ATOM = re.compile(_VALUE)
_RULE = re.compile(r"([a-z]+)\(")
_CATEGORY = re.compile(rf"(?:{_QUOTED}|[^\s,'])+|,")
_CATEGORY_ATOM = re.compile(r"([^\W\d]\w*)(?::(\w+))?")
_ATTRIBUTE = re.compile(rf"(\w+)\s*:\s*({_VALUE}|\[(?:{_QUOTED}|[^\]'])*\])")
_ESCAPE = re.compile(r"\\(.)|'(')")


def read(path: Path, *, ccgbank: bool = False) -> Iterator[Sentence]:
    """With `ccgbank`, modifiers lose the features that they only pass on, and determiners gain `[nb]`."""
    for first_line, text in _clauses(path):
        scanner = _Scanner(text)
        try:
            id, root = scanner.clause()
        except InputError as error:
            line = first_line + text.rstrip().count("\n", 0, scanner.position)
            raise InputError(f"{path}:{line}: {error}") from None
        yield to_sentence(root, id, f"{path}:{first_line}", ccgbank=ccgbank)


def _clauses(path: Path) -> Iterator[tuple[int, str]]:
    """The text from each `ccg(` that starts a line up to the next, and the number of that line."""
    first_line, lines = 0, list[str]()
    in_comment = False
    for number, line in read_lines(path):
        if in_comment or line.lstrip().startswith("/*"):
            in_comment, line = "*/" not in line, ""
        if _CLAUSE_START.match(line):
            if lines:
                yield first_line, "\n".join(lines)
            first_line, lines = number, [line]
        elif lines:
            lines.append(line)
        elif not _OTHER_CLAUSE.match(line):
            raise InputError(f"{path}:{number}: expected 'ccg(' but found '{line[:40]}'; is this a Prolog derivation?")
    if lines:
        yield first_line, "\n".join(lines)


class _Scanner:
    """Reads one `ccg/2` clause, keeping its place for messages."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def clause(self) -> tuple[str, BoxerNode]:
        self.expect("ccg(")
        id = _unquote(self.take(_ATOM, "a sentence number")[0])
        self.expect(",")
        open_nodes = [self.node()]
        while True:
            node = open_nodes[-1]
            if len(node.children) < _ARITIES[node.rule]:
                if node.children:
                    self.expect(",")
                open_nodes.append(self.node())
                continue
            self.expect(")")
            open_nodes.pop()
            if not open_nodes:
                break
            open_nodes[-1].children.append(node)
        self.expect(")")
        self.expect(".")
        if self.accept("ccg("):
            raise InputError("a second derivation starts on this line; give each a line of its own")
        return id, node

    def node(self) -> BoxerNode:
        """A node's fields, up to its first child or a leaf's closing bracket."""
        rule = self.take(_RULE, "a rule such as 'fa(' or a leaf 't('")[1]
        if rule == "lf":
            raise InputError("'lf' leaves are C&C's 'prolog' dialect; run C&C with --printer boxer")
        if rule not in _ARITIES:
            raise InputError(f"'{rule}' is not a rule; {did_you_mean(rule, _ARITIES)}")
        node = BoxerNode(_category(self.take(_CATEGORY, "a category")[0]), rule)
        self.expect(",")
        if rule == "t":
            self.leaf(node)
        elif not _RULE.match(self.text, self.skip()):  # The old category of lx and conj, or a degree.
            self.take(_CATEGORY, "a category or a degree")
            self.expect(",")
        return node

    def leaf(self, node: BoxerNode) -> None:
        node.word = _unquote(self.take(_ATOM, "a word")[0])
        fields: list[str] = []
        attributes: dict[str, str] = {}
        while self.accept(","):
            if not self.accept("["):
                fields.append(_unquote(self.take(_ATOM, "a lemma or a tag")[0]))
                continue
            while not self.accept("]"):
                key, value = self.take(_ATTRIBUTE, "an attribute such as lemma:'word', or ']'").groups()
                attributes[key] = _unquote(value)
                self.accept(",")
        attributes.update(zip(("lemma", "pos"), fields, strict=False))
        node.lemma, node.pos = attributes.get("lemma"), attributes.get("pos")

    def skip(self) -> int:
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        return self.position

    def accept(self, literal: str) -> bool:
        found = self.text.startswith(literal, self.skip())
        self.position += len(literal) * found
        return found

    def expect(self, literal: str) -> None:
        if not self.accept(literal):
            raise self.unexpected(f"'{literal}'")

    def take(self, pattern: re.Pattern[str], description: str) -> re.Match[str]:
        if not (match := pattern.match(self.text, self.skip())):
            raise self.unexpected(description)
        self.position = match.end()
        return match

    def unexpected(self, description: str) -> InputError:
        found = self.text[self.position : self.position + 40].partition("\n")[0]
        return InputError(f"expected {description} but " + (f"found '{found}'" if found else "the derivation stops"))


def _unquote(atom: str) -> str:
    return _ESCAPE.sub(lambda match: match[1] or match[2], atom[1:-1]) if atom.startswith("'") else atom


@lru_cache(maxsize=2**12)
def _category(text: str) -> Category:
    def respell(atom: re.Match[str]) -> str:
        name, feature = atom.groups()
        is_variable = not feature or feature[0].isupper() or feature[0] == "_"
        return _PUNCTUATION.get(name, name.upper()) + ("" if is_variable else f"[{feature}]")

    return Category.parse(_CATEGORY_ATOM.sub(respell, text.replace("'", "")))
