"""Rebracket each phrase as CCGbank would, and give each child its role."""
