"""The search for the best actions, and what it returns."""
