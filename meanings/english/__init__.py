"""What words mean: entries for the closed classes, and templates for all other words."""
