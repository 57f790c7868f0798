"""Using a trained model: loading it, the starters, streaming, and word-by-word measures."""
