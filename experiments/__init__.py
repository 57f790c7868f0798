"""What makes tables and plots: studies, comparisons, ordering figures, benchmarks and garden paths."""
