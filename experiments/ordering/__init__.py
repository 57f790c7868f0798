"""The figures that show in which order a tagger inserts its tags."""
