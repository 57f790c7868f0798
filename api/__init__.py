"""Hugging Face models for POS tagging, CCG supertagging and word-by-word CCG parsing."""
