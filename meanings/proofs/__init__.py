"""Entailment between meanings, by a first-order prover with lexical axioms."""
