"""Scores, `evaluate` metrics, significance tests and run records."""
