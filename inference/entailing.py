"""Entailment between texts: parsing them, and handing their meanings to the prover."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..data_loading.files.text_files import read_lines
from ..data_loading.problems import Problem
from ..data_loading.sentences import Sentence
from ..meanings.meaning import NO_TREE, Meaning
from ..meanings.proofs.axioms import read_axioms
from ..meanings.proofs.entailment import Verdict, judge
from ..meanings.proofs.prover import require_z3
from ..modeling.errors import InputError
from .lexicons import Lexicon

if TYPE_CHECKING:
    from .predictor import Predictor

PARSES = 4
_MARGIN = 4.0  # A parse that scores this far below the best is not tried.


class Reasoner:
    """The settings of `entails`, with their files read and checked."""

    def __init__(
        self,
        axioms: str | Path | None = None,
        lexicon: str | Path | None = None,
        nbest: int = PARSES,
        same_scene: bool = True,
    ) -> None:
        require_z3()
        self.axioms = read_axioms(str(axioms), read_lines(Path(axioms))) if axioms else []
        self.lexicon, self.nbest, self.same_scene = Lexicon(lexicon) if lexicon else None, nbest, same_scene

    def parsed(self, parser: "Predictor", problems: Iterable[Problem]) -> dict[str, Sequence[Sentence]]:
        """The sentences of each text."""
        if not parser.is_parser:
            raise InputError("entailment needs a parser, such as en-parser, and this model is a tagger")
        texts = list(dict.fromkeys(text for problem in problems for text in (*problem.premises, problem.hypothesis)))
        return dict(zip(texts, parser.documents(texts, paragraphs=True, progress=False, nbest=self.nbest), strict=True))

    def verdict(self, problem: Problem, parsed: dict[str, Sequence[Sentence]]) -> Verdict:
        premises = [self._meanings(sentence) for text in problem.premises for sentence in parsed[text]]
        hypothesis = [self._meanings(sentence) for sentence in parsed[problem.hypothesis]] or [[NO_TREE]]
        return judge(premises, hypothesis, self.axioms, same_scene=self.same_scene)

    def verdicts(self, parser: "Predictor", problems: Sequence[Problem]) -> Iterator[Verdict]:
        parsed = self.parsed(parser, problems)
        return (self.verdict(problem, parsed) for problem in problems)

    def _meanings(self, sentence: Sentence) -> list[Meaning]:
        """Those of the likely parses that are clauses. "No dog barks" may be likelier as a heading."""
        found = [
            (one.score or 0, self.lexicon.meaning(one) if self.lexicon else one.meaning) for one in sentence.analyses
        ]
        clauses = [(score, meaning) for score, meaning in found if meaning.type == "t"] or found[:1]
        return [meaning for score, meaning in clauses if score >= clauses[0][0] - _MARGIN] or [NO_TREE]


def entails(
    premises: str | Sequence[str],
    hypothesis: str,
    *,
    model: "str | Path | Predictor" = "en-parser",
    axioms: str | Path | None = None,
    lexicon: str | Path | None = None,
    nbest: int = PARSES,
    same_scene: bool = True,
) -> Verdict:
    """Whether the premises entail the hypothesis, contradict it, or neither. This needs the extra `logic`.

    Args:
        model: A parser, or its name. The last one that was named stays loaded.
        axioms: A file of formulas to assume, one a line, such as `all x.(pug(x) -> pet(x))`.
        lexicon: A file of your own meanings for words; see `Lexicon`.
        nbest: How many parses of each sentence to try.
        same_scene: Take "A man runs" and "A man does not run" to be about one man, so that they contradict.
    """
    problem = Problem.of({"premises": premises, "hypothesis": hypothesis}, "1")
    reasoner = Reasoner(axioms, lexicon, nbest, same_scene)
    return next(reasoner.verdicts(_parser(model) if isinstance(model, str | Path) else model, [problem]))


@lru_cache(maxsize=1)
def _parser(model: str | Path) -> "Predictor":
    from .predictor import load

    return load(model)
