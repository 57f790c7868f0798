"""The taggers: those that insert opaque tags, and those that build each category as a tree."""
