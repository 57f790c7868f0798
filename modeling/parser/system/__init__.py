"""The transition system: states, actions, the grammar and the oracle. It needs no network."""
