"""Using a trained model: loading it, the starters, streaming, and the adapters for spaCy and lambeq."""
