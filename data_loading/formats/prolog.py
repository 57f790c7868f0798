r"""Prolog derivations, as Boxer reads them and the Parallel Meaning Bank publishes them.

    ccg(1, ba(s:dcl, t(np, 'We', 'we', 'PRP', 'I-NP', 'O'), t(s:dcl\np, 'swim', [lemma:'swim', pos:'VBP']))).

A leaf has Boxer's fields or the PMB's attribute list. Before each derivation, and in place of a failed one, we write
`ccg_analysis(Number, Rank, Id, Status, Score, Words)`. Directives and other facts are passed over.
"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ccgformer.data_loading.entries import REFUSE, Faults, blocks, check_parts
from ccgformer.data_loading.formats.auto import restore_glue
from ccgformer.data_loading.formats.boxer_trees import BoxerNode, to_sentence
from ccgformer.data_loading.formats.export_trees import Node, Word, framed, indent, with_words
from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.data_loading.text_files import NumberedLine, read_lines
from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.errors import InputError, did_you_mean

_BINARY_RULES = "fa ba fc bc fxc bxc gfc gbc gfxc gbxc fs bs fxs bxs conj lp rp ltc rtc funny appo glue"
_ARITIES = {"t": 0, "lx": 1, "tr": 1} | dict.fromkeys(_BINARY_RULES.split(), 2)
_PUNCTUATION = {"comma": ",", "period": ".", "colon": ":", "semi": ";", "semicolon": ";", "conj": "conj"}
_PUNCTUATION_NAMES = {mark: name for name, mark in _PUNCTUATION.items() if name != "semicolon"}
_BOXER_NAMES = {"": "t", "lex": "lx", "fx": "fxc", "bx": "bxc", "gfx": "gfxc", "gbx": "gbxc"}  # Where XML differs.
_SURROGATES = range(0xD800, 0xE000)
_PREAMBLE = r""":- encoding(utf8).
:- op(601, xfx, (/)).
:- op(601, xfx, (\)).
:- multifile ccg/2, id/2, ccg_analysis/6.
:- discontiguous ccg/2, id/2, ccg_analysis/6.
"""

_QUOTED = r"'(?:[^'\\]++|\\.|'')*+'"  # Possessive, or a run of quotation marks takes exponential time.
_VALUE = rf"{_QUOTED}|[^\s,()\[\]']+"
_CLAUSE_START = re.compile(r"\s*ccg(_analysis)?\(")
_FAILED = re.compile(rf"(?:\s*(?:{_VALUE})\s*,){{3}}\s*failed\b")
_OTHER_CLAUSE = re.compile(r"\s*(?:$|%|:-|/\*|[a-z]\w*\(.*\)\.\s*$)")
_SPACE = re.compile(r"(?:\s+|%.*)*+")
_ATOM = re.compile(_VALUE)
_RULE = re.compile(r"([a-z]+)\(")
_CATEGORY = re.compile(rf"(?:{_QUOTED}|[^\s,'])++|,")
_CATEGORY_ATOM = re.compile(rf"([^\W\d]\w*|{_QUOTED})(?::(\w+|{_QUOTED}))?")
_PLAIN_ATOM = re.compile(r"[a-z][a-z0-9_]*")
_SCORE = re.compile(r"none|-?\d+(?:\.\d+)?")
_NUMBER = re.compile(r"\d{1,9}")
_ATTRIBUTE = re.compile(rf"(\w+)\s*:\s*({_VALUE}|\[(?:{_QUOTED}|[^\]'])*+\])")
_LOST_LEAF = re.compile(rf"{_QUOTED}?|%.*|(?P<leaf>\bt\()")  # An unclosed quotation is scanned only once.
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)|'(')")


def read(path: Path, faults: Faults = REFUSE, *, ccgbank: bool = False) -> Iterator[Sentence]:
    """With `ccgbank`, modifiers lose the features that they only pass on, and determiners gain `[nb]`."""
    best: Sentence | None = None
    analyses: list[Analysis] = []
    for rank, sentence in _entries(path, faults, ccgbank):
        if not (best and rank > 1 and (best.id, best.tokens) == (sentence.id, sentence.tokens)):
            if best:
                yield replace(best, analyses=analyses)
            best, analyses = sentence, []
        analyses += sentence.analyses
    if best:
        yield replace(best, analyses=analyses)


def _entries(path: Path, faults: Faults, ccgbank: bool) -> Iterator[tuple[int, Sentence]]:
    """Each derivation or failure as a sentence of its own, with its rank."""
    for block in blocks(_without_comments(path), path, _clause_divider()):
        first_line, scanner = block[0][0], _Scanner("\n".join(line for _, line in block))
        try:
            if _CLAUSE_START.match(scanner.text):
                yield from _readings(scanner, path, first_line, ccgbank)
            elif stray := next((line for line in block if not _OTHER_CLAUSE.match(line[1])), None):
                first_line = stray[0]
                raise InputError(f"expected 'ccg(' but found '{stray[1][:40]}'; is this a Prolog derivation?")
            scanner.pass_over_rest()
        except InputError as error:
            faults.add(f"{path}:{first_line + scanner.lines_read()}: {error}")


def _readings(scanner: "_Scanner", path: Path, first_line: int, ccgbank: bool) -> Iterator[tuple[int, Sentence]]:
    place = f"{path}:{first_line}"
    noted: str | None = None  # The sentence number that `ccg_analysis` speaks of.
    if scanner.accept("ccg_analysis("):
        noted, rank, id, status, score, words = scanner.analysis()
        if status == "failed":
            yield rank, Sentence(id, words, [Analysis([None] * len(words), "supertag", status=status)], place=place)
            return
    number, root = scanner.clause()
    if number != noted:
        rank, id, score = 1, number, None
    sentence = to_sentence(root, id, place, ccgbank=ccgbank)
    yield rank, replace(sentence, analyses=[_with_glue(replace(sentence.analyses[0], score=score), root)])


def _with_glue(analysis: Analysis, root: BoxerNode) -> Analysis:
    pieces = 1
    while root.rule == "glue":
        pieces, root = pieces + 1, root.children[1]
    if pieces == 1 or not analysis.tree:
        return analysis
    return replace(analysis, tree=restore_glue(analysis.tree, pieces), status="fragments")


def _without_comments(path: Path) -> Iterator[NumberedLine]:
    """Every line, with any `/* ... */` that starts one taken out."""
    opened = 0
    for number, line in read_lines(path):
        if opened or line.lstrip().startswith("/*"):
            _, closed, line = line.partition("*/")
            opened = 0 if closed else opened or number
        yield number, line
    if opened:
        raise InputError(f"{path}:{opened}: the comment is never closed by '*/'")


def _clause_divider() -> Callable[[NumberedLine, NumberedLine], bool]:
    """An entry starts with each `ccg_analysis(`, and with each `ccg(` that does not belong to one."""
    awaits_tree = False

    def divides(last: NumberedLine, this: NumberedLine) -> bool:
        nonlocal awaits_tree
        if clause := _CLAUSE_START.match(last[1]):
            awaits_tree = bool(clause[1]) and not _FAILED.match(last[1], clause.end())
        clause = _CLAUSE_START.match(this[1])
        return clause is not None and bool(clause[1] or not awaits_tree)

    return divides


class _Scanner:
    """Reads one clause, keeping its place for messages."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.taken = 0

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
        self.end()
        return id, node

    def analysis(self) -> tuple[str, int, str, str, float | None, list[str]]:
        """The fields of `ccg_analysis/6`."""
        fields = []
        patterns = {"a number": _NUMBER, "a rank": _NUMBER, "an id": _ATOM, "a status": _ATOM, "a score": _SCORE}
        for description, pattern in patterns.items():
            fields.append(_unquote(self.take(pattern, description)[0]))
            self.expect(",")
        self.expect("[")
        words = []
        while not self.accept("]"):
            words.append(_unquote(self.take(_ATOM, "a word or ']'")[0]))
            self.accept(",")
        self.end()
        number, rank, id, status, score = fields
        return number, int(rank), id, status, None if score == "none" else float(score), words

    def end(self) -> None:
        self.expect(")")
        self.expect(".")

    def pass_over_rest(self) -> None:
        """Other facts may follow, but a leaf among them belongs to a derivation that would be lost."""
        if self.accept("ccg(") or self.accept("ccg_analysis("):
            raise InputError("a second derivation starts on this line; give each a line of its own")
        for match in _LOST_LEAF.finditer(self.text, self.position):
            if match["leaf"]:
                self.position = match.start()
                raise InputError("this leaf is in no derivation; each must start a line with 'ccg('")

    def lines_read(self) -> int:
        return self.text.rstrip().count("\n", 0, self.position)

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
        self.position, self.taken = match.end(), self.taken + 1
        check_parts(self.taken)
        return match

    def unexpected(self, description: str) -> InputError:
        found = self.text[self.position : self.position + 40].partition("\n")[0]
        return InputError(f"expected {description} but " + (f"found '{found}'" if found else "the derivation stops"))


def _unquote(atom: str) -> str:
    return _ESCAPE.sub(_escaped_character, atom[1:-1]) if atom.startswith("'") else atom


def _escaped_character(match: re.Match[str]) -> str:
    escape = match[1] or match[2]
    if len(escape) == 1:
        return _CONTROLS.get(escape, escape)
    if (code := int(escape[1:], 16)) > sys.maxunicode or code in _SURROGATES:
        raise InputError(f"{match[0]} is not a character")
    return chr(code)


@lru_cache(maxsize=2**12)
def _category(text: str) -> Category:
    def respell(atom: re.Match[str]) -> str:
        name, feature = _unquote(atom[1]), atom[2] or ""
        if name == atom[1] or _PLAIN_ATOM.fullmatch(name):
            name = _PUNCTUATION.get(name, name.upper())
        is_variable = feature in ("", "'X'") or feature[0].isupper() or feature[0] == "_"
        return name + ("" if is_variable else f"[{_unquote(feature)}]")

    return Category.parse(_CATEGORY_ATOM.sub(respell, text))


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Sentences are numbered from 1. The trees of an n-best list share their number, and a failure leaves a gap."""
    return framed(_PREAMBLE, _facts(sentences))


def _facts(sentences: Iterable[Sentence]) -> Iterator[str]:
    for number, (sentence, words, readings) in enumerate(with_words(sentences, "prolog"), 1):
        id, tokens = _quote(sentence.id), ", ".join(map(_quote, sentence.tokens))
        lines = []
        for reading in readings:
            score = "none" if reading.score is None else f"{reading.score:.4f}"
            lines.append(f"\nccg_analysis({number}, {reading.rank}, {id}, {reading.status}, {score}, [{tokens}]).")
            if reading.tree and not reading.failed:
                lines.append(f"ccg({number}{''.join(_terms(reading.tree, words))}).")
        if not readings[0].failed:
            lines.append(f"id({id}, [{number}]).")
        yield "\n".join(lines) + "\n"


def _terms(tree: Node, words: Sequence[Word]) -> Iterator[str]:
    for node, depth, opens in tree.walk():
        if not opens:
            yield ")"
            continue
        fields = [_term(node.category)]
        if not node.children:
            word = words[node.start]
            fields += map(_quote, (word.text, word.lemma, word.pos, "O", "O"))
        elif node.rule in ("lex", "conj"):
            fields.append(_term(node.children[-1].category))
        elif node.rule in ("gfc", "gbc", "gfx", "gbx"):
            fields.append("2")  # The degree.
        functor = _BOXER_NAMES.get(node.rule, node.rule)
        yield f",\n{indent(depth + 1)}{functor}({', '.join(fields)}{'' if node.children else ')'}"


@lru_cache(maxsize=2**12)
def _term(category: Category, bracketed: bool = False) -> str:
    if category.slash:
        slash = category.slash[0]
        text = _term(category.result, True) + slash + _term(category.argument, True)
        return f"({text})" if bracketed or slash == "|" else text  # Prolog's `|` binds less tightly than a comma.
    name, feature = category.name, category.feature
    if name in _PUNCTUATION_NAMES:
        name = _PUNCTUATION_NAMES[name]
    else:
        name = name.lower() if name.isupper() and _PLAIN_ATOM.fullmatch(name.lower()) else _quote(name)
    if not feature:
        return name
    return f"{name}:{feature if _PLAIN_ATOM.fullmatch(feature) else _quote(feature)}"


def _quote(text: str) -> str:
    is_plain = text.isprintable() and "\\" not in text and "'" not in text
    return f"'{text if is_plain else ''.join(map(_in_quotes, text))}'"


def _in_quotes(character: str) -> str:
    if character.isprintable():
        return f"\\{character}" if character in "\\'" else character
    code = ord(character)
    if code in _SURROGATES:  # Neither UTF-8 nor Prolog can hold one.
        return f"&#{code};"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
