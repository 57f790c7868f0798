"""The commands that study, compare, check and time models."""
