"""Derivations to typed lambda terms, and terms to proofs. Nothing here knows a model or a corpus."""
