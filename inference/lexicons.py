"""A user's own meanings for words and categories."""

from pathlib import Path

from ..data_loading.files.text_files import read_lines
from ..data_loading.sentences import Analysis, Sentence
from ..meanings.english import lexicon
from ..meanings.meaning import NO_TREE, Meaning
from ..modeling.ccg.derivation import Derivation


class Lexicon(lexicon.Lexicon):
    r"""The English lexicon, with a file's entries before its own. A badly typed entry is refused with its line.

    An entry is a line such as `bachelor : N = \x. man(x) & -married(x)`.
    """

    def __init__(self, path: str | Path) -> None:
        super().__init__((str(path), read_lines(Path(path))))

    def meaning(self, parsed: Sentence | Analysis | Derivation, *, unfinished: bool = False) -> Meaning:
        """Like `parsed.meaning`, with these entries. For a stream's `prefix.sentence()`, pass `unfinished`."""
        tree = parsed if isinstance(parsed, Derivation) else parsed.tree
        return tree.interpreted(self, unfinished) if tree else NO_TREE
