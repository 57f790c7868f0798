"""Checks of a trained model, which `ccgformer check` reports."""
