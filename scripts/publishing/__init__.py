"""The commands that pass a model on: to the Hub, or into this package."""
