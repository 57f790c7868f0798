"""What makes tables and plots: studies, comparisons, ordering figures, benchmarks and the fit to human reading."""
