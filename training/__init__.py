"""Recipes, the Trainer, its objectives, and studies."""
