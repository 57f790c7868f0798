"""Scores, comparisons, insertion order, reading measures and timing."""
