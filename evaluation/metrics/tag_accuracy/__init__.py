"""The metric `tag_accuracy`."""
