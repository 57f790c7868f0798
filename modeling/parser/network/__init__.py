"""The network that scores the transition system's actions."""
