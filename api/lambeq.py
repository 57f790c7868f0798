"""The parser for lambeq. It has a module of its own, because importing it needs the `lambeq` extra."""

from ccgformer.inference.adapters.lambeq_parser import CcgformerParseError, CcgformerParser

__all__ = ["CcgformerParseError", "CcgformerParser"]
