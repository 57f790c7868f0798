"""Metrics, corpus statistics and significance tests."""
