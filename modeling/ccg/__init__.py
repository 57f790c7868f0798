"""Combinatory Categorial Grammar in plain Python: categories, rules, derivations and dependencies. No tensors."""
