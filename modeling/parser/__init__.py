"""The incremental parser: its transition system, which needs no torch, its network and its search."""
