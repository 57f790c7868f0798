"""Timing our models against their rivals."""
