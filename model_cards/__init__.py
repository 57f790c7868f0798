"""A folder for each starter, the named recipes, and the studies with their run records."""
