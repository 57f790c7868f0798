"""One folder per named model, with its recipe and measured results."""
