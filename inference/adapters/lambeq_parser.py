"""A lambeq `CCGParser` that stands in for `BobcatParser`."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack, cast

import torch

from ...data_loading.text.raw_text import as_one_sentence
from ...modeling.ccg.category import Category
from ...modeling.ccg.spans import Span
from ...modeling.decoding_options import ParsingOptions
from ...modeling.errors import InputError
from ...modeling.parser.modeling_parser import IncrementalCCGParserModel
from ..documents import analysed
from ..predictor import Predictor, load
from ..results import Document, Sentence

try:
    from lambeq import BobcatParseError, CCGParser, CCGTree, VerbosityLevel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}; run pip install "ccgformer[lambeq]"', name=error.name) from error


class CcgformerParseError(BobcatParseError):
    """A sentence has no whole parse. Code that catches Bobcat's error catches this one too."""

    def __init__(self, sentence: str, reason: str = "") -> None:
        super().__init__(sentence)
        self.reason = reason

    def __str__(self) -> str:
        return f"ccgformer found no whole parse of {self.sentence!r}: {self.reason}"


class CcgformerParser(CCGParser):
    """Parses sentences into lambeq's trees and diagrams. A tree's `metadata["original"]` is our `Sentence`.

    Args:
        model_name_or_path: A parser's folder, Hub id or starter's name, or what `ccgformer.load` returned.
        root_cats: The only categories that a sentence may have. `S` allows `S[dcl]`, `S[q]` and so on.
        device: A torch device or, as for Bobcat, a GPU's number, with -1 for the CPU.
        verbose: "progress", "text" or "suppress".
        revision, token, cache_dir: As for `ccgformer.load`.
        options: The parser's search options, such as `beam`.
    """

    def __init__(
        self,
        model_name_or_path: str | Path | Predictor = "en-parser",
        root_cats: Iterable[str] | None = None,
        device: int | str | torch.device | None = None,
        *,
        verbose: str = VerbosityLevel.PROGRESS.value,
        revision: str | None = None,
        token: str | bool | None = None,
        cache_dir: str | Path | None = None,
        **options: Unpack[ParsingOptions],
    ) -> None:
        super().__init__(root_cats=root_cats, verbose=verbose)
        if isinstance(device, int):
            device = "cpu" if device < 0 else f"cuda:{device}"
        model = model_name_or_path
        if not isinstance(model, Predictor):
            model = load(model, device=device, revision=revision, token=token, cache_dir=cache_dir)
        self.predictor = model
        if not self.predictor.is_parser:
            raise InputError("lambeq needs derivations, and this model is a tagger; use a parser such as en-parser")
        self.options: Any = options | ({} if root_cats is None else {"roots": self._roots(root_cats)})
        self.predictor.model.check_options(**self.options)

    def sentences2trees(
        self,
        sentences: Iterable[str] | Iterable[list[str]],
        tokenised: bool = False,
        suppress_exceptions: bool = False,
        verbose: str | None = None,
    ) -> list[CCGTree | None]:
        """A tree for each sentence. One with no whole parse is an error or, with `suppress_exceptions`, None."""
        verbose = verbose or self.verbose
        if not VerbosityLevel.has_value(verbose):
            raise InputError(f"verbose must be progress, text or suppress, not {verbose!r}")
        if isinstance(sentences, str):
            raise InputError("sentences must be a list; for one sentence, use sentence2tree or sentence2diagram")
        unparsed = [_as_sentence(item, number, tokenised) for number, item in enumerate(sentences, 1)]
        if verbose == VerbosityLevel.TEXT.value:
            print("Parsing sentences.", file=sys.stderr)
        (parsed,) = analysed(
            [Document("", unparsed)],
            lambda batch: self.predictor.many(batch, **self.options),
            progress=verbose == VerbosityLevel.PROGRESS.value,
            total=len(unparsed),
        )
        return [_as_tree(sentence, suppress_exceptions) for sentence in parsed]

    def _roots(self, root_cats: Iterable[str]) -> list[str]:
        """The grammar's categories that these stand for. One that fits none is left for the parser to refuse."""
        if isinstance(root_cats, str):
            raise InputError(f"root_cats must be a list of categories, such as ['{root_cats}']")
        known, roots = cast(IncrementalCCGParserModel, self.predictor.model).grammar.category_ids, []
        for name in root_cats:
            roots += [root.text for root in filter(Span(0, 0, Category.parse(name)).accepts, known)] or [name]
        return roots


def _as_sentence(item: Any, number: int, tokenised: bool) -> Sentence:
    if isinstance(item, str) == tokenised:
        wanted = "a list of words" if tokenised else "a string"
        raise InputError(f"with tokenised={tokenised}, sentence {number} must be {wanted}, not {item!r:.60}")
    if tokenised:
        return Sentence(str(number), list(item))
    return Sentence.of(as_one_sentence(item, str(number)))


def _as_tree(sentence: Sentence, suppress_exceptions: bool) -> CCGTree | None:
    if sentence.tree and sentence.status == "ok":
        tree = CCGTree.from_json(replace(sentence, analyses=sentence.analyses[:1]).to("lambeq"))
        tree.metadata["original"] = sentence
        return tree
    if suppress_exceptions:
        return None
    raise CcgformerParseError(sentence.text, sentence.analyses[0].reason or "it is empty")
