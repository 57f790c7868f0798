"""Recipes, the Trainer and its objectives."""
