"""The metric `parse_scores`."""
