"""Model-made training examples of rare constructions, put together from the parts of a treebank's own clauses."""
